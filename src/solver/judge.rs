//! Whether a move that set off a mine was a forced guess, by the same weighing as the review's.

use super::{GameBudget, Knowledge, position::Position};
use crate::board::Pos;

/// How such a move compares with the best one there was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// The chance of a mine in any of the cells that it opened.
    pub risk: f64,
    /// The least that any cell had; 0 where one was proved safe.
    pub least_risk: f64,
    pub exact: bool,
    /// One of its cells that was provably a mine.
    pub certain_mine: Option<Pos>,
}

/// Judges opening `targets` at once, in the position `before`. One of them was a mine.
pub(crate) fn judge(before: Position, targets: &[Pos]) -> Verdict {
    let density = before.density();
    match Knowledge::of(before).weigh(targets, &mut GameBudget::default()) {
        Ok(Some(gamble)) => Verdict {
            risk: gamble.risk,
            least_risk: gamble.least_risk,
            exact: gamble.exact,
            certain_mine: (gamble.riskiest.1 == 1.0).then_some(gamble.riskiest.0),
        },
        _ => Verdict { risk: density, least_risk: density, exact: false, certain_mine: None },
    }
}
