//! Versus: everyone plays at once, for points and for ground.

use super::{Action, Game, Mode, Move, play::Earned, state::Tally};
use crate::board::{Cell, Changes, Plus, largest_plus_of};

const MINE_POINTS: i64 = -10;
const CLAIM_POINTS: i64 = 3;
const POINTS_PER_PLUS_ORDER: i64 = 5;

impl Game {
    pub(super) fn play_versus(&mut self, the_move: Move, changes: &mut Changes) -> Option<Earned> {
        let Move { by, action, pos, .. } = the_move;
        let earned = match action {
            Action::Reveal | Action::Chord => {
                let mut earned = self.open(by, &self.targets(the_move)?, changes);
                if earned.mines_hit > 0 {
                    earned.points += MINE_POINTS;
                }
                earned
            }
            Action::Unflag => return None,
            Action::Flag if self.board.cell(pos) != Cell::Hidden => return None,
            Action::Flag if self.board.is_mine(pos) => {
                self.board.set_flag(pos, true, changes);
                Earned { points: CLAIM_POINTS, ..Earned::default() }
            }
            Action::Flag => {
                // A wrong claim opens the cell for nobody.
                self.board.open(pos, changes);
                return Some(Earned { points: -CLAIM_POINTS, freezes: true, mines_hit: 0 });
            }
        };
        self.standing.owners.award(by, &self.board, changes);
        Some(earned)
    }

    /// A player's total once the game has ended, and in versus the plus sign that adds to it.
    pub fn final_score(&self, tally: &Tally) -> (i64, Option<Plus>) {
        if self.rules.mode != Mode::Versus {
            return (tally.score, None);
        }
        let size = self.rules.size;
        let plus = match tally.moves {
            0 => Plus::default(),
            _ => largest_plus_of(size, |pos| self.standing.owners.of(size, pos) == Some(tally.id)),
        };
        (tally.score + POINTS_PER_PLUS_ORDER * i64::from(plus.order), Some(plus))
    }
}
