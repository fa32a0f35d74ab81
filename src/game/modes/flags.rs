//! Flags: players take turns to find the mines.

use super::interface::{ModeRules, Outcome, begin_with_owners};
use crate::{
    board::{Cell, Changes, Pos},
    game::{
        illegal::Illegal,
        side::Side,
        state::Game,
        types::{Action, Millis, Move, Status},
    },
};

pub(super) struct Flags;

impl ModeRules for Flags {
    fn takes_turns(&self) -> bool {
        true
    }

    fn begin(&self, game: &mut Game, opening: Option<Pos>, _: Millis, changes: &mut Changes) {
        begin_with_owners(game, opening, changes);
    }

    fn check(&self, game: &Game, the_move: Move) -> Result<(), Illegal> {
        if the_move.action != Action::Reveal {
            Err(Illegal::RevealOnly(game.rules.mode))
        } else if game.state.turn != Some(the_move.by) {
            Err(Illegal::NotYourTurn)
        } else {
            Ok(())
        }
    }

    fn play(
        &self,
        game: &mut Game,
        side: usize,
        the_move: Move,
        changes: &mut Changes,
    ) -> Option<Outcome> {
        let (Move { by, pos, .. }, Side { board, owners, .. }) = (the_move, &mut game.sides[side]);
        if board.cell(pos) != Cell::Hidden {
            return None;
        }
        if !board.is_mine(pos) {
            board.open(pos, changes);
            return Some(Outcome { ends_turn: true, ..Outcome::default() });
        }
        board.set_flag(pos, true, changes);
        owners.award(by, board, changes);
        Some(Outcome { points: 1, ..Outcome::default() })
    }

    /// Decided once no mine is left, or too few for anyone to catch the leader.
    fn status(&self, game: &Game) -> Status {
        let left = (game.rules.mines - game.sides[0].board.flags()) as i64;
        let (mut first, mut second) = (0, 0);
        for player in game.contestants() {
            second = second.max(player.score.min(first));
            first = first.max(player.score);
        }
        if left == 0 || first > second + left { Status::Won } else { Status::Playing }
    }
}
