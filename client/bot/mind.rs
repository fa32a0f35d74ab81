//! Which cell the bot goes for next, in each mode.

use anyhow::{Context, Result};
use cosweep::{
    board::{Cell, Pos},
    game::{Mode, Status},
    protocol::GameSettings,
    remote::{Mirror, Session},
    solver::{self, Odds, Play, Position},
};

/// Certain cells within this many steps are played from memory; beyond, the bot looks afresh.
const WITHIN_REACH: u64 = 2;
/// The bot leaves the cells this near to another player's cursor for last.
const ELBOW_ROOM: u64 = 4;
/// About what a player scores in a second of versus, and so loses to each second of a freeze.
const POINTS_PER_SECOND: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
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
pub struct Intent {
    pub pos: Pos,
    pub action: Action,
    pub is_guess: bool,
}

/// What the bot has worked out in this game, and not played yet.
#[derive(Default)]
pub struct Mind {
    certain: Vec<Intent>,
}

impl Mind {
    /// The next move in the mirror's view, near `cursor` where there is a choice.
    pub async fn choose(
        &mut self,
        session: &Session,
        cursor: Pos,
        marks_mines: bool,
    ) -> Result<Option<Intent>> {
        let mirror = session.mirror();
        let state = mirror.state();
        let (settings, size) = (state.settings, state.settings.size());
        if state.status == Status::Waiting {
            let pos = if state.view == size.rect() { solver::first_reveal(size) } else { cursor };
            return Ok(Some(Intent { pos, action: Action::Reveal, is_guess: false }));
        }
        let remembered = self.nearest(session, cursor);
        let is_at_hand = |intent: Intent| {
            distance(intent.pos, cursor) <= 2 * WITHIN_REACH.pow(2)
                && !is_taken(session, intent.pos)
        };
        if remembered.is_some_and(is_at_hand) {
            return Ok(remembered);
        }

        let mode = settings.mode;
        let shown = |pos| match mirror.cell(pos).unwrap_or_default() {
            // Outside coop a flag is a mine that the server has confirmed.
            Cell::Flag if mode != Mode::Coop => Cell::Exploded,
            cell => cell,
        };
        let position = Position::new(size, settings.mines, state.view, shown);
        let odds = tokio::task::spawn_blocking(|| position.solve()).await?;
        let odds = odds.context("the server shows an impossible board")?;
        self.certain = certain_moves(&odds, mode, marks_mines);
        if let Some(intent) = self.nearest(session, cursor) {
            return Ok(Some(intent));
        }
        Ok(tokio::task::spawn_blocking(move || guess(&odds, &settings, cursor)).await?)
    }

    /// Makes `pos` the next reveal, once the cursor is there.
    pub fn resolve_to_reveal(&mut self, pos: Pos) {
        self.certain = vec![Intent { pos, action: Action::Reveal, is_guess: false }];
    }

    fn nearest(&mut self, session: &Session, cursor: Pos) -> Option<Intent> {
        let mirror = session.mirror();
        self.certain.retain(|intent| intent.action.is_due(mirror, intent.pos));
        // In versus a claim pays three times what a reveal does, and a rival may get there first.
        let is_versus = mirror.state().settings.mode == Mode::Versus;
        let rank = |intent: &Intent| {
            let pays_less = is_versus && intent.action == Action::Reveal;
            (is_taken(session, intent.pos), pays_less, distance(intent.pos, cursor))
        };
        self.certain.iter().copied().min_by_key(rank)
    }
}

/// Whether someone else is at work by `pos`. Only those seated earlier count, so that of two bots
/// that meet, one stays and one moves on.
fn is_taken(session: &Session, pos: Pos) -> bool {
    let state = session.mirror().state();
    state.settings.mode != Mode::Flags
        && state.cursors.iter().any(|&(player, row, col)| {
            player < session.you() && distance(pos, Pos::new(row, col)) <= ELBOW_ROOM.pow(2)
        })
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

fn guess(odds: &Odds, settings: &GameSettings, cursor: Pos) -> Option<Intent> {
    let freeze_cost = f64::from(settings.freeze_s) * POINTS_PER_SECOND;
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

/// The square of the distance between two cells.
fn distance(a: Pos, b: Pos) -> u64 {
    u64::from(a.row.abs_diff(b.row)).pow(2) + u64::from(a.col.abs_diff(b.col)).pow(2)
}
