//! Finds few open numbers that are enough to decide a cell.

use std::iter;

use super::{
    odds::Budget,
    position::{CellId, Fact, Position},
};
use crate::board::Pos;

/// Some tenths of a second. What is left of a proof by then still holds, with numbers to spare.
const WORK: usize = 10_000_000;
/// How far from the cell a proof is looked for first. Nearly all lie that near, and each trial
/// costs as much as the area that it is made on.
const REACHES: [u32; 2] = [5, 16];

/// Open numbers that decide a cell with no help from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// In reading order. None can be left out.
    pub numbers: Vec<Pos>,
    /// The hidden cells beside them that they force to be mines, in reading order.
    pub mines: Vec<Pos>,
    pub needs_total: bool,
}

/// A search for numbers that rule out the opposite of what a cell is.
struct Search<'a> {
    /// The position with that opposite, and without its numbers.
    denial: Position,
    uses_total: bool,
    budget: &'a mut Budget,
}

type Clue = (CellId, Fact);

impl Position {
    /// The proof of what is known of the hidden cell at `pos`.
    pub(crate) fn proof(&self, pos: Pos, is_mine: bool) -> Proof {
        self.proof_within(pos, is_mine, Budget::new(WORK))
    }

    pub(super) fn proof_within(&self, pos: Pos, is_mine: bool, mut budget: Budget) -> Proof {
        let opposite = if is_mine { Fact::Safe } else { Fact::Mine };
        let parts = REACHES.into_iter().map(|reach| self.part_around(pos, reach));
        let mut parts = parts.chain(iter::once_with(|| self.clone()));
        match parts.find(|part| part.rules_out(part.cell_id(pos), opposite, &mut budget)) {
            Some(part) => part.shortest_proof(pos, opposite, false, &mut budget),
            None => self.shortest_proof(pos, opposite, true, &mut budget),
        }
    }

    /// Whether `numbers`, in reading order, decide the cell at `pos` by themselves.
    #[cfg(test)]
    pub(crate) fn follows_from(&self, numbers: &[Pos], pos: Pos, is_mine: bool) -> bool {
        let opposite = if is_mine { Fact::Safe } else { Fact::Mine };
        self.with_numbers(numbers).rules_out(self.cell_id(pos), opposite, &mut Budget::new(WORK))
    }

    /// This position with only those of its numbers that `proof` has, and its mines marked.
    pub(super) fn reduced_to(&self, proof: &Proof) -> Self {
        let mut position = self.with_numbers(&proof.numbers);
        proof.mines.iter().for_each(|&mine| position.set(self.cell_id(mine), Fact::Mine));
        position
    }

    fn shortest_proof(
        &self,
        pos: Pos,
        opposite: Fact,
        needs_total: bool,
        budget: &mut Budget,
    ) -> Proof {
        let cell = self.cell_id(pos);
        let mut clues: Vec<Clue> =
            self.cell_ids().filter(|&id| self.is_clue(id)).map(|id| (id, self.fact(id))).collect();
        let mut denial = self.with_numbers(&[]);
        denial.set(cell, opposite);
        let mut search = Search { denial, uses_total: needs_total, budget };

        // A proof grows outward from where it is begun, so each number beside the cell has a go.
        let beside = self.neighbours(cell).into_iter().filter(|&id| self.is_clue(id));
        let shortest = (beside.chain([cell]))
            .map(|start| {
                let start = self.pos(start);
                clues.sort_by_key(|&(id, _)| (self.distance(id, start), self.distance(id, pos)));
                search.reduce(&clues)
            })
            .min_by_key(Vec::len);
        let mut numbers: Vec<Pos> =
            shortest.iter().flatten().map(|&(id, _)| self.pos(id)).collect();
        numbers.sort_unstable();
        let mines = self.with_numbers(&numbers).forced_mines(needs_total);
        Proof { numbers, mines, needs_total }
    }

    /// The unknown cells beside the numbers that must be mines.
    fn forced_mines(mut self, uses_total: bool) -> Vec<Pos> {
        let touches_a_number =
            |&id: &CellId| self.neighbours(id).iter().any(|&beside| self.need(beside).is_some());
        let mut cells: Vec<CellId> =
            self.cells_that_are(Fact::Unknown).filter(touches_a_number).collect();
        let mut budget = Budget::QUICK;
        if uses_total {
            let odds = self.clone().odds(&mut budget);
            cells.retain(|&id| odds.as_ref().is_ok_and(|odds| odds.risk_at(id) == 1.0));
        } else if self.deduce().is_ok() {
            cells.retain(|&id| match self.fact(id) {
                Fact::Unknown => self.rules_out(id, Fact::Safe, &mut budget),
                fact => fact == Fact::Mine,
            });
        }
        cells.into_iter().map(|id| self.pos(id)).collect()
    }

    /// Whether the numbers alone prove that the cell is not `fact`.
    fn rules_out(&self, id: CellId, fact: Fact, budget: &mut Budget) -> bool {
        budget.spend(self.cell_ids().len()) && {
            let mut denial = self.clone();
            denial.set(id, fact);
            denial.numbers_conflict(budget)
        }
    }

    fn with_numbers(&self, kept: &[Pos]) -> Self {
        let mut position = self.clone();
        for id in self.cell_ids().filter(|&id| self.need(id).is_some()) {
            if kept.binary_search(&self.pos(id)).is_err() {
                position.set(id, Fact::Ignored);
            }
        }
        position
    }
}

impl Search<'_> {
    /// Those of `clues` that are needed, with a liking for the first.
    fn reduce(&mut self, mut clues: &[Clue]) -> Vec<Clue> {
        let mut needed = Vec::new();
        loop {
            // The last clue of the shortest run that is enough cannot be done without.
            let (mut too_few, mut enough) = (0, clues.len());
            while too_few < enough {
                let middle = too_few.midpoint(enough);
                if self.is_refuted_by(&needed, &clues[..middle]) {
                    enough = middle;
                } else {
                    too_few = middle + 1;
                }
            }
            let Some((last, before)) = clues[..enough].split_last() else { return needed };
            needed.push(*last);
            clues = before;
        }
    }

    /// False as well where the budget does not stretch to finding out.
    fn is_refuted_by(&mut self, clues: &[Clue], more: &[Clue]) -> bool {
        if !self.budget.spend(self.denial.cell_ids().len()) {
            return false;
        }
        let mut position = self.denial.clone();
        clues.iter().chain(more).for_each(|&(id, number)| position.set(id, number));
        if self.uses_total {
            position.odds(self.budget).is_err()
        } else {
            position.numbers_conflict(self.budget)
        }
    }
}
