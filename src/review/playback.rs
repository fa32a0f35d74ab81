//! One board of a replay, played step by step with what could be known at each.
//!
//! The verdicts and the odds both come from here, so that they agree.

use super::{ReviewError, error::require, minefield::Minefield, shown::Shown};
use crate::{
    board::Pos,
    protocol::{Replay, Step},
    solver::{Gamble, GameBudget, Knowledge, WeighError},
};

pub(super) struct Playback<'a> {
    replay: &'a Replay,
    field: &'a Minefield,
    pub shown: Shown<'a>,
    pub knowledge: Knowledge,
    is_untouched: bool,
}

/// A reveal or a chord that opens something.
pub(super) struct Click {
    pub pos: Pos,
    /// The cells that it opens by itself, before any flood.
    pub targets: Vec<Pos>,
    /// Whether the mines were drawn after it, so as to spare it.
    pub is_spared: bool,
}

impl<'a> Playback<'a> {
    pub fn new(replay: &'a Replay, field: &'a Minefield) -> Self {
        let shown = Shown::new(field, replay.settings.mode);
        let knowledge = Knowledge::new(field.size, field.mines);
        Self { replay, field, shown, knowledge, is_untouched: true }
    }

    /// What the step numbered `index` would click open, if it came next.
    pub fn click(&self, index: usize, step: &Step) -> Result<Option<Click>, ReviewError> {
        if step.by.is_none() {
            return Ok(None);
        }
        let pos = Pos::new(step.row.unwrap_or(u32::MAX), step.col.unwrap_or(u32::MAX));
        require!(self.field.size.contains(pos), "step {index} has no place on the board");
        let targets = self.shown.targets(step.kind, pos);
        let is_spared = self.is_untouched && self.was_dealt_around(pos);
        Ok((!targets.is_empty()).then_some(Click { pos, targets, is_spared }))
    }

    /// `None` where the click is certain to be safe.
    pub fn weigh(
        &mut self,
        click: &Click,
        budget: &mut GameBudget,
    ) -> Result<Option<Gamble>, ReviewError> {
        if click.is_spared {
            return Ok(None);
        }
        self.knowledge.weigh(&click.targets, budget).map_err(|error| match error {
            WeighError::Inconsistent(cause) => cause.into(),
            WeighError::OverBudget => ReviewError::TooLong,
        })
    }

    /// Takes the step numbered `index`, and returns the cells that became known by it.
    pub fn apply(&mut self, index: usize, step: &Step) -> Result<Vec<Pos>, ReviewError> {
        let learnt = self.shown.apply(index, step)?;
        self.is_untouched &= learnt.is_empty();
        learnt.iter().for_each(|&pos| self.knowledge.learn(pos, self.field.cell(pos)));
        Ok(learnt)
    }

    fn was_dealt_around(&self, pos: Pos) -> bool {
        // An older file does not tell a seed from a layout, but a seed's first reveal is a blank.
        let is_likely = || !self.replay.settings.custom || self.field.is_blank(pos);
        !self.field.is_mine(pos) && self.replay.dealt.unwrap_or_else(is_likely)
    }
}
