//! The two ways to hold a board's cells, and the record of what a move changed in them.

pub(super) mod changes;
pub(super) mod recorder;
pub(super) mod sparse;
pub(super) mod tiles;

use self::{
    sparse::Sparse,
    tiles::{Tiles, Visibility},
};
use super::{
    Pos,
    geometry::tile::{Lines, TileRect},
};

pub(super) enum Backend {
    Tiles(Tiles),
    /// Also any board before its deal.
    Sparse(Sparse),
}

impl Backend {
    /// The lines of `rect`, with one more above and below.
    #[inline]
    pub fn lines(&self, rect: &TileRect, visibility: Visibility) -> Lines<'_> {
        match self {
            Self::Tiles(tiles) => tiles.lines(rect, visibility),
            Self::Sparse(sparse) => sparse.lines(rect),
        }
    }

    pub fn set_flag(&mut self, pos: Pos, on: bool) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.set_flag(pos, on),
            Self::Sparse(sparse) => sparse.set_flag(pos, on),
        }
    }
}
