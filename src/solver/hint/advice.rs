//! The advice that one window of a board has to offer.

use super::{simplest, words};
use crate::{
    board::{Board, Cell, Pos, Rect},
    solver::{
        Proof,
        odds::Budget,
        position::{Fact, Position},
    },
};

/// A proof by the total of mines may take most of a board's numbers. Past this many it is not sent.
const MAX_PROOF_NUMBERS: usize = 400;

/// A cell to open, or a mine that went off.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    pub pos: Pos,
    /// 0 for a cell proved safe, else the least chance of a mine.
    pub risk: f64,
    pub exact: bool,
    /// Absent for a guess and a first reveal, and where it is too long to draw.
    pub proof: Option<Proof>,
    /// The reason in one short line, for a beginner who sees the cell marked.
    pub because: String,
}

impl Advice {
    pub(super) fn safe(pos: Pos, because: impl Into<String>) -> Self {
        Self { pos, risk: 0.0, exact: true, proof: None, because: because.into() }
    }

    /// For a cell that is certain in `shown`, a position in which nothing has been deduced.
    pub fn proved(shown: &Position, pos: Pos, is_mine: bool) -> Self {
        let proof = shown.proof_within(pos, is_mine, Budget::QUICK);
        let reason = if is_mine { words::reason_for_mine } else { words::reason };
        let because = reason(shown, pos, &proof);
        let proof = (proof.numbers.len() <= MAX_PROOF_NUMBERS).then_some(proof);
        Self { proof, risk: u8::from(is_mine).into(), ..Self::safe(pos, because) }
    }
}

/// What one window of the board has to offer.
pub(super) struct Finding {
    pub advice: Option<Advice>,
    /// Whether the advice is a guess in a window where no number has an undecided neighbour.
    pub is_blind: bool,
    /// The hidden cells proved to be mines; listed only where no cell is safe.
    pub mines: Vec<Pos>,
}

pub(super) fn look(board: &Board, mines: u64, window: Rect, near: Pos) -> Finding {
    let only = |advice| Finding { advice, is_blind: false, mines: Vec::new() };
    let shown = Position::from_rows(board.size(), mines, window, &board.render(window));
    let mut position = shown.clone();
    if let Some(id) = simplest::safe_cell(&mut position, near) {
        return only(Some(Advice::proved(&shown, position.pos(id), false)));
    }
    let Ok(odds) = position.odds(&mut { Budget::QUICK }) else { return only(None) };
    let position = odds.position();
    let least = odds.cells().map(|(_, risk)| risk).fold(1.0, f64::min);
    // Of equally safe guesses, that with the fewest unknown neighbours most often leads on.
    let rank = |id| {
        let closed_in = if least > 0.0 { position.unknown_count(id) } else { 0 };
        (closed_in, position.distance(id, near))
    };
    let safest = odds.cells().filter(|&(_, risk)| risk < 1.0 && risk <= least * (1.0 + 1e-9));
    let advice = safest.min_by_key(|&(id, _)| rank(id)).map(|(id, risk)| {
        let pos = position.pos(id);
        if risk == 0.0 {
            return Advice::proved(&shown, pos, false);
        }
        let exact = odds.is_exact();
        Advice { pos, risk, exact, proof: None, because: words::guess(risk, exact) }
    });
    let proved = position.cell_ids().filter(|&id| odds.risk_at(id) == 1.0);
    let proved = proved.map(|id| position.pos(id));
    let is_undecided =
        |(id, risk)| risk < 1.0 && position.fact(id) == Fact::Unknown && !odds.is_interior(id);
    Finding {
        advice,
        is_blind: least > 0.0 && !odds.cells().any(is_undecided),
        mines: proved.filter(|&pos| board.cell(pos) != Cell::Exploded).collect(),
    }
}
