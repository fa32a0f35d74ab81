//! Each hidden cell's chance of a mine, with every layout that fits the position equally likely.

mod budget;
mod count;
mod estimate;
mod frontier;
mod total;
mod weight;

pub(super) use self::budget::Budget;
use self::{
    count::{Counter, Failure},
    frontier::Frontier,
    total::LayoutCount,
};
use super::{
    Inconsistent,
    position::{CellId, Fact, Position},
};
use crate::board::Pos;

/// The chance of a mine in each cell of a [`Position`].
pub struct Odds {
    /// With all that simple deduction decides filled in.
    position: Position,
    frontier: Frontier,
    group_risks: Vec<f64>,
    /// The unknown cells that touch no number, those outside the window included.
    interior: u64,
    interior_risk: f64,
    /// `None` where the budget ran out.
    layouts: Option<LayoutCount>,
}

impl Position {
    /// Works out each hidden cell's chance of a mine, within a fixed budget of work.
    pub fn solve(self) -> Result<Odds, Inconsistent> {
        self.odds(&mut { Budget::THOROUGH })
    }

    /// Whether the numbers are proved to contradict each other, whatever the total of mines.
    pub(super) fn numbers_conflict(mut self, budget: &mut Budget) -> bool {
        self.deduce().is_err() || {
            let frontier = Frontier::of(&self);
            let mut counter = Counter::new(&frontier);
            let mut counts = frontier.parts().into_iter().map(|part| counter.count(&part, budget));
            counts.any(|count| matches!(count, Err(Failure::Impossible)))
        }
    }

    pub(super) fn odds(mut self, budget: &mut Budget) -> Result<Odds, Inconsistent> {
        self.deduce()?;
        let mines = u64::try_from(self.mines_left()).ok().filter(|&mines| mines <= self.unknown());
        let mines = mines.ok_or(Inconsistent::Total)?;
        let frontier = Frontier::of(&self);
        let cells_in = |group: u32| frontier.groups[group as usize].cells.len() as u64;
        let interior =
            self.unknown() - (0..frontier.groups.len() as u32).map(cells_in).sum::<u64>();

        let (mut counted, mut uncounted) = (Vec::new(), Vec::new());
        let mut counter = Counter::new(&frontier);
        for part in frontier.parts() {
            match counter.count(&part, budget) {
                Ok(part) => counted.push(part),
                Err(Failure::OverBudget) => uncounted.extend(part),
                Err(Failure::Impossible) => {
                    let clue = frontier.groups[part[0] as usize].clues[0];
                    return Err(Inconsistent::Number(self.pos(frontier.clues[clue as usize].id)));
                }
            }
        }

        let mut group_risks = vec![0.0; frontier.groups.len()];
        let risks = &mut group_risks;
        let (layouts, interior_risk) = if uncounted.is_empty() && total::afford(&counted, budget) {
            let joined = total::join(&counted, interior, mines).ok_or(Inconsistent::Total)?;
            for (part, rest) in counted.iter().zip(&joined.rests) {
                part.write_risks(&frontier, rest, risks);
            }
            (Some(joined.layouts), joined.interior_risk)
        } else {
            let loose = interior + uncounted.iter().copied().map(cells_in).sum::<u64>();
            (None, estimate::write_risks(&frontier, &counted, &uncounted, loose, mines, risks))
        };
        Ok(Odds { position: self, frontier, group_risks, interior, interior_risk, layouts })
    }
}

impl Odds {
    /// The chance of a mine at `pos`, unless that cell is open or outside the window. It is 0 or 1
    /// only where that is proved, exact or not; an exploded mine has 1.
    pub fn risk(&self, pos: Pos) -> Option<f64> {
        let id = self.position.window().contains(pos).then(|| self.position.cell_id(pos))?;
        let is_open = matches!(self.position.fact(id), Fact::Number(_) | Fact::Ignored);
        (!is_open).then(|| self.risk_at(id))
    }

    /// False where the budget of work ran out, or the position is a window of a larger board.
    pub fn is_exact(&self) -> bool {
        self.layouts.is_some() && self.position.unseen() == 0
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn risk_at(&self, id: CellId) -> f64 {
        match self.position.fact(id) {
            Fact::Unknown => {
                self.frontier.group_of(id).map_or(self.interior_risk, |at| self.group_risks[at])
            }
            Fact::Mine => 1.0,
            Fact::Safe | Fact::Number(_) | Fact::Ignored => 0.0,
        }
    }

    /// The chance that any of `cells` is a mine. It is 0 or 1 only where that is proved.
    pub(super) fn risk_of_any(&self, cells: &[CellId], budget: &mut Budget) -> f64 {
        let risks = || cells.iter().map(|&id| self.risk_at(id)).filter(|&risk| risk > 0.0);
        let greatest = risks().fold(0.0, f64::max);
        if greatest == 1.0 || risks().count() < 2 {
            return greatest;
        }
        let mut spared = self.position.clone();
        cells.iter().for_each(|&id| spared.set(id, Fact::Safe));
        let Ok(spared) = spared.odds(budget) else { return 1.0 };
        let survival = match spared.layouts.zip(self.layouts) {
            Some((spared, all)) => spared.over(all),
            None => risks().map(|risk| 1.0 - risk).product(),
        };
        (1.0 - survival).clamp(greatest, 1.0f64.next_down())
    }

    /// Whether an unknown cell touches no number.
    pub(super) fn is_interior(&self, id: CellId) -> bool {
        self.frontier.group_of(id).is_none()
    }

    /// The cells that can be played, each with its risk: those not open or known to be mines by
    /// simple deduction. Near a window's edge numbers go unseen, so there only proof counts.
    pub(super) fn cells(&self) -> impl Iterator<Item = (CellId, f64)> {
        let position = &self.position;
        let is_judged = |id| position.unseen() == 0 || position.sees_around(position.pos(id), 2);
        let hidden = position
            .cell_ids()
            .filter(|&id| matches!(position.fact(id), Fact::Unknown | Fact::Safe));
        hidden
            .map(|id| (id, self.risk_at(id)))
            .filter(move |&(id, risk)| risk == 0.0 || risk == 1.0 || is_judged(id))
    }

    /// Each risk that unknown cells have, with how many share it.
    pub(super) fn risk_classes(&self) -> impl Iterator<Item = (f64, u64)> {
        let sizes = self.frontier.groups.iter().map(|group| group.cells.len() as u64);
        let interior = (self.interior > 0).then_some((self.interior_risk, self.interior));
        self.group_risks.iter().copied().zip(sizes).chain(interior)
    }

    /// The unknown cells that touch numbers, those that constrain each other close together.
    pub(super) fn frontier_cells(&self) -> impl Iterator<Item = CellId> {
        let groups = self.frontier.parts().into_iter().flatten();
        groups.flat_map(|group| self.frontier.groups[group as usize].cells.iter().copied())
    }

    /// How many layouts fit, where that was counted. Meant for positions with few unknown cells.
    pub(super) fn layouts(&self) -> Option<f64> {
        self.layouts.map(LayoutCount::count)
    }

    /// The chance that `id` turns out to be `fact`, and the odds after that. `None` where it
    /// cannot, or where the budget does not stretch to finding out.
    pub(super) fn supposing(
        &self,
        id: CellId,
        fact: Fact,
        budget: &mut Budget,
    ) -> Option<(f64, Self)> {
        let before = self.layouts.filter(|_| budget.spend(self.position.cell_ids().len()))?;
        let mut position = self.position.clone();
        position.set(id, fact);
        let after = position.odds(budget).ok()?;
        Some((after.layouts?.over(before), after))
    }
}
