//! A board as a table of characters, and a click on it: LeetCode 529.

use std::{fmt, str::FromStr};

use super::{Board, BoardError, Cell, Changes, Layout, MineList, Pos, Size, file, state::Ground};

/// Every cell of a board, which may be partly open. Its mines are its `M` and `X` cells.
///
/// It parses from any form of grid that [`BoardFile`](super::BoardFile) reads, and displays as one
/// row of the protocol's characters per line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) size: Size,
    pub(super) cells: Vec<Cell>,
}

impl Grid {
    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell at `pos`.
    ///
    /// # Panics
    /// If that is off the board.
    pub fn cell(&self, pos: Pos) -> Cell {
        assert!(self.size.contains(pos), "{pos:?} is off the board");
        self.cells[self.size.index(pos) as usize]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.size.cols as usize)
    }

    /// Where the `M` and `X` cells are.
    pub fn mines(&self) -> MineList {
        let mines = self.find(|cell| matches!(cell, Cell::Mine | Cell::Exploded)).collect();
        MineList { size: self.size, mines }
    }

    fn find(&self, wanted: impl Fn(Cell) -> bool) -> impl Iterator<Item = Pos> {
        let cells = self.size.rect().positions().zip(&self.cells);
        cells.filter(move |&(_, &cell)| wanted(cell)).map(|(pos, _)| pos)
    }
}

impl FromStr for Grid {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        file::parse_grid(text)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| {
            let row: String = row.iter().map(|cell| char::from(cell.to_ascii())).collect();
            writeln!(formatter, "{row}")
        })
    }
}

/// Clicks a cell by the rules of LeetCode 529, "Minesweeper".
///
/// A clicked `M` becomes `X`. A clicked `E` becomes its number, or `B` and then opens the hidden
/// cells around it in turn. Other mines stay `M`, and cells that were open stay as they are and
/// carry no flood. A click on an open cell or a flag changes nothing; a flood opens flags.
///
/// ```
/// use cosweep::board::{Grid, Pos, click};
///
/// let mut grid: Grid = r#"["EEEEE", "EEMEE", "EEEEE", "EEEEE"]"#.parse()?;
/// click(&mut grid, Pos::new(3, 0))?;
/// assert_eq!(grid.to_string(), "B1E1B\nB1M1B\nB111B\nBBBBB\n");
/// click(&mut grid, Pos::new(1, 2))?;
/// assert_eq!(grid.to_string(), "B1E1B\nB1X1B\nB111B\nBBBBB\n");
/// # Ok::<(), cosweep::board::BoardError>(())
/// ```
///
/// # Errors
/// If `pos` is off the board.
pub fn click(grid: &mut Grid, pos: Pos) -> Result<(), BoardError> {
    let size = grid.size;
    size.locate("the click", pos.row.into(), pos.col.into())?;
    if !matches!(grid.cell(pos), Cell::Hidden | Cell::Mine) {
        return Ok(());
    }
    let mut board = Board::new(size);
    board.deal_as(&Layout::from_mines(size, grid.mines().positions()), false);
    if let Ground::Tiles(tiles) = &mut board.ground {
        let open = grid.find(|cell| matches!(cell, Cell::Open(_)));
        open.for_each(|pos| tiles.mark_open(board.frame.pos(pos)));
    }
    let mut changes = Changes::default();
    board.open(pos, &mut changes);
    board.for_each_changed(&changes, size.rect(), |pos| {
        grid.cells[size.index(pos) as usize] = board.cell(pos);
    });
    Ok(())
}
