//! The clock on a turn in flags mode.

use std::time::Duration;

use super::state::{Room, find_player};
use crate::game::{Millis, PlayerId, Status};

const TURN_TIME: Duration = Duration::from_secs(30);
/// Long enough to reload a page without losing the turn.
const ABSENCE_GRACE: Duration = Duration::from_secs(3);

/// Stands still while no contestant is connected. It is not stored: after a restart the turn
/// begins afresh, so that nobody loses it for being the last to reconnect.
#[derive(Default)]
pub(super) struct TurnClock {
    deadline: Option<Millis>,
    /// Set while the player whose turn it is has left.
    grace: Option<Millis>,
}

impl TurnClock {
    pub fn due(&self) -> Option<Millis> {
        self.deadline.map(|deadline| self.grace.map_or(deadline, |grace| grace.min(deadline)))
    }

    pub fn remaining_ms(&self, now: Millis) -> Option<u64> {
        self.due().map(|due| due.since(now))
    }
}

impl Room {
    fn turn_can_run(&self) -> bool {
        let game = &self.table.game;
        game.standing.turn.is_some()
            && game.status() == Status::Playing
            && game.contestants().any(|tally| self.player_index(tally.id).is_some())
    }

    pub(super) fn restart_turn_clock(&mut self, now: Millis) {
        let deadline = self.turn_can_run().then(|| now + TURN_TIME);
        self.turn_clock = TurnClock { deadline, grace: None };
    }

    /// Adjusts the clock after the player `id` has come, gone or lost the seat.
    pub(super) fn note_attendance(&mut self, id: PlayerId, now: Millis) {
        if self.turn_clock.deadline.is_none() || !self.turn_can_run() {
            self.restart_turn_clock(now);
        } else if self.table.game.standing.turn == Some(id) {
            self.turn_clock.grace = match self.table.game.tally(id) {
                None => Some(now),
                Some(_) => self.player_index(id).is_none().then(|| now + ABSENCE_GRACE),
            };
        }
    }

    pub(super) fn pass_turn(&mut self, now: Millis) {
        let before = self.before();
        self.table.pass(now, |id| find_player(&self.players, id).is_ok());
        self.restart_turn_clock(now);
        self.changes.clear();
        self.broadcast_diff(None, before, now);
    }
}
