//! What is known about a board, in the form that the solver works on.

use std::iter;

use arrayvec::ArrayVec;

pub(super) use super::cell_id::CellId;
use super::worklist::Worklist;
use crate::board::{Cell, Pos, Rect, Size};

/// The steps to a cell's neighbours, in reading order: step `7 - i` undoes step `i`.
pub(super) const STEPS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
/// Ignored rows above and below the window, so that two steps from any cell need no bounds check.
/// One ignored column a side does the same, since a step past it lands on the next row's.
const MARGIN_ROWS: u32 = 3;

/// At most one item for each of a cell's neighbours. Kept inline, because the solver makes
/// thousands of these lists for each guess.
pub(super) type PerNeighbour<T> = ArrayVec<T, 8>;

/// What is known of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fact {
    /// Tells nothing: off the board, or open with neighbours outside the window.
    #[default]
    Ignored,
    Unknown,
    Mine,
    /// Proved safe, but not open yet.
    Safe,
    Number(u8),
}

#[derive(Clone, Copy, Default)]
struct Square {
    fact: Fact,
    /// A bit for each of [`STEPS`] that leads to an unknown cell.
    unknown_beside: u8,
    mines_beside: u8,
}

/// What a player sees of a board, and its total of mines.
///
/// Only open numbers and exploded mines count as knowledge: anyone can plant a flag.
#[derive(Clone)]
pub struct Position {
    board: Size,
    window: Rect,
    squares: Vec<Square>,
    offsets: [i32; 8],
    unknown: u64,
    mines_left: i64,
    pub(super) worklist: Worklist,
}

impl Position {
    /// A board of `size` with `mines` in all, seen through `window`, where `cell` says what each
    /// place shows. The window must lie on the board, and hold at most 2^24 cells.
    pub fn new(size: Size, mines: u64, window: Rect, mut cell: impl FnMut(Pos) -> Cell) -> Self {
        let stride = window.cols + 2;
        let squares = stride as usize * (window.rows + 2 * MARGIN_ROWS) as usize;
        let mut position = Self {
            board: size,
            window,
            squares: vec![Square::default(); squares],
            offsets: STEPS.map(|(down, right)| down * stride as i32 + right),
            unknown: 0,
            mines_left: i64::try_from(mines).unwrap_or(i64::MAX),
            worklist: Worklist::new(squares),
        };
        for pos in window.positions() {
            let fact = match cell(pos) {
                Cell::Open(mines) if position.sees_around(pos, 1) => Fact::Number(mines.min(9)),
                Cell::Open(_) => Fact::Ignored,
                Cell::Exploded => Fact::Mine,
                Cell::Hidden | Cell::Flag | Cell::Mine | Cell::WrongFlag => Fact::Unknown,
            };
            position.set(position.cell_id(pos), fact);
        }
        position
    }

    /// As [`Position::new`], from the window's rows in the protocol's characters.
    pub(crate) fn from_rows(size: Size, mines: u64, window: Rect, rows: &[String]) -> Self {
        let mut cells = rows.iter().flat_map(|row| row.bytes()).map(Cell::from_ascii);
        Self::new(size, mines, window, |_| cells.next().flatten().unwrap_or_default())
    }

    /// A whole board with nothing open.
    pub(super) fn untouched(size: Size, mines: u64) -> Self {
        Self::new(size, mines, size.rect(), |_| Cell::Hidden)
    }

    /// The mines that are not known, for each cell of the board.
    pub(super) fn density(&self) -> f64 {
        self.mines_left as f64 / self.board.cells() as f64
    }

    /// The window of this position that lies within `reach` of `pos`.
    pub(super) fn part_around(&self, pos: Pos, reach: u32) -> Self {
        let window = self.board.around(pos, reach).intersection(self.window).unwrap_or(self.window);
        let mut part = Self::new(self.board, 0, window, |_| Cell::Hidden);
        for pos in window.positions() {
            let fact = match self.fact(self.cell_id(pos)) {
                Fact::Number(_) if !part.sees_around(pos, 1) => Fact::Ignored,
                fact => fact,
            };
            part.set(part.cell_id(pos), fact);
        }
        part.mines_left = self.mines_left;
        part
    }

    pub(super) fn set(&mut self, id: CellId, fact: Fact) {
        let old = std::mem::replace(&mut self.squares[id.index()].fact, fact);
        let change = |of| i8::from(fact == of) - i8::from(old == of);
        let (unknown, mines) = (change(Fact::Unknown), change(Fact::Mine));
        self.unknown = self.unknown.wrapping_add_signed(unknown.into());
        self.mines_left -= i64::from(mines);
        if matches!(fact, Fact::Number(_)) {
            self.worklist.add(id);
        }
        if unknown == 0 && mines == 0 {
            return;
        }
        for (step, beside) in self.neighbours(id).into_iter().enumerate() {
            let square = &mut self.squares[beside.index()];
            square.unknown_beside ^= unknown.unsigned_abs() << (7 - step);
            square.mines_beside = square.mines_beside.wrapping_add_signed(mines);
            if matches!(square.fact, Fact::Number(_)) {
                self.worklist.add(beside);
            }
        }
    }

    pub(super) fn fact(&self, id: CellId) -> Fact {
        self.squares[id.index()].fact
    }

    /// For a number, how many of its unknown neighbours are mines.
    pub(super) fn need(&self, id: CellId) -> Option<i8> {
        let Square { fact: Fact::Number(number), mines_beside, .. } = self.squares[id.index()]
        else {
            return None;
        };
        Some(number.cast_signed() - mines_beside.cast_signed())
    }

    /// Whether this is a number with an unknown neighbour.
    pub(super) fn is_clue(&self, id: CellId) -> bool {
        self.unknown_mask(id) != 0 && matches!(self.fact(id), Fact::Number(_))
    }

    pub(super) fn mines_beside(&self, id: CellId) -> u8 {
        self.squares[id.index()].mines_beside
    }

    /// A bit for each of [`STEPS`] that leads from `id` to an unknown cell.
    pub(super) fn unknown_mask(&self, id: CellId) -> u8 {
        self.squares[id.index()].unknown_beside
    }

    pub(super) fn unknown_count(&self, id: CellId) -> u8 {
        self.unknown_mask(id).count_ones() as u8
    }

    pub(super) fn unknown_beside(&self, id: CellId) -> impl Iterator<Item = CellId> + use<> {
        let (mut mask, offsets) = (self.unknown_mask(id), self.offsets);
        iter::from_fn(move || {
            let offset = offsets.get(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some(CellId(id.0.wrapping_add_signed(*offset)))
        })
    }

    /// The eight squares around a cell; those off the board are ignored.
    pub(super) fn neighbours(&self, id: CellId) -> [CellId; 8] {
        self.offsets.map(|offset| CellId(id.0.wrapping_add_signed(offset)))
    }

    /// The square at most two steps from a cell.
    pub(super) fn shifted(&self, id: CellId, down: i32, right: i32) -> CellId {
        CellId(id.0.wrapping_add_signed(down * self.stride() as i32 + right))
    }

    /// Every square in reading order, the ignored margin included.
    pub(super) fn cell_ids(&self) -> impl ExactSizeIterator<Item = CellId> + use<> {
        (0..self.squares.len() as u32).map(CellId)
    }

    pub(super) fn cells_that_are(&self, fact: Fact) -> impl Iterator<Item = CellId> {
        self.cell_ids().filter(move |&id| self.fact(id) == fact)
    }

    /// The cells that might hold a mine or not, those outside the window included.
    pub(super) fn unknown(&self) -> u64 {
        self.unknown + self.unseen()
    }

    /// The cells outside the window.
    pub(super) fn unseen(&self) -> u64 {
        self.board.cells() - self.window.size().cells()
    }

    /// The mines among the unknown cells; negative where the position is impossible.
    pub(super) fn mines_left(&self) -> i64 {
        self.mines_left
    }

    pub(super) fn window(&self) -> Rect {
        self.window
    }

    /// Whether the window holds every cell within `reach` of `pos`.
    pub(super) fn sees_around(&self, pos: Pos, reach: u32) -> bool {
        let around = self.board.around(pos, reach);
        self.window.intersection(around) == Some(around)
    }

    pub(super) fn cell_id(&self, pos: Pos) -> CellId {
        let (row, col) = (pos.row - self.window.row, pos.col - self.window.col);
        CellId((row + MARGIN_ROWS) * self.stride() + col + 1)
    }

    pub(super) fn pos(&self, id: CellId) -> Pos {
        let (row, col) = (id.0 / self.stride() - MARGIN_ROWS, id.0 % self.stride() - 1);
        Pos::new(self.window.row + row, self.window.col + col)
    }

    /// Orders cells by how far they are from `pos`.
    pub(super) fn distance(&self, id: CellId, pos: Pos) -> u64 {
        let here = self.pos(id);
        let square = |a: u32, b: u32| u64::from(a.abs_diff(b)).pow(2);
        square(here.row, pos.row).saturating_add(square(here.col, pos.col))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.squares.capacity() * size_of::<Square>() + self.worklist.heap_bytes()
    }

    fn stride(&self) -> u32 {
        self.window.cols + 2
    }
}
