//! Finding where play can go on, on a board too large to look at whole.

use std::{cmp::Reverse, collections::BinaryHeap, iter};

use rustc_hash::FxHashSet;

use super::{
    Board, Cell, Pos,
    bitmap::ones,
    state::Ground,
    tile::{LINES, Piece, SIDE, Spot, TileId, spread},
    tiles::Look,
};

impl Board {
    /// The hidden or flagged cells that touch an open safe cell, each once, a tile at a time
    /// outward from `from`. The cells and their order follow from what players can see.
    pub(crate) fn frontier(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let size = self.frame.size(self.size);
        let home = TileId::of(self.frame.pos(from));
        let by_distance = |Piece { tile, lines, .. }| {
            let distance = tile.row.abs_diff(home.row).max(tile.col.abs_diff(home.col));
            Reverse((distance, tile, lines.start as u8, lines.end as u8))
        };
        // Every open number lies in one of these pieces.
        let mut pieces: BinaryHeap<_> = match &self.ground {
            Ground::Tiles(tiles) => {
                tiles.ids().into_iter().map(|id| by_distance(Piece::whole(id, size))).collect()
            }
            Ground::Sparse(sparse) => {
                let around = |&mine: &Pos| Piece::cut(size.around(mine, 1));
                sparse.mines().iter().flat_map(around).map(by_distance).collect()
            }
        };
        let merged = iter::from_fn(move || {
            let Reverse((_, tile, start, mut end)) = pieces.pop()?;
            while let Some(&Reverse((_, next, _, next_end))) = pieces.peek()
                && next == tile
            {
                end = end.max(next_end);
                pieces.pop();
            }
            Some(Piece { lines: start.into()..end.into(), ..Piece::whole(tile, size) })
        });

        // Only a cell on a tile's edge can be reached from two tiles.
        let on_edge = |spot: Spot| [spot.line as u32, spot.bit].iter().any(|at| at % SIDE <= 1);
        let mut seen = FxHashSet::default();
        merged
            .flat_map(|piece| self.closed_beside_open(&piece))
            .filter(move |&pos| !on_edge(Spot::of(pos)) || seen.insert(pos))
            .map(|pos| self.frame.pos(pos))
    }

    /// The cells, in or around `piece`, that are not open and touch one of its open safe cells.
    fn closed_beside_open(&self, piece: &Piece) -> Vec<Pos> {
        let lines = self.ground.lines(piece, Look::AtOpenCells);
        let mut beside = [0; LINES];
        for at in 1..lines.len() - 1 {
            let reach = spread(lines[at].open & !lines[at].mines);
            beside[at - 1..=at + 1].iter_mut().for_each(|bits| *bits |= reach);
        }
        let area = piece.area();
        let is_closed = |pos: Pos| {
            self.size.contains(pos) && !matches!(self.cell(pos), Cell::Open(_) | Cell::Exploded)
        };
        (piece.lines_with_rim().zip(lines.iter().zip(beside)))
            .flat_map(|(at, (line, beside))| {
                ones(beside & !line.open).map(move |bit| piece.tile.pos(at, bit))
            })
            .filter(|&pos| area.contains(pos) || is_closed(self.frame.pos(pos)))
            .collect()
    }
}
