//! Boards that deduction clears, made by moving mines wherever the deduction sticks.
//!
//! Only the steps of [`super::deduce`] and the total of mines are used. More knowledge never
//! weakens those, so a hint finds a safe cell whatever order the players open the board in.

use rand::Rng;
use rand_chacha::ChaCha20Rng;

use super::position::{CellId, Fact, Position};
use crate::board::{Layout, Pos, Size};

/// A fraction of a millisecond's deduction.
const STEPS_BETWEEN_POLLS: u32 = 256;
/// A draw whose repairs have not become fewer for this many passes is going round in circles.
const MAX_IDLE_PASSES: u32 = 12;
/// Random tries for a cell of some kind, before a search for one.
const PROBES: u32 = 24;

/// A board that deduction clears from the opening at `first`, for sizes up to 256 x 256.
///
/// The cell at `first` is safe, and so are its neighbours where the count leaves room. The same
/// `rng` gives the same board. Returns `None` once `give_up` returns true, which is asked
/// every few milliseconds, or at once where no such board can exist.
pub(crate) fn no_guess_layout(
    size: Size,
    mines: u64,
    first: Pos,
    rng: &mut ChaCha20Rng,
    mut give_up: impl FnMut() -> bool,
) -> Option<Layout> {
    let opening = size.around(first, 1);
    let beyond = size.cells() - opening.size().cells();
    // With a mine beside it, the first number leaves a guess unless the total settles everything.
    let is_crowded = mines > beyond && mines + 1 < size.cells();
    if is_crowded && (beyond == 0 || mines >= opening.size().cells()) {
        return None;
    }
    let untouched = Position::untouched(size, mines);
    let is_fixed = |pos: Pos| pos == first || (mines <= beyond && opening.contains(pos));
    let movable = size.rect().positions().filter(|&pos| !is_fixed(pos));
    let movable: Vec<CellId> = movable.map(|pos| untouched.cell_id(pos)).collect();
    loop {
        let mut draft = Draft::draw(&untouched, &movable, mines, rng);
        let (mut fewest, mut passes_left) = (u32::MAX, MAX_IDLE_PASSES);
        while passes_left > 0 {
            // The pass that needs no repair is a fresh solve of the finished board.
            match draft.pass(&untouched, untouched.cell_id(first), &mut give_up)? {
                Pass::Cleared { repairs: 0 } => return Some(draft.layout(size)),
                Pass::Cleared { repairs } if repairs < fewest => {
                    (fewest, passes_left) = (repairs, MAX_IDLE_PASSES);
                }
                Pass::Cleared { .. } => passes_left -= 1,
                Pass::BeyondRepair => break,
            }
        }
    }
}

enum Pass {
    Cleared { repairs: u32 },
    BeyondRepair,
}

/// A layout under repair, and how far deduction has come on it.
struct Draft<'a> {
    known: Position,
    is_mine: Vec<bool>,
    /// The cells that may hold a mine.
    movable: &'a [CellId],
    /// Those of them that are unknown, and some that no longer are.
    unknown: Vec<CellId>,
    rng: &'a mut ChaCha20Rng,
}

impl<'a> Draft<'a> {
    fn draw(
        untouched: &Position,
        movable: &'a [CellId],
        mines: u64,
        rng: &'a mut ChaCha20Rng,
    ) -> Self {
        let mut is_mine = vec![false; untouched.cell_ids().len()];
        let mut free = movable.to_vec();
        for _ in 0..mines {
            is_mine[free.swap_remove(below(rng, free.len())).index()] = true;
        }
        Self { known: untouched.clone(), is_mine, movable, unknown: Vec::new(), rng }
    }

    fn layout(&self, size: Size) -> Layout {
        let mines = self.movable.iter().filter(|id| self.is_mine[id.index()]);
        Layout::from_mines(size, &mines.map(|&id| self.known.pos(id)).collect::<Vec<_>>())
    }

    /// Plays the board from the start, repairing as it goes. `None` once told to give up.
    fn pass(
        &mut self,
        untouched: &Position,
        first: CellId,
        give_up: &mut impl FnMut() -> bool,
    ) -> Option<Pass> {
        self.known.clone_from(untouched);
        self.unknown = self.movable.to_vec();
        self.open(first);
        let mut repairs = 0;
        loop {
            if give_up() {
                return None;
            }
            if (0..STEPS_BETWEEN_POLLS).all(|_| self.step()) {
                continue;
            }
            let mines_left = self.known.mines_left().cast_unsigned();
            if mines_left == 0 || mines_left == self.known.unknown() {
                return Some(Pass::Cleared { repairs });
            }
            repairs += 1;
            if repairs as usize > self.movable.len() || self.repair().is_none() {
                return Some(Pass::BeyondRepair);
            }
        }
    }

    fn step(&mut self) -> bool {
        let Ok(Some(step)) = self.known.next_step() else { return false };
        step.mines.iter().for_each(|&mine| self.known.set(mine, Fact::Mine));
        step.safe.iter().for_each(|&safe| self.open(safe));
        true
    }

    fn open(&mut self, id: CellId) {
        let beside = self.known.neighbours(id).map(|beside| u8::from(self.is_mine[beside.index()]));
        self.known.set(id, Fact::Number(beside.iter().sum()));
    }

    fn repair(&mut self) -> Option<()> {
        match self.pick_unknown(|draft, id| draft.number_beside(id).is_some()) {
            Some(cell) => self.settle(self.number_beside(cell)?),
            None => self.breach_wall(),
        }
    }

    /// Makes a number's unknown neighbours all safe or all mines, whichever moves fewer.
    fn settle(&mut self, number: CellId) -> Option<()> {
        let mines = self.known.need(number)?.cast_unsigned();
        let fill = 2 * mines > self.known.unknown_count(number);
        let around = self.known.neighbours(number);
        for cell in self.known.unknown_beside(number) {
            if self.is_mine[cell.index()] != fill {
                let partner = self.partner(fill, &around)?;
                self.flip(cell);
                self.flip(partner);
            }
        }
        Some(())
    }

    /// Moves a mine out of the wall that cuts the unknown cells off from every number.
    fn breach_wall(&mut self) -> Option<()> {
        let is_wall = |draft: &Self, id| {
            draft.known.fact(id) == Fact::Mine && draft.number_beside(id).is_some()
        };
        let wall = self
            .pick(|draft, id| is_wall(draft, id) && draft.known.unknown_mask(id) != 0)
            .or_else(|| self.pick(is_wall))?;
        let partner = self.partner(false, &[])?;
        self.flip(wall);
        self.flip(partner);
        Some(())
    }

    /// A cell to trade with, where the trade undoes as little of the deduction so far as it can.
    fn partner(&mut self, mined: bool, except: &[CellId]) -> Option<CellId> {
        let fits =
            |draft: &Self, id: CellId| draft.is_mine[id.index()] == mined && !except.contains(&id);
        self.pick_unknown(|draft, id| fits(draft, id) && draft.number_beside(id).is_none())
            .or_else(|| self.pick_unknown(fits))
            .or_else(|| self.pick(fits))
    }

    /// Adds or removes a mine, and corrects the open numbers around it.
    fn flip(&mut self, id: CellId) {
        self.is_mine[id.index()] ^= true;
        if self.known.fact(id) != Fact::Unknown {
            self.known.set(id, Fact::Unknown);
            self.unknown.push(id);
        }
        for beside in self.known.neighbours(id) {
            if matches!(self.known.fact(beside), Fact::Number(_)) {
                self.open(beside);
            }
        }
    }

    fn number_beside(&self, id: CellId) -> Option<CellId> {
        let numbers = self.known.neighbours(id).into_iter();
        let numbers = numbers.filter(|&beside| self.known.need(beside).is_some());
        numbers.min_by_key(|&number| self.known.unknown_count(number))
    }

    fn pick(&mut self, wanted: impl Fn(&Self, CellId) -> bool) -> Option<CellId> {
        let (before, after) = self.movable.split_at(below(self.rng, self.movable.len()));
        after.iter().chain(before).copied().find(|&id| wanted(self, id))
    }

    fn pick_unknown(&mut self, wanted: impl Fn(&Self, CellId) -> bool) -> Option<CellId> {
        for _ in 0..PROBES {
            let id = *self.unknown.get(below(self.rng, self.unknown.len()))?;
            if self.known.fact(id) == Fact::Unknown && wanted(self, id) {
                return Some(id);
            }
        }
        self.unknown.retain(|&id| self.known.fact(id) == Fact::Unknown);
        let (before, after) = self.unknown.split_at(below(self.rng, self.unknown.len()));
        after.iter().chain(before).copied().find(|&id| wanted(self, id))
    }
}

/// A number below `bound`, or 0. Our own sampling, so that no release of a library changes a seed's
/// board; its bias, under 2^-47, is of no account.
pub(super) fn below(rng: &mut ChaCha20Rng, bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}
