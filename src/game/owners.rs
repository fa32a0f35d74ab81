//! Who opened, claimed or captured each cell in a contest.

use serde::{Deserialize, Serialize};

use super::types::PlayerId;
use crate::board::{Board, Changes, Pos, Size};

/// Empty until such a contest starts. Checkpoints know the fields by their order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Owners {
    contestants: Box<[PlayerId]>,
    /// For each cell in reading order: 0 for nobody, else 1 plus an index into `contestants`.
    cells: Box<[u32]>,
}

impl Owners {
    pub(super) fn new(size: Size, contestants: Box<[PlayerId]>) -> Self {
        Self { contestants, cells: vec![0; size.cells() as usize].into() }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn of(&self, size: Size, pos: Pos) -> Option<PlayerId> {
        let index = self.cells.get(size.index(pos) as usize)?.checked_sub(1)?;
        self.contestants.get(index as usize).copied()
    }

    /// Gives every cell of `changes` to `player`.
    pub(super) fn award(&mut self, player: PlayerId, board: &Board, changes: &Changes) {
        let Ok(index) = self.contestants.binary_search(&player) else { return };
        let size = board.size();
        board.for_each_changed(changes, size.rect(), |pos| {
            self.cells[size.index(pos) as usize] = index as u32 + 1;
        });
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&*self.cells)
    }
}
