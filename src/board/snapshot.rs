//! A game's progress without its mines, for storage.

use serde::{Deserialize, Serialize};

use super::{
    Board, Layout, Size, ledger::Tally, sparse::SavedSparse, state::Ground, tiles::SavedTile,
};

/// What is open, flagged and uncovered. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    tally: Tally,
    uncovered: bool,
    ground: SavedGround,
}

#[derive(Clone, Serialize, Deserialize)]
enum SavedGround {
    Tiles(Vec<SavedTile>),
    Sparse(SavedSparse),
}

impl Board {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let ground = match &self.ground {
            Ground::Tiles(tiles) => SavedGround::Tiles(tiles.save()),
            Ground::Sparse(sparse) => SavedGround::Sparse(sparse.save()),
        };
        Snapshot { tally: self.tally, uncovered: self.uncovered, ground }
    }

    /// The board that `snapshot` was taken of, given the layout that it had been dealt by then.
    pub(crate) fn restore(size: Size, layout: Option<&Layout>, snapshot: &Snapshot) -> Self {
        let mut board = Self::new(size);
        if let Some(layout) = layout {
            board.deal_as(layout, matches!(snapshot.ground, SavedGround::Sparse(_)));
        }
        match (&mut board.ground, &snapshot.ground) {
            (Ground::Tiles(tiles), SavedGround::Tiles(saved)) => tiles.restore(saved),
            (Ground::Sparse(sparse), SavedGround::Sparse(saved)) => sparse.restore(saved),
            _ => panic!("the snapshot is of a board with another layout"),
        }
        Self { tally: snapshot.tally, uncovered: snapshot.uncovered, ..board }
    }
}
