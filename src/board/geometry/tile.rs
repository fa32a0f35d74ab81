//! The unit in which boards are stored and drawn: 62 x 62 cells inside a rim of one cell.
//!
//! With its rim a tile is 64 lines of 64 bits. The rim repeats the neighbours' mines, so every
//! number in a tile follows from that tile alone.

use std::{borrow::Cow, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    Pos, Rect, Size,
    bitmap::{low_bits, span_bits},
};
use crate::board::Cell;

/// A tile's height and width without its rim.
pub(in crate::board) const SIDE: u32 = 62;
/// A full tile's lines, with its rim.
pub(in crate::board) const LINES: usize = 64;
/// The bits of a line, or the lines of a tile, that are not rim.
pub(in crate::board) const INNER: u64 = low_bits(SIDE) << 1;

/// The cells of `bits` and those to their left and right.
pub(in crate::board) const fn spread(bits: u64) -> u64 {
    bits | bits << 1 | bits >> 1
}

/// What players have done to one line of a tile.
#[derive(Clone, Copy, Default)]
pub(in crate::board) struct Marks {
    /// An open mine is one that went off.
    pub open: u64,
    pub flags: u64,
}

/// Some lines of a tile. The mines are held apart, so that boards can share them, and they alone
/// reach into the rim.
pub(in crate::board) struct Lines<'a> {
    pub mines: Cow<'a, [u64]>,
    pub marks: Cow<'a, [Marks]>,
}

impl Lines<'_> {
    /// Every line but the first and the last.
    pub fn inner(&self) -> impl Iterator<Item = Line> {
        (1..self.mines.len() - 1).map(|at| self.line(at))
    }

    pub fn line(&self, at: usize) -> Line {
        Line::at(at, &self.mines, &self.marks)
    }
}

/// One row of a tile, with the mines above and below that its numbers depend on.
#[derive(Clone, Copy)]
pub(in crate::board) struct Line {
    pub mines: u64,
    pub open: u64,
    pub flags: u64,
    above: u64,
    below: u64,
}

impl Line {
    #[inline]
    pub fn at(at: usize, mines: &[u64], marks: &[Marks]) -> Self {
        let Marks { open, flags } = marks[at];
        Self { below: mines[at + 1], mines: mines[at], above: mines[at - 1], open, flags }
    }

    /// The cells with no mine on or beside them.
    pub fn blank(self) -> u64 {
        !spread(self.above | self.mines | self.below)
    }

    /// The mines on and beside the cell at `bit`.
    pub fn count(self, bit: u32) -> u8 {
        const ONES: [u8; 8] = [0, 1, 1, 2, 1, 2, 2, 3];
        let three = |mines: u64| ONES[(mines >> (bit - 1) & 7) as usize];
        three(self.above) + three(self.mines) + three(self.below)
    }

    pub fn cell(self, bit: u32, uncovered: bool) -> Cell {
        let [mine, open, flag] =
            [self.mines, self.open, self.flags].map(|bits| bits >> bit & 1 == 1);
        match (open, flag, mine) {
            (true, _, true) => Cell::Exploded,
            (true, _, false) => Cell::Open(self.count(bit)),
            (false, true, false) if uncovered => Cell::WrongFlag,
            (false, true, _) => Cell::Flag,
            (false, false, true) if uncovered => Cell::Mine,
            (false, false, _) => Cell::Hidden,
        }
    }
}

/// A tile's place, counted in tiles. Stored boards hold it, so its fields keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TileId {
    pub row: u32,
    pub col: u32,
}

impl TileId {
    pub const fn of(pos: Pos) -> Self {
        Self { row: pos.row / SIDE, col: pos.col / SIDE }
    }

    /// The first cell inside the rim.
    pub const fn corner(self) -> Pos {
        Pos::new(self.row * SIDE, self.col * SIDE)
    }

    /// The cell at `line` and `bit`. In the rim of the first tiles that is off every board.
    pub const fn pos(self, line: usize, bit: u32) -> Pos {
        let Pos { row, col } = self.corner();
        Pos::new((row + line as u32).wrapping_sub(1), (col + bit).wrapping_sub(1))
    }

    /// As much of the tile as is on the board, without its rim.
    pub fn area(self, board: Size) -> Rect {
        let Pos { row, col } = self.corner();
        Rect { row, col, rows: SIDE.min(board.rows - row), cols: SIDE.min(board.cols - col) }
    }

    /// Where the mines of a line begin and end on the board, rim included, and the first one's bit.
    pub fn reach(self, board: Size) -> (Range<u32>, u32) {
        let col = self.corner().col;
        (col.saturating_sub(1)..board.cols.min(col + SIDE + 1), u32::from(col == 0))
    }
}

/// A cell's place in its tile.
#[derive(Clone, Copy)]
pub(in crate::board) struct TilePos {
    pub tile: TileId,
    pub line: usize,
    pub bit: u32,
}

impl TilePos {
    pub const fn of(pos: Pos) -> Self {
        Self { tile: TileId::of(pos), line: (pos.row % SIDE) as usize + 1, bit: pos.col % SIDE + 1 }
    }

    pub const fn mask(self) -> u64 {
        1 << self.bit
    }

    pub const fn rect(self) -> TileRect {
        TileRect { tile: self.tile, lines: self.line..self.line + 1, bits: self.mask() }
    }
}

/// A rectangle of cells within one tile.
#[derive(Clone)]
pub(in crate::board) struct TileRect {
    pub tile: TileId,
    pub lines: Range<usize>,
    pub bits: u64,
}

impl TileRect {
    /// All of a tile that is on the board.
    pub fn whole(tile: TileId, board: Size) -> Self {
        let area = tile.area(board);
        Self { tile, lines: 1..area.rows as usize + 1, bits: low_bits(area.cols) << 1 }
    }

    /// Cuts an area, which must not be empty, along the edges of tiles.
    pub fn cut(area: Rect) -> impl Iterator<Item = Self> {
        let first = TileId::of(area.corner());
        let last = TileId::of(Pos::new(area.end_row() - 1, area.end_col() - 1));
        (first.row..last.row + 1).flat_map(move |row| {
            (first.col..last.col + 1).map(move |col| {
                let tile = TileId { row, col };
                let corner = tile.corner();
                let line = |row: u32| row.saturating_sub(corner.row).min(SIDE) as usize + 1;
                let bits = span_bits(area.col..area.end_col(), corner.col) << 1 & INNER;
                Self { tile, lines: line(area.row)..line(area.end_row()), bits }
            })
        })
    }

    /// Where the rectangle lies on the board.
    pub fn area(&self) -> Rect {
        let first_bit = self.bits.trailing_zeros();
        let size = Size::new(self.lines.len() as u32, self.bits.ilog2() + 1 - first_bit);
        Rect::at(self.tile.pos(self.lines.start, first_bit), size)
    }

    /// The rectangle's lines, with one more above and below.
    pub fn lines_with_rim(&self) -> Range<usize> {
        self.lines.start - 1..self.lines.end + 1
    }
}
