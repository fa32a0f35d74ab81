//! The backend for ordinary boards and worlds: three bits a cell, in tiles.

mod flood;
mod map;

use std::{borrow::Cow, ops::Range, sync::Arc};

use map::{Tile, TileMap};

use super::recorder::{Counts, Recorder};
use crate::board::{
    Pos, Rect, Size,
    geometry::{
        bitmap::{low_bits, straddle},
        tile::{LINES, Lines, Marks, SIDE, TileId, TilePos, TileRect},
    },
    layout::{
        self, Mines,
        world::{LINES_AT_ONCE, World, WorldKey},
    },
    stored,
};

const BYTES_PER_LINE: usize = size_of::<u64>() + size_of::<Marks>();
/// With the two counts of its shared mines.
const BYTES_PER_TILE: usize = size_of::<Tile>() + 2 * size_of::<usize>();

/// Whether a reader needs the mines of cells that are not open. A world saves deriving them.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::board) enum Visibility {
    OpenCells,
    AllCells,
}

/// All coordinates are the stored ones.
pub(in crate::board) struct Tiles {
    size: Size,
    map: TileMap,
}

impl Tiles {
    pub fn new(size: Size, mines: &Mines) -> Self {
        let map = match mines {
            Mines::Keyed(key) => TileMap::on_demand(World::new(size, WorldKey::clone(key))),
            Mines::Bitmap(words) => TileMap::whole(size, |id| copy_mines(size, id, words)),
            Mines::Steps(steps) => {
                let mut words = vec![0; size.cells().div_ceil(64) as usize];
                layout::numbers(steps)
                    .for_each(|mine| words[mine as usize / 64] |= 1 << (mine % 64));
                TileMap::whole(size, |id| copy_mines(size, id, &words))
            }
        };
        Self { size, map }
    }

    /// The same mines with nothing open, unless this is a world.
    pub fn unplayed(&self) -> Option<Self> {
        let mines = |id| self.map.get(id).map(|tile| tile.mines.clone()).unwrap_or_default();
        (!self.is_world()).then(|| Self { size: self.size, map: TileMap::whole(self.size, mines) })
    }

    pub fn is_world(&self) -> bool {
        self.map.world().is_some()
    }

    /// The tiles that exist.
    pub fn ids(&self) -> Vec<TileId> {
        self.map.ids(self.size)
    }

    pub fn count(&self) -> usize {
        self.map.len()
    }

    /// The lines of `rect`, with one more above and below. Makes no tile.
    #[inline]
    pub fn lines(&self, rect: &TileRect, visibility: Visibility) -> Lines<'_> {
        let lines = rect.lines_with_rim();
        match self.map.get(rect.tile) {
            Some(tile) if tile.knows(&lines) => {
                Lines { mines: tile.mines[lines.clone()].into(), marks: tile.marks[lines].into() }
            }
            tile => self.underived_lines(rect.tile, tile, lines, visibility),
        }
    }

    fn underived_lines<'a>(
        &self,
        id: TileId,
        tile: Option<&'a Tile>,
        lines: Range<usize>,
        visibility: Visibility,
    ) -> Lines<'a> {
        static UNTOUCHED: ([u64; LINES], [Marks; LINES]) =
            ([0; LINES], [Marks { open: 0, flags: 0 }; LINES]);
        let (mines, stored) =
            tile.map_or((&UNTOUCHED.0[..], &UNTOUCHED.1[..]), |tile| (&tile.mines, &tile.marks));
        let (mut mines, marks) = (Cow::from(&mines[lines.clone()]), stored[lines.clone()].into());
        let has_numbers = |tile: &Tile| {
            let mut inner = lines.start + 1..lines.end - 1;
            inner.any(|line| stored[line].open != 0 && !tile.knows(&(line - 1..line + 2)))
        };
        if let Some(world) = self.map.world()
            && (visibility == Visibility::AllCells || tile.is_some_and(has_numbers))
        {
            let chunks = mines.to_mut().chunks_mut(LINES_AT_ONCE);
            for (first, chunk) in lines.step_by(LINES_AT_ONCE).zip(chunks) {
                world.derive(id, first, chunk);
            }
        }
        Lines { mines, marks }
    }

    pub fn set_flag(&mut self, pos: Pos, on: bool) -> bool {
        let place = TilePos::of(pos);
        if !on && self.map.get(place.tile).is_none() {
            return false;
        }
        let (tile, _) = self.map.make(place.tile, self.size);
        let line = &mut tile.marks[place.line];
        if line.open & place.mask() != 0 || (line.flags & place.mask() != 0) == on {
            return false;
        }
        line.flags ^= place.mask();
        tile.entered = true;
        true
    }

    pub fn open(&mut self, pos: Pos, recorder: &mut Recorder) {
        let place = TilePos::of(pos);
        let (tile, world) = self.map.make(place.tile, self.size);
        if tile.marks[place.line].open & place.mask() != 0 {
            return;
        }
        tile.entered = true;
        tile.learn_around(place.line, place.tile, world);
        if tile.line(place.line).blank() & place.mask() != 0 {
            return self.flood(place, recorder);
        }
        let (mines, line) = (tile.mines[place.line], &mut tile.marks[place.line]);
        recorder.opened_cell(pos, mines & place.mask() != 0, line.flags & place.mask() != 0);
        line.open |= place.mask();
        line.flags &= !place.mask();
    }

    pub fn has(&self, id: TileId) -> bool {
        self.map.get(id).is_some()
    }

    /// Makes a world's tile untouched again.
    pub fn clear(&mut self, id: TileId, counts: &mut Counts) {
        for line in self.lines(&TileRect::whole(id, self.size), Visibility::OpenCells).inner() {
            counts.revealed -= u64::from((line.open & !line.mines).count_ones());
            counts.exploded -= u64::from((line.open & line.mines).count_ones());
            counts.flags -= u64::from(line.flags.count_ones());
        }
        self.map.remove(id);
    }

    /// Opens a cell without its flood.
    pub fn mark_open(&mut self, pos: Pos) {
        let place = TilePos::of(pos);
        self.map.make(place.tile, self.size).0.marks[place.line].open |= place.mask();
    }

    /// Whether no move has been made yet in some tile of `area`. A tile that only a flood has
    /// reached is still new, or floods could lead players from tile to tile past any cap.
    pub fn is_unvisited(&self, area: Rect) -> bool {
        TileRect::cut(area).any(|rect| !self.map.get(rect.tile).is_some_and(|tile| tile.entered))
    }

    pub fn memory_bytes(&self) -> usize {
        match self.is_world() {
            true => Self::world_bytes(self.size, self.count()),
            false => Self::whole_bytes(self.size),
        }
    }

    pub fn whole_bytes(size: Size) -> usize {
        let [down, across] = [size.rows, size.cols].map(|side| side.div_ceil(SIDE) as usize);
        across * (down * BYTES_PER_TILE + (size.rows as usize + 2 * down) * BYTES_PER_LINE)
    }

    pub fn world_bytes(size: Size, tiles: usize) -> usize {
        // A hash table is up to twice as large as what it holds.
        let entry = size_of::<(TileId, Tile)>() + BYTES_PER_TILE;
        let lines = (size.rows.min(SIDE) as usize + 2) * BYTES_PER_LINE;
        size_of::<World>() + size_of::<[u64; 64]>() + tiles * (entry + lines)
    }

    pub fn save(&self) -> Vec<stored::Tile> {
        let save = |id: TileId| {
            let tile = self.map.get(id)?;
            let lines = (0..).zip(&tile.marks).map(|(at, line)| (at, line.open, line.flags));
            let lines: Vec<_> = lines.filter(|&(_, open, flags)| open | flags != 0).collect();
            let entered = tile.entered;
            (entered || !lines.is_empty()).then_some(stored::Tile {
                id: (id.row, id.col),
                entered,
                lines,
            })
        };
        self.ids().into_iter().filter_map(save).collect()
    }

    /// `None` where `saved` is of another board.
    pub fn restore(&mut self, saved: &[stored::Tile]) -> Option<()> {
        for &stored::Tile { id: (row, col), entered, ref lines } in saved {
            if row >= self.size.rows.div_ceil(SIDE) || col >= self.size.cols.div_ceil(SIDE) {
                return None;
            }
            let whole = TileRect::whole(TileId { row, col }, self.size);
            let (tile, _) = self.map.make(whole.tile, self.size);
            tile.entered = entered;
            for &(at, open, flags) in lines {
                if !whole.lines.contains(&at.into()) || (open | flags) & !whole.bits != 0 {
                    return None;
                }
                let line = &mut tile.marks[usize::from(at)];
                (line.open, line.flags) = (open, flags);
            }
        }
        Some(())
    }
}

/// A tile's lines, from a bitmap of the whole board.
fn copy_mines(size: Size, id: TileId, words: &[u64]) -> Arc<[u64]> {
    let (cols, first_bit) = id.reach(size);
    let word = |index: u64| words.get(index as usize).copied().unwrap_or(0);
    let line = |line| {
        let start = Pos::new(id.pos(line, 0).row, cols.start);
        if !size.contains(start) {
            return 0;
        }
        let number = size.index(start);
        let bits = straddle(word(number / 64), word(number / 64 + 1), (number % 64) as u32);
        (bits & low_bits(cols.end - cols.start)) << first_bit
    };
    TileRect::whole(id, size).lines_with_rim().map(line).collect()
}
