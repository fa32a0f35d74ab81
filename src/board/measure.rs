//! How hard a board is: its openings, its 3BV and its largest plus sign.

use serde::Serialize;

use super::{
    Board, Changes, Layout, MineList, Plus, Size,
    bitmap::Bitmap,
    frame::Frame,
    layout::suits_tiles,
    ledger::{Ledger, Openings, Tally},
    plus,
    sparse::Sparse,
    state::Ground,
    tile::{Band, Piece},
    tiles::{Look, Tiles},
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

impl MineList {
    /// Measures the board, however large it is.
    pub fn stats(&self) -> Stats {
        let (size, mines) = (self.size, self.mines.len() as u64);
        let openings = if suits_tiles(size, mines) {
            let framed = Frame::of(size).size(size);
            openings(Tiles::new(framed, &Layout::from_mines(size, &self.mines).mines), framed)
        } else {
            Sparse::new(size, self.mines.clone()).into_openings()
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
        let openings = openings(self.whole()?.unplayed()?, self.frame.size(self.size));
        Some(openings.three_bv(self.size, self.mines?))
    }

    /// The largest plus sign of safe cells. `None` before the deal, and on a sparse board or a world.
    pub fn largest_plus(&self) -> Option<Plus> {
        let (tiles, size) = (self.whole()?, self.frame.size(self.size));
        let mut safe = Bitmap::new(size);
        for piece in Piece::cut(size.rect()) {
            let corner = piece.tile.corner();
            let lines = tiles.lines(&piece, Look::UnderEverything);
            for (row, band) in (corner.row..).zip(Band::each(&lines)) {
                safe.insert(row, corner.col, (piece.bits & !band.line().mines) >> 1);
            }
        }
        Some(self.frame.plus(plus::in_bitmap(&safe)))
    }

    /// The board's tiles, if it has them all.
    fn whole(&self) -> Option<&Tiles> {
        match &self.ground {
            Ground::Tiles(tiles) if !tiles.is_world() => Some(tiles),
            _ => None,
        }
    }
}

/// Opens every opening of an unplayed board.
fn openings(mut tiles: Tiles, size: Size) -> Openings {
    let (mut openings, mut tally, mut changes) = (0, Tally::default(), Changes::default());
    for piece in Piece::cut(size.rect()) {
        for line in piece.lines.clone() {
            let strip = Piece { lines: line..line + 1, ..piece };
            loop {
                let lines = tiles.lines(&strip, Look::UnderEverything);
                let blank = Band(&lines).blank() & !lines[1].open & strip.bits;
                if blank == 0 {
                    break;
                }
                let start = strip.tile.pos(line, blank.trailing_zeros());
                let frame = Frame::Upright;
                tiles.open(start, &mut Ledger { tally: &mut tally, changes: &mut changes, frame });
                changes.clear();
                openings += 1;
            }
        }
    }
    Openings { count: openings, cells: tally.revealed }
}
