//! Empty rooms, which leave memory early when a live one needs their place or their bytes.

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::join_all;
use slab::Slab;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use crate::shares::{Budget, Payer, lock};

/// An empty room closes at once, unless a worker has it.
const MAX_WAIT: Duration = Duration::from_secs(5);

pub(crate) struct IdleRooms {
    rooms: Arc<Mutex<Slab<Idle>>>,
    /// Whether a room outlasts its closing. If not, it gives way to no heavier user than its own.
    are_stored: bool,
}

struct Idle {
    payer: Payer,
    bytes: usize,
    since: Instant,
    asked: CancellationToken,
    gone: CancellationToken,
}

/// Lists a room as empty. To be dropped once it is not, or has given back what it held.
pub(crate) struct IdleGuard {
    rooms: Arc<Mutex<Slab<Idle>>>,
    key: usize,
    /// Cancelled when the room is to close.
    pub asked: CancellationToken,
}

impl Drop for IdleGuard {
    fn drop(&mut self) {
        lock(&self.rooms).remove(self.key).gone.cancel();
    }
}

impl IdleRooms {
    pub fn new(are_stored: bool) -> Self {
        Self { rooms: Arc::default(), are_stored }
    }

    pub fn list(&self, payer: Payer, bytes: usize) -> IdleGuard {
        let [asked, gone] = [(); 2].map(|()| CancellationToken::new());
        let idle = Idle { payer, bytes, since: Instant::now(), asked: asked.clone(), gone };
        IdleGuard { rooms: self.rooms.clone(), key: lock(&self.rooms).insert(idle), asked }
    }

    /// Closes empty rooms until `payer` can have `more` of `budget`, and says whether any was
    /// asked to. `held_by` tells what a room of so many bytes holds of it.
    pub async fn free(
        &self,
        budget: &Budget,
        payer: Payer,
        more: usize,
        held_by: fn(usize) -> usize,
    ) -> bool {
        if budget.has_room_for(payer, more) {
            return false;
        }
        wait_until_gone(self.ask_to_close(budget, payer, more, held_by)).await
    }

    pub async fn close_where(&self, is_meant: impl Fn(Payer) -> bool) {
        let ask = |(_, room): (usize, &Idle)| is_meant(room.payer).then(|| room.ask());
        let leaving = lock(&self.rooms).iter().filter_map(ask).collect();
        wait_until_gone(leaving).await;
    }

    /// The heaviest user's oldest rooms go first. None goes where all would not be enough.
    fn ask_to_close(
        &self,
        budget: &Budget,
        payer: Payer,
        more: usize,
        held_by: fn(usize) -> usize,
    ) -> Vec<CancellationToken> {
        let usage: HashMap<_, _> = budget.usage().into_iter().collect();
        let usage_of = |payer| usage.get(&payer).map_or(0, |&held| held as usize);
        let rooms = lock(&self.rooms);
        let mut candidates: Vec<_> = (rooms.iter().map(|(_, room)| room))
            .filter(|room| self.are_stored || usage_of(room.payer) >= usage_of(payer))
            .collect();
        candidates.sort_by_cached_key(|room| (Reverse(usage_of(room.payer)), room.since));

        let (mut held, mut used, mut count) = (usage_of(payer) + more, budget.used() + more, 0);
        while !budget.allows(payer, held, used) {
            let Some(room) = candidates.get(count) else { return Vec::new() };
            used = used.saturating_sub(held_by(room.bytes));
            if room.payer == payer {
                held = held.saturating_sub(held_by(room.bytes));
            }
            count += 1;
        }
        candidates[..count].iter().map(|room| room.ask()).collect()
    }
}

impl Idle {
    /// Asks the room to close. What it returns is cancelled once it has.
    fn ask(&self) -> CancellationToken {
        self.asked.cancel();
        self.gone.clone()
    }
}

/// Says whether there were any, and all went in time.
async fn wait_until_gone(leaving: Vec<CancellationToken>) -> bool {
    let all_gone = join_all(leaving.iter().map(CancellationToken::cancelled));
    timeout(MAX_WAIT, all_gone).await.is_ok() && !leaving.is_empty()
}
