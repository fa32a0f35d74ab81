//! The rounds of deduction on one block of a board.

use std::array;

use crate::{
    board::{Board, Cell, Changes, Pos, Rect},
    solver::position::{Fact, Position},
};

/// How many clicks, each built on the one before, can be made without an answer.
pub(super) const ROUNDS: usize = 2;

/// The unit of work is a step of deduction, or reading one cell of a block that has open ones.
/// A block with none is this many times quicker to read...
const UNTOUCHED_SPEEDUP: usize = 32;
/// ...and looking under a cell takes this much, since a world has to derive the mines there.
const WORK_PER_LOOK: usize = 8;

pub(super) struct Block {
    /// The part of the window whose cells it tells.
    area: Rect,
    window: Rect,
    rounds: [Round; ROUNDS],
    /// For each cell of the window, in reading order.
    cells: Vec<Known>,
    /// How many of them have been found and are still hidden.
    found: u64,
}

struct Round {
    /// What is open, and what the rounds before this one found. It never gets its own finds'
    /// numbers, which is what keeps it to one round.
    position: Position,
    /// Safe cells that are still to be looked under.
    safe: Vec<Pos>,
}

#[derive(Clone, Copy)]
struct Known {
    /// The first round that finds the cell, counted from 1, or [`OPEN`] or [`UNKNOWN`].
    depth: u8,
    number: u8,
}

const OPEN: u8 = 0;
const UNKNOWN: u8 = ROUNDS as u8 + 1;

impl Block {
    /// `None` where nothing in `window` is open.
    pub fn read(
        board: &Board,
        mines: u64,
        area: Rect,
        window: Rect,
        work: &mut usize,
    ) -> Option<Self> {
        let rows = board.render(window);
        let is_open =
            |character| matches!(Cell::from_ascii(character), Some(Cell::Open(_) | Cell::Exploded));
        let known = |it| Known { depth: if is_open(it) { OPEN } else { UNKNOWN }, number: 0 };
        let cells: Vec<Known> = rows.iter().flat_map(|row| row.bytes()).map(known).collect();
        let has_open = cells.iter().any(|cell| cell.depth == OPEN);
        let cost = if has_open { cells.len() } else { cells.len() / UNTOUCHED_SPEEDUP };
        *work = work.saturating_sub(cost);
        let position = has_open.then(|| Position::from_rows(board.size(), mines, window, &rows))?;
        let rounds = array::from_fn(|_| Round { position: position.clone(), safe: Vec::new() });
        Some(Self { area, window, rounds, cells, found: 0 })
    }

    /// Takes note of the cells that `changes` opened.
    pub fn learn(&mut self, board: &Board, changes: &Changes) {
        board.runs(changes, self.window, |start, run| {
            for (col, &character) in (start.col..).zip(run) {
                let pos = Pos::new(start.row, col);
                let fact = match Cell::from_ascii(character) {
                    Some(Cell::Open(number)) => Fact::Number(number),
                    Some(Cell::Exploded) => Fact::Mine,
                    _ => continue,
                };
                let was = self.lower(pos, OPEN, fact);
                self.found -= u64::from(was != OPEN && was != UNKNOWN);
            }
        });
    }

    /// Takes each round as far as it goes or `work` lasts, and tells each new cell with its number.
    pub fn deduce(
        &mut self,
        board: &Board,
        hidden_safe: u64,
        work: &mut usize,
        tell: &mut impl FnMut(Pos, u8),
    ) {
        for depth in 1..=ROUNDS as u8 {
            let round = usize::from(depth - 1);
            while let Some(pos) = self.rounds[round].next_safe(work) {
                let Known { depth: was, mut number } = self.cells[self.index(pos)];
                if was <= depth {
                    continue;
                } else if was == UNKNOWN {
                    // Two rounds may clear a small board, so the later one leaves a quarter.
                    if depth > 1 && 4 * (self.found + 1) > 3 * hidden_safe {
                        self.rounds[round].safe.push(pos);
                        return;
                    }
                    // The only look at a hidden cell, which is proved safe by now.
                    number =
                        board.size().neighbours(pos).filter(|&at| board.is_mine(at)).count() as u8;
                    *work = work.saturating_sub(WORK_PER_LOOK);
                    self.found += 1;
                    if self.area.contains(pos) {
                        tell(pos, number);
                    }
                }
                self.lower(pos, depth, Fact::Number(number));
                if number == 0 {
                    for beside in board.size().neighbours(pos) {
                        if self.window.contains(beside)
                            && self.cells[self.index(beside)].depth > depth
                        {
                            self.rounds[round].safe.push(beside);
                        }
                    }
                }
            }
        }
    }

    /// The hidden cells that have been told, with their characters.
    pub fn told(&self) -> impl Iterator<Item = (Pos, u8)> {
        self.area.positions().filter_map(|pos| match self.cells[self.index(pos)] {
            Known { depth: OPEN | UNKNOWN, .. } => None,
            Known { number, .. } => Some((pos, Cell::Open(number).to_ascii())),
        })
    }

    pub fn memory_bytes(&self) -> usize {
        let round = |it: &Round| it.position.heap_bytes() + it.safe.capacity() * size_of::<Pos>();
        let rounds: usize = self.rounds.iter().map(round).sum();
        size_of::<Self>() + self.cells.capacity() * size_of::<Known>() + rounds
    }

    /// Brings a cell to `depth`, so that the rounds after that have `fact`. Returns its depth before.
    fn lower(&mut self, pos: Pos, depth: u8, fact: Fact) -> u8 {
        let index = self.index(pos);
        let number = if let Fact::Number(number) = fact { number } else { 0 };
        let was = std::mem::replace(&mut self.cells[index], Known { depth, number }).depth;
        for Round { position, .. } in self.rounds.iter_mut().take(was.into()).skip(depth.into()) {
            let is_cut_off = fact != Fact::Mine && !position.sees_around(pos, 1);
            position.set(position.cell_id(pos), if is_cut_off { Fact::Ignored } else { fact });
        }
        was
    }

    fn index(&self, pos: Pos) -> usize {
        ((pos.row - self.window.row) * self.window.cols + pos.col - self.window.col) as usize
    }
}

impl Round {
    /// `None` once nothing more follows, or `work` has run out.
    fn next_safe(&mut self, work: &mut usize) -> Option<Pos> {
        let position = &mut self.position;
        loop {
            *work = work.checked_sub(1)?;
            if let Some(pos) = self.safe.pop() {
                return Some(pos);
            } else if let Ok(Some(step)) = position.next_step() {
                position.apply(&step, |_| Fact::Safe);
                self.safe.extend(step.safe.iter().map(|&id| position.pos(id)));
            } else if position.mines_left() == 0 && position.unseen() == 0 && position.unknown() > 0
            {
                self.safe.extend(position.cells_that_are(Fact::Unknown).map(|id| position.pos(id)));
                self.safe.iter().for_each(|&pos| position.set(position.cell_id(pos), Fact::Safe));
            } else {
                return None;
            }
        }
    }
}
