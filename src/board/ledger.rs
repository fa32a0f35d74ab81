//! How a representation reports what a move did.

use serde::{Deserialize, Serialize};

use super::{
    Changes, Pos, Rect, Size,
    changes::Sweep,
    frame::Frame,
    tile::{LINES, TileId},
};

/// A board's running totals.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub revealed: u64,
    pub flags: u64,
    pub exploded: u64,
}

/// All of a board's openings.
#[derive(Clone, Copy)]
pub(super) struct Openings {
    pub count: u64,
    /// With the numbers that border them.
    pub cells: u64,
}

impl Openings {
    /// A reveal for each opening, and one for each safe cell that they leave.
    pub fn three_bv(self, size: Size, mines: u64) -> u64 {
        self.count + (size.cells() - mines - self.cells)
    }
}

/// Takes reports in the frame's coordinates.
pub(super) struct Ledger<'a> {
    pub tally: &'a mut Tally,
    pub changes: &'a mut Changes,
    pub frame: Frame,
}

impl Ledger<'_> {
    /// A number or a mine was opened.
    pub fn opened_cell(&mut self, pos: Pos, was_mine: bool, was_flagged: bool) {
        self.tally.exploded += u64::from(was_mine);
        self.tally.revealed += u64::from(!was_mine);
        self.tally.flags -= u64::from(was_flagged);
        self.changes.add(self.frame.pos(pos));
    }

    /// A flood opened the cells of `opened`, whose non-empty lines are the bits of `lines`.
    pub fn opened_in_tile(&mut self, tile: TileId, opened: &[u64; LINES], lines: u64) {
        let first_line = lines.trailing_zeros() as usize;
        let opened = &opened[first_line..=lines.ilog2() as usize];
        let columns = opened.iter().fold(0, |columns, bits| columns | bits);
        let first_bit = columns.trailing_zeros();
        let Pos { row, col } = tile.pos(first_line, first_bit);
        let area =
            Rect { row, col, rows: opened.len() as u32, cols: columns.ilog2() + 1 - first_bit };
        self.tally.revealed += opened.iter().map(|bits| u64::from(bits.count_ones())).sum::<u64>();
        self.changes.add_patch(self.frame, area, opened.iter().map(|bits| bits >> first_bit));
    }

    /// Cells too many to list changed, all within `area`.
    pub fn swept(&mut self, sweep: Sweep, area: Rect) {
        self.changes.add_sweep(sweep, self.frame.rect(area));
    }
}
