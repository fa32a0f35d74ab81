//! The store of a server that writes no file. A room is gone once it has no owner.

use std::{
    cmp::Reverse,
    collections::VecDeque,
    future::ready,
    mem,
    sync::{Arc, Mutex},
};

use futures_util::future::BoxFuture;

use super::{
    append::{Append, Listing, Part, StoredRoom},
    claims::{Claim, Claims},
    error::{Reply, StoreError},
    format::checksum::Place,
    interface::{Cutoffs, Journal, Store},
    profiles::{self, InMemory, ProfileChange, Profiles},
};
use crate::{
    game::{Millis, Payer},
    protocol::RoomName,
    shares::lock,
};

/// A game past this, about a million moves, is not kept, and so gets no replay.
const MAX_GAME_BYTES: usize = 16 << 20;
/// About a hundred expert games. The latest game is kept whatever its size.
const MAX_EARLIER_BYTES: usize = 256 << 10;
const PROFILES_PER_SWEEP: usize = 1000;

pub(crate) struct MemoryStore {
    rooms: Arc<Claims<Mutex<Room>>>,
    profiles: Arc<InMemory>,
}

struct MemoryJournal {
    claim: Claim<Mutex<Room>>,
    profiles: Arc<InMemory>,
}

#[derive(Default)]
struct Room {
    current: Game,
    /// With the length of the current game's batches as it was taken.
    checkpoint: Option<(usize, Vec<u8>)>,
    earlier: VecDeque<Game>,
    earlier_bytes: usize,
    listing: Option<(Millis, Listing)>,
    parts: Vec<Part>,
}

#[derive(Default)]
struct Game {
    number: u64,
    /// Empty once the game has grown too long.
    batches: Vec<u8>,
    /// Set for as long as the game has a replay.
    ended_at: Option<Millis>,
}

impl MemoryStore {
    pub fn new() -> Self {
        Self { rooms: Claims::new(), profiles: Arc::new(InMemory::new()) }
    }
}

impl Room {
    fn append(&mut self, room: &RoomName, append: &Append) {
        let &Append { game, changes: ref batch, listing, at, .. } = append;
        if batch.begins {
            self.retire_current();
            self.current.number = game;
        }
        for change in &batch.parts {
            self.parts.retain(|part| part.key != change.key);
            self.parts.extend((!change.data.is_empty()).then(|| change.clone()));
        }
        let batches = &mut self.current.batches;
        if batches.len() > MAX_GAME_BYTES {
            (*batches, self.checkpoint) = (Vec::new(), None);
        } else if batch.begins || !batches.is_empty() {
            let place = Place { room: room.as_str(), game };
            append.payers().for_each(|(_, payer)| append.seal(place, payer, batches));
        }
        if batch.ends {
            self.current.ended_at = Some(at);
        }
        if let Some(listing) = listing {
            self.listing = Some((at, listing));
        }
    }

    fn retire_current(&mut self) {
        self.checkpoint = None;
        let mut game = mem::take(&mut self.current);
        if game.ended_at.is_none() || game.batches.is_empty() {
            return;
        }
        while self.earlier_bytes > MAX_EARLIER_BYTES
            && let Some(oldest) = self.earlier.pop_front()
        {
            self.earlier_bytes -= oldest.batches.len();
        }
        game.batches.shrink_to_fit();
        self.earlier_bytes += game.batches.len();
        self.earlier.push_back(game);
    }

    fn load(&self, room: &RoomName) -> Result<Option<StoredRoom>, StoreError> {
        let Game { number, batches, .. } = &self.current;
        if batches.is_empty() {
            return if self.listing.is_some() { Err(StoreError::NotKept) } else { Ok(None) };
        }
        let place = Place { room: room.as_str(), game: *number };
        let game = match &self.checkpoint {
            Some((end, data)) => {
                StoredRoom::of_checkpoint(place, data, &batches[..*end], &batches[*end..])
            }
            None => StoredRoom::of_journal(place, batches),
        };
        Ok(Some(StoredRoom { parts: self.parts.clone(), ..game? }))
    }

    fn ended_games(&self) -> impl DoubleEndedIterator<Item = &Game> {
        let games = self.earlier.iter().chain([&self.current]);
        games.filter(|game| game.ended_at.is_some() && !game.batches.is_empty())
    }

    fn ended_game(&self, number: u64) -> Option<Vec<u8>> {
        self.ended_games().find(|game| game.number == number).map(|game| game.batches.clone())
    }

    fn expire_replays(&mut self, ended_before: Millis) {
        self.current.ended_at.take_if(|at| *at < ended_before);
        self.earlier.retain(|game| game.ended_at >= Some(ended_before));
        self.earlier_bytes = self.earlier.iter().map(|game| game.batches.len()).sum();
    }
}

impl Store for MemoryStore {
    fn claim<'a>(&'a self, room: &'a RoomName, _: Millis) -> Reply<'a, Box<dyn Journal>> {
        let journal =
            MemoryJournal { claim: self.rooms.claim(room), profiles: self.profiles.clone() };
        Box::pin(ready(Ok(Box::new(journal) as Box<dyn Journal>)))
    }

    fn parts<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Vec<Part>> {
        let parts = self.rooms.get(room).map(|claimed| lock(&claimed.data).parts.clone());
        Box::pin(ready(Ok(parts.unwrap_or_default())))
    }

    fn ended_game<'a>(&'a self, room: &'a RoomName, game: u64) -> Reply<'a, Option<Vec<u8>>> {
        let sealed = self.rooms.get(room).and_then(|claimed| lock(&claimed.data).ended_game(game));
        let place = Place { room: room.as_str(), game };
        Box::pin(ready(sealed.map(|sealed| Ok(place.unseal_from(0, &sealed)?.1)).transpose()))
    }

    fn ended_games<'a>(
        &'a self,
        room: &'a RoomName,
        before: u64,
        most: usize,
    ) -> Reply<'a, Vec<u64>> {
        let latest = |room: &Room| {
            let numbers = room.ended_games().rev().map(|game| game.number);
            numbers.filter(|&number| number < before).take(most).collect()
        };
        Box::pin(ready(Ok(self
            .rooms
            .get(room)
            .map(|claimed| latest(&lock(&claimed.data)))
            .unwrap_or_default())))
    }

    fn listings(&self, most: usize) -> Reply<'_, Vec<(String, Listing)>> {
        let mut rooms: Vec<_> = (self.rooms.all().into_iter())
            .filter_map(|(name, claimed)| Some((name, lock(&claimed.data).listing?)))
            .filter(|(_, (_, listing))| !listing.unlisted)
            .collect();
        rooms.sort_by_key(|&(_, (used_at, _))| Reverse(used_at));
        let named = rooms.into_iter().map(|(name, (_, listing))| (name.to_string(), listing));
        Box::pin(ready(Ok(named.take(most).collect())))
    }

    fn expire(&self, cutoffs: Cutoffs) -> Reply<'_, ()> {
        for (_, claimed) in self.rooms.all() {
            lock(&claimed.data).expire_replays(cutoffs.replays_ended_before);
        }
        Box::pin(ready(self.profiles.in_transaction(|transaction| {
            let unused =
                profiles::unused(transaction, cutoffs.profiles_used_before, PROFILES_PER_SWEEP)?;
            ProfileChange::Forget(unused).apply(transaction)
        })))
    }

    fn profiles(&self) -> &dyn Profiles {
        &*self.profiles
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(ready(()))
    }
}

impl Journal for MemoryJournal {
    fn load(&self) -> Reply<'_, Option<StoredRoom>> {
        Box::pin(ready(self.claim.check().and_then(|room| lock(room).load(&self.claim.room))))
    }

    fn append(&self, append: Arc<Append>) -> Reply<'_, ()> {
        Box::pin(ready(self.claim.check().map(|room| {
            let (name, mut room) = (&self.claim.room, lock(room));
            room.append(name, &append);
            let place = Place { room: name.as_str(), game: room.current.number };
            let journal = || Ok(place.unseal_from(0, &room.current.batches)?.1);
            for event in &append.changes.events {
                let record = |transaction: &rusqlite::Connection| {
                    event.apply(transaction, place.room, append.at, journal)
                };
                if let Err(error) = self.profiles.in_transaction(record) {
                    tracing::warn!(room = %name, %error, "could not record a result");
                }
            }
        })))
    }

    fn checkpoint(&self, game: u64, batches: u32, data: Vec<u8>, _: Payer) -> Reply<'_, ()> {
        let sealed = Place { room: self.claim.room.as_str(), game }.sealed(batches, &data);
        Box::pin(ready(self.claim.check().map(|room| {
            let mut room = lock(room);
            room.checkpoint = Some((room.current.batches.len(), sealed));
        })))
    }

    fn memory_bytes(&self) -> usize {
        self.claim.check().map_or(0, |room| {
            let room = lock(room);
            room.current.batches.capacity() + room.earlier_bytes
        })
    }
}
