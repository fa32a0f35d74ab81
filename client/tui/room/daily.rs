//! Keeping the daily board's terms true while its room is open.

use std::time::{Duration, Instant};

use cosweep::game::Status;

use super::{RoomScreen, outbox::Action};
use crate::tui::scene::Scene;

/// How long until the terms are asked for again, where no answer comes.
const RETRY_INTERVAL: Duration = Duration::from_secs(10);

impl RoomScreen {
    /// When the start card will be out of date. A game that has begun keeps its day.
    pub(super) fn day_end(&self, scene: Scene) -> Option<Instant> {
        let waits = scene.state().needs_start && !self.is_offline();
        self.options.daily.as_ref().filter(|_| waits).map(|terms| terms.ends_at)
    }

    pub(super) fn follow_the_day(&mut self, scene: Scene) {
        if self.day_end(scene).is_some_and(|end| end <= scene.now) {
            self.renew_terms(scene);
        } else if let Some(terms) = &mut self.options.daily
            && scene.state().status == Status::Playing
        {
            terms.begin(scene.state().game);
        }
    }

    pub(super) fn renew_terms(&mut self, scene: Scene) {
        if let Some(terms) = &mut self.options.daily {
            terms.ends_at = scene.now + RETRY_INTERVAL;
            self.outbox.push(Action::RenewTerms(terms.clone().into()));
        }
    }

    /// Whether a ranked attempt is running, or is seconds from it.
    pub(super) fn is_in_ranked_attempt(&self, scene: Scene) -> bool {
        let is_on = scene.state().status == Status::Playing || scene.is_counting_down();
        is_on && self.options.daily.iter().any(|terms| terms.is_ranked(scene.state().game))
    }
}
