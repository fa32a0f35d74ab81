//! Coop: everyone clears one board, on shared lives.

use super::{Action, Game, Move, PlayerId, play::Earned};
use crate::{
    board::{Changes, Pos, Rect, Size},
    solver::{self, Verdict},
};

/// How much of a larger board is kept to judge a fatal move by.
const SIGHT: Size = Size::new(256, 256);

/// The position just before the move that lost the game.
pub(crate) struct LastSight {
    pub by: PlayerId,
    pub mine: Pos,
    window: Rect,
    cells: Vec<String>,
}

impl Game {
    pub(super) fn play_coop(&mut self, the_move: Move, changes: &mut Changes) -> Option<Earned> {
        if let Action::Flag | Action::Unflag = the_move.action {
            let on = the_move.action == Action::Flag;
            return self.board.set_flag(the_move.pos, on, changes).then(Earned::default);
        }
        let targets = self.targets(the_move)?;
        if self.standing.lives == Some(1)
            && let Some(&mine) = targets.as_slice().iter().find(|&&pos| self.board.is_mine(pos))
        {
            self.last_sight = Some(Box::new(self.sight(the_move.by, mine)));
        }
        let earned = self.open(the_move.by, &targets, changes);
        if earned.mines_hit > 0 {
            self.standing.lives = self.standing.lives.map(|lives| lives - 1);
        }
        Some(earned)
    }

    fn sight(&self, by: PlayerId, mine: Pos) -> LastSight {
        let window = self.rules.size.window(mine, SIGHT);
        LastSight { by, mine, window, cells: self.board.render(window) }
    }

    /// How risky the fatal move was, next to the best one. Runs the solver.
    pub fn judge(&self, sight: &LastSight) -> Verdict {
        solver::judge(self.rules.size, sight.window, &sight.cells, self.rules.mines, sight.mine)
    }
}
