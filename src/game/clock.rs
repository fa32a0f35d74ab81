//! The times of a game, which a pause stops all together.

use serde::{Deserialize, Serialize};

use super::types::Millis;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GameClock {
    pub started: Option<Millis>,
    pub ended: Option<Millis>,
    /// When the countdown after `start` runs out.
    pub countdown: Option<Millis>,
    /// When a cell was last opened, or play began.
    pub last_opened: Option<Millis>,
    pub pause: Option<Pause>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pause {
    pub since: Millis,
    pub cause: PauseCause,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PauseCause {
    Host,
    /// The only player left. It ends when one comes.
    Absence,
    /// The server stopped. It ends when the room is loaded.
    Outage,
}

impl GameClock {
    /// The moment that the game's times are to be compared with: in a pause, its start.
    pub fn read(&self, now: Millis) -> Millis {
        self.pause.map_or(now, |pause| pause.since)
    }

    pub fn elapsed_ms(&self, now: Millis) -> u64 {
        let until = self.ended.unwrap_or(self.read(now));
        self.started.map_or(0, |started| until.since(started))
    }

    pub fn countdown_ms(&self, now: Millis) -> Option<u64> {
        self.countdown.map(|end| end.since(self.read(now)))
    }

    /// The times that a pause moves on.
    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut Millis> {
        [&mut self.started, &mut self.countdown, &mut self.last_opened].into_iter().flatten()
    }
}
