//! What all the rooms of one server share.

mod clock;
mod idle_rooms;
mod metrics;

use std::{collections::HashMap, sync::Arc, time::Duration};

pub(crate) use clock::Clock;
pub(crate) use idle_rooms::{IdleGuard, IdleRooms};
use ipnet::IpNet;
pub(crate) use metrics::Metrics;
use tokio_util::sync::CancellationToken;

use crate::{
    protocol::{
        ErrorCode, Refusal,
        admin::{Share, ShareUser},
    },
    shares::{BlockingPool, Budget, Meter, Payer, heaviest},
    store::{Store, StoreError},
};

/// Four of the largest boards that are stored whole.
const BOARD_BURST_BYTES: u64 = 8 << 20;

pub(crate) struct Services {
    pub store: Box<dyn Store>,
    /// A game gets a checkpoint after at least this many entries.
    pub entries_per_checkpoint: usize,
    pub clock: Clock,
    /// How long an empty room stays in memory.
    pub idle_time: Duration,
    pub idle_rooms: IdleRooms,
    /// The rooms in memory.
    pub places: Arc<Budget>,
    /// The bytes of all boards, seats and chat.
    pub memory: Arc<Budget>,
    /// The microseconds of every pool.
    pub worker_time: Arc<Meter>,
    /// The bytes of the boards that were lately stored.
    pub boards_stored: Meter,
    /// Each kind of work has its own, so that a flood of one kind holds up no other.
    pub deal_pool: BlockingPool,
    pub hint_pool: BlockingPool,
    pub general_pool: BlockingPool,
    pub metrics: Metrics,
    /// Once this is cancelled, no slow work is begun.
    pub stopping: CancellationToken,
}

impl Services {
    /// The `most` heaviest users of each share, with what they use on other nodes.
    pub async fn heaviest_users(
        &self,
        most: usize,
        elsewhere: &[Share],
    ) -> Result<Vec<Share>, StoreError> {
        let milliseconds = self.worker_time.usage().into_iter().map(|(by, us)| (by, us / 1000));
        let shares = [
            ("memory", "bytes", self.memory.usage()),
            ("disk", "bytes", self.store.disk_use(most + 1).await?),
            ("rooms", "rooms", self.places.usage()),
            ("workers", "ms", milliseconds.collect()),
        ];
        let top = |(name, unit, usage): (&str, &str, Vec<(Payer, u64)>)| {
            let mut usage: HashMap<_, _> = usage.into_iter().collect();
            // Nodes have one disk between them.
            let same = elsewhere.iter().filter(|share| share.name == name && name != "disk");
            for user in same.flat_map(|share| &share.users) {
                *usage.entry(Some(user.address)).or_default() += user.amount;
            }
            let user = |(address, amount)| ShareUser { address, amount };
            let users = heaviest(usage, most).into_iter().map(user).collect();
            Share { name: name.into(), unit: unit.into(), users }
        };
        Ok(shares.map(top).into())
    }

    /// Whether `payer` may add to what it holds: something new, or else only the rest of a game.
    pub fn check_shares(&self, payer: Payer, is_new: bool) -> Result<(), Refusal> {
        if is_new && self.memory.is_hogging(payer) {
            return Err(Refusal::new(
                ErrorCode::ServerFull,
                "your address has filled its share of the server's memory",
            ));
        }
        Ok(self.store.check_share(payer, is_new)?)
    }

    /// Waits for `payer`'s turn to store a board. All moves wait while a large one is written, so
    /// while others have rooms, an address gets a burst and then about half a MiB a second.
    pub(super) async fn pace_board(&self, payer: Payer, bytes: usize) {
        while payer.is_some()
            && self.boards_stored.read(payer) > BOARD_BURST_BYTES
            && self.places.used() > self.places.held_by(payer)
            && !self.stopping.is_cancelled()
        {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        self.boards_stored.add(payer, bytes as u64);
    }

    /// So that what these addresses have stored can be deleted.
    pub async fn close_idle_rooms_of(&self, network: IpNet) {
        self.idle_rooms
            .close_where(|payer| payer.is_some_and(|address| network.contains(&address)))
            .await;
    }

    /// Closes empty rooms until `payer` can have this much more, where that can be done.
    pub(super) async fn make_way(&self, payer: Payer, places: usize, bytes: usize) {
        let Self { idle_rooms, memory, .. } = self;
        // Another may take what has come free, so both are checked again after each wait.
        while idle_rooms.free(memory, payer, bytes, |bytes| bytes).await
            || (places > 0 && idle_rooms.free(&self.places, payer, places, |_| 1).await)
        {}
    }
}
