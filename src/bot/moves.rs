//! Making one move: look, choose, point, click.

use std::time::Duration;

use super::{
    error::Result,
    pace::Pace,
    player::Bot,
    strategy::{Action, Intent, Style},
};
use crate::{
    board::{Cell, Pos, Size},
    game::Mode,
    protocol::{Request, ServerMessage},
};

/// What the bot follows of a board too large for one view.
const VIEW: Size = Size::new(64, 64);
/// It asks for a new view when its cursor comes this close to the edge of the old.
const VIEW_MARGIN: u32 = 8;
/// Servers pass cursors on ten times a second, so a finer path would not be seen.
const CURSOR_STEP: Duration = Duration::from_millis(120);
/// The most places that the cursor is shown in on its way to a cell.
const CURSOR_STEPS: u32 = 4;

impl Bot {
    pub(super) async fn make_a_move(&mut self) -> Result<()> {
        let state = self.state();
        let (size, view, game) = (state.settings.size(), state.view, state.game);
        let start = state.last_move.filter(|&pos| size.contains(pos)).unwrap_or(view.centre());
        let cursor = *self.cursor.get_or_insert(start);
        let surroundings = size.around(cursor, VIEW_MARGIN);
        if view.intersection(surroundings) != Some(surroundings) {
            return self.ask(Request::view(size.window(cursor, VIEW))).await.map(drop);
        }

        let Some((intent, time)) = self.choose(cursor).await? else {
            return self.follow_a_hint().await;
        };
        let revealed = self.state().revealed;
        self.glide(cursor, intent.pos, time).await?;
        // A guess is thought over again if others have opened cells nearby in the meantime.
        let is_stale = intent.is_guess && view == size.rect() && self.state().revealed != revealed;
        if self.state().game == game && self.may_move() && !is_stale {
            self.click(intent).await?;
        }
        Ok(())
    }

    /// The next move, and how long it is to take.
    async fn choose(&mut self, cursor: Pos) -> Result<Option<(Intent, Duration)>> {
        let (pace, skill) = (self.options.pace, self.skill);
        if pace == Pace::Human && self.state().settings.mode == Mode::Race {
            return self.planner.race(&self.session, cursor, skill.in_races).await;
        }
        // Where others wait for their turn, a slow bot would only be dull.
        let slowness = if self.state().turn.is_some() { 1.0 } else { skill.slowness };
        let style =
            Style { marks_mines: !pace.is_flat_out(), sight_in_flags: skill.sight_in_flags };
        let intent = self.planner.choose(&self.session, cursor, style).await?;
        Ok(intent.map(|it| (it, pace.before_move(distance(cursor, it.pos), it.is_guess, slowness))))
    }

    /// With nothing to do in its view, the bot finds the next undecided place as a player would.
    async fn follow_a_hint(&mut self) -> Result<()> {
        let (size, game) = (self.state().settings.size(), self.state().game);
        if let Some(ServerMessage::Hint(hint)) = self.ask(Request::Hint).await?
            && self.state().game == game
            && size.contains(Pos::new(hint.row, hint.col))
        {
            let pos = Pos::new(hint.row, hint.col);
            self.cursor = Some(pos);
            self.planner.plan_reveal(pos);
        }
        Ok(())
    }

    /// Spends the move's time on bringing the cursor to its cell.
    async fn glide(&mut self, from: Pos, to: Pos, time: Duration) -> Result<()> {
        let affordable = time.div_duration_f32(CURSOR_STEP.max(4 * self.gap)) as u32;
        let steps = distance(from, to).min(CURSOR_STEPS).min(affordable);
        self.cursor = Some(to);
        for step in 1..=steps {
            let between = |from: u32, to: u32| {
                let way = (i64::from(to) - i64::from(from)) * i64::from(step) / i64::from(steps);
                from.saturating_add_signed(way as i32)
            };
            let pos = Pos::new(between(from.row, to.row), between(from.col, to.col));
            self.session.notify(Request::cursor(pos));
            if !self.pause(CURSOR_STEP).await? {
                return Ok(());
            }
        }
        self.pause(time.saturating_sub(CURSOR_STEP * steps)).await.map(drop)
    }

    async fn click(&mut self, Intent { pos, action, .. }: Intent) -> Result<()> {
        let mirror = self.session.mirror();
        if !action.is_due(mirror, pos) {
            return Ok(());
        }
        let game = mirror.state().game;
        let request = match action {
            Action::Flag => Request::flag(pos, true),
            Action::Reveal if mirror.cell(pos) == Some(Cell::Flag) => {
                self.ask(Request::flag(pos, false)).await?;
                Request::reveal(pos)
            }
            Action::Reveal => Request::reveal(pos),
        };
        if self.state().game == game {
            self.ask(request).await?;
        }
        Ok(())
    }
}

fn distance(from: Pos, to: Pos) -> u32 {
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
}
