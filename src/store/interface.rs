//! What rooms, routes and expiry ask of storage.

use std::{fs::File, future::ready, sync::Arc};

use futures_util::future::BoxFuture;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use super::{
    append::{Append, Listing, Part, StoredRoom},
    error::{Reply, StoreError},
    profiles::Profiles,
};
use crate::{
    game::{Millis, Payer},
    protocol::RoomName,
};

pub(crate) trait Store: Send + Sync {
    /// Makes the caller the owner of a room, which need not exist, until the journal is dropped.
    /// An earlier owner in this process can write no more. One in another gives `NotOwner`.
    fn claim<'a>(&'a self, room: &'a RoomName, now: Millis) -> Reply<'a, Box<dyn Journal>>;

    /// A room's parts, for one who only looks: that does not count as a use. Empty with no such room.
    fn parts<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Vec<Part>>;

    /// The entries of an ended game whose replay has not expired.
    fn ended_game<'a>(&'a self, room: &'a RoomName, game: u64) -> Reply<'a, Option<Vec<u8>>>;

    /// The numbers of the latest such games below `before`, newest first.
    fn ended_games<'a>(
        &'a self,
        room: &'a RoomName,
        before: u64,
        most: usize,
    ) -> Reply<'a, Vec<u64>>;

    /// The listed rooms that were used last.
    fn listings(&self, most: usize) -> Reply<'_, Vec<(String, Listing)>>;

    /// Deletes what is too old. A room that has an owner counts as used.
    fn expire(&self, cutoffs: Cutoffs) -> Reply<'_, ()>;

    fn profiles(&self) -> &dyn Profiles;

    /// Finishes the writes, and lets go of what the store holds.
    fn close(&self) -> BoxFuture<'_, ()>;

    // The defaults below are for a store that keeps nothing without an owner.

    /// Every stored room, latest first. An unlisted or damaged one has no listing.
    fn rooms(&self) -> Reply<'_, Vec<(String, Option<Listing>)>> {
        Box::pin(ready(Ok(Vec::new())))
    }

    /// Deletes a room that has no owner, with its replays, and says whether there was one.
    fn delete<'a>(&'a self, _room: &'a RoomName) -> Reply<'a, bool> {
        Box::pin(ready(Ok(false)))
    }

    /// Where the server's clock goes on from. All stored times are by that clock.
    fn time_at_start(&self) -> Millis {
        Millis::system_time()
    }

    /// Whether a move could be stored now.
    fn check_writable(&self) -> Reply<'_, ()> {
        Box::pin(ready(Ok(())))
    }

    /// Whether `payer` may store more: something new, or else only the rest of a game.
    fn check_share(&self, _payer: Payer, _is_new: bool) -> Result<(), StoreError> {
        Ok(())
    }

    /// Deletes what these addresses alone have stored, but for rooms that are open.
    fn purge(&self, _network: IpNet) -> Reply<'_, ()> {
        Box::pin(ready(Ok(())))
    }

    /// Reads every row that has a checksum or a copy, logs those that are damaged, and mends tallies.
    fn scrub(&self) -> Reply<'_, ()> {
        Box::pin(ready(Ok(())))
    }

    /// The bytes that the `most` heaviest users hold.
    fn disk_use(&self, _most: usize) -> Reply<'_, Vec<(Payer, u64)>> {
        Box::pin(ready(Ok(Vec::new())))
    }

    /// The bans as of the opening, so that no visitor comes in before they are known.
    fn bans_at_start(&self) -> Vec<Ban> {
        Vec::new()
    }

    fn change_ban(&self, _change: BanChange) -> Reply<'_, ()> {
        Box::pin(ready(Ok(())))
    }

    /// A consistent copy of all that is stored, to be read from its start.
    fn backup(&self) -> Reply<'_, Option<File>> {
        Box::pin(ready(Ok(None)))
    }

    /// Whether a write is known to fail for now, so that nothing need be tried and undone.
    fn is_unreachable(&self) -> bool {
        false
    }

    /// Where several servers share the store, this one's place among them.
    fn node(&self) -> Option<Arc<dyn Node>> {
        None
    }
}

/// One of several servers that share a store. An address is the URL that a node is reached at.
pub(crate) trait Node: Send + Sync {
    /// What nodes prove themselves to each other with.
    fn secret(&self) -> &str;

    /// The address of the room's owner, where that is another node.
    fn owner<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Option<String>>;

    /// The addresses of the other nodes that have a lease.
    fn others(&self) -> Reply<'_, Vec<String>>;

    /// With those that other nodes have stored.
    fn bans(&self) -> Reply<'_, Vec<Ban>>;

    /// Ends when this node loses its lease, and with it all its rooms.
    fn lease_lost(&self) -> BoxFuture<'_, ()>;
}

/// Keeps addresses off the whole server.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub network: IpNet,
    /// `None` for a ban with no end.
    pub until: Option<Millis>,
}

/// Puts `ban` in the place of any on `network`, and drops those that have ended by `now`.
#[derive(Clone, Copy)]
pub(crate) struct BanChange {
    pub network: IpNet,
    pub ban: Option<Ban>,
    pub now: Millis,
}

/// One room's storage, in the hands of its owner.
pub(crate) trait Journal: Send + Sync {
    /// `None` where there is no such room.
    fn load(&self) -> Reply<'_, Option<StoredRoom>>;

    /// Stores all of it or nothing. After any error but `OutcomeUnknown` it is nothing.
    fn append(&self, append: Arc<Append>) -> Reply<'_, ()>;

    /// Stores an encoded checkpoint that covers the first `batches` of the game: all so far.
    fn checkpoint(&self, game: u64, batches: u32, data: Vec<u8>, payer: Payer) -> Reply<'_, ()>;

    /// What the room's storage holds in this process's memory.
    fn memory_bytes(&self) -> usize;
}

#[derive(Clone, Copy)]
pub(crate) struct Cutoffs {
    pub now: Millis,
    pub rooms_used_before: Millis,
    pub replays_ended_before: Millis,
    pub profiles_used_before: Millis,
}

impl Cutoffs {
    pub(super) fn earlier_by(mut self, milliseconds: u64) -> Self {
        for time in [
            &mut self.rooms_used_before,
            &mut self.replays_ended_before,
            &mut self.profiles_used_before,
        ] {
            time.0 = time.0.saturating_sub(milliseconds);
        }
        self
    }
}
