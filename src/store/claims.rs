//! Who owns which room, for the stores that serve one process.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use super::error::StoreError;
use crate::{protocol::RoomName, shares::lock};

/// The rooms that have an owner, each with what its store keeps for it meanwhile.
pub(super) struct Claims<T>(Mutex<HashMap<RoomName, Arc<Claimed<T>>>>);

pub(super) struct Claimed<T> {
    /// Rises with each claim. It has no lock, since every append reads it.
    latest_claim: AtomicU32,
    pub data: T,
}

/// Ownership of one room, until it is dropped or the room is claimed again.
pub(super) struct Claim<T> {
    claims: Arc<Claims<T>>,
    pub room: RoomName,
    claimed: Arc<Claimed<T>>,
    number: u32,
}

impl<T: Default> Claims<T> {
    pub fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::default()))
    }

    pub fn claim(self: &Arc<Self>, room: &RoomName) -> Claim<T> {
        let mut rooms = lock(&self.0);
        let new = || Arc::new(Claimed { latest_claim: AtomicU32::new(0), data: T::default() });
        let claimed = rooms.entry(room.clone()).or_insert_with(new).clone();
        let number = claimed.latest_claim.fetch_add(1, Relaxed).wrapping_add(1);
        Claim { claims: self.clone(), room: room.clone(), claimed, number }
    }

    pub fn get(&self, room: &RoomName) -> Option<Arc<Claimed<T>>> {
        lock(&self.0).get(room).cloned()
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    pub fn all(&self) -> Vec<(RoomName, Arc<Claimed<T>>)> {
        lock(&self.0).iter().map(|(room, claimed)| (room.clone(), claimed.clone())).collect()
    }
}

impl<T> Claim<T> {
    /// What the store keeps for the room, unless another has claimed it since.
    pub fn check(&self) -> Result<&T, StoreError> {
        let is_latest = self.claimed.latest_claim.load(Relaxed) == self.number;
        is_latest.then_some(&self.claimed.data).ok_or(StoreError::NotOwner)
    }
}

impl<T> Drop for Claim<T> {
    fn drop(&mut self) {
        let mut rooms = lock(&self.claims.0);
        if self.check().is_ok() {
            rooms.remove(&self.room);
        }
    }
}
