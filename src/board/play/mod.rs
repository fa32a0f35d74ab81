//! A board in play, whichever backend it has.

mod click;
mod frontier;
mod growth;
mod overview;
mod snapshot;
mod view;

use std::{fmt, mem};

pub use click::click;

use super::{
    Cell, Layout, MAX_ORDINARY_CELLS, MIN_WORLD_PERCENT, Pos, Size,
    backend::{
        Backend,
        changes::{BulkChange, Changes},
        recorder::{Counts, Recorder},
        sparse::Sparse,
        tiles::{Tiles, Visibility},
    },
    geometry::{orientation::Orientation, tile::TilePos},
    layout::{is_world, suits_tiles},
};

/// A flood over this many tiles, or around this many listed mines, takes about a millisecond.
const QUICK_TILES: usize = 256;
const QUICK_LISTED_MINES: usize = 1000;
/// Mines for this many cells are drawn within about a millisecond.
const QUICK_DEAL_CELLS: u64 = 256 * 256;
/// What a world's first moves touch.
const STARTING_TILES: usize = 16;

/// A board's mines, open cells and flags. It floods, and knows no other rule of the game.
///
/// A method that takes a [`Pos`] panics if that is off the board.
///
/// ```
/// use cosweep::board::{Board, Changes, Layout, Pos, Size};
///
/// let size = Size::new(1_000_000, 1_000_000);
/// let mut board = Board::new(size);
/// board.deal(&Layout::from_mines(size, &[Pos::new(1, 1)]));
/// board.open(size.centre(), &mut Changes::default());
/// assert_eq!(board.revealed(), size.cells() - 4);
/// assert_eq!(board.render(Size::new(2, 4).rect()), ["EE1B", "EE1B"]);
/// ```
pub struct Board {
    pub(super) size: Size,
    pub(super) orientation: Orientation,
    pub(super) backend: Backend,
    /// `None` until the deal.
    pub(super) mines: Option<u64>,
    pub(super) counts: Counts,
    pub(super) uncovered: bool,
}

/// Leaves out the mines, so that no log line can give them away.
impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Size { rows, cols } = self.size;
        write!(formatter, "{rows} x {cols} with {} cells open", self.counts.revealed)
    }
}

impl Board {
    /// A board with no mines yet, on which flags can be set. It allocates nothing.
    pub fn new(size: Size) -> Self {
        let orientation = Orientation::of(size);
        let backend = Backend::Sparse(Sparse::undealt(orientation.size(size)));
        Self {
            size,
            orientation,
            backend,
            mines: None,
            counts: Counts::default(),
            uncovered: false,
        }
    }

    /// Lays the mines, and keeps the flags.
    ///
    /// # Panics
    /// If the board has been dealt already, or the layout is for another size.
    pub fn deal(&mut self, layout: &Layout) {
        self.deal_as(layout, !suits_tiles(self.size, layout.count()));
    }

    /// Deals with a choice of backend. A world has tiles either way.
    pub(super) fn deal_as(&mut self, layout: &Layout, sparse: bool) {
        assert!(!self.is_dealt() && layout.size() == self.size, "the layout is for another board");
        let oriented = self.orientation.size(self.size);
        let backend = match sparse.then(|| layout.oriented_positions()).flatten() {
            Some(mines) => Backend::Sparse(Sparse::new(oriented, mines)),
            None => Backend::Tiles(Tiles::new(oriented, &layout.mines)),
        };
        if let Backend::Sparse(undealt) = mem::replace(&mut self.backend, backend) {
            for flag in undealt.flags() {
                self.backend.set_flag(flag, true);
            }
        }
        self.mines = Some(layout.count());
    }

    /// A board with nothing open that shares this one's mines, where this one is held whole.
    pub(crate) fn with_same_mines(&self) -> Option<Self> {
        let Backend::Tiles(tiles) = &self.backend else { return None };
        Some(Self {
            backend: Backend::Tiles(tiles.unplayed()?),
            mines: self.mines,
            ..Self::new(self.size)
        })
    }

    /// Whether the mines have been laid.
    pub(crate) fn is_dealt(&self) -> bool {
        self.mines.is_some()
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of open safe cells.
    pub fn revealed(&self) -> u64 {
        self.counts.revealed
    }

    /// The number of flags.
    pub fn flags(&self) -> u64 {
        self.counts.flags
    }

    /// The number of mines that went off.
    pub fn exploded(&self) -> u64 {
        self.counts.exploded
    }

    /// The cell as players see it.
    pub fn cell(&self, pos: Pos) -> Cell {
        let place = TilePos::of(self.oriented(pos));
        self.backend.lines(&place.rect(), self.visibility()).line(1).cell(place.bit, self.uncovered)
    }

    /// Whether a mine lies at `pos`, seen or not.
    pub fn is_mine(&self, pos: Pos) -> bool {
        let place = TilePos::of(self.oriented(pos));
        self.backend.lines(&place.rect(), Visibility::AllCells).mines[1] & place.mask() != 0
    }

    /// Sets or clears a flag on a cell that is not open, and says whether that changed anything.
    pub fn set_flag(&mut self, pos: Pos, on: bool, changes: &mut Changes) -> bool {
        let changed = self.backend.set_flag(self.oriented(pos), on);
        if changed {
            self.counts.flags = if on { self.counts.flags + 1 } else { self.counts.flags - 1 };
            changes.add(pos);
        }
        changed
    }

    /// Sets off a mine, or opens a safe cell with its flood. What opens loses its flag. Does
    /// nothing to an open cell, or before the deal.
    pub fn open(&mut self, pos: Pos, changes: &mut Changes) {
        let pos = self.oriented(pos);
        let mut recorder =
            Recorder { counts: &mut self.counts, changes, orientation: self.orientation };
        match &mut self.backend {
            Backend::Tiles(tiles) => tiles.open(pos, &mut recorder),
            Backend::Sparse(sparse) if self.mines.is_some() => sparse.open(pos, &mut recorder),
            Backend::Sparse(_) => {}
        }
    }

    /// Ends the game: from now on, unflagged mines and wrong flags show.
    pub(crate) fn uncover(&mut self, changes: &mut Changes) {
        if !mem::replace(&mut self.uncovered, true) {
            changes.add_bulk(BulkChange::Uncovering, self.size.rect());
        }
    }

    /// The memory that the board takes, or that its flags may take once it is dealt.
    pub fn memory_bytes(&self) -> usize {
        let backend = match &self.backend {
            Backend::Tiles(tiles) => tiles.memory_bytes(),
            // Should this become a world, the deal could make a tile for every flag at once.
            Backend::Sparse(_) if !self.is_dealt() && self.size.cells() > MAX_ORDINARY_CELLS => {
                Tiles::world_bytes(self.orientation.size(self.size), self.counts.flags as usize)
            }
            Backend::Sparse(sparse) => sparse.memory_bytes(),
        };
        size_of::<Self>() + backend
    }

    /// What such a board takes once it is played out; a world, once it is begun.
    pub(crate) fn memory_needed(size: Size, mines: u64) -> usize {
        let oriented = Orientation::of(size).size(size);
        let backend = match size.cells() {
            ..=MAX_ORDINARY_CELLS => Tiles::whole_bytes(oriented),
            _ if is_world(size, mines) => Tiles::world_bytes(oriented, STARTING_TILES),
            _ => Sparse::bytes_needed(mines),
        };
        size_of::<Self>() + backend
    }

    /// Whether a move at `pos` may need more memory. Only what players can see decides.
    pub(crate) fn would_grow(&self, pos: Pos) -> bool {
        match &self.backend {
            Backend::Tiles(tiles) if tiles.is_world() => {
                let is_new =
                    |reach| tiles.is_unvisited(self.orientation.rect(self.size.around(pos, reach)));
                // A chord reaches the neighbours.
                is_new(1) && (is_new(0) || matches!(self.cell(pos), Cell::Open(_)))
            }
            Backend::Tiles(_) => false,
            Backend::Sparse(_) => self.cell(pos) == Cell::Hidden,
        }
    }

    /// Whether opening `pos`, with the deal if that is still to come, may pass a millisecond.
    pub(crate) fn may_be_slow(&self, pos: Pos) -> bool {
        let Some(mines) = self.mines else { return self.size.cells() > QUICK_DEAL_CELLS };
        let place = TilePos::of(self.oriented(pos));
        match &self.backend {
            Backend::Tiles(tiles) => {
                let floods_far = mines * 100 < self.size.cells() * MIN_WORLD_PERCENT;
                floods_far && tiles.count() > QUICK_TILES && {
                    let line = tiles.lines(&place.rect(), Visibility::AllCells).line(1);
                    line.blank() & !line.open & place.mask() != 0
                }
            }
            Backend::Sparse(sparse) => {
                sparse.mines().len() > QUICK_LISTED_MINES && sparse.would_flood(self.oriented(pos))
            }
        }
    }

    fn oriented(&self, pos: Pos) -> Pos {
        assert!(self.size.contains(pos), "{pos:?} is off the board");
        self.orientation.pos(pos)
    }

    /// How much players see.
    pub(super) fn visibility(&self) -> Visibility {
        if self.uncovered { Visibility::AllCells } else { Visibility::OpenCells }
    }
}
