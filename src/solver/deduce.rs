//! The deductions that a person makes: from one number, or from two that share cells.

use super::{
    Inconsistent,
    few::Few,
    position::{Fact, Position, STEPS, Spot},
};

/// The bit of a frame of 8 x 8 that stands for the number being looked at.
const FRAME_CENTRE: i32 = 3 * 8 + 3;

/// Each set of neighbours as bits of the frame, where a shift lines two numbers' sets up.
const FRAMES: [u64; 256] = {
    let mut frames = [0; 256];
    let mut mask = 1usize;
    while mask < 256 {
        let (down, right) = STEPS[mask.trailing_zeros() as usize];
        frames[mask] = frames[mask & (mask - 1)] | 1 << (FRAME_CENTRE + down * 8 + right);
        mask += 1;
    }
    frames
};

/// Why a step holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// This number touches all its mines already.
    Satisfied(Spot),
    /// This number needs every unknown neighbour.
    Cornered(Spot),
    /// Even with mines in all its own cells, `needy` puts enough in the shared cells to satisfy
    /// `satisfied`.
    Overlap { needy: Spot, satisfied: Spot },
}

/// One deduction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub reason: Reason,
    pub safe: Few<Spot>,
    pub mines: Few<Spot>,
}

/// The numbers whose surroundings have changed since they were last looked at.
#[derive(Clone)]
pub(super) struct Agenda {
    alone: Queue,
    in_pairs: Queue,
}

impl Agenda {
    pub fn new(squares: usize) -> Self {
        let queue = Queue { spots: Vec::new(), holds: vec![false; squares] };
        Self { alone: queue.clone(), in_pairs: queue }
    }

    pub fn add(&mut self, number: Spot) {
        self.alone.push(number);
    }
}

#[derive(Clone)]
struct Queue {
    spots: Vec<Spot>,
    holds: Vec<bool>,
}

impl Queue {
    fn push(&mut self, spot: Spot) {
        if !std::mem::replace(&mut self.holds[spot.index()], true) {
            self.spots.push(spot);
        }
    }

    fn pop(&mut self) -> Option<Spot> {
        self.spots.pop().inspect(|spot| self.holds[spot.index()] = false)
    }
}

impl Position {
    /// Marks every cell that these deductions decide.
    pub(super) fn deduce(&mut self) -> Result<(), Inconsistent> {
        while let Some(step) = self.next_step()? {
            self.apply(&step, |_| Fact::Safe);
        }
        Ok(())
    }

    /// Marks the step's mines, and gives each safe cell the fact that `opened` returns.
    pub(super) fn apply(&mut self, step: &Step, opened: impl Fn(Spot) -> Fact) {
        step.mines.iter().for_each(|&mine| self.set(mine, Fact::Mine));
        step.safe.iter().for_each(|&safe| self.set(safe, opened(safe)));
    }

    /// A deduction that is still to be applied, from one number where there is such a one.
    pub(super) fn next_step(&mut self) -> Result<Option<Step>, Inconsistent> {
        while let Some(number) = self.agenda.alone.pop() {
            let Some(need) = self.need(number) else { continue };
            if !(0..=self.unknown_count(number).cast_signed()).contains(&need) {
                return Err(Inconsistent::Number(self.pos(number)));
            }
            if self.is_clue(number) {
                match self.step_from_one(number) {
                    Some(step) => return Ok(Some(step)),
                    None => self.agenda.in_pairs.push(number),
                }
            }
        }
        while let Some(number) = self.agenda.in_pairs.pop() {
            let step = self.steps_from_two(number).next();
            if step.is_some() {
                // The step may leave this number's cells alone, with other pairs still untried.
                self.agenda.in_pairs.push(number);
                return Ok(step);
            }
        }
        Ok(None)
    }

    pub(super) fn step_from_one(&self, number: Spot) -> Option<Step> {
        let need = self.need(number).filter(|_| self.is_clue(number))?;
        let (cells, none) = (|| self.unknown_beside(number).collect(), Few::default());
        if need == 0 {
            Some(Step { reason: Reason::Satisfied(number), safe: cells(), mines: none })
        } else if need == self.unknown_count(number).cast_signed() {
            Some(Step { reason: Reason::Cornered(number), safe: none, mines: cells() })
        } else {
            None
        }
    }

    pub(super) fn steps_from_two(&self, number: Spot) -> impl Iterator<Item = Step> {
        let partners = if self.is_clue(number) { 0..25 } else { 0..0 };
        partners.filter_map(move |at| self.step_from_pair(number, at / 5 - 2, at % 5 - 2))
    }

    fn step_from_pair(&self, number: Spot, down: i32, right: i32) -> Option<Step> {
        let other = self.shifted(number, down, right);
        let surplus = i32::from(-self.need(other)? + self.need(number)?);
        let frame = |spot| FRAMES[usize::from(self.unknown_mask(spot))];
        let (ours, theirs) =
            (frame(number), frame(other).rotate_left((down * 8 + right).cast_unsigned()));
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
        Some(Step { reason, safe: self.unframe(number, safe), mines: self.unframe(number, mines) })
    }

    fn unframe(&self, centre: Spot, mut frame: u64) -> Few<Spot> {
        let mut cells = Few::default();
        while frame != 0 {
            let bit = frame.trailing_zeros().cast_signed();
            cells.push(self.shifted(centre, bit / 8 - 3, bit % 8 - 3));
            frame &= frame - 1;
        }
        cells
    }
}
