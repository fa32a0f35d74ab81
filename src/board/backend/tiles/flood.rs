//! The flood: breadth first from tile to tile, and within a tile a whole line at a time.

use std::collections::VecDeque;

use super::Tiles;
use crate::board::{
    backend::recorder::Recorder,
    geometry::{
        bitmap::{low_bits, ones},
        tile::{INNER, LINES, SIDE, TileId, TilePos, TileRect, spread},
    },
};

/// Cells to open: in each of `lines`, those of `bits`.
#[derive(Clone, Copy)]
struct Seeds {
    tile: TileId,
    lines: u64,
    bits: u64,
}

impl Tiles {
    /// Opens the blank cell at `start`, and all that follows from it.
    pub(super) fn flood(&mut self, start: TilePos, recorder: &mut Recorder) {
        let mut queue = VecDeque::new();
        let mut next = Some(Seeds { tile: start.tile, lines: 1 << start.line, bits: start.mask() });
        while let Some(seeds) = next {
            self.flood_tile(seeds, &mut queue, recorder);
            next = queue.pop_front();
        }
    }

    fn flood_tile(&mut self, seeds: Seeds, queue: &mut VecDeque<Seeds>, recorder: &mut Recorder) {
        let id = seeds.tile;
        let whole = TileRect::whole(id, self.size);
        let inner_lines = low_bits(whole.lines.len() as u32) << 1;
        let (tile, world) = self.map.make(id, self.size);
        let is_news = |&line: &u32| seeds.bits & !tile.marks[line as usize].open != 0;
        let mut waiting =
            ones(seeds.lines & inner_lines).filter(is_news).fold(0u64, |all, line| all | 1 << line);
        if waiting == 0 {
            return;
        }

        let (mut reached, mut opened) = ([0; LINES], [0; LINES]);
        ones(waiting).for_each(|line| reached[line as usize] = seeds.bits);
        let (mut opened_lines, mut left_rim, mut right_rim) = (0, 0, 0);
        while waiting != 0 {
            let at = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            tile.learn_around(at, id, world);
            let hidden = whole.bits & !tile.marks[at].open;
            let blank = tile.line(at).blank() & hidden;
            let beside = spread(stretches_through(reached[at] & blank, blank));
            let fresh = (reached[at] | beside) & hidden;

            let line = &mut tile.marks[at];
            line.open |= fresh;
            if line.flags & fresh != 0 {
                recorder.counts.flags -= u64::from((line.flags & fresh).count_ones());
                line.flags &= !fresh;
            }
            opened[at] |= fresh;
            opened_lines |= u64::from(fresh != 0) << at;

            for next in [at - 1, at + 1] {
                reached[next] |= beside;
                waiting |= u64::from(beside & whole.bits & !tile.marks[next].open != 0) << next;
            }
            waiting &= inner_lines;
            left_rim |= (beside & 1) << at;
            right_rim |= (beside >> 63) << at;
        }
        if opened_lines != 0 {
            recorder.opened_in_tile(id, &opened, opened_lines);
        }

        let rims = [
            (1, reached[0] & INNER),
            (1 << 63, reached[LINES - 1] & INNER),
            (spread(left_rim), 1),
            (spread(right_rim), 1 << 63),
        ];
        for (lines, bits) in rims.into_iter().filter(|&(lines, bits)| lines != 0 && bits != 0) {
            self.hand_over(Seeds { tile: id, lines, bits }, queue);
        }
    }

    /// Queues cells of a tile's rim with the neighbours that they belong to.
    fn hand_over(&self, rim: Seeds, queue: &mut VecDeque<Seeds>) {
        for (row, lines) in owners(rim.tile.row, rim.lines, self.size.rows) {
            for (col, bits) in owners(rim.tile.col, rim.bits, self.size.cols) {
                queue.push_back(Seeds { tile: TileId { row, col }, lines, bits });
            }
        }
    }
}

/// Along one axis of `extent` cells: the tiles that own the cells of `mask`, and their own masks.
fn owners(tile: u32, mask: u64, extent: u32) -> impl Iterator<Item = (u32, u64)> {
    [(tile.wrapping_sub(1), (mask & 1) << SIDE), (tile, mask & INNER), (tile + 1, mask >> 63 << 1)]
        .into_iter()
        .filter(move |&(tile, mask)| mask != 0 && tile < extent.div_ceil(SIDE))
}

/// The unbroken stretches of `cells` that hold one of `seeds`.
fn stretches_through(seeds: u64, cells: u64) -> u64 {
    // A carry runs rightward through a stretch. Leftward, each step doubles the reach.
    let mut filled = seeds | cells & !cells.wrapping_add(seeds);
    let mut through = cells;
    for step in [1, 2, 4, 8, 16, 32] {
        filled |= through & filled >> step;
        through &= through >> step;
    }
    filled
}
