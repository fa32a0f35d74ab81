//! Where a large board is open, in a bounded number of squares.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Board;
use crate::board::{
    Pos,
    backend::{Backend, tiles::Visibility},
    geometry::{
        bitmap::low_bits,
        tile::{SIDE, TileRect},
    },
};

/// A quarter of a tile.
const SMALLEST_SIDE: u32 = SIDE / 2;

impl Board {
    /// The side of the squares, and the first cell and the open cells of each, fullest first.
    ///
    /// The squares are the smallest of which `most` hold nine tenths of what is open, so that
    /// stray clicks far away do not blur the rest. A sparse board has none: one click floods it.
    pub(crate) fn overview(&self, most: usize) -> (u32, Vec<(Pos, u64)>) {
        let (mut side, mut squares) = (SMALLEST_SIDE, self.open_quarters());
        let total: u64 = squares.iter().map(|(_, open)| open).sum();
        loop {
            squares.sort_unstable_by_key(|&(pos, open)| (Reverse(open), pos));
            if 10 * squares.iter().take(most).map(|(_, open)| open).sum::<u64>() >= 9 * total {
                squares.truncate(most);
                return (side, squares);
            }
            side *= 2;
            let mut merged = FxHashMap::default();
            for (Pos { row, col }, open) in squares {
                *merged.entry(Pos::new(row - row % side, col - col % side)).or_default() += open;
            }
            squares = merged.into_iter().collect();
        }
    }

    fn open_quarters(&self) -> Vec<(Pos, u64)> {
        let Backend::Tiles(tiles) = &self.backend else { return Vec::new() };
        let (size, mut quarters) = (self.orientation.size(self.size), Vec::new());
        for tile in tiles.ids() {
            let lines = tiles.lines(&TileRect::whole(tile, size), Visibility::OpenCells);
            let halves = lines.marks[1..lines.marks.len() - 1].chunks(SMALLEST_SIDE as usize);
            for (line, half) in (1..).step_by(SMALLEST_SIDE as usize).zip(halves) {
                for bit in [1, 1 + SMALLEST_SIDE] {
                    let mask = low_bits(SMALLEST_SIDE) << bit;
                    let open: u32 = half.iter().map(|line| (line.open & mask).count_ones()).sum();
                    if open > 0 {
                        quarters.push((self.orientation.pos(tile.pos(line, bit)), open.into()));
                    }
                }
            }
        }
        quarters
    }
}
