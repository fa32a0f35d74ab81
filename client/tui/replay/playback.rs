//! A replay's position, and how it moves with time.

use std::time::{Duration, Instant};

use cosweep::{
    board::{Pos, Rect},
    protocol::Replay,
    remote::Mirror,
};

const SPEEDS: [f64; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
const NORMAL_SPEED: usize = 2;
/// Nobody wants to watch a player think for longer.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// The first move is at 0 on the clock; this lets the hidden board be seen before it.
const LEAD_IN: Duration = Duration::from_millis(500);

pub struct Playback {
    pub replay: Replay,
    mirror: Mirror,
    done: usize,
    speed: usize,
    /// When the next step is due; `None` while paused.
    due: Option<Instant>,
}

impl Playback {
    pub fn new(replay: Replay, view: Rect, now: Instant) -> Self {
        let mirror = Mirror::before(&replay, view);
        let mut playback = Self { replay, mirror, done: 0, speed: NORMAL_SPEED, due: None };
        playback.toggle(now);
        playback
    }

    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    pub fn done(&self) -> usize {
        self.done
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    /// Plays or pauses; at the end, plays from the start.
    pub fn toggle(&mut self, now: Instant) {
        if self.due.take().is_none() {
            if self.done == self.replay.steps.len() {
                self.seek(0);
            }
            self.due = self.wait().map(|wait| now + wait);
        }
    }

    /// Pauses after `steps` steps.
    pub fn seek(&mut self, steps: usize) {
        if steps < self.done {
            self.mirror = Mirror::before(&self.replay, self.mirror.state().view);
        }
        (self.done, self.due) = (steps.min(self.replay.steps.len()), None);
        self.mirror.replay_to(&self.replay, self.done);
    }

    pub fn look_through(&mut self, view: Rect) {
        self.mirror = Mirror::before(&self.replay, view);
        self.mirror.replay_to(&self.replay, self.done);
    }

    /// Takes the steps that are due, and tells whether there were any.
    pub fn let_time_pass(&mut self, now: Instant) -> bool {
        let before = self.done;
        while let Some(due) = self.due.filter(|&due| due <= now) {
            self.seek(self.done + 1);
            self.due = self.wait().map(|wait| due + wait);
        }
        self.done > before
    }

    /// The time from the last step to the next, if there is one.
    fn wait(&self) -> Option<Duration> {
        let next = self.replay.steps.get(self.done)?;
        let gap = self.replay.steps[..self.done]
            .last()
            .map_or(LEAD_IN, |last| Duration::from_millis(next.at_ms.saturating_sub(last.at_ms)));
        Some(gap.min(LONGEST_PAUSE).div_f64(self.speed()))
    }
}

/// Where a game began or, with the steps reversed, where it ended.
pub fn first_place<'a>(
    mut steps: impl Iterator<Item = &'a cosweep::protocol::Step>,
) -> Option<Pos> {
    steps.find_map(|step| Some(Pos::new(step.row?, step.col?)))
}
