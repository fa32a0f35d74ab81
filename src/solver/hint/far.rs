//! On a board too large to solve whole, finds the next place that is still undecided.

use rustc_hash::FxHashSet;

use super::{
    advice::{Advice, Finding, look},
    words,
};
use crate::board::{Board, Cell, MIN_WORLD_PERCENT, Pos, Rect, Size};

/// The window solved around each undecided place.
const PLACE: Size = Size::new(24, 24);
/// With a guess in hand, the search for something better stops after this many places.
const PLACES_TRIED: u32 = 64;

/// A safe cell, in the view or beyond it; failing that, the nearest guess that gets the game on.
pub(super) fn lead_on(board: &Board, mines: u64, here: Finding, near: Pos) -> Option<Advice> {
    let size = board.size();
    // Openings are small on such a board, and there is always more to do nearby.
    let is_dense = mines * 100 >= size.cells() * MIN_WORLD_PERCENT;
    if here.advice.as_ref().is_some_and(|advice| advice.risk == 0.0 || is_dense) {
        return here.advice;
    }
    let (mut guess, mut blind_guess) = (None, None);
    *(if here.is_blind { &mut blind_guess } else { &mut guess }) = here.advice;
    let (mut proved, mut places) = (FxHashSet::default(), 0);
    for cell in board.frontier_but_lone_mines(near) {
        if guess.is_some() && places >= PLACES_TRIED {
            break;
        }
        let patch = Patch::around(board, cell);
        if !(patch.is_plain_mine(cell) || proved.contains(&cell)) || patch.hides_a_pocket(cell) {
            places += 1;
            let there = look(board, mines, size.window(cell, PLACE), cell);
            if there.advice.as_ref().is_some_and(|advice| advice.risk == 0.0) {
                return there.advice;
            }
            proved.extend(there.mines);
            let kept = if there.is_blind { &mut blind_guess } else { &mut guess };
            *kept = kept.take().or(there.advice);
        }
    }
    guess.or_else(|| {
        let advice = blind_guess?;
        let is_found =
            |&cell: &Pos| proved.contains(&cell) || Patch::around(board, cell).is_plain_mine(cell);
        let found = board.exploded() + board.frontier(near).filter(is_found).count() as u64;
        Some(if found == mines { Advice::safe(advice.pos, words::ALL_MINES_FOUND) } else { advice })
    })
}

/// What shows within two steps of a cell. One read of a sparse board costs about the same for 25
/// cells as for one.
pub(super) struct Patch {
    board: Size,
    area: Rect,
    rows: Vec<String>,
}

impl Patch {
    pub(super) fn around(board: &Board, cell: Pos) -> Self {
        let area = board.size().around(cell, 2);
        Self { board: board.size(), area, rows: board.render(area) }
    }

    fn cell(&self, pos: Pos) -> Cell {
        let row = self.rows[(pos.row - self.area.row) as usize].as_bytes();
        Cell::from_ascii(row[(pos.col - self.area.col) as usize]).unwrap_or_default()
    }

    fn is_open(&self, pos: Pos) -> bool {
        matches!(self.cell(pos), Cell::Open(_))
    }

    /// Whether a number beside `cell` needs all its unopened neighbours. On a sparse board that
    /// settles nearly the whole frontier, at a fraction of the cost of a window.
    pub(super) fn is_plain_mine(&self, cell: Pos) -> bool {
        let unopened = |pos| self.board.neighbours(pos).filter(|&at| !self.is_open(at)).count();
        self.board.neighbours(cell).any(|pos| self.cell(pos) == Cell::Open(unopened(pos) as u8))
    }

    /// Whether a hidden cell beside `cell` touches nothing open, and so is not on the frontier.
    fn hides_a_pocket(&self, cell: Pos) -> bool {
        self.board.neighbours(cell).any(|pos| {
            matches!(self.cell(pos), Cell::Hidden | Cell::Flag)
                && !self.board.neighbours(pos).any(|beside| self.is_open(beside))
        })
    }
}
