//! Finding where play can go on, on a board too large to look at whole.

use std::{cmp::Reverse, collections::BinaryHeap, iter};

use rustc_hash::FxHashSet;

use super::Board;
use crate::board::{
    Cell, Pos, Rect, Size,
    backend::{Backend, sparse::Sparse, tiles::Visibility},
    geometry::{
        bitmap::ones,
        tile::{LINES, SIDE, TileId, TilePos, TileRect, spread},
    },
};

/// A mine with no other within this many steps has an unbroken ring of blanks around its numbers,
/// where the board has room for one. So a flood opens all those numbers or none.
const LONE_REACH: u32 = 3;

impl Board {
    /// The hidden or flagged cells that touch an open safe cell, each once, a tile at a time
    /// outward from `from`. The cells and their order follow from what players can see.
    pub(crate) fn frontier(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let size = self.orientation.size(self.size);
        self.frontier_within(from, move |sparse| {
            sparse.mines().iter().map(|&mine| size.around(mine, 1)).collect()
        })
    }

    /// As [`Self::frontier`], but free to leave out a mine whose eight neighbours a flood has
    /// opened. On a sparse board those are nearly all of it, and leave nothing to decide.
    pub(crate) fn frontier_but_lone_mines(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let size = self.orientation.size(self.size);
        self.frontier_within(from, move |sparse| {
            let clicked = sparse.opened_without_flood().map(|pos| size.around(pos, 0));
            let crowded = crowded(size, sparse.mines()).map(|mine| size.around(mine, 1));
            crowded.chain(clicked).collect()
        })
    }

    /// On a sparse board, only the numbers in `areas` are sure to be looked at.
    fn frontier_within(
        &self,
        from: Pos,
        areas: impl FnOnce(&Sparse) -> Vec<Rect>,
    ) -> impl Iterator<Item = Pos> {
        let size = self.orientation.size(self.size);
        let home = TileId::of(self.orientation.pos(from));
        let by_distance = |TileRect { tile, lines, .. }| {
            let distance = tile.row.abs_diff(home.row).max(tile.col.abs_diff(home.col));
            Reverse((distance, tile, lines.start as u8, lines.end as u8))
        };
        let mut rects: BinaryHeap<_> = match &self.backend {
            Backend::Tiles(tiles) => {
                tiles.ids().into_iter().map(|id| by_distance(TileRect::whole(id, size))).collect()
            }
            Backend::Sparse(sparse) => {
                areas(sparse).into_iter().flat_map(TileRect::cut).map(by_distance).collect()
            }
        };
        let merged = iter::from_fn(move || {
            let Reverse((_, tile, start, mut end)) = rects.pop()?;
            while let Some(&Reverse((_, next, _, next_end))) = rects.peek()
                && next == tile
            {
                end = end.max(next_end);
                rects.pop();
            }
            Some(TileRect { lines: start.into()..end.into(), ..TileRect::whole(tile, size) })
        });

        // Only a cell on a tile's edge can be reached from two tiles.
        let on_edge =
            |place: TilePos| [place.line as u32, place.bit].iter().any(|at| at % SIDE <= 1);
        let mut seen = FxHashSet::default();
        merged
            .flat_map(|rect| self.closed_beside_open(&rect))
            .filter(move |&pos| !on_edge(TilePos::of(pos)) || seen.insert(pos))
            .map(|pos| self.orientation.pos(pos))
    }

    /// The cells, in or around `rect`, that are not open and touch one of its open safe cells.
    fn closed_beside_open(&self, rect: &TileRect) -> Vec<Pos> {
        let lines = self.backend.lines(rect, Visibility::OpenCells);
        let mut beside = [0; LINES];
        for (at, line) in (1..).zip(lines.inner()) {
            let reach = spread(line.open & !line.mines);
            beside[at - 1..=at + 1].iter_mut().for_each(|bits| *bits |= reach);
        }
        let area = rect.area();
        let is_closed = |pos: Pos| {
            self.size.contains(pos) && !matches!(self.cell(pos), Cell::Open(_) | Cell::Exploded)
        };
        (rect.lines_with_rim().zip(lines.marks.iter().zip(beside)))
            .flat_map(|(at, (line, beside))| {
                ones(beside & !line.open).map(move |bit| rect.tile.pos(at, bit))
            })
            .filter(|&pos| area.contains(pos) || is_closed(self.orientation.pos(pos)))
            .collect()
    }
}

/// Those of `mines`, which are in reading order, that are near another or near the board's edge.
fn crowded(size: Size, mines: &[Pos]) -> impl Iterator<Item = Pos> {
    let lacks_room = |&mine: &Pos| size.around(mine, 2).size() != Size::new(5, 5);
    let mut is_crowded: Vec<bool> = mines.iter().map(lacks_room).collect();
    for down in 0..=LONE_REACH {
        let mut first = 0;
        for (at, mine) in mines.iter().enumerate() {
            let left = if down == 0 { mine.col + 1 } else { mine.col.saturating_sub(LONE_REACH) };
            let [from, to] =
                [left, mine.col + LONE_REACH].map(|col| Pos::new(mine.row + down, col));
            first += mines[first..].iter().take_while(|&&other| other < from).count();
            let near = mines[first..].iter().take_while(|&&other| other <= to).count();
            is_crowded[first..first + near].fill(true);
            is_crowded[at] |= near > 0;
        }
    }
    mines.iter().zip(is_crowded).filter_map(|(&mine, is_crowded)| is_crowded.then_some(mine))
}
