//! Flags: players take turns to find the mines.

use std::ops::RangeInclusive;

use super::{Game, Move, PlayerId, play::Earned};
use crate::board::{Cell, Changes};

pub(crate) const PLAYERS: RangeInclusive<usize> = 2..=8;

impl Game {
    pub(super) fn play_flags(
        &mut self,
        Move { by, pos, .. }: Move,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) -> Option<Earned> {
        if self.board.cell(pos) != Cell::Hidden {
            return None;
        }
        if !self.board.is_mine(pos) {
            self.board.open(pos, changes);
            self.pass_turn(is_present);
            return Some(Earned::default());
        }
        self.board.set_flag(pos, true, changes);
        self.standing.owners.award(by, &self.board, changes);
        Some(Earned { points: 1, ..Earned::default() })
    }

    /// Gives the turn to the next contestant who is present. With nobody present it stays.
    pub fn pass_turn(&mut self, is_present: impl Fn(PlayerId) -> bool) {
        let current = self.standing.turn;
        let present = self.contestants().map(|tally| tally.id).filter(|&id| is_present(id));
        let next = present.clone().find(|&id| Some(id) > current).or(present.min());
        self.standing.turn = next.or(current);
    }

    /// Whether no mine is left, or too few for anyone to catch the leader.
    pub(super) fn is_decided(&self) -> bool {
        let left = (self.rules.mines - self.board.flags()) as i64;
        let (mut first, mut second) = (0, 0);
        for tally in self.contestants() {
            second = second.max(tally.score.min(first));
            first = first.max(tally.score);
        }
        left == 0 || first > second + left
    }
}
