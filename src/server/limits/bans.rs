//! The addresses that the admin has banned from the whole server.

use std::{
    collections::HashSet,
    net::IpAddr,
    sync::{Arc, PoisonError, RwLock},
    time::Duration,
};

use ipnet::IpNet;
use tokio::sync::Mutex;

use crate::{
    game::Millis,
    protocol::{ErrorCode, Refusal},
    room::Services,
    store::{Ban, BanChange, Node, StoreError},
};

pub struct Bans {
    list: RwLock<Vec<Ban>>,
    /// Held from a change until it is stored, so that changes are stored in their order.
    storing: Mutex<()>,
    services: Arc<Services>,
}

impl Bans {
    pub fn new(services: Arc<Services>) -> Arc<Self> {
        let list = RwLock::new(services.store.bans_at_start());
        Arc::new(Self { list, storing: Mutex::new(()), services })
    }

    pub fn in_force(&self) -> Vec<Ban> {
        let (list, now) = (self.list.read().unwrap_or_else(PoisonError::into_inner), self.now());
        list.iter().filter(|ban| is_in_force(ban, now)).copied().collect()
    }

    /// Of the bans that keep `address` out, the one that lasts longest.
    pub fn on(&self, address: Option<IpAddr>) -> Option<Ban> {
        let (address, now) = (address?, self.now());
        let list = self.list.read().unwrap_or_else(PoisonError::into_inner);
        let bans = list.iter().filter(|ban| ban.network.contains(&address));
        let longest = bans.max_by_key(|ban| ban.until.unwrap_or(Millis(u64::MAX)));
        longest.filter(|ban| is_in_force(ban, now)).copied()
    }

    pub fn seconds_left(&self, ban: Ban) -> Option<u64> {
        ban.until.map(|until| until.since(self.now()).div_ceil(1000))
    }

    /// What someone under `ban` is told. Every client knows `kicked` as final.
    pub fn refusal(&self, ban: Ban) -> Refusal {
        let mut message = "your address is banned from this server".to_owned();
        if let Some(seconds) = self.seconds_left(ban) {
            let left = humantime::format_duration(Duration::from_mins(seconds.div_ceil(60)));
            message += &format!("; try again in {left}");
        }
        Refusal::new(ErrorCode::Kicked, message)
    }

    /// Replaces an earlier ban on the same network. It holds even where it cannot be stored.
    pub async fn add(&self, ban: Ban) -> Result<(), StoreError> {
        self.replace(ban.network, Some(ban)).await
    }

    pub async fn lift(&self, network: IpNet) -> Result<(), StoreError> {
        self.replace(network, None).await
    }

    async fn replace(&self, network: IpNet, ban: Option<Ban>) -> Result<(), StoreError> {
        let _storing = self.storing.lock().await;
        let others = self.in_force().into_iter().filter(|other| other.network != network);
        self.set(others.chain(ban).collect());
        self.services.store.change_ban(BanChange { network, ban, now: self.now() }).await
    }

    /// Takes over what other nodes have changed, and returns the bans that are new.
    pub async fn reload(&self, node: &dyn Node) -> Result<Vec<Ban>, StoreError> {
        let _storing = self.storing.lock().await;
        let known: HashSet<_> = self.in_force().iter().map(|ban| ban.network).collect();
        self.set(node.bans().await?);
        Ok(self.in_force().into_iter().filter(|ban| !known.contains(&ban.network)).collect())
    }

    fn set(&self, bans: Vec<Ban>) {
        *self.list.write().unwrap_or_else(PoisonError::into_inner) = bans;
    }

    fn now(&self) -> Millis {
        self.services.clock.now()
    }
}

fn is_in_force(ban: &Ban, now: Millis) -> bool {
    ban.until.is_none_or(|until| until > now)
}
