//! A board as its size and a list of its mines.

use super::{BoardError, Cell, Grid, MAX_SIDE, Pos, Size, error::refuse};

/// As many cells as the largest file that is read has characters.
const MAX_GRID_CELLS: u64 = 1 << 26;

/// A board's size and mines. It may have far too many cells for a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MineList {
    pub(super) size: Size,
    /// In reading order, without repeats.
    pub(super) mines: Vec<Pos>,
}

impl MineList {
    /// These mines, in any order. One listed twice counts once.
    ///
    /// # Errors
    /// If a mine is off the board, or a side is 0 or past 10^9.
    pub fn new(size: Size, mut mines: Vec<Pos>) -> Result<Self, BoardError> {
        check(size, &mines)?;
        mines.sort_unstable();
        mines.dedup();
        Ok(Self { size, mines })
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mines, in reading order.
    pub fn positions(&self) -> &[Pos] {
        &self.mines
    }

    /// The board as `E` and `M` cells.
    ///
    /// # Errors
    /// Past 2^26 cells.
    pub fn to_grid(&self) -> Result<Grid, BoardError> {
        let size @ Size { rows, cols } = self.size;
        if size.cells() > MAX_GRID_CELLS {
            refuse!(
                "a board of {rows} x {cols} is too large for a grid, which holds at most \
                 {MAX_GRID_CELLS} cells; it can only be a JSON mine list"
            );
        }
        let mut cells = vec![Cell::Hidden; size.cells() as usize];
        for &mine in &self.mines {
            cells[size.index(mine) as usize] = Cell::Mine;
        }
        Ok(Grid { size, cells })
    }
}

pub(super) fn checked_size(rows: i64, cols: i64) -> Result<Size, BoardError> {
    if [rows, cols].iter().any(|side| !(1..=MAX_SIDE.into()).contains(side)) {
        refuse!("the board is {rows} x {cols}, but each side must be 1 to {MAX_SIDE}");
    }
    Ok(Size::new(rows as u32, cols as u32))
}

pub(super) fn check(size: Size, mines: &[Pos]) -> Result<(), BoardError> {
    checked_size(size.rows.into(), size.cols.into())?;
    if let Some(mine) = mines.iter().find(|&&mine| !size.contains(mine)) {
        size.locate("the mine", mine.row.into(), mine.col.into())?;
    }
    Ok(())
}
