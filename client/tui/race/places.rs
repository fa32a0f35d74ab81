//! The order in which racers are shown, and what has happened to them.

use std::time::{Duration, Instant};

use cosweep::{game::PlayerId, protocol::Racer};

use crate::{describe, tui::scene::Scene};

/// Close rivals swap places with every click, and their boards must not.
const REORDER_INTERVAL: Duration = Duration::from_secs(3);
/// More than the tallest track shows.
const MAX_EVENTS: usize = 20;

#[derive(Default)]
pub struct Places {
    /// The leader first.
    pub order: Vec<PlayerId>,
    /// Whom each is about, with the latest last.
    pub events: Vec<(PlayerId, String)>,
    reordered_at: Option<Instant>,
    racers: Vec<Racer>,
}

impl Places {
    pub fn update(&mut self, scene: Scene) {
        let state = scene.state();
        let before = std::mem::replace(&mut self.racers, state.racers.clone());
        for now in &state.racers {
            let Some(was) = before.iter().find(|was| was.id == now.id) else { continue };
            if now.mines_hit > was.mines_hit {
                self.tell(now.id, if now.out { "is out" } else { "hit a mine" }, scene);
            } else if now.seconds.is_some() && was.seconds.is_none() {
                self.tell(now.id, "finished", scene);
            }
        }
        let is_due = self.reordered_at.is_none_or(|at| scene.now >= at + REORDER_INTERVAL);
        if is_due || state.status.has_ended() || self.order.len() != state.racers.len() {
            self.reorder(scene);
        }
    }

    fn reorder(&mut self, scene: Scene) {
        let mut racers: Vec<&Racer> = scene.state().racers.iter().collect();
        // Those who are level stay as they are.
        racers.sort_by_key(|racer| self.index_of(racer.id));
        racers.sort_by(|one, other| describe::race_order(one, other));
        let order: Vec<_> = racers.iter().map(|racer| racer.id).collect();
        if let Some((&old, &new)) = self.order.first().zip(order.first())
            && old != new
        {
            self.tell(new, "took the lead", scene);
        }
        if order != self.order {
            (self.order, self.reordered_at) = (order, Some(scene.now));
        }
    }

    fn index_of(&self, racer: PlayerId) -> Option<usize> {
        self.order.iter().position(|&id| id == racer)
    }

    fn tell(&mut self, racer: PlayerId, deed: &str, scene: Scene) {
        let clock = describe::clock(scene.mirror.elapsed(scene.now));
        let name = describe::name(scene.mirror, racer);
        self.events.push((racer, format!("{clock} {name} {deed}")));
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));
    }

    /// The first whose board may be seen; while the race lasts, of those who are still racing.
    pub fn leader(&self, scene: Scene) -> Option<PlayerId> {
        let is_done = |id| !scene.state().status.has_ended() && !scene.mirror.is_in_play(id);
        let seen = self.order.iter().copied().filter(|&id| scene.mirror.has_copy_of(id));
        seen.min_by_key(|&id| is_done(id))
    }

    /// Up to `count` of the choices, in order: the first ones, or with
    /// `around` the nearest to that racer.
    pub fn pick(
        &self,
        count: usize,
        around: Option<PlayerId>,
        is_choice: impl Fn(PlayerId) -> bool,
    ) -> Vec<PlayerId> {
        let middle = around.and_then(|racer| self.index_of(racer)).unwrap_or(0);
        let mut picked: Vec<_> =
            (0..self.order.len()).filter(|&at| is_choice(self.order[at])).collect();
        picked.sort_by_key(|at| at.abs_diff(middle));
        picked.truncate(count);
        picked.sort_unstable();
        picked.into_iter().map(|at| self.order[at]).collect()
    }
}
