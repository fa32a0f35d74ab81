//! Whether the move that lost a game was a forced guess.

use super::{odds::Budget, position::Position};
use crate::board::{Pos, Rect, Size};

/// How a fatal move compares with the best one there was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// The chance of a mine in the cell that was opened.
    pub risk: f64,
    /// The least that any cell had; 0 where one was proved safe.
    pub least_risk: f64,
    pub exact: bool,
}

/// Judges a reveal at `pos` on a board of `size` with `mines` in all, whose `window` showed the
/// rows `before`.
pub(crate) fn judge(size: Size, window: Rect, before: &[String], mines: u64, pos: Pos) -> Verdict {
    let Ok(odds) = Position::from_rows(size, mines, window, before).odds(&mut { Budget::QUICK })
    else {
        let density = mines as f64 / size.cells() as f64;
        return Verdict { risk: density, least_risk: density, exact: false };
    };
    let risk = odds.risk(pos).unwrap_or(0.0);
    let least_risk = odds.cells().map(|(_, risk)| risk).fold(risk, f64::min);
    Verdict { risk, least_risk, exact: odds.is_exact() }
}
