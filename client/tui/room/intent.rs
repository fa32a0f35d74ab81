//! Which move a press means. That goes by what the user saw, and by the moves they have just made.

use std::time::Instant;

use cosweep::{
    board::{Cell, Pos},
    game::Mode,
    protocol::State,
};

use super::{
    pending::{Move, PendingMoves, Seen},
    recent_changes::RecentChanges,
    recogniser::REACTION_TIME,
};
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
    pub seen: Option<Seen>,
    at: Instant,
}

impl Target {
    /// On a board that nobody has played yet.
    pub fn hidden(pos: Pos, at: Instant) -> Self {
        Self { pos, seen: Some(Seen::Known(Cell::Hidden)), at }
    }
}

pub struct Intent {
    pub pending: PendingMoves,
    pub others_changes: RecentChanges,
    last: Option<(Move, Instant)>,
}

impl Intent {
    pub fn new(state: &State) -> Self {
        let others_changes = RecentChanges::new(state);
        Self { pending: PendingMoves::default(), others_changes, last: None }
    }

    pub fn look(&self, pos: Pos, scene: Scene) -> Target {
        let known = self.others_changes.before(pos, scene.now).or(scene.mirror.cell(pos));
        let seen = self.pending.change_at(pos, scene.mirror).or(known.map(Seen::Known));
        Target { pos, seen, at: scene.now }
    }

    /// The move that `gesture` means on `target`, if any.
    pub fn move_for(&self, gesture: Gesture, target: Target, scene: Scene) -> Option<Move> {
        use Seen::{Known, Opening};
        let (pos, has_chords) = (target.pos, scene.mode() != Mode::Flags);
        match (gesture, target.seen?) {
            (Gesture::Chord, _) => {
                (has_chords && self.may_be_number(pos, scene)).then_some(Move::Chord(pos))
            }
            (Gesture::Open, Known(Cell::Hidden)) => Some(Move::Reveal(pos)),
            (Gesture::Open, Known(Cell::Open(1..)) | Opening) => {
                (has_chords && !self.repeats_reveal(target)).then_some(Move::Chord(pos))
            }
            (Gesture::Flag, Known(Cell::Hidden) | Opening) => Some(Move::Flag(pos, true)),
            (Gesture::Flag, Known(Cell::Flag)) => {
                scene.has_plain_flags().then_some(Move::Flag(pos, false))
            }
            _ => None,
        }
    }

    pub fn on_move(&mut self, the_move: Move, now: Instant) {
        self.last = Some((the_move, now));
        self.pending.push(the_move);
    }

    /// A move on its way may flood any hidden or flagged cell. Where not, a chord does nothing.
    fn may_be_number(&self, pos: Pos, scene: Scene) -> bool {
        match self.look(pos, scene).seen {
            Some(Seen::Known(Cell::Hidden | Cell::Flag)) => {
                self.pending.may_flood() && self.others_changes.before(pos, scene.now).is_none()
            }
            seen => matches!(seen, Some(Seen::Known(Cell::Open(1..)) | Seen::Opening)),
        }
    }

    /// The second half of a double click would chord on the number that the first half opened.
    fn repeats_reveal(&self, target: Target) -> bool {
        self.last.is_some_and(|(last, at)| {
            last == Move::Reveal(target.pos)
                && (target.seen == Some(Seen::Opening) || target.at < at + REACTION_TIME)
        })
    }
}
