//! What cells were before someone else changed them, for as long as the user may not have noticed.

use std::{collections::HashMap, time::Instant};

use cosweep::{
    board::{Cell, Pos},
    protocol::{Diff, State},
};

use super::recogniser::REACTION_TIME;
use crate::tui::scene::Scene;

pub struct RecentChanges {
    /// The view's first cell and its rows, before the next diff. A run also repeats cells that did
    /// not change, so the diff alone does not tell.
    origin: Pos,
    rows: Vec<Vec<u8>>,
    /// What each cell was, and when it last changed.
    cells: HashMap<Pos, (Cell, Instant)>,
}

impl RecentChanges {
    pub fn new(state: &State) -> Self {
        let mut changes = Self { origin: Pos::new(0, 0), rows: Vec::new(), cells: HashMap::new() };
        changes.on_state(state);
        changes
    }

    pub fn on_state(&mut self, state: &State) {
        self.origin = Pos::new(state.view.row, state.view.col);
        self.rows = state.board.iter().map(|row| row.clone().into_bytes()).collect();
    }

    pub fn on_diff(&mut self, diff: &Diff, scene: Scene) {
        self.cells.retain(|_, (_, at)| scene.now < *at + REACTION_TIME);
        for (row, first, run) in &diff.cells {
            for (col, new) in (*first..).zip(run.bytes()) {
                let pos = Pos::new(*row, col);
                let old = self.replace(pos, new).filter(|&old| old != new && diff.by != scene.you);
                if let Some(was) = old.and_then(Cell::from_ascii) {
                    self.cells.entry(pos).or_insert((was, scene.now)).1 = scene.now;
                }
            }
        }
    }

    /// What the cell at `pos` was, if it has only just changed.
    pub fn before(&self, pos: Pos, now: Instant) -> Option<Cell> {
        self.cells.get(&pos).filter(|(_, at)| now < *at + REACTION_TIME).map(|&(was, _)| was)
    }

    fn replace(&mut self, pos: Pos, new: u8) -> Option<u8> {
        let row = self.rows.get_mut(pos.row.checked_sub(self.origin.row)? as usize)?;
        let cell = row.get_mut(pos.col.checked_sub(self.origin.col)? as usize)?;
        Some(std::mem::replace(cell, new))
    }
}
