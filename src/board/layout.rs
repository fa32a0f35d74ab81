//! Where the mines are.

use std::fmt;

use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};

use super::{
    MAX_LISTED_MINES, MAX_ORDINARY_CELLS, Pos, Rect, Size, bitmap::ones, frame::Frame, sample,
    world::WorldKey,
};

/// From one mine in this many cells, a bitmap is about as short as a list, and quicker.
const BITMAP_CELLS_PER_MINE: u64 = 16;

/// Where a board's mines are. Its serialised form is compact, and depends on no random generator.
#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    size: Size,
    count: u64,
    pub(super) mines: Mines,
}

/// Cells are numbered in the reading order of the board's [`Frame`]. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Mines {
    /// Each mine's number less that of the mine before it.
    Steps(Vec<u64>),
    /// A bit for each cell.
    Bitmap(Vec<u64>),
    Keyed(Box<WorldKey>),
}

/// Leaves out the mines, so that no log line can give them away.
impl fmt::Debug for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} mines on {} x {}", self.count, self.size.rows, self.size.cols)
    }
}

impl Layout {
    /// Exactly `mines` mines, fewer than there are cells, in uniformly random places. `first` is
    /// safe, and so are its neighbours if the count leaves room.
    pub(crate) fn random(
        size: Size,
        mines: u64,
        first: Option<Pos>,
        rng: &mut ChaCha20Rng,
    ) -> Self {
        if is_world(size, mines) {
            return Self::keyed(size, mines, first, rng);
        }
        let (framed, clear) = clearing(size, mines, first);
        let spared: Vec<u64> = clear.positions().map(|pos| framed.index(pos)).collect();
        let placed = if suits_a_bitmap(size, mines) {
            Mines::Bitmap(sample::dense(size.cells(), mines, &spared, rng))
        } else {
            Mines::steps(sample::scattered(size.cells(), mines, &spared, rng))
        };
        Self { size, count: mines, mines: placed }
    }

    /// Like [`Self::random`], but as a key from which the mines follow, whatever the size.
    pub(super) fn keyed(size: Size, mines: u64, first: Option<Pos>, rng: &mut ChaCha20Rng) -> Self {
        let (framed, clear) = clearing(size, mines, first);
        let key = WorldKey::draw(framed, mines, clear, rng);
        Self { size, count: mines, mines: Mines::Keyed(Box::new(key)) }
    }

    /// Exactly these mines, in any order. One listed twice counts once.
    ///
    /// # Panics
    /// If a mine is off the board.
    pub fn from_mines(size: Size, mines: &[Pos]) -> Self {
        assert!(mines.iter().all(|&mine| size.contains(mine)), "a mine is off the board");
        let frame = Frame::of(size);
        let numbers = mines.iter().map(|&mine| frame.size(size).index(frame.pos(mine)));
        if suits_a_bitmap(size, mines.len() as u64) {
            let mut words = vec![0u64; size.cells().div_ceil(64) as usize];
            numbers.for_each(|number| words[number as usize / 64] |= 1 << (number % 64));
            let count = words.iter().map(|word| u64::from(word.count_ones())).sum();
            return Self { size, count, mines: Mines::Bitmap(words) };
        }
        let mut numbers: Vec<u64> = numbers.collect();
        numbers.sort_unstable();
        numbers.dedup();
        Self { size, count: numbers.len() as u64, mines: Mines::steps(numbers) }
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of mines.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mines in reading order, or `None` for a world, whose mines are too many to list.
    pub fn positions(&self) -> Option<Vec<Pos>> {
        let mut mines = self.framed_positions()?;
        let frame = Frame::of(self.size);
        if frame == Frame::Turned {
            mines.iter_mut().for_each(|mine| *mine = frame.pos(*mine));
            mines.sort_unstable();
        }
        Some(mines)
    }

    /// The mines in the frame's coordinates and order.
    pub(super) fn framed_positions(&self) -> Option<Vec<Pos>> {
        let framed = Frame::of(self.size).size(self.size);
        match &self.mines {
            Mines::Steps(steps) => Some(numbers(steps).map(|number| framed.pos(number)).collect()),
            Mines::Bitmap(words) => {
                let numbers = (words.iter().zip((0u64..).step_by(64)))
                    .flat_map(|(&word, first)| ones(word).map(move |bit| first + u64::from(bit)));
                Some(numbers.map(|number| framed.pos(number)).collect())
            }
            Mines::Keyed(_) => None,
        }
    }
}

impl Mines {
    fn steps(mut numbers: Vec<u64>) -> Self {
        let mut previous = 0;
        for number in &mut numbers {
            *number -= std::mem::replace(&mut previous, *number);
        }
        Self::Steps(numbers)
    }
}

/// The cell numbers that [`Mines::Steps`] stands for.
pub(super) fn numbers(steps: &[u64]) -> impl ExactSizeIterator<Item = u64> {
    let mut number = 0;
    steps.iter().map(move |step| {
        number += step;
        number
    })
}

/// Whether such a board has too many cells to hold and too many mines to list.
pub(super) fn is_world(size: Size, mines: u64) -> bool {
    size.cells() > MAX_ORDINARY_CELLS && mines > MAX_LISTED_MINES
}

fn suits_a_bitmap(size: Size, mines: u64) -> bool {
    mines * BITMAP_CELLS_PER_MINE >= size.cells()
}

/// Whether a board with so many listed mines is best held whole. Only a file can list enough for
/// that past [`MAX_ORDINARY_CELLS`].
pub(super) fn suits_tiles(size: Size, mines: u64) -> bool {
    size.cells() <= MAX_ORDINARY_CELLS || suits_a_bitmap(size, mines)
}

/// The board and the area that the first reveal keeps free, both in the frame's coordinates.
fn clearing(size: Size, mines: u64, first: Option<Pos>) -> (Size, Rect) {
    assert!(mines < size.cells(), "a board needs a safe cell");
    let clear = first.map_or(Rect::default(), |first| {
        let has_room = mines + size.around(first, 1).size().cells() <= size.cells();
        size.around(first, has_room.into())
    });
    let frame = Frame::of(size);
    (frame.size(size), frame.rect(clear))
}
