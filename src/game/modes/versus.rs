//! Versus: everyone plays at once, for points and for ground.

use super::interface::{ModeRules, Outcome, begin_with_owners, open};
use crate::{
    board::{Cell, Changes, Plus, Pos, largest_plus_of},
    game::{
        points,
        state::{Game, PlayerStats},
        types::{Action, Millis, Move, Status},
    },
};

pub(super) struct Versus;

impl ModeRules for Versus {
    fn begin(&self, game: &mut Game, opening: Option<Pos>, _: Millis, changes: &mut Changes) {
        begin_with_owners(game, opening, changes);
    }

    fn play(
        &self,
        game: &mut Game,
        side: usize,
        the_move: Move,
        changes: &mut Changes,
    ) -> Option<Outcome> {
        let (Move { by, action, pos, .. }, side) = (the_move, &mut game.sides[side]);
        let outcome = match action {
            Action::Reveal | Action::Chord => {
                let mut outcome = open(side, by, &side.targets(the_move)?, changes);
                if outcome.mines_hit > 0 {
                    outcome.points += points::MINE;
                }
                outcome
            }
            Action::Unflag => return None,
            Action::Flag if side.board.cell(pos) != Cell::Hidden => return None,
            Action::Flag if side.board.is_mine(pos) => {
                side.board.set_flag(pos, true, changes);
                Outcome { points: points::CLAIM, ..Outcome::default() }
            }
            Action::Flag => {
                // A wrong claim opens the cell for nobody.
                side.board.open(pos, changes);
                return Some(Outcome {
                    points: -points::CLAIM,
                    freezes: true,
                    ..Outcome::default()
                });
            }
        };
        side.owners.award(by, &side.board, changes);
        Some(outcome)
    }

    fn status(&self, game: &Game) -> Status {
        if game.is_cleared(&game.sides[0]) { Status::Won } else { Status::Playing }
    }

    fn final_score(&self, game: &Game, player: &PlayerStats) -> (i64, Option<Plus>) {
        let size = game.rules.size;
        let plus = match player.moves {
            0 => Plus::default(),
            _ => largest_plus_of(size, |pos| game.sides[0].owners.of(size, pos) == Some(player.id)),
        };
        (player.score + points::PER_PLUS_ORDER * i64::from(plus.order), Some(plus))
    }
}
