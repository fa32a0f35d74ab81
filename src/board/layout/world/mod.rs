//! The mines of a board too large to store: exactly so many, each derived from a secret key.
//!
//! The cells are numbered in reading order and cut into blocks of 64. A keyed permutation gives
//! each block a rank, the rank gives its number of mines, and a keyed hash places them. Since every
//! rank is taken once, the total is exact. Permuting blocks rather than cells is what makes new
//! tiles cheap: a dozen AES calls serve 64 cells.

mod key;
mod permutation;

pub(in crate::board) use key::WorldKey;
use permutation::{Hash, LANES, Permutation};

use crate::board::{
    Pos, Size,
    geometry::{
        bitmap::{low_bits, straddle},
        tile::TileId,
    },
};

/// Mines are derived this many lines at a time, each line lying in two blocks.
pub(in crate::board) const LINES_AT_ONCE: usize = LANES / 2;

/// A key made ready for use. Its coordinates are the stored ones.
pub(in crate::board) struct World {
    size: Size,
    key: WorldKey,
    blocks: u64,
    hash: Hash,
    permutation: Permutation,
}

impl World {
    pub fn new(size: Size, key: WorldKey) -> Self {
        let blocks = (size.cells() - key.clear.size().cells()) / 64;
        let (hash, permutation) = (Hash::new(key.secret), Permutation::new(blocks));
        Self { size, key, blocks, hash, permutation }
    }

    /// Fills in the mines of up to [`LINES_AT_ONCE`] lines of `tile`, from `first_line` down.
    pub fn derive(&self, tile: TileId, first_line: usize, lines: &mut [u64]) {
        let (cols, first_bit) = tile.reach(self.size);
        let starts: [Pos; LINES_AT_ONCE] =
            std::array::from_fn(|line| Pos::new(tile.pos(first_line + line, 0).row, cols.start));
        let numbers = starts.map(|start| self.number(start));
        let blocks = self.blocks(std::array::from_fn(|at| numbers[at / 2] / 64 + at as u64 % 2));
        for (at, line) in lines.iter_mut().enumerate() {
            if self.size.contains(starts[at]) {
                let bits = straddle(blocks[2 * at], blocks[2 * at + 1], (numbers[at] % 64) as u32);
                let on_board = low_bits(cols.end - cols.start);
                *line = (self.with_clearing(starts[at], bits) & on_board) << first_bit;
            }
        }
    }

    /// How many cells before `pos` may hold a mine.
    fn number(&self, pos: Pos) -> u64 {
        let clear = self.key.clear;
        let mut skipped = pos.row.saturating_sub(clear.row).min(clear.rows) * clear.cols;
        if (clear.row..clear.end_row()).contains(&pos.row) {
            skipped += pos.col.saturating_sub(clear.col).min(clear.cols);
        }
        self.size.index(pos) - u64::from(skipped)
    }

    /// Moves apart `bits`, which begin at `start`, where the numbering skipped cells.
    fn with_clearing(&self, start: Pos, bits: u64) -> u64 {
        let clear = self.key.clear;
        if !(clear.row..clear.end_row()).contains(&start.row) {
            return bits;
        }
        let [from, to] = [clear.col, clear.end_col()].map(|col| col.saturating_sub(start.col));
        bits & low_bits(from) | bits.unbounded_shr(from).unbounded_shl(to)
    }

    fn blocks(&self, blocks: [u64; LANES]) -> [u64; LANES] {
        let ranks = self.permutation.images(&self.hash, blocks);
        let noise = self.hash.each(Permutation::FREE_PURPOSE, &blocks);
        std::array::from_fn(|lane| {
            if blocks[lane] >= self.blocks {
                return if blocks[lane] == self.blocks { self.key.tail } else { 0 };
            }
            let mines = self.key.quotas.partition_point(|&quota| ranks[lane] < quota) as u32;
            // Placing the smaller side keeps repeats rare.
            let flip = if mines > 32 { u64::MAX } else { 0 };
            self.scatter(blocks[lane], mines.min(64 - mines), noise[lane]) ^ flip
        })
    }

    /// A word with `missing` bits set, each drawn from six bits of the block's noise.
    fn scatter(&self, block: u64, mut missing: u32, mut noise: u128) -> u64 {
        let (mut bits, mut purpose) = (0u64, Permutation::FREE_PURPOSE);
        loop {
            for _draw in 0..u128::BITS / 6 {
                if missing == 0 {
                    return bits;
                }
                let bit = 1 << (noise as u32 % 64);
                missing -= u32::from(bits & bit == 0);
                bits |= bit;
                noise >>= 6;
            }
            purpose += 1;
            [noise] = self.hash.each(purpose, &[block]);
        }
    }
}
