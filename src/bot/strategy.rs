//! What is certain and what is the best guess, in each mode. Nothing here is async.

use crate::{
    board::{Cell, Pos, Rect, Size},
    game::Mode,
    protocol::{GameSettings, State},
    remote::Mirror,
    solver::{Inconsistent, Odds, Play, Position},
};

/// About what a player scores in a second of versus, and so loses to each second of a freeze.
const POINTS_PER_SECOND: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Reveal,
    Flag,
}

impl Action {
    /// Whether doing this at `pos` would still change anything.
    pub fn is_due(self, mirror: &Mirror, pos: Pos) -> bool {
        match mirror.cell(pos) {
            Some(Cell::Hidden) => true,
            Some(Cell::Flag) => self == Self::Reveal && mirror.state().settings.mode == Mode::Coop,
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub pos: Pos,
    pub action: Action,
    pub is_guess: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether it stops to flag mines in coop.
    pub marks_mines: bool,
    pub sight_in_flags: Option<Size>,
}

/// A copy of what the bot sees, for a worker to think about.
pub(super) struct Sight {
    pub settings: GameSettings,
    pub view: Rect,
    pub rows: Vec<String>,
    /// Where the latest move was made.
    pub latest: Pos,
}

impl Sight {
    pub fn of(state: &State, cursor: Pos) -> Self {
        let (settings, view) = (state.settings, state.view);
        Self {
            settings,
            view,
            rows: state.board.clone(),
            latest: state.last_move.unwrap_or(cursor),
        }
    }

    /// The odds, and the moves that they make certain.
    pub fn solve(&self, style: Style) -> Result<(Odds, Vec<Intent>), Inconsistent> {
        let mode = self.settings.mode;
        let solved = |odds| {
            let certain = certain_moves(&odds, mode, style.marks_mines);
            (odds, certain)
        };
        if let (Mode::Flags, Some(extent)) = (mode, style.sight_in_flags) {
            let near = self.settings.size().window(self.latest, extent);
            let odds = self.odds(near)?;
            // With nothing worth trying there, it looks at the whole board.
            let inner = self.settings.size().around(self.latest, extent.rows / 2 - 2);
            let may_pay = |pos| self.cell(pos) == Cell::Hidden && odds.risk(pos) > Some(0.0);
            if inner.positions().any(may_pay) {
                return Ok(solved(odds));
            }
        }
        self.odds(self.view).map(solved)
    }

    fn odds(&self, window: Rect) -> Result<Odds, Inconsistent> {
        let shown = |pos| match self.cell(pos) {
            // Outside coop a flag is a mine that the server has confirmed.
            Cell::Flag if self.settings.mode != Mode::Coop => Cell::Exploded,
            cell => cell,
        };
        Position::new(self.settings.size(), self.settings.mines, window, shown).solve()
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        let shown = || {
            let row = self.rows.get(pos.row.checked_sub(self.view.row)? as usize)?;
            Cell::from_ascii(*row.as_bytes().get(pos.col.checked_sub(self.view.col)? as usize)?)
        };
        shown().unwrap_or_default()
    }
}

fn certain_moves(odds: &Odds, mode: Mode, marks_mines: bool) -> Vec<Intent> {
    let intent = |action| move |pos| Intent { pos, action, is_guess: false };
    let reveals = odds.safe_cells().map(intent(Action::Reveal));
    match mode {
        Mode::Flags => odds.mines().map(intent(Action::Reveal)).collect(),
        Mode::Coop if !marks_mines => reveals.collect(),
        _ => reveals.chain(odds.mines().map(intent(Action::Flag))).collect(),
    }
}

pub(super) fn guess(odds: &Odds, settings: &GameSettings, cursor: Pos) -> Option<Intent> {
    let freeze_cost = f64::from(settings.options.freeze_s) * POINTS_PER_SECOND;
    let play = match settings.mode {
        Mode::Versus => odds.best_gamble(freeze_cost, cursor)?,
        Mode::Flags => Play::Reveal(odds.best_capture(cursor)?),
        _ => Play::Reveal(odds.best_guess(cursor)?),
    };
    let (pos, action) = match play {
        Play::Reveal(pos) => (pos, Action::Reveal),
        Play::Claim(pos) => (pos, Action::Flag),
    };
    Some(Intent { pos, action, is_guess: true })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{bot::skill::Skill, game::Settings, protocol::BotLevel};

    /// The mines that a bot of `level` is sure of, in a game of flags that shows `row`.
    fn captures(level: BotLevel, row: &str, latest: u32) -> Vec<u32> {
        let (rows, cols) = (Some(1), Some(row.len() as i64));
        let settings =
            Settings { mode: Some(Mode::Flags), rows, cols, mines: Some(3), ..Settings::default() };
        let settings = GameSettings::from(&settings.resolve().unwrap());
        let (view, latest) = (settings.size().rect(), Pos::new(0, latest));
        let sight = Sight { settings, view, rows: vec![row.into()], latest };
        let style = Style { marks_mines: true, sight_in_flags: Skill::of(level).sight_in_flags };
        sight.solve(style).unwrap().1.iter().map(|intent| intent.pos.col).collect()
    }

    #[test]
    fn in_flags_a_weaker_bot_overlooks_mines_further_from_the_latest_move() {
        let row = "B1EEEEEEEE1EEEEEEEEE";
        let seen = |latest| {
            [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard]
                .map(|level| captures(level, row, latest) == [2])
        };
        assert_eq!(seen(1), [true, true, true]);
        assert_eq!(seen(5), [false, true, true]);
        assert_eq!(seen(10), [false, false, true]);
    }
}
