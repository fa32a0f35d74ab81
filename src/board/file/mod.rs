//! Board files, from and to bytes: a file here for each format.

mod foreign;
mod grid;
mod json;
mod mbf;
pub(super) mod mine_list;
mod pasted;
mod rawvf;
mod tatham;
mod text;

pub(crate) use foreign::replay_format;
pub use grid::Grid;
pub use mine_list::MineList;

use super::{BoardError, error::refuse};

/// What a board file holds.
///
/// ```
/// use cosweep::board::BoardFile;
///
/// let grid = BoardFile::parse(b". . .\r\n. * .\r\n")?;
/// let list = BoardFile::parse(br#"{"rows": 2, "cols": 3, "mines": [[1, 1]]}"#)?;
/// assert_eq!(grid.into_mines(), list.into_mines());
/// # Ok::<(), cosweep::board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardFile {
    /// Every cell, some perhaps open.
    Grid(Grid),
    /// Only the mines.
    Mines(MineList),
}

impl BoardFile {
    /// Reads a grid, a mine list, an `.mbf` or RAWVF file, or a game ID of Tatham's Mines,
    /// whichever `bytes` are.
    ///
    /// # Errors
    /// If they are none of these. The message names the line or the value.
    pub fn parse(bytes: &[u8]) -> Result<Self, BoardError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let as_mbf = mbf::resembles(bytes, &text).then(|| MineList::from_mbf(bytes));
        if !matches!(as_mbf, Some(Ok(_)))
            && let Some((program, extension)) = replay_format(bytes)
        {
            refuse!(
                "it is a replay of {program} (.{extension}), which cosweep does not read; save its \
                 board as .mbf, or convert it to RAWVF"
            );
        }
        if let Some(mines) = as_mbf {
            return mines.map(Self::Mines);
        }
        // Before anything is blanked, since its header may hold any words.
        if let Some(mines) = rawvf::parse(&text) {
            return mines.map(Self::Mines);
        }
        let text = pasted::blank_surroundings(&text);
        let mines = tatham::parse(&text).or_else(|| json::parse(&text));
        mines.map_or_else(|| text::parse(&text).map(Self::Grid), |mines| mines.map(Self::Mines))
    }

    /// The board's mines; of a grid, its `M` and `X` cells.
    pub fn into_mines(self) -> MineList {
        match self {
            Self::Grid(grid) => grid.mines(),
            Self::Mines(mines) => mines,
        }
    }

    /// The board's cells.
    ///
    /// # Errors
    /// For a mine list of more than 2^26 cells.
    pub fn into_grid(self) -> Result<Grid, BoardError> {
        match self {
            Self::Grid(grid) => Ok(grid),
            Self::Mines(mines) => mines.to_grid(),
        }
    }
}
