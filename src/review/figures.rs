//! Each player's pace: solved 3BV, clicks, efficiency and pauses.

use crate::{
    game::{Mode, limits::freeze_after},
    protocol::{GameSettings, Replay, ReplayPlayer, ReviewedPlayer},
};

/// A longer wait for the next click is a stop to think, and no longer a move of the hand.
const LONG_PAUSE_MS: u64 = 3_000;

pub(super) struct Pace<'a> {
    player: &'a ReplayPlayer,
    settings: &'a GameSettings,
    solved: u64,
    /// The clicks that changed something, and all of them where the replay knows.
    moves: u64,
    clicks: Option<u64>,
    freezes: u32,
    last_click_ms: u64,
    /// Since when the player could have clicked again. In coop one may come in at any time.
    free_from_ms: Option<u64>,
    pauses_ms: u64,
}

impl<'a> Pace<'a> {
    pub fn new(player: &'a ReplayPlayer, replay: &'a Replay) -> Self {
        let settings = &replay.settings;
        Self {
            player,
            settings,
            solved: 0,
            moves: 0,
            clicks: replay
                .summary
                .players
                .iter()
                .find(|result| result.id == player.id)
                .and_then(|result| result.clicks),
            freezes: 0,
            last_click_ms: 0,
            free_from_ms: (settings.mode != Mode::Coop).then_some(0),
            pauses_ms: 0,
        }
    }

    pub fn solve(&mut self, three_bv: u64) {
        self.solved += three_bv;
    }

    pub fn click(&mut self, at_ms: u64, freezes: bool) {
        let wait = self.free_from_ms.map_or(0, |from| at_ms.saturating_sub(from));
        if wait > LONG_PAUSE_MS {
            self.pauses_ms = self.pauses_ms.saturating_add(wait);
        }
        let doublings = if self.is_racing() { self.freezes } else { 0 };
        let freeze = freezes.then(|| freeze_after(self.settings.options.freeze_s, doublings));
        let frozen_ms = freeze.unwrap_or_default().as_millis() as u64;
        self.free_from_ms = Some(at_ms.saturating_add(frozen_ms));
        self.freezes += u32::from(freezes);
        (self.moves, self.last_click_ms) = (self.moves + 1, at_ms);
    }

    pub fn figures(self, three_bv: u64) -> ReviewedPlayer {
        let clicks = self.clicks.unwrap_or(self.moves);
        ReviewedPlayer {
            id: self.player.id,
            name: self.player.name.clone(),
            solved_three_bv: self.solved,
            clicks,
            efficiency: (clicks > 0).then(|| self.solved as f64 / clicks as f64),
            pauses_s: self.pauses_ms as f64 / 1000.0,
            estimated_s: estimated_s(self.last_click_ms as f64 / 1000.0, self.solved, three_bv)
                .filter(|_| self.is_racing()),
        }
    }

    fn is_racing(&self) -> bool {
        self.settings.mode == Mode::Race
    }
}

/// The time for all of an unfinished board, where there is a pace to go by.
pub(super) fn estimated_s(seconds: f64, solved: u64, three_bv: u64) -> Option<f64> {
    let estimate = seconds * three_bv as f64 / solved as f64;
    (solved < three_bv && estimate > 0.0 && estimate.is_finite()).then_some(estimate)
}
