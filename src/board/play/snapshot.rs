//! A board's progress to and from its stored form.

use super::Board;
use crate::board::{
    Layout, Size,
    backend::{Backend, recorder::Counts},
    stored::{Cells, Snapshot},
};

impl Board {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let cells = match &self.backend {
            Backend::Tiles(tiles) => Cells::Tiles(tiles.save()),
            Backend::Sparse(sparse) => Cells::Sparse(sparse.save()),
        };
        let Counts { revealed, flags, exploded } = self.counts;
        Snapshot { revealed, flags, exploded, uncovered: self.uncovered, cells }
    }

    /// The board that `snapshot` was taken of, given the layout that it had been dealt by then.
    /// `None` where the three do not belong together.
    pub(crate) fn restore(
        size: Size,
        layout: Option<&Layout>,
        snapshot: &Snapshot,
    ) -> Option<Self> {
        let mut board = Self::new(size);
        if let Some(layout) = layout {
            let sparse = matches!(snapshot.cells, Cells::Sparse(_));
            if !layout.fits(size) || !(sparse || layout.can_be_tiled()) {
                return None;
            }
            board.deal_as(layout, sparse);
        }
        board.played_as(snapshot)
    }

    /// This unplayed board, with the progress of `snapshot`.
    pub(crate) fn played_as(mut self, snapshot: &Snapshot) -> Option<Self> {
        let &Snapshot { revealed, flags, exploded, uncovered, ref cells } = snapshot;
        match (&mut self.backend, cells) {
            (Backend::Tiles(tiles), Cells::Tiles(saved)) => tiles.restore(saved)?,
            (Backend::Sparse(sparse), Cells::Sparse(saved)) => sparse.restore(saved)?,
            _ => return None,
        }
        Some(Self { counts: Counts { revealed, flags, exploded }, uncovered, ..self })
    }
}
