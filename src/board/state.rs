//! A board in play, whichever representation it has.

use std::{borrow::Cow, fmt, mem};

use super::{
    Cell, Changes, Layout, MAX_ORDINARY_CELLS, MIN_WORLD_PERCENT, Pos, Size,
    changes::Sweep,
    frame::Frame,
    layout::{is_world, suits_tiles},
    ledger::{Ledger, Tally},
    sparse::Sparse,
    tile::{Band, Line, Piece, Spot},
    tiles::{Look, Tiles},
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
    pub(super) frame: Frame,
    pub(super) ground: Ground,
    /// `None` until the deal.
    pub(super) mines: Option<u64>,
    pub(super) tally: Tally,
    pub(super) uncovered: bool,
}

pub(super) enum Ground {
    Tiles(Tiles),
    /// Also any board before its deal.
    Sparse(Sparse),
}

/// Leaves out the mines, so that no log line can give them away.
impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Size { rows, cols } = self.size;
        write!(formatter, "{rows} x {cols} with {} cells open", self.tally.revealed)
    }
}

impl Board {
    /// A board with no mines yet, on which flags can be set. It allocates nothing.
    pub fn new(size: Size) -> Self {
        let frame = Frame::of(size);
        let ground = Ground::Sparse(Sparse::undealt(frame.size(size)));
        Self { size, frame, ground, mines: None, tally: Tally::default(), uncovered: false }
    }

    /// Lays the mines, and keeps the flags.
    ///
    /// # Panics
    /// If the board has been dealt already, or the layout is for another size.
    pub fn deal(&mut self, layout: &Layout) {
        self.deal_as(layout, !suits_tiles(self.size, layout.count()));
    }

    /// Deals with a choice of representation. A world has tiles either way.
    pub(super) fn deal_as(&mut self, layout: &Layout, sparse: bool) {
        assert!(!self.is_dealt() && layout.size() == self.size, "the layout is for another board");
        let framed = self.frame.size(self.size);
        let ground = match sparse.then(|| layout.framed_positions()).flatten() {
            Some(mines) => Ground::Sparse(Sparse::new(framed, mines)),
            None => Ground::Tiles(Tiles::new(framed, &layout.mines)),
        };
        if let Ground::Sparse(undealt) = mem::replace(&mut self.ground, ground) {
            for flag in undealt.flags() {
                self.ground.set_flag(flag, true);
            }
        }
        self.mines = Some(layout.count());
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
        self.tally.revealed
    }

    /// The number of flags.
    pub fn flags(&self) -> u64 {
        self.tally.flags
    }

    /// The number of mines that went off.
    pub fn exploded(&self) -> u64 {
        self.tally.exploded
    }

    /// The cell as players see it.
    pub fn cell(&self, pos: Pos) -> Cell {
        let spot = Spot::of(self.framed(pos));
        Band(&self.ground.lines(&spot.piece(), self.look())).cell(spot.bit, self.uncovered)
    }

    /// Whether a mine lies at `pos`, seen or not.
    pub fn is_mine(&self, pos: Pos) -> bool {
        let spot = Spot::of(self.framed(pos));
        self.ground.lines(&spot.piece(), Look::UnderEverything)[1].mines & spot.mask() != 0
    }

    /// Sets or clears a flag on a cell that is not open, and says whether that changed anything.
    pub fn set_flag(&mut self, pos: Pos, on: bool, changes: &mut Changes) -> bool {
        let changed = self.ground.set_flag(self.framed(pos), on);
        if changed {
            self.tally.flags = if on { self.tally.flags + 1 } else { self.tally.flags - 1 };
            changes.add(pos);
        }
        changed
    }

    /// Sets off a mine, or opens a safe cell with its flood. What opens loses its flag. Does
    /// nothing to an open cell, or before the deal.
    pub fn open(&mut self, pos: Pos, changes: &mut Changes) {
        let pos = self.framed(pos);
        let mut ledger = Ledger { tally: &mut self.tally, changes, frame: self.frame };
        match &mut self.ground {
            Ground::Tiles(tiles) => tiles.open(pos, &mut ledger),
            Ground::Sparse(sparse) if self.mines.is_some() => sparse.open(pos, &mut ledger),
            Ground::Sparse(_) => {}
        }
    }

    /// Ends the game: from now on, unflagged mines and wrong flags show.
    pub(crate) fn uncover(&mut self, changes: &mut Changes) {
        if !mem::replace(&mut self.uncovered, true) {
            changes.add_sweep(Sweep::Uncovering, self.size.rect());
        }
    }

    /// The memory that the board takes, or that its flags may take once it is dealt.
    pub fn memory_bytes(&self) -> usize {
        let ground = match &self.ground {
            Ground::Tiles(tiles) => tiles.memory_bytes(),
            // Should this become a world, the deal could make a tile for every flag at once.
            Ground::Sparse(_) if !self.is_dealt() && self.size.cells() > MAX_ORDINARY_CELLS => {
                Tiles::world_bytes(self.frame.size(self.size), self.tally.flags as usize)
            }
            Ground::Sparse(sparse) => sparse.memory_bytes(),
        };
        size_of::<Self>() + ground
    }

    /// What such a board takes once it is played out; a world, once it is begun.
    pub(crate) fn memory_needed(size: Size, mines: u64) -> usize {
        let framed = Frame::of(size).size(size);
        let ground = match size.cells() {
            ..=MAX_ORDINARY_CELLS => Tiles::whole_bytes(framed),
            _ if is_world(size, mines) => Tiles::world_bytes(framed, STARTING_TILES),
            _ => Sparse::bytes_needed(mines),
        };
        size_of::<Self>() + ground
    }

    /// Whether a move at `pos` may need more memory. Only what players can see decides.
    pub(crate) fn would_grow(&self, pos: Pos) -> bool {
        match &self.ground {
            Ground::Tiles(tiles) if tiles.is_world() => {
                let is_new =
                    |reach| tiles.is_new_ground(self.frame.rect(self.size.around(pos, reach)));
                // A chord reaches the neighbours.
                is_new(1) && (is_new(0) || matches!(self.cell(pos), Cell::Open(_)))
            }
            Ground::Tiles(_) => false,
            Ground::Sparse(_) => self.cell(pos) == Cell::Hidden,
        }
    }

    /// Whether opening `pos`, with the deal if that is still to come, may pass a millisecond.
    pub(crate) fn may_be_slow(&self, pos: Pos) -> bool {
        let Some(mines) = self.mines else { return self.size.cells() > QUICK_DEAL_CELLS };
        let spot = Spot::of(self.framed(pos));
        match &self.ground {
            Ground::Tiles(tiles) => {
                let floods_far = mines * 100 < self.size.cells() * MIN_WORLD_PERCENT;
                floods_far && tiles.count() > QUICK_TILES && {
                    let lines = tiles.lines(&spot.piece(), Look::UnderEverything);
                    Band(&lines).blank() & !lines[1].open & spot.mask() != 0
                }
            }
            Ground::Sparse(sparse) => {
                sparse.mines().len() > QUICK_LISTED_MINES && sparse.would_flood(self.framed(pos))
            }
        }
    }

    fn framed(&self, pos: Pos) -> Pos {
        assert!(self.size.contains(pos), "{pos:?} is off the board");
        self.frame.pos(pos)
    }

    /// How much players see.
    pub(super) fn look(&self) -> Look {
        if self.uncovered { Look::UnderEverything } else { Look::AtOpenCells }
    }
}

impl Ground {
    /// The lines of `piece`, with one more above and below.
    #[inline]
    pub fn lines(&self, piece: &Piece, look: Look) -> Cow<'_, [Line]> {
        match self {
            Self::Tiles(tiles) => tiles.lines(piece, look),
            Self::Sparse(sparse) => sparse.lines(piece).into(),
        }
    }

    fn set_flag(&mut self, pos: Pos, on: bool) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.set_flag(pos, on),
            Self::Sparse(sparse) => sparse.set_flag(pos, on),
        }
    }
}
