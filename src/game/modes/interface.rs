//! What a mode must say about itself, and the steps that several modes share.

use crate::{
    board::{Changes, Plus, Pos},
    game::{
        illegal::Illegal,
        owners::Owners,
        settings::Rules,
        side::Side,
        state::{Game, PlayerStats},
        types::{Millis, Move, PlayerId, Status},
    },
};

pub(crate) trait ModeRules {
    /// How many sides so many contestants form.
    fn sides(&self, _contestants: usize) -> usize {
        1
    }

    /// Whether seeing one side would give another away.
    fn hides_sides(&self, _rules: &Rules) -> bool {
        false
    }

    fn takes_turns(&self) -> bool {
        false
    }

    /// Sets the sides up as play begins, with the cell that opens for nobody.
    fn begin(&self, game: &mut Game, opening: Option<Pos>, _now: Millis, changes: &mut Changes) {
        open_for_nobody(game, opening, changes);
    }

    /// The mode's own objections to a move, beyond those that all modes share.
    fn check(&self, _game: &Game, _move: Move) -> Result<(), Illegal> {
        Ok(())
    }

    /// Makes a legal move on the mover's `side`. `None` where it changes nothing.
    fn play(
        &self,
        game: &mut Game,
        side: usize,
        the_move: Move,
        changes: &mut Changes,
    ) -> Option<Outcome>;

    /// How a game stands once it has begun.
    fn status(&self, game: &Game) -> Status;

    /// How a game ends that is cut short.
    fn status_at_time_up(&self, _game: &Game) -> Status {
        Status::Won
    }

    /// A player's total at the end, and the plus sign that added to it, if the mode has one.
    fn final_score(&self, _game: &Game, player: &PlayerStats) -> (i64, Option<Plus>) {
        (player.score, None)
    }
}

/// What a move came to for its player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub points: i64,
    pub mines_hit: u64,
    pub freezes: bool,
    pub freeze_doublings: u32,
    pub ends_turn: bool,
}

/// Opens each target, for a point where it is safe.
pub(super) fn open(
    side: &mut Side,
    by: PlayerId,
    targets: &[Pos],
    changes: &mut Changes,
) -> Outcome {
    let safe = targets.iter().filter(|&&pos| side.open(by, pos, changes)).count();
    let mines_hit = (targets.len() - safe) as u64;
    Outcome { points: safe as i64, mines_hit, freezes: mines_hit > 0, ..Outcome::default() }
}

fn open_for_nobody(game: &mut Game, opening: Option<Pos>, changes: &mut Changes) {
    if let Some(pos) = opening {
        game.sides[0].board.open(pos, changes);
        game.sides[0].state.last_move = game.rules.opening;
    }
}

/// For a contest in which each cell belongs to whoever opened it.
pub(super) fn begin_with_owners(game: &mut Game, opening: Option<Pos>, changes: &mut Changes) {
    open_for_nobody(game, opening, changes);
    let contestants = game.contestants().map(|player| player.id).collect();
    game.sides[0].owners = Owners::new(game.rules.size, contestants);
}
