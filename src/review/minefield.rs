//! A replay's mines, and what they make of each cell.

use super::{ReviewError, applies_to, error::require};
use crate::{
    board::{Cell, Pos, Size},
    game::PlayerId,
    protocol::Replay,
};

pub(super) struct Minefield {
    /// The racer whose board it is. `None` for the board that all share.
    pub racer: Option<PlayerId>,
    pub size: Size,
    pub mines: u64,
    /// What each cell shows once it is opened.
    cells: Vec<Cell>,
    /// For each blank, and each number that touches none: which of the 3BV's reveals opens it.
    reveals: Vec<Option<u32>>,
    pub three_bv: u64,
}

impl Minefield {
    pub fn of(replay: &Replay, racer: Option<PlayerId>) -> Result<Self, ReviewError> {
        applies_to(&replay.settings)?;
        let (size, mines) = (replay.settings.size(), replay.settings.mines);
        let Size { rows, cols } = size;
        require!(mines < size.cells(), "a board of {rows} x {cols} has no room for {mines} mines");
        let listed = replay.mines_of(racer).unwrap_or_default();
        require!(listed.len() as u64 == mines, "it lists {} of its {mines} mines", listed.len());

        let count = size.cells() as usize;
        let (cells, reveals) = (vec![Cell::Open(0); count], vec![None; count]);
        let mut field = Self { racer, size, mines, cells, reveals, three_bv: 0 };
        for &(row, col) in listed {
            let mine = Pos::new(row, col);
            require!(size.contains(mine), "the mine [{row},{col}] is off the board");
            require!(!field.is_mine(mine), "the mine [{row},{col}] is listed twice");
            field.lay(mine);
        }
        size.rect().positions().for_each(|pos| field.count_reveal(pos));
        Ok(field)
    }

    pub fn index(&self, pos: Pos) -> usize {
        self.size.index(pos) as usize
    }

    /// What the cell shows once it is opened.
    pub fn cell(&self, pos: Pos) -> Cell {
        self.cells[self.index(pos)]
    }

    pub fn is_mine(&self, pos: Pos) -> bool {
        self.cell(pos) == Cell::Exploded
    }

    pub fn is_blank(&self, pos: Pos) -> bool {
        self.cell(pos) == Cell::Open(0)
    }

    /// Which of the 3BV's reveals is solved once this cell is open.
    pub fn reveal_of(&self, pos: Pos) -> Option<usize> {
        self.reveals[self.index(pos)].map(|reveal| reveal as usize)
    }

    fn lay(&mut self, mine: Pos) {
        let size = self.size;
        self.cells[size.index(mine) as usize] = Cell::Exploded;
        for pos in size.neighbours(mine) {
            if let Cell::Open(number) = &mut self.cells[size.index(pos) as usize] {
                *number += 1;
            }
        }
    }

    fn count_reveal(&mut self, pos: Pos) {
        let size = self.size;
        let is_on_a_rim =
            || !self.is_blank(pos) && size.neighbours(pos).any(|at| self.is_blank(at));
        if self.is_mine(pos) || self.reveal_of(pos).is_some() || is_on_a_rim() {
            return;
        }
        let mut flood = vec![pos];
        while let Some(pos) = flood.pop() {
            let reveal = &mut self.reveals[size.index(pos) as usize];
            if reveal.replace(self.three_bv as u32).is_none() && self.is_blank(pos) {
                flood.extend(size.neighbours(pos).filter(|&at| self.is_blank(at)));
            }
        }
        self.three_bv += 1;
    }
}
