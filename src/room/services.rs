//! What all the rooms of one server share.

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use tokio::{sync::Semaphore, time::Instant};

use super::{MemoryBudget, Meters, RoomLimits, Workers};
use crate::{game::Millis, store::Store};

pub(crate) struct Services {
    /// `None` on a server that stores nothing.
    pub store: Option<Store>,
    pub clock: Clock,
    pub limits: RoomLimits,
    /// How long an empty room stays in memory.
    pub idle_time: Duration,
    /// One permit for each room that may be in memory.
    pub places: Arc<Semaphore>,
    pub memory: Arc<MemoryBudget>,
    /// Each kind of work has its own, so that a flood of one kind holds up no other.
    pub dealers: Workers,
    pub advisers: Workers,
    pub labourers: Workers,
    pub meters: Meters,
}

/// Wall time that never jumps: the system's clock at the start, and a steady one from there.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    started: Instant,
    wall: Millis,
}

impl Clock {
    pub fn start() -> Self {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { started: Instant::now(), wall: Millis(0) + since_epoch }
    }

    pub fn now(&self) -> Millis {
        self.wall + self.started.elapsed()
    }

    pub(super) fn instant(&self, at: Millis) -> Instant {
        self.started + Duration::from_millis(at.since(self.wall))
    }
}
