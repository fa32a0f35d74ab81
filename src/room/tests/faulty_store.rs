//! The store in memory, with appends that go wrong when a test says so.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use futures_util::future::BoxFuture;

use crate::{
    game::{Millis, Payer},
    protocol::RoomName,
    store::{
        Append, Cutoffs, Journal, Listing, MemoryStore, Part, Profiles, Reply, Store, StoreError,
        StoredRoom,
    },
};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Refused,
    UnknownAndLost,
    UnknownAndStored,
}

#[derive(Clone)]
pub struct FaultyStore(pub Arc<Inner>);

pub struct Inner {
    memory: MemoryStore,
    pub fault: Mutex<Option<Fault>>,
    pub checkpoints_loaded: AtomicUsize,
    /// Kept past its owner's end, so that the room is there after a restart.
    latest: Mutex<Option<Arc<dyn Journal>>>,
}

struct FaultyJournal(Arc<dyn Journal>, Arc<Inner>);

impl FaultyStore {
    pub fn new() -> Self {
        let (fault, checkpoints_loaded, latest) = Default::default();
        Self(Arc::new(Inner { memory: MemoryStore::new(), fault, checkpoints_loaded, latest }))
    }
}

impl Store for FaultyStore {
    fn claim<'a>(&'a self, room: &'a RoomName, now: Millis) -> Reply<'a, Box<dyn Journal>> {
        Box::pin(async move {
            let journal: Arc<dyn Journal> = self.0.memory.claim(room, now).await?.into();
            *self.0.latest.lock().unwrap() = Some(journal.clone());
            Ok(Box::new(FaultyJournal(journal, self.0.clone())) as Box<dyn Journal>)
        })
    }

    fn parts<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Vec<Part>> {
        self.0.memory.parts(room)
    }

    fn ended_game<'a>(&'a self, room: &'a RoomName, game: u64) -> Reply<'a, Option<Vec<u8>>> {
        self.0.memory.ended_game(room, game)
    }

    fn ended_games<'a>(
        &'a self,
        room: &'a RoomName,
        before: u64,
        most: usize,
    ) -> Reply<'a, Vec<u64>> {
        self.0.memory.ended_games(room, before, most)
    }

    fn listings(&self, most: usize) -> Reply<'_, Vec<(String, Listing)>> {
        self.0.memory.listings(most)
    }

    fn expire(&self, cutoffs: Cutoffs) -> Reply<'_, ()> {
        self.0.memory.expire(cutoffs)
    }

    fn profiles(&self) -> &dyn Profiles {
        self.0.memory.profiles()
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        self.0.memory.close()
    }
}

impl Journal for FaultyJournal {
    fn load(&self) -> Reply<'_, Option<StoredRoom>> {
        Box::pin(async {
            let stored = self.0.load().await?;
            let has_checkpoint = stored.as_ref().is_some_and(|game| game.checkpoint.is_some());
            self.1.checkpoints_loaded.fetch_add(has_checkpoint.into(), Relaxed);
            Ok(stored)
        })
    }

    fn append(&self, append: Arc<Append>) -> Reply<'_, ()> {
        let fault = self.1.fault.lock().unwrap().take();
        let unknown = Err(StoreError::OutcomeUnknown(Box::new(StoreError::Closed)));
        Box::pin(async move {
            match fault {
                None => self.0.append(append).await,
                Some(Fault::Refused) => Err(StoreError::Closed),
                Some(Fault::UnknownAndLost) => unknown,
                Some(Fault::UnknownAndStored) => self.0.append(append).await.and(unknown),
            }
        })
    }

    fn checkpoint(&self, game: u64, batches: u32, data: Vec<u8>, payer: Payer) -> Reply<'_, ()> {
        self.0.checkpoint(game, batches, data, payer)
    }

    fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}
