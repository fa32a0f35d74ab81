//! What makes a board slow or quick to clear, measured on one whose mines can be moved.

use rand_chacha::ChaCha20Rng;

use crate::{
    board::{Layout, Pos},
    solver::{
        deduce::Reason,
        no_guess::below,
        position::{CellId, Fact, Position},
    },
};

/// What a difference of one weighs in each measure. Those after the first two are in proportion to
/// what each adds to a bot's time, by a regression on simulated races. The 3BV weighs more than
/// that because it has to be exact, and the first opening because racers see it.
const THREE_BV_WEIGHT: u64 = 48;
const FIRST_CELLS_WEIGHT: u64 = 12;
const OPENING_WEIGHT: u64 = 10;
const STEP_WEIGHT: u64 = 2;
const PAIR_STEP_WEIGHT: u64 = 12;
const TOTAL_WEIGHT: u64 = 40;

#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub shape: Shape,
    pub play: Play,
}

/// What follows from the mines alone, and is quick to count.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    three_bv: u64,
    /// False only on a board so full that the first cell is a number beside an opening.
    first_is_3bv: bool,
    /// The cells that the first reveal opens.
    first_cells: u64,
    /// The other openings. Each costs more than its one 3BV, since it is found by its numbers.
    openings: u64,
}

/// What it takes to clear the board by the simplest step there is at each point.
#[derive(Clone, Copy, Default)]
pub(super) struct Play {
    steps: u64,
    /// Those of them that take two numbers, since no one number decides anything.
    pair_steps: u64,
    /// Whether the last safe cells are only known from the total of mines.
    needs_total: bool,
}

impl Measures {
    pub fn distance(&self, other: &Self) -> u64 {
        self.shape.distance(&other.shape)
            + STEP_WEIGHT * self.play.steps.abs_diff(other.play.steps)
            + TOTAL_WEIGHT * u64::from(self.play.needs_total != other.play.needs_total)
            + PAIR_STEP_WEIGHT * self.play.pair_steps.abs_diff(other.play.pair_steps)
    }

    pub fn has_the_3bv_of(&self, other: &Self) -> bool {
        let three_bv = |Shape { three_bv, first_is_3bv, .. }| (three_bv, first_is_3bv);
        three_bv(self.shape) == three_bv(other.shape)
    }

    pub fn is_as_near_as_needed(&self, other: &Self) -> bool {
        self.distance(other) <= STEP_WEIGHT
    }
}

impl Shape {
    /// How far the first opening is from `other`'s size. Nobody sees a tenth more or less.
    pub fn first_cells_off(&self, other: &Self) -> u64 {
        self.first_cells.abs_diff(other.first_cells).saturating_sub(other.first_cells / 10)
    }

    pub fn distance(&self, other: &Self) -> u64 {
        let three_bv = self.three_bv.abs_diff(other.three_bv)
            + u64::from(self.first_is_3bv != other.first_is_3bv);
        THREE_BV_WEIGHT * three_bv
            + FIRST_CELLS_WEIGHT * self.first_cells_off(other)
            + OPENING_WEIGHT * self.openings.abs_diff(other.openings)
    }
}

/// A layout with its numbers, by the squares of a [`Position`].
pub(super) struct Field<'a> {
    untouched: &'a Position,
    first: Pos,
    mines: Vec<CellId>,
    /// The mines beside each square, plus [`MINE`] on one and [`OFF_BOARD`] in the margin.
    squares: Vec<u8>,
    /// These are kept from one measurement to the next, to save allocating them.
    known: Position,
    is_open: Vec<bool>,
    flood: Vec<CellId>,
}

const MINE: u8 = 16;
const OFF_BOARD: u8 = 32;

/// Which mine was moved, and from where.
pub(super) struct Moved(usize, CellId);

impl<'a> Field<'a> {
    pub fn new(untouched: &'a Position, mines: &[Pos], first: Pos) -> Self {
        let margin = |id| if untouched.fact(id) == Fact::Ignored { OFF_BOARD } else { 0 };
        let squares: Vec<u8> = untouched.cell_ids().map(margin).collect();
        let mines: Vec<CellId> = mines.iter().map(|&mine| untouched.cell_id(mine)).collect();
        let (known, is_open) = (untouched.clone(), vec![false; squares.len()]);
        let mut field =
            Self { untouched, first, mines, squares, known, is_open, flood: Vec::new() };
        (0..field.mines.len()).for_each(|mine| field.count(mine, 1));
        field
    }

    pub fn layout(&self) -> Layout {
        let mines: Vec<Pos> = self.mines.iter().map(|&id| self.untouched.pos(id)).collect();
        Layout::from_mines(self.untouched.window().size(), &mines)
    }

    /// Moves a random mine to a random cell, unless that has one or is by the first.
    pub fn move_any_mine(&mut self, rng: &mut ChaCha20Rng) -> Option<Moved> {
        let (mine, to) = (below(rng, self.mines.len()), self.any_cell(rng));
        self.move_mine(mine, to)
    }

    /// Moves a mine into the first opening or away from its edge, whichever may bring its size
    /// nearer to `target`'s.
    pub fn move_a_mine_by_the_first_opening(
        &mut self,
        target: &Shape,
        rng: &mut ChaCha20Rng,
    ) -> Option<Moved> {
        let mut opened = Vec::new();
        self.is_open.fill(false);
        self.open(self.untouched.cell_id(self.first), |_, id, _| opened.push(id));
        let cell = opened[below(rng, opened.len())];
        if opened.len() as u64 > target.first_cells {
            return self.move_mine(below(rng, self.mines.len()), cell);
        }
        let beside = self.untouched.neighbours(cell);
        let mine = self.mines.iter().position(|mine| beside.contains(mine))?;
        self.move_mine(mine, self.any_cell(rng))
    }

    pub fn undo(&mut self, Moved(mine, from): Moved) {
        self.put(mine, from);
    }

    pub fn shape(&mut self) -> Shape {
        let first = self.untouched.cell_id(self.first);
        let is_blank = |field: &Self, id: CellId| field.squares[id.index()] == 0;
        let beside_first = self.untouched.neighbours(first);
        let first_is_3bv =
            is_blank(self, first) || !beside_first.iter().any(|&id| is_blank(self, id));
        self.is_open.fill(false);
        let (mut first_cells, mut openings) = (0, 0);
        self.open(first, |_, _, _| first_cells += 1);
        for id in self.untouched.cell_ids() {
            if is_blank(self, id) && !self.is_open[id.index()] {
                self.open(id, |_, _, _| ());
                openings += 1;
            }
        }
        let squares = self.squares.iter().zip(&self.is_open);
        let numbers = squares.filter(|&(&square, &is_open)| square < MINE && !is_open).count();
        let three_bv = u64::from(first_is_3bv) + openings + numbers as u64;
        Shape { three_bv, first_is_3bv, first_cells, openings }
    }

    /// `None` where it takes a guess, by the same rules as a no-guess board is made by.
    pub fn play(&mut self) -> Option<Play> {
        let learn = |known: &mut Position, id, number| known.set(id, Fact::Number(number));
        self.known.clone_from(self.untouched);
        self.is_open.fill(false);
        self.open(self.untouched.cell_id(self.first), learn);
        let mut play = Play::default();
        while let Ok(Some(step)) = self.known.next_step() {
            play.steps += 1;
            play.pair_steps += u64::from(matches!(step.reason, Reason::Overlap { .. }));
            step.mines.iter().for_each(|&mine| self.known.set(mine, Fact::Mine));
            step.safe.iter().for_each(|&safe| self.open(safe, learn));
        }
        let (mines_left, unknown) = (self.known.mines_left().cast_unsigned(), self.known.unknown());
        play.needs_total = unknown > mines_left;
        (mines_left == 0 || mines_left == unknown).then_some(play)
    }

    /// Opens a safe cell with its flood, and shows `each` every cell that is new, with its number.
    fn open(&mut self, start: CellId, mut each: impl FnMut(&mut Position, CellId, u8)) {
        if !std::mem::replace(&mut self.is_open[start.index()], true) {
            self.flood.push(start);
        }
        while let Some(id) = self.flood.pop() {
            let number = self.squares[id.index()];
            each(&mut self.known, id, number);
            for beside in self.untouched.neighbours(id).into_iter().filter(|_| number == 0) {
                let is_on_board = self.squares[beside.index()] < OFF_BOARD;
                if is_on_board && !std::mem::replace(&mut self.is_open[beside.index()], true) {
                    self.flood.push(beside);
                }
            }
        }
    }

    fn any_cell(&self, rng: &mut ChaCha20Rng) -> CellId {
        let size = self.untouched.window().size();
        self.untouched.cell_id(size.pos(below(rng, size.cells() as usize) as u64))
    }

    fn move_mine(&mut self, mine: usize, to: CellId) -> Option<Moved> {
        let from = *self.mines.get(mine)?;
        let spared = self.untouched.window().size().around(self.first, 1);
        (self.squares[to.index()] < MINE && !spared.contains(self.untouched.pos(to))).then(|| {
            self.put(mine, to);
            Moved(mine, from)
        })
    }

    fn put(&mut self, mine: usize, at: CellId) {
        self.count(mine, -1);
        self.mines[mine] = at;
        self.count(mine, 1);
    }

    /// Adds a mine to its square and the numbers around it, or with -1 takes it off.
    fn count(&mut self, mine: usize, change: i8) {
        let id = self.mines[mine];
        let around = self.untouched.neighbours(id).map(|beside| (beside, change));
        for (id, change) in around.into_iter().chain([(id, change * MINE.cast_signed())]) {
            self.squares[id.index()] = self.squares[id.index()].wrapping_add_signed(change);
        }
    }
}
