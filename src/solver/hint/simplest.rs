//! Finds the safe cell that is easiest to explain.

use crate::{
    board::Pos,
    solver::{
        deduce::{Reason, Step},
        position::{CellId, Fact, Position},
    },
};

/// A cell that one or two numbers prove safe, once the certain mines are marked in `position`.
pub(super) fn safe_cell(position: &mut Position, near: Pos) -> Option<CellId> {
    let clues: Vec<CellId> = position.cell_ids().filter(|&id| position.is_clue(id)).collect();
    for &clue in &clues {
        if let Some(step) = position.step_from_one(clue).filter(|step| step.safe.is_empty()) {
            position.apply(&step, |_| Fact::Safe);
        }
    }
    let from_one = clues.iter().filter_map(|&clue| position.step_from_one(clue));
    let from_two = clues.iter().flat_map(|&clue| position.steps_from_two(clue));
    let mut found = nearest(position, from_one, near).or_else(|| nearest(position, from_two, near));
    while found.is_none() {
        let step = position.next_step().ok()??;
        found = nearest(position, [step.clone()], near);
        if found.is_none() {
            position.apply(&step, |_| Fact::Safe);
        }
    }
    found
}

fn nearest(
    position: &Position,
    steps: impl IntoIterator<Item = Step>,
    near: Pos,
) -> Option<CellId> {
    let cells = |step: Step| (0..step.safe.len()).map(move |at| (step.safe[at], step.reason));
    // Of two numbers that clear one cell, the smaller has fewer mines to account for.
    let mines_cited = |reason| match reason {
        Reason::Satisfied(number) | Reason::AllMines(number) => position.mines_beside(number),
        Reason::Overlap { needy, satisfied } => {
            position.mines_beside(needy) + position.mines_beside(satisfied)
        }
    };
    let rank =
        |&(cell, reason): &(CellId, Reason)| (position.distance(cell, near), mines_cited(reason));
    steps.into_iter().flat_map(cells).min_by_key(rank).map(|(cell, _)| cell)
}
