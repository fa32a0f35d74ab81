//! The deductions that a person makes: from one number, or from two that share cells.

use super::{
    Inconsistent,
    position::{CellId, Fact, PerNeighbour, Position, STEPS},
};
use crate::board::Pos;

/// The bit of a window of 8 x 8 that stands for the number being looked at.
const WINDOW_CENTRE: i32 = 3 * 8 + 3;

/// Each set of neighbours as bits of the window, where a shift lines two numbers' sets up.
const WINDOW_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut mask = 1usize;
    while mask < 256 {
        let (down, right) = STEPS[mask.trailing_zeros() as usize];
        masks[mask] = masks[mask & (mask - 1)] | 1 << (WINDOW_CENTRE + down * 8 + right);
        mask += 1;
    }
    masks
};

/// Why a step holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// This number touches all its mines already.
    Satisfied(CellId),
    /// This number needs every unknown neighbour.
    AllMines(CellId),
    /// Even with mines in all its own cells, `needy` puts enough in the shared cells to satisfy
    /// `satisfied`.
    Overlap { needy: CellId, satisfied: CellId },
}

/// One deduction.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub reason: Reason,
    pub safe: PerNeighbour<CellId>,
    pub mines: PerNeighbour<CellId>,
}

/// A step by the places of its cells, for a bot that thinks one step at a time.
pub(crate) struct Deduction {
    /// The number that decides the cells, or one of the two.
    pub number: Pos,
    pub is_from_two: bool,
    pub safe: PerNeighbour<Pos>,
    pub mines: PerNeighbour<Pos>,
}

impl Position {
    /// Marks every cell that these deductions decide.
    pub(super) fn deduce(&mut self) -> Result<(), Inconsistent> {
        while let Some(step) = self.next_step()? {
            self.apply(&step, |_| Fact::Safe);
        }
        Ok(())
    }

    /// What each number decides by itself, as the position stands.
    pub(crate) fn deductions_from_one(&self) -> impl Iterator<Item = Deduction> {
        self.cell_ids().filter_map(|id| self.step_from_one(id)).map(|step| self.placed(&step))
    }

    /// What each two numbers decide together, as the position stands.
    pub(crate) fn deductions_from_two(&self) -> impl Iterator<Item = Deduction> {
        self.cell_ids().flat_map(|id| self.steps_from_two(id)).map(|step| self.placed(&step))
    }

    fn placed(&self, step: &Step) -> Deduction {
        let (number, is_from_two) = match step.reason {
            Reason::Satisfied(number) | Reason::AllMines(number) => (number, false),
            Reason::Overlap { satisfied, .. } => (satisfied, true),
        };
        let places = |cells: &[CellId]| cells.iter().map(|&id| self.pos(id)).collect();
        let (safe, mines) = (places(&step.safe), places(&step.mines));
        Deduction { number: self.pos(number), is_from_two, safe, mines }
    }

    /// Marks the step's mines, and gives each safe cell the fact that `opened` returns.
    pub(super) fn apply(&mut self, step: &Step, opened: impl Fn(CellId) -> Fact) {
        step.mines.iter().for_each(|&mine| self.set(mine, Fact::Mine));
        step.safe.iter().for_each(|&safe| self.set(safe, opened(safe)));
    }

    /// A deduction that is still to be applied, from one number where there is such a one.
    pub(super) fn next_step(&mut self) -> Result<Option<Step>, Inconsistent> {
        while let Some(number) = self.worklist.alone.pop() {
            let Some(need) = self.need(number) else { continue };
            if !(0..=self.unknown_count(number).cast_signed()).contains(&need) {
                return Err(Inconsistent::Number(self.pos(number)));
            }
            if self.is_clue(number) {
                match self.step_from_one(number) {
                    Some(step) => return Ok(Some(step)),
                    None => self.worklist.in_pairs.push(number),
                }
            }
        }
        while let Some(number) = self.worklist.in_pairs.pop() {
            let step = self.steps_from_two(number).next();
            if step.is_some() {
                // The step may leave this number's cells alone, with other pairs still untried.
                self.worklist.in_pairs.push(number);
                return Ok(step);
            }
        }
        Ok(None)
    }

    pub(super) fn step_from_one(&self, number: CellId) -> Option<Step> {
        let need = self.need(number).filter(|_| self.is_clue(number))?;
        let (cells, none) = (|| self.unknown_beside(number).collect(), PerNeighbour::default());
        if need == 0 {
            Some(Step { reason: Reason::Satisfied(number), safe: cells(), mines: none })
        } else if need == self.unknown_count(number).cast_signed() {
            Some(Step { reason: Reason::AllMines(number), safe: none, mines: cells() })
        } else {
            None
        }
    }

    pub(super) fn steps_from_two(&self, number: CellId) -> impl Iterator<Item = Step> {
        let partners = if self.is_clue(number) { 0..25 } else { 0..0 };
        partners.filter_map(move |at| self.step_from_pair(number, at / 5 - 2, at % 5 - 2))
    }

    fn step_from_pair(&self, number: CellId, down: i32, right: i32) -> Option<Step> {
        let other = self.shifted(number, down, right);
        let surplus = i32::from(-self.need(other)? + self.need(number)?);
        let mask = |id| WINDOW_MASKS[usize::from(self.unknown_mask(id))];
        let (ours, theirs) =
            (mask(number), mask(other).rotate_left((down * 8 + right).cast_unsigned()));
        if ours & theirs == 0 || ours == theirs {
            return None;
        }
        let (only_ours, only_theirs) = (ours & !theirs, theirs & !ours);
        let (reason, mines, safe) = if surplus == only_ours.count_ones().cast_signed() {
            (Reason::Overlap { needy: number, satisfied: other }, only_ours, only_theirs)
        } else if -surplus == only_theirs.count_ones().cast_signed() {
            (Reason::Overlap { needy: other, satisfied: number }, only_theirs, only_ours)
        } else {
            return None;
        };
        Some(Step {
            reason,
            safe: self.cells_of_mask(number, safe),
            mines: self.cells_of_mask(number, mines),
        })
    }

    fn cells_of_mask(&self, centre: CellId, mut mask: u64) -> PerNeighbour<CellId> {
        let mut cells = PerNeighbour::default();
        while mask != 0 {
            let bit = mask.trailing_zeros().cast_signed();
            cells.push(self.shifted(centre, bit / 8 - 3, bit % 8 - 3));
            mask &= mask - 1;
        }
        cells
    }
}
