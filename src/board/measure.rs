//! How hard a board is: its openings, its 3BV and its largest plus sign.

use super::{
    Board, Changes, Plus, Size,
    bitmap::Bitmap,
    frame::Frame,
    ledger::{Ledger, Tally},
    plus,
    state::Ground,
    tile::{Band, Piece},
    tiles::{Look, Tiles},
};

impl Board {
    /// The fewest reveals that clear the board. `None` before the deal, and past 2^24 cells.
    pub fn three_bv(&self) -> Option<u64> {
        let (openings, opened) = openings(self.whole()?.unplayed()?, self.frame.size(self.size));
        Some(openings + (self.size.cells() - self.mines? - opened))
    }

    /// The largest plus sign of safe cells. `None` before the deal, and past 2^24 cells.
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

/// Opens every opening of an unplayed board. Returns their number, and that of their cells.
fn openings(mut tiles: Tiles, size: Size) -> (u64, u64) {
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
    (openings, tally.revealed)
}
