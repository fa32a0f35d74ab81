//! The representation of ordinary boards and of worlds: three bits a cell, in tiles.

mod flood;
mod shelf;

use std::{borrow::Cow, ops::Range};

use serde::{Deserialize, Serialize};
use shelf::{Shelf, Tile};

use super::{
    Pos, Rect, Size,
    bitmap::{low_bits, straddle},
    layout::{self, Mines},
    ledger::Ledger,
    tile::{Band, LINES, Line, Piece, SIDE, Spot, TileId},
    world::{LINES_AT_ONCE, World, WorldKey},
};

/// Whether a reader needs the mines of cells that are not open. A world saves deriving them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    AtOpenCells,
    UnderEverything,
}

/// All coordinates are the frame's.
pub(super) struct Tiles {
    size: Size,
    shelf: Shelf,
}

/// What players did in one tile. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedTile {
    id: TileId,
    entered: bool,
    /// The number, open cells and flags of each line that has any.
    lines: Vec<(u8, u64, u64)>,
}

impl Tiles {
    pub fn new(size: Size, mines: &Mines) -> Self {
        let shelf = match mines {
            Mines::Keyed(key) => Shelf::on_demand(World::new(size, WorldKey::clone(key))),
            Mines::Bitmap(words) => Shelf::whole(size, |id| copy_mines(size, id, words)),
            Mines::Steps(steps) => {
                let mut words = vec![0; size.cells().div_ceil(64) as usize];
                layout::numbers(steps)
                    .for_each(|mine| words[mine as usize / 64] |= 1 << (mine % 64));
                Shelf::whole(size, |id| copy_mines(size, id, &words))
            }
        };
        Self { size, shelf }
    }

    /// The same mines with nothing open, unless this is a world.
    pub fn unplayed(&self) -> Option<Self> {
        let copy = |id| {
            let lines = self.shelf.get(id).map_or(&[][..], |tile| &tile.lines);
            lines.iter().map(|line| Line { mines: line.mines, ..Line::default() }).collect()
        };
        (!self.is_world()).then(|| Self { size: self.size, shelf: Shelf::whole(self.size, copy) })
    }

    pub fn is_world(&self) -> bool {
        self.shelf.world().is_some()
    }

    /// The tiles that exist.
    pub fn ids(&self) -> Vec<TileId> {
        self.shelf.ids(self.size)
    }

    pub fn count(&self) -> usize {
        self.shelf.len()
    }

    /// The lines of `piece`, with one more above and below. Makes no tile.
    #[inline]
    pub fn lines(&self, piece: &Piece, look: Look) -> Cow<'_, [Line]> {
        let lines = piece.lines_with_rim();
        match self.shelf.get(piece.tile) {
            Some(tile) if tile.knows(&lines) => Cow::Borrowed(&tile.lines[lines]),
            tile => self.underived_lines(piece.tile, tile, lines, look),
        }
    }

    fn underived_lines<'a>(
        &self,
        id: TileId,
        tile: Option<&'a Tile>,
        lines: Range<usize>,
        look: Look,
    ) -> Cow<'a, [Line]> {
        static UNTOUCHED: [Line; LINES] = [Line { mines: 0, open: 0, flags: 0 }; LINES];
        let stored = tile.map_or(&UNTOUCHED[..], |tile| &tile.lines);
        let mut read = Cow::Borrowed(&stored[lines.clone()]);
        let has_numbers = |tile: &Tile| {
            let mut inner = lines.start + 1..lines.end - 1;
            inner.any(|line| stored[line].open != 0 && !tile.knows(&(line - 1..line + 2)))
        };
        if let Some(world) = self.shelf.world()
            && (look == Look::UnderEverything || tile.is_some_and(has_numbers))
        {
            let chunks = read.to_mut().chunks_mut(LINES_AT_ONCE);
            for (first, chunk) in lines.step_by(LINES_AT_ONCE).zip(chunks) {
                world.derive(id, first, chunk);
            }
        }
        read
    }

    pub fn set_flag(&mut self, pos: Pos, on: bool) -> bool {
        let spot = Spot::of(pos);
        if !on && self.shelf.get(spot.tile).is_none() {
            return false;
        }
        let (tile, _) = self.shelf.make(spot.tile, self.size);
        let line = &mut tile.lines[spot.line];
        if line.open & spot.mask() != 0 || (line.flags & spot.mask() != 0) == on {
            return false;
        }
        line.flags ^= spot.mask();
        tile.entered = true;
        true
    }

    pub fn open(&mut self, pos: Pos, ledger: &mut Ledger) {
        let spot = Spot::of(pos);
        let (tile, world) = self.shelf.make(spot.tile, self.size);
        if tile.lines[spot.line].open & spot.mask() != 0 {
            return;
        }
        tile.entered = true;
        tile.learn_around(spot.line, spot.tile, world);
        if Band::around(&tile.lines, spot.line).blank() & spot.mask() != 0 {
            return self.flood(spot, ledger);
        }
        let line = &mut tile.lines[spot.line];
        ledger.opened_cell(pos, line.mines & spot.mask() != 0, line.flags & spot.mask() != 0);
        line.open |= spot.mask();
        line.flags &= !spot.mask();
    }

    /// Opens a cell without its flood.
    pub fn mark_open(&mut self, pos: Pos) {
        let spot = Spot::of(pos);
        self.shelf.make(spot.tile, self.size).0.lines[spot.line].open |= spot.mask();
    }

    /// Whether no move has been made yet in some tile of `area`. A tile that only a flood has
    /// reached is still new, or floods could lead players from tile to tile past any cap.
    pub fn is_new_ground(&self, area: Rect) -> bool {
        Piece::cut(area).any(|piece| !self.shelf.get(piece.tile).is_some_and(|tile| tile.entered))
    }

    pub fn memory_bytes(&self) -> usize {
        match self.is_world() {
            true => Self::world_bytes(self.size, self.count()),
            false => Self::whole_bytes(self.size),
        }
    }

    pub fn whole_bytes(size: Size) -> usize {
        let [down, across] = [size.rows, size.cols].map(|side| side.div_ceil(SIDE) as usize);
        across * (down * size_of::<Tile>() + (size.rows as usize + 2 * down) * size_of::<Line>())
    }

    pub fn world_bytes(size: Size, tiles: usize) -> usize {
        // A hash table is up to twice as large as what it holds.
        let entry = 2 * size_of::<(TileId, Tile)>();
        let lines = (size.rows.min(SIDE) as usize + 2) * size_of::<Line>();
        size_of::<World>() + size_of::<[u64; 64]>() + tiles * (entry + lines)
    }

    pub fn save(&self) -> Vec<SavedTile> {
        let save = |id| {
            let tile = self.shelf.get(id)?;
            let lines = (0..).zip(&tile.lines).map(|(at, line)| (at, line.open, line.flags));
            let lines: Vec<_> = lines.filter(|&(_, open, flags)| open | flags != 0).collect();
            let entered = tile.entered;
            (entered || !lines.is_empty()).then_some(SavedTile { id, entered, lines })
        };
        self.ids().into_iter().filter_map(save).collect()
    }

    pub fn restore(&mut self, saved: &[SavedTile]) {
        for SavedTile { id, entered, lines } in saved {
            let (tile, _) = self.shelf.make(*id, self.size);
            tile.entered = *entered;
            for &(at, open, flags) in lines {
                let line = &mut tile.lines[usize::from(at)];
                (line.open, line.flags) = (open, flags);
            }
        }
    }
}

/// A tile's lines, from a bitmap of the whole board.
fn copy_mines(size: Size, id: TileId, words: &[u64]) -> Box<[Line]> {
    let (cols, first_bit) = id.reach(size);
    let word = |index: u64| words.get(index as usize).copied().unwrap_or(0);
    let line = |line| {
        let start = Pos::new(id.pos(line, 0).row, cols.start);
        if !size.contains(start) {
            return Line::default();
        }
        let number = size.index(start);
        let bits = straddle(word(number / 64), word(number / 64 + 1), (number % 64) as u32);
        Line { mines: (bits & low_bits(cols.end - cols.start)) << first_bit, ..Line::default() }
    };
    Piece::whole(id, size).lines_with_rim().map(line).collect()
}
