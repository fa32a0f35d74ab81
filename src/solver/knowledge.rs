//! What has been learnt so far in a game, to weigh each of its moves by.

use super::{
    Inconsistent, Odds,
    odds::Budget,
    position::{CellId, Fact, Position},
};
use crate::board::{Cell, Pos, Size};

/// A second or two in all.
const WORK_PER_GAME: usize = 100_000_000;

/// A position that keeps its deductions from move to move, so that most moves need no count.
pub(crate) struct Knowledge(Position);

/// The work that the moves of one game may take together.
pub(crate) struct GameBudget(Budget);

/// A move that is not provably safe.
#[derive(Clone, Copy)]
pub(crate) struct Gamble {
    /// The chance that any of its cells is a mine.
    pub risk: f64,
    pub least_risk: f64,
    /// The riskiest of its cells, with that cell's own chance.
    pub riskiest: (Pos, f64),
    /// The nearest cell that has the least risk.
    pub safest: Pos,
    pub exact: bool,
}

pub(crate) enum WeighError {
    Inconsistent(Inconsistent),
    OverBudget,
}

impl Default for GameBudget {
    fn default() -> Self {
        Self(Budget::new(WORK_PER_GAME))
    }
}

impl Knowledge {
    pub fn new(size: Size, mines: u64) -> Self {
        Self(Position::untouched(size, mines))
    }

    pub(super) fn of(position: Position) -> Self {
        Self(position)
    }

    /// Takes note of an open number, or with any other cell of a mine.
    pub fn learn(&mut self, pos: Pos, cell: Cell) {
        let fact = if let Cell::Open(mines) = cell { Fact::Number(mines) } else { Fact::Mine };
        self.0.set(self.0.cell_id(pos), fact);
    }

    /// The odds that [`Self::weigh`] would go by.
    pub fn odds(self) -> Result<Odds, Inconsistent> {
        self.0.odds(&mut { Budget::QUICK })
    }

    /// Weighs opening the hidden cells `targets` at once. `None` where all are provably safe.
    pub fn weigh(
        &mut self,
        targets: &[Pos],
        game: &mut GameBudget,
    ) -> Result<Option<Gamble>, WeighError> {
        let position = &mut self.0;
        position.deduce().map_err(WeighError::Inconsistent)?;
        let targets: Vec<CellId> = targets.iter().map(|&pos| position.cell_id(pos)).collect();
        if targets.iter().all(|&id| position.fact(id) == Fact::Safe) {
            return Ok(None);
        }

        let [mut first, mut second] = [Budget::QUICK; 2];
        let odds = position.clone().odds(&mut first).map_err(WeighError::Inconsistent)?;
        let risk = odds.risk_of_any(&targets, &mut second);
        let work = 2 * Budget::QUICK.left() - first.left() - second.left();
        if !game.0.spend(position.cell_ids().len() + work) {
            return Err(WeighError::OverBudget);
        }
        odds.cells().filter(|&(_, risk)| risk == 0.0).for_each(|(id, _)| {
            position.set(id, Fact::Safe);
        });

        let by_risk = |a: &CellId, b: &CellId| odds.risk_at(*a).total_cmp(&odds.risk_at(*b));
        let Some(riskiest) = targets.iter().copied().max_by(by_risk).filter(|_| risk > 0.0) else {
            return Ok(None);
        };
        let distance = |id: &CellId| position.distance(*id, position.pos(riskiest));
        let safest = (odds.cells().map(|(id, _)| id))
            .min_by(|a, b| by_risk(a, b).then_with(|| distance(a).cmp(&distance(b))))
            .unwrap_or(riskiest);
        Ok(Some(Gamble {
            risk,
            least_risk: odds.risk_at(safest),
            riskiest: (position.pos(riskiest), odds.risk_at(riskiest)),
            safest: position.pos(safest),
            exact: odds.is_exact(),
        }))
    }
}
