//! A side: one board, with its mines and lives. Players who share a board are on one side.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    ground::Ground,
    owners::Owners,
    settings::Rules,
    types::{Action, Move, PlayerId},
};
use crate::board::{Board, Cell, Changes, Pos};

/// A world with unlimited lives sets off mines without end; only the latest are remembered.
const REMEMBERED_HITS: usize = 100;

pub(crate) struct Side {
    pub board: Board,
    pub owners: Owners,
    /// Only a board that grows has any.
    pub ground: Option<Box<Ground>>,
    pub state: SideState,
}

/// All of a side that does not go cell by cell.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SideState {
    /// Whom the side goes by on the wire. `None` for the side that everyone is on.
    pub racer: Option<PlayerId>,
    /// Which of the game's deals its mines are.
    pub deal: usize,
    pub lives: Option<u8>,
    pub hits: VecDeque<(PlayerId, Pos)>,
    pub last_move: Option<Pos>,
    /// Moves that changed the board, and those among them that set off a mine.
    pub moves: u64,
    pub mistakes: u32,
    /// A racer's: the cells that were open at the start, the 3BV, and how much of that is solved.
    pub given: u64,
    pub three_bv: u64,
    pub solved: u64,
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Finish {
    /// How many finished before. It orders those of one millisecond too.
    pub behind: usize,
    pub elapsed_ms: u64,
}

impl Side {
    pub fn new(board: Board, state: SideState) -> Self {
        Self { board, owners: Owners::default(), ground: None, state }
    }

    pub fn memory_bytes(&self) -> usize {
        let ground = self.ground.as_ref().map_or(0, |ground| ground.memory_bytes());
        self.board.memory_bytes() + self.owners.memory_bytes() + ground
    }

    /// A racer's share of the 3BV. It depends on hidden cells, so it is for after the end.
    pub fn solved_share(&self) -> Option<f64> {
        self.state.racer.map(|_| self.state.solved as f64 / self.state.three_bv.max(1) as f64)
    }

    /// The share of the safe cells hidden at the start that are open, in whole hundredths, so that
    /// it does not tell rivals what one click has opened.
    pub fn opened_share(&self, rules: &Rules) -> f64 {
        let to_open = rules.size.cells() - rules.mines - self.state.given;
        let hundredths = (100 * (self.board.revealed() - self.state.given)).checked_div(to_open);
        hundredths.unwrap_or(100) as f64 / 100.0
    }

    /// Whether this move is the first reveal, before which the mines must be dealt.
    pub fn needs_deal(&self, the_move: Move) -> bool {
        !self.board.is_dealt()
            && the_move.action == Action::Reveal
            && self.board.cell(the_move.pos) == Cell::Hidden
    }

    /// Whether this move could open a flood that takes more than a millisecond.
    pub fn may_be_slow(&self, the_move: Move) -> bool {
        self.targets(the_move).into_iter().flatten().any(|pos| self.board.may_be_slow(pos))
    }

    /// The cells that a reveal or a chord opens by itself, before any flood.
    pub(super) fn targets(&self, the_move: Move) -> Option<ArrayVec<Pos, 8>> {
        let (board, mut targets) = (&self.board, ArrayVec::new());
        match (the_move.action, board.cell(the_move.pos)) {
            (Action::Reveal, Cell::Hidden) => targets.push(the_move.pos),
            (Action::Chord, Cell::Open(number)) => {
                let mut marked = 0;
                for neighbour in board.size().neighbours(the_move.pos) {
                    match board.cell(neighbour) {
                        Cell::Hidden => targets.push(neighbour),
                        Cell::Flag | Cell::Exploded => marked += 1,
                        _ => {}
                    }
                }
                if marked != number {
                    return None;
                }
            }
            _ => {}
        }
        (!targets.is_empty()).then_some(targets)
    }

    /// Opens a cell with its flood, and says whether it was safe.
    pub(super) fn open(&mut self, by: PlayerId, pos: Pos, changes: &mut Changes) -> bool {
        let exploded_before = self.board.exploded();
        self.board.open(pos, changes);
        let is_safe = self.board.exploded() == exploded_before;
        if !is_safe {
            if self.state.hits.len() == REMEMBERED_HITS {
                self.state.hits.pop_front();
            }
            self.state.hits.push_back((by, pos));
        }
        is_safe
    }

    /// Sets or clears a flag, and says whether that changed anything. `None` for any other move.
    pub(super) fn flag(&mut self, the_move: Move, changes: &mut Changes) -> Option<bool> {
        matches!(the_move.action, Action::Flag | Action::Unflag)
            .then(|| self.board.set_flag(the_move.pos, the_move.action == Action::Flag, changes))
    }
}
