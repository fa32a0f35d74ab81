//! How hard a board is: its openings, its 3BV and its largest plus sign.

pub(super) mod plus;

use serde::Serialize;

use super::{
    Board, Changes, Layout, MineList, Plus, Size,
    backend::{
        Backend,
        recorder::{Counts, Recorder},
        sparse::Sparse,
        tiles::{Tiles, Visibility},
    },
    geometry::{bitmap::Bitmap, orientation::Orientation, tile::TileRect},
    layout::suits_tiles,
};

/// A board's measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The height.
    pub rows: u32,
    /// The width.
    pub cols: u32,
    /// The number of mines.
    pub mines: u64,
    /// The fewest reveals that clear the board.
    pub three_bv: u64,
    /// The number of connected areas of cells with no mine beside them.
    pub openings: u64,
    /// The largest plus sign of safe cells.
    pub largest_plus: Plus,
}

/// All of a board's openings.
#[derive(Clone, Copy)]
pub(super) struct Openings {
    pub count: u64,
    /// With the numbers that border them.
    cells: u64,
}

impl Openings {
    pub fn of_sparse(mut unplayed: Sparse) -> Self {
        Self { count: unplayed.flood_all(), cells: unplayed.flooded_cells() }
    }

    /// A reveal for each opening, and one for each safe cell that they leave.
    pub fn three_bv(self, size: Size, mines: u64) -> u64 {
        self.count + (size.cells() - mines - self.cells)
    }
}

impl MineList {
    /// Measures the board, however large it is.
    pub fn stats(&self) -> Stats {
        let (size, mines) = (self.size, self.mines.len() as u64);
        let openings = if suits_tiles(size, mines) {
            let oriented = Orientation::of(size).size(size);
            openings(Tiles::new(oriented, &Layout::from_mines(size, &self.mines).mines), oriented)
        } else {
            Openings::of_sparse(Sparse::new(size, self.mines.clone()))
        };
        Stats {
            rows: size.rows,
            cols: size.cols,
            mines,
            three_bv: openings.three_bv(size, mines),
            openings: openings.count,
            largest_plus: plus::among(size, &self.mines),
        }
    }
}

impl Board {
    /// The fewest reveals that clear the board. `None` before the deal, and on a sparse board or a world.
    pub fn three_bv(&self) -> Option<u64> {
        let openings = openings(self.whole()?.unplayed()?, self.orientation.size(self.size));
        Some(openings.three_bv(self.size, self.mines?))
    }

    /// The largest plus sign of safe cells. `None` before the deal, and on a sparse board or a world.
    pub fn largest_plus(&self) -> Option<Plus> {
        let (tiles, size) = (self.whole()?, self.orientation.size(self.size));
        let mut safe = Bitmap::new(size);
        for rect in TileRect::cut(size.rect()) {
            let corner = rect.tile.corner();
            let lines = tiles.lines(&rect, Visibility::AllCells);
            for (row, line) in (corner.row..).zip(lines.inner()) {
                safe.insert(row, corner.col, (rect.bits & !line.mines) >> 1);
            }
        }
        Some(self.orientation.plus(plus::in_bitmap(&safe)))
    }

    /// The board's tiles, if it has them all.
    fn whole(&self) -> Option<&Tiles> {
        match &self.backend {
            Backend::Tiles(tiles) if !tiles.is_world() => Some(tiles),
            _ => None,
        }
    }
}

/// Opens every opening of an unplayed board.
fn openings(mut tiles: Tiles, size: Size) -> Openings {
    let (mut openings, mut counts, mut changes) = (0, Counts::default(), Changes::default());
    for rect in TileRect::cut(size.rect()) {
        for line in rect.lines.clone() {
            let strip = TileRect { lines: line..line + 1, ..rect };
            loop {
                let cells = tiles.lines(&strip, Visibility::AllCells).line(1);
                let blank = cells.blank() & !cells.open & strip.bits;
                if blank == 0 {
                    break;
                }
                let start = strip.tile.pos(line, blank.trailing_zeros());
                let orientation = Orientation::Upright;
                tiles.open(
                    start,
                    &mut Recorder { counts: &mut counts, changes: &mut changes, orientation },
                );
                changes.clear();
                openings += 1;
            }
        }
    }
    Openings { count: openings, cells: counts.revealed }
}
