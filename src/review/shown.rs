//! What one board of a replay shows, step by step, checked against its mines.

use super::{ReviewError, error::require, minefield::Minefield};
use crate::{
    board::{Cell, Pos},
    game::Mode,
    protocol::{Step, StepKind},
};

pub(super) struct Shown<'a> {
    field: &'a Minefield,
    cells: Vec<Cell>,
    /// In versus a flag is a claim, which the server lets stand only on a mine.
    flags_are_mines: bool,
}

impl<'a> Shown<'a> {
    pub fn new(field: &'a Minefield, mode: Mode) -> Self {
        let cells = vec![Cell::Hidden; field.size.cells() as usize];
        Self { field, cells, flags_are_mines: mode == Mode::Versus }
    }

    /// The cell as the solver may take it: open, a mine that all can see, or hidden.
    pub fn known(&self, pos: Pos) -> Cell {
        match self.cells[self.field.index(pos)] {
            Cell::Flag if self.flags_are_mines => Cell::Exploded,
            cell @ (Cell::Open(_) | Cell::Exploded) => cell,
            _ => Cell::Hidden,
        }
    }

    /// The cells that a move at `pos` opens by itself, before any flood.
    pub fn targets(&self, kind: StepKind, pos: Pos) -> Vec<Pos> {
        let reach = match kind {
            StepKind::Reveal => 0,
            StepKind::Chord => 1,
            _ => return Vec::new(),
        };
        let is_hidden = |&pos: &Pos| self.cells[self.field.index(pos)] == Cell::Hidden;
        self.field.size.around(pos, reach).positions().filter(is_hidden).collect()
    }

    /// The flags that a chord at `pos` trusts.
    pub fn flags_beside(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.field.size.neighbours(pos).filter(|&at| self.cells[self.field.index(at)] == Cell::Flag)
    }

    /// Takes the step numbered `index`, and returns the cells that became known by it.
    pub fn apply(&mut self, index: usize, step: &Step) -> Result<Vec<Pos>, ReviewError> {
        let mut learnt = Vec::new();
        for (row, first_col, run) in step.cells_of(self.field.racer) {
            for (col, character) in (*first_col..=u32::MAX).zip(run.bytes()) {
                let pos = Pos::new(*row, col);
                let place = format_args!("step {index} changes [{row},{col}]");
                require!(self.field.size.contains(pos), "{place}, which is off the board");
                let cell = Cell::from_ascii(character);
                require!(cell.is_some(), "{place} to something that is no cell");

                let before = self.known(pos);
                self.cells[self.field.index(pos)] = cell.unwrap_or_default();
                let after = self.known(pos);
                if after != before {
                    require!(before == Cell::Hidden, "{place}, which was open already");
                    require!(after == self.field.cell(pos), "{place} against the list of mines");
                    learnt.push(pos);
                }
            }
        }
        Ok(learnt)
    }
}
