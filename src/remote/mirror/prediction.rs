//! What the moves that have no answer yet will make of the board, as far as that is known.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::{
    Mirror,
    unanswered::{Move, Shown},
};
use crate::{
    board::{Cell, Pos},
    game::PlayerId,
    protocol::{Request, ServerMessage},
    remote::liveness::answered_id,
};

impl Mirror {
    /// The cell at `pos` with the unanswered moves on top, if it is in the view. This is what to
    /// draw, and what the next move builds on. A reveal or a chord shows at once, flood included,
    /// where the [`Join`](crate::protocol::Join) asked for `ahead` and all its cells were told.
    pub fn shown(&self, pos: Pos) -> Option<Shown> {
        self.prediction.changes.get(&pos).copied().or_else(|| self.cell(pos).map(Shown::Known))
    }

    /// The flags on the whole board, with those that unanswered moves set or clear.
    pub fn shown_flags(&self) -> u64 {
        let added = self.prediction.changes.iter().map(|(&pos, &shown)| {
            i64::from(shown == Shown::Known(Cell::Flag))
                - i64::from(self.cell(pos) == Some(Cell::Flag))
        });
        self.state.flags.saturating_add_signed(added.sum())
    }

    /// Whether a reveal or a chord is unanswered, so that a flood may yet open any cell.
    pub fn may_flood(&self) -> bool {
        self.prediction.moves.iter().any(|(_, the_move)| !matches!(the_move, Move::Flag(..)))
    }

    /// Notes that the player `you` has sent `request` with this `id`, which must be above all
    /// earlier ones. A [`Session`](crate::remote::Session) does that for its own mirror.
    pub fn note_sent(&mut self, you: PlayerId, id: i64, request: &Request, now: Instant) {
        if let Some(the_move) = Move::of(request) {
            self.prediction.moves.push((id, the_move));
            self.prediction.mover = Some(you);
            self.predict(now);
        }
    }

    /// Drops the unanswered moves, whose answers were lost with a connection.
    pub fn forget_sent(&mut self) {
        self.prediction.moves.clear();
        self.prediction.changes.clear();
    }

    /// For a message that the rest of the mirror has taken in.
    pub(super) fn update_prediction(&mut self, message: &ServerMessage, now: Instant) {
        let prediction = &mut self.prediction;
        if let ServerMessage::Ahead { cells } = message {
            prediction.learn(cells, self.state.view);
        }
        // Answers come in order, so all that was sent up to this one is over.
        let answered = prediction.mover.and_then(|you| answered_id(message, you));
        prediction.moves.retain(|&(id, _)| Some(id) > answered);
        self.predict(now);
    }

    fn predict(&mut self, now: Instant) {
        self.prediction.changes.clear();
        let Some(you) = self.prediction.mover else { return };
        // A click that is sure to be refused would be a free look at what is safe.
        let may_move = self.is_in_play(you)
            && self.frozen_for(you, now).is_none()
            && !(self.state.paused || self.state.status.has_ended());
        for index in 0..self.prediction.moves.len() {
            let changes = self.changes_of(self.prediction.moves[index].1, may_move);
            self.prediction.changes.extend(changes);
        }
    }

    fn changes_of(&self, the_move: Move, may_move: bool) -> FxHashMap<Pos, Shown> {
        let is = |pos, cell| self.shown(pos) == Some(Shown::Known(cell));
        let targets: Vec<Pos> = match the_move {
            Move::Flag(pos, on) if is(pos, Cell::Hidden) || is(pos, Cell::Flag) => {
                let cell = if on { Cell::Flag } else { Cell::Hidden };
                return FxHashMap::from_iter([(pos, Shown::Known(cell))]);
            }
            Move::Reveal(pos) if is(pos, Cell::Hidden) => vec![pos],
            Move::Chord(pos) if let Some(Shown::Known(Cell::Open(number))) = self.shown(pos) => {
                let around = || self.state.settings.size().neighbours(pos);
                let mines = around().filter(|&it| is(it, Cell::Flag) || is(it, Cell::Exploded));
                let opens = mines.count() == usize::from(number);
                around().filter(|&it| opens && is(it, Cell::Hidden)).collect()
            }
            _ => Vec::new(),
        };
        let opened = may_move.then(|| self.flood(targets.clone())).flatten();
        opened.unwrap_or_else(|| targets.into_iter().map(|pos| (pos, Shown::Pressed)).collect())
    }

    /// All that opens in the view with the `waiting` cells, if all of it is known.
    fn flood(&self, mut waiting: Vec<Pos>) -> Option<FxHashMap<Pos, Shown>> {
        let mut opened = FxHashMap::default();
        while let Some(pos) = waiting.pop() {
            if let Some(Shown::Known(Cell::Hidden | Cell::Flag) | Shown::Pressed) = self.shown(pos)
            {
                let number = *self.prediction.ahead.get(&pos)?;
                if opened.insert(pos, Shown::Known(Cell::Open(number))).is_none() && number == 0 {
                    waiting.extend(self.state.settings.size().neighbours(pos));
                }
            }
        }
        Some(opened)
    }
}
