//! Boards that are too large to hold whole: they take memory tile by tile, and can give it back.

use super::Board;
use crate::board::{
    MAX_ORDINARY_CELLS, Rect,
    backend::Backend,
    geometry::tile::{TileId, TileRect},
};

/// All the flags that such a board can take are too few to be worth counting.
const MAX_SMALL_CELLS: u64 = 1 << 16;

impl Board {
    /// Whether the board takes more memory as it is played. Before the deal, flags do that to any.
    pub(crate) fn grows(&self) -> bool {
        self.size.cells() > if self.is_dealt() { MAX_ORDINARY_CELLS } else { MAX_SMALL_CELLS }
    }

    /// The tiles of `area` that may hold something.
    pub(crate) fn tiles_in(&self, area: Rect) -> impl Iterator<Item = TileId> {
        let is_used = |id: &TileId| match &self.backend {
            Backend::Tiles(tiles) => tiles.has(*id),
            Backend::Sparse(_) => true,
        };
        TileRect::cut(self.orientation.rect(area)).map(|rect| rect.tile).filter(is_used)
    }

    /// Undoes what was done in a tile, as far as that frees memory.
    pub(crate) fn clear(&mut self, id: TileId) {
        let area = TileRect::whole(id, self.orientation.size(self.size)).area();
        match &mut self.backend {
            Backend::Tiles(tiles) if tiles.is_world() => tiles.clear(id, &mut self.counts),
            Backend::Tiles(_) => {}
            Backend::Sparse(sparse) => sparse.clear(area, &mut self.counts),
        }
    }
}
