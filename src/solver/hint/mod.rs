//! Hints: the cell to open next and why, from what the players see and the total of mines.

mod advice;
mod edge;
mod far;
mod simplest;
mod words;

pub(crate) use advice::Advice;
use advice::look;
pub(crate) use edge::nearest_edge;

use super::{first_reveal, judge, position::Position};
use crate::board::{Board, Cell, Pos, Rect, Size};

/// Boards of up to this many cells are solved whole.
const WHOLE_BOARD_CELLS: u64 = 256 * 256;
/// How far past the view a hint looks on a larger board.
const VIEW_MARGIN: u32 = 8;

/// The simplest safe cell nearest to `near`, or else the safest guess. Flags are not trusted.
/// `None` only where nothing is left to reveal.
pub(crate) fn hint(
    board: &Board,
    mines: u64,
    view: Rect,
    near: Pos,
    first_reveal_is_safe: bool,
) -> Option<Advice> {
    let size = board.size();
    let mut advice = if first_reveal_is_safe {
        let pos = Some(first_reveal(size)).filter(|&pos| view.contains(pos));
        Advice::safe(pos.unwrap_or(view.centre()), words::FIRST_REVEAL)
    } else if size.cells() <= WHOLE_BOARD_CELLS {
        look(board, mines, size.rect(), near).advice?
    } else {
        let extent = Size::new(view.rows + 2 * VIEW_MARGIN, view.cols + 2 * VIEW_MARGIN);
        let near = if view.contains(near) { near } else { view.centre() };
        let here = look(board, mines, size.window(view.centre(), extent), near);
        far::lead_on(board, mines, here, near)?
    };
    if board.cell(advice.pos) == Cell::Flag {
        let remark = if advice.risk == 0.0 { words::WRONG_FLAG } else { words::FLAG_IN_WAY };
        advice.because.insert_str(0, remark);
    }
    Some(advice)
}

/// Why opening `targets` set off `mine`, from the position `before` alone. So it tells nothing
/// that a player could not have worked out.
pub(crate) fn why(before: &Position, targets: &[Pos], mine: Pos, is_chord: bool) -> Advice {
    let verdict = judge(before.clone(), targets);
    let mut advice = match verdict.certain_mine {
        Some(mine) => Advice::proved(before, mine, true),
        None => {
            let (risk, exact) = (verdict.risk, verdict.exact);
            Advice { pos: mine, risk, exact, proof: None, because: words::lost_guess(verdict) }
        }
    };
    if is_chord {
        advice.because.insert_str(0, words::CHORD_ON_WRONG_FLAG);
    }
    advice
}
