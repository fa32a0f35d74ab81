//! Mines, floods and measures of a board. Nothing here is async or does I/O.
//!
//! A [`Layout`] says where the mines are, and a [`Board`] is a game in progress on one. For a
//! board from a file there are [`BoardFile`], [`click`], [`largest_plus`] and [`MineList::stats`].

mod backend;
mod cell;
mod error;
mod file;
mod geometry;
mod layout;
mod measure;
mod play;
pub(crate) mod stored;

pub use backend::changes::Changes;
pub use cell::Cell;
pub use error::BoardError;
pub(crate) use file::replay_format;
pub use file::{BoardFile, Grid, MineList};
pub(crate) use geometry::tile::TileId;
pub use geometry::{Plus, Pos, Rect, Size};
pub use layout::Layout;
pub(crate) use measure::plus::largest_plus_of;
pub use measure::{Stats, plus::largest_plus};
pub use play::{Board, click};

/// Leaves room in a `u32` for a row or a column plus any distance on the board.
pub(crate) const MAX_SIDE: u32 = 1_000_000_000;
/// Up to this many cells a board is held whole, with any number of mines.
pub(crate) const MAX_ORDINARY_CELLS: u64 = 1 << 24;
/// A larger board lists up to this many mines; with more it is a world.
pub(crate) const MAX_LISTED_MINES: u64 = 1_000_000;
/// Openings spread without end below about 10%; at 12% they stay in the thousands of cells.
pub(crate) const MIN_WORLD_PERCENT: u64 = 12;

#[cfg(test)]
mod tests;
