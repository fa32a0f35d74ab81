//! Coop: everyone clears one board, on shared lives or each on their own.

use super::interface::{ModeRules, Outcome, open};
use crate::{
    board::Changes,
    game::{
        hits::Hit,
        state::Game,
        types::{Move, Status},
    },
};

pub(super) struct Coop;

impl ModeRules for Coop {
    fn play(
        &self,
        game: &mut Game,
        side: usize,
        the_move: Move,
        changes: &mut Changes,
    ) -> Option<Outcome> {
        if let Some(changed) = game.sides[side].flag(the_move, changes) {
            return changed.then(Outcome::default);
        }
        let (targets, board) = (game.sides[side].targets(the_move)?, &game.sides[side].board);
        if let Some(hit) = Hit::of(the_move, &targets, board, || lives_left(game) == Some(1)) {
            game.hits.push(hit);
        }
        Some(open(&mut game.sides[side], the_move.by, &targets, changes))
    }

    fn status(&self, game: &Game) -> Status {
        match lives_left(game) {
            Some(0) => Status::Lost,
            _ if game.is_cleared(&game.sides[0]) => Status::Won,
            _ => Status::Playing,
        }
    }
}

/// All the lives that stand between the team and a loss. One who has only sat out is not in it.
fn lives_left(game: &Game) -> Option<u32> {
    if !game.rules.options.own_lives {
        return game.sides[0].state.lives.map(u32::from);
    }
    let team = game.contestants().filter(|player| !player.sitting_out || player.moves > 0);
    team.map(|player| player.lives.map(u32::from)).reduce(|sum, lives| Some(sum? + lives?))?
}
