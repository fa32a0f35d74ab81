//! Which move a press means. That goes by what the user saw, and by the moves they have just made.

use std::time::Instant;

use cosweep::{
    board::{Cell, Pos},
    game::Mode,
    protocol::{Request, State},
    remote::Shown,
};

use super::{recent_changes::RecentChanges, recogniser::REACTION_TIME};
use crate::tui::scene::Scene;

/// What a key or button does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Reveals, or on a number chords.
    Open,
    Chord,
    Flag,
}

/// A cell, as the user saw it when they aimed at it.
#[derive(Clone, Copy)]
pub struct Target {
    pub pos: Pos,
    pub seen: Option<Shown>,
    at: Instant,
}

impl Target {
    /// On a board that nobody has played yet.
    pub fn hidden(pos: Pos, at: Instant) -> Self {
        Self { pos, seen: Some(Shown::Known(Cell::Hidden)), at }
    }
}

pub struct Intent {
    pub others_changes: RecentChanges,
    last: Option<(Request, Instant)>,
}

impl Intent {
    pub fn new(state: &State) -> Self {
        let others_changes = RecentChanges::new(state);
        Self { others_changes, last: None }
    }

    pub fn look(&self, pos: Pos, scene: Scene) -> Target {
        let shown = scene.mirror.shown(pos);
        let is_own_doing = shown != scene.mirror.cell(pos).map(Shown::Known);
        let before = self.others_changes.before(pos, scene.now).filter(|_| !is_own_doing);
        let seen = before.map(Shown::Known).or(shown);
        Target { pos, seen, at: scene.now }
    }

    /// The move that `gesture` means on `target`, if any.
    pub fn move_for(&self, gesture: Gesture, target: Target, scene: Scene) -> Option<Request> {
        use Shown::{Known, Pressed};
        let (pos, has_chords) = (target.pos, scene.mode() != Mode::Flags);
        match (gesture, target.seen?) {
            (Gesture::Chord, _) => {
                (has_chords && self.may_be_number(pos, scene)).then_some(Request::chord(pos))
            }
            (Gesture::Open, Known(Cell::Hidden)) => Some(Request::reveal(pos)),
            (Gesture::Open, Known(Cell::Open(1..)) | Pressed) => {
                (has_chords && !self.repeats_reveal(target)).then_some(Request::chord(pos))
            }
            (Gesture::Flag, Known(Cell::Hidden) | Pressed) => Some(Request::flag(pos, true)),
            (Gesture::Flag, Known(Cell::Flag)) => {
                scene.has_plain_flags().then_some(Request::flag(pos, false))
            }
            _ => None,
        }
    }

    pub fn on_move(&mut self, the_move: &Request, now: Instant) {
        self.last = Some((the_move.clone(), now));
    }

    /// A move on its way may flood any hidden or flagged cell. Where not, a chord does nothing.
    fn may_be_number(&self, pos: Pos, scene: Scene) -> bool {
        match self.look(pos, scene).seen {
            Some(Shown::Known(Cell::Hidden | Cell::Flag)) => {
                scene.mirror.may_flood() && self.others_changes.before(pos, scene.now).is_none()
            }
            seen => matches!(seen, Some(Shown::Known(Cell::Open(1..)) | Shown::Pressed)),
        }
    }

    /// The second half of a double click would chord on the number that the first half opened.
    fn repeats_reveal(&self, target: Target) -> bool {
        self.last.as_ref().is_some_and(|(last, at)| {
            *last == Request::reveal(target.pos)
                && (target.seen == Some(Shown::Pressed) || target.at < *at + REACTION_TIME)
        })
    }
}
