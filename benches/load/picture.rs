//! A view of a board, as a client rebuilds it from a `state` and the diffs after it.

use anyhow::{Context, Result};

use crate::wire::{At, Boards, Changed, Shown};

#[derive(Clone, PartialEq)]
pub struct Picture {
    corner: At,
    cols: usize,
    pub cells: Vec<u8>,
}

impl Picture {
    pub fn of_state(text: &str) -> Result<Self> {
        let Shown { view, board } = serde_json::from_str(text)?;
        let cols = board.first().context("a state has no board")?.len();
        Ok(Self { corner: (view.row, view.col), cols, cells: board.concat().into_bytes() })
    }

    pub fn apply_diff(&mut self, text: &str) -> Result<()> {
        self.apply(serde_json::from_str(text)?, text)
    }

    pub fn apply_boards(&mut self, text: &str, racer: Option<u64>) -> Result<()> {
        let boards = serde_json::from_str::<Boards>(text)?.boards.into_iter();
        boards.filter(|board| board.id == racer).try_for_each(|board| self.apply(board, text))
    }

    fn apply(&mut self, changed: Changed, text: &str) -> Result<()> {
        for (row, col, run) in changed.cells {
            let cells = self.cells_from((row, col)).and_then(|rest| rest.get_mut(..run.len()));
            cells
                .with_context(|| format!("{text} leaves the view"))?
                .copy_from_slice(run.as_bytes());
        }
        Ok(())
    }

    pub fn position(&self, index: usize) -> At {
        (self.corner.0 + index / self.cols, self.corner.1 + index % self.cols)
    }

    /// From that cell to the end of its row.
    fn cells_from(&mut self, (row, col): At) -> Option<&mut [u8]> {
        let line = self.cells.chunks_mut(self.cols).nth(row.checked_sub(self.corner.0)?)?;
        line.get_mut(col.checked_sub(self.corner.1)?..)
    }
}
