//! Mines, floods and measures of a board. Nothing here is async or does I/O.

mod cell;
mod geometry;

pub use cell::Cell;
pub use geometry::{Plus, Pos, Rect, Size};
