//! Where one room's entries go.

use std::sync::Arc;

use super::{ReplaySource, Services, table::Table};
use crate::{
    game::Millis,
    store::{Listing, MemoryJournal, Store, StoreError},
};

pub(super) enum Journal {
    Stored {
        store: Store,
        room: Arc<str>,
        /// The game and the listing that the database has for this room.
        heading: Option<(u64, Option<Listing>)>,
    },
    Memory(MemoryJournal),
}

impl Journal {
    pub fn new(store: Option<&Store>, room: &str) -> Self {
        match store {
            Some(store) => Self::Stored { store: store.clone(), room: room.into(), heading: None },
            None => Self::Memory(MemoryJournal::default()),
        }
    }

    /// The room as it is stored, if it is.
    pub async fn load(&self, services: &Services) -> Result<Option<Table>, StoreError> {
        let Self::Stored { store, room, .. } = self else { return Ok(None) };
        let (store, room) = (store.clone(), room.clone());
        let load = move || store.load(&room)?.map(Table::restore).transpose();
        services.labourers.hire().await.run(load).await
    }

    /// Keeps the room from expiring while it is loaded. A full disk must not keep it shut.
    pub async fn touch(&self, now: Millis) {
        if let Self::Stored { store, room, .. } = self
            && let Err(error) = store.touch(vec![room.clone()], now).await
        {
            tracing::warn!(%room, %error, "could not mark the room as used");
        }
    }

    /// Stores what has happened to `table` since the last time.
    pub async fn commit(&mut self, table: &mut Table, now: Millis) -> Result<(), StoreError> {
        let batch = table.take_unstored();
        match self {
            _ if batch.is_empty() => {}
            Self::Memory(journal) => journal.append(table.number, batch),
            Self::Stored { store, room, heading } => {
                let current = (table.number, table.listing());
                let listing = (*heading != Some(current)).then_some(current.1);
                store.append(room, table.number, batch, listing, now).await?;
                *heading = Some(current);
            }
        }
        Ok(())
    }

    pub fn is_stored(&self) -> bool {
        matches!(self, Self::Stored { .. })
    }

    /// Without the checkpoint the room loads more slowly, and loses nothing.
    pub async fn checkpoint(&self, data: Vec<u8>) {
        if let Self::Stored { store, room, .. } = self
            && let Err(error) = store.checkpoint(room, data).await
        {
            tracing::warn!(%room, %error, "could not store a checkpoint");
        }
    }

    pub fn replay_source(&self, game: u64) -> ReplaySource {
        match self {
            Self::Stored { .. } => ReplaySource::Store,
            Self::Memory(journal) => ReplaySource::Memory(journal.ended_game(game)),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        match self {
            Self::Stored { .. } => 0,
            Self::Memory(journal) => journal.memory_bytes(),
        }
    }
}
