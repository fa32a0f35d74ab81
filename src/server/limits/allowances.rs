//! How fast an address may send to a room. A new socket brings no new allowance.
//!
//! An address has a set of allowances in each room, enough for a party behind one router. A socket
//! holds one for as long as it is open, and a new one gets the most spent that is free. Sockets
//! beyond the set share.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use tokio::time::Instant;

use super::rate::{Bucket, Rate};
use crate::{protocol::RoomName, shares::lock};

/// A party of twelve, and some who watch. A higher limit on connections raises it in step.
const LEAST_PER_ROOM: usize = 16;
const CONNECTIONS_PER_ALLOWANCE: usize = 16;
/// Chat has a bucket of its own, in which a line counts as this much: a line a second, unless the
/// limit on messages is raised.
const CHAT_LINE: u32 = 60;
const CHAT_BURST_LINES: u32 = 10;
/// Joins too: each brings a `state` and a write, so there may be 15 a second.
const JOIN: u32 = 4;

type Set = Vec<Arc<Allowance>>;

pub struct Allowances {
    per_room: usize,
    sets: Mutex<HashMap<(IpAddr, RoomName), Set>>,
}

/// A bucket for each [`Use`].
pub struct Allowance(Mutex<[Bucket; 3]>);

#[derive(Clone, Copy)]
pub enum Use {
    Messages,
    Chat,
    Joins,
}

impl Allowances {
    pub fn new(connections_per_ip: usize) -> Self {
        Self {
            per_room: LEAST_PER_ROOM.max(connections_per_ip / CONNECTIONS_PER_ALLOWANCE),
            sets: Mutex::default(),
        }
    }

    /// Each client inside the server's own process has its own.
    pub fn for_socket(&self, address: Option<IpAddr>, room: Option<&RoomName>) -> Arc<Allowance> {
        let now = Instant::now();
        let fresh = || Arc::new(Allowance(Mutex::new([(); 3].map(|()| Bucket::full(now)))));
        let Some(key) = address.zip(room.cloned()) else { return fresh() };
        let mut sets = lock(&self.sets);
        if sets.len() == sets.capacity() {
            sets.retain(|_, set| set.iter().any(|it| !is_free(it) || it.full_at() > now));
            let room_to_grow = sets.len();
            sets.reserve(room_to_grow);
        }
        let set = sets.entry(key).or_default();
        let most_spent = set.iter().filter(|it| is_free(it)).max_by_key(|it| it.full_at()).cloned();
        most_spent.unwrap_or_else(|| {
            if set.len() < self.per_room {
                set.push(fresh());
            }
            set.iter()
                .min_by_key(|it| Arc::strong_count(it))
                .expect("a set has just been given one")
                .clone()
        })
    }
}

fn is_free(allowance: &Arc<Allowance>) -> bool {
    Arc::strong_count(allowance) == 1
}

impl Allowance {
    fn full_at(&self) -> Instant {
        lock(&self.0).iter().map(Bucket::full_at).max().expect("there are buckets")
    }

    /// Takes `count` of a use, where messages may come at `per_second`.
    pub fn take(&self, of: Use, count: u32, per_second: u32, now: Instant) -> bool {
        let (cost, per_second, burst_s) = match of {
            Use::Messages => (count, per_second, 2),
            Use::Chat => (count * CHAT_LINE, per_second.max(CHAT_LINE), CHAT_BURST_LINES),
            Use::Joins => (count * JOIN, per_second.max(CHAT_LINE), 2),
        };
        lock(&self.0)[of as usize].take(
            cost,
            Rate { per_second, burst: per_second.saturating_mul(burst_s) },
            now,
        )
    }
}
