//! A room's dealings with its journal: loading, committing, and checkpoints.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use crate::{
    game::Millis,
    protocol::RoomName,
    room::{
        durable::{DurableState, loading_job_size},
        logic::Room,
        services::Services,
    },
    shares::Payer,
    store::{Append, Journal, Listing, StoreError},
};

/// An ordinary game begins with less, and so takes no lock for it.
const UNPACED_BYTES: usize = 1 << 10;

pub(super) struct JournalWriter {
    journal: Box<dyn Journal>,
    /// How many batches of the current game the store has, and the listing and payer that it has.
    batches: u32,
    listing: Option<(Listing, Payer)>,
    /// Who caused the latest entries.
    pub writer: Payer,
}

impl JournalWriter {
    /// Takes the room over, and gives its state where it exists.
    pub async fn open(
        name: &RoomName,
        payer: Payer,
        services: &Services,
    ) -> Result<(Self, Option<DurableState>), StoreError> {
        let journal = services.store.claim(name, services.clock.now()).await?;
        let mut writer = Self { journal, batches: 0, listing: None, writer: payer };
        let state = writer.load(name, payer, services).await?;
        Ok((writer, state))
    }

    pub async fn load(
        &mut self,
        name: &RoomName,
        payer: Payer,
        services: &Services,
    ) -> Result<Option<DurableState>, StoreError> {
        let load = async {
            let read = || self.journal.load();
            let found = services.general_pool.acquire_with_input(payer, read, loading_job_size);
            let Some((permit, stored)) = found.await? else { return Ok(None) };
            self.batches = stored.batches;
            // Damage from before a migration has a good checksum, and may break any assumption.
            let restore = move || catch_unwind(AssertUnwindSafe(|| DurableState::restore(&stored)));
            permit.run(restore).await.unwrap_or(Err(StoreError::Damaged)).map(Some)
        };
        load.await.inspect_err(|error: &StoreError| {
            tracing::error!(room = %name, %error, "could not load the room");
            services.metrics.storage_failures.fetch_add(1, Relaxed);
        })
    }

    /// Stores what has happened since the last time. The outcome stays unknown only where the
    /// journal cannot be read either.
    pub async fn commit(
        &mut self,
        room: &mut Room,
        at: Millis,
        services: &Services,
    ) -> Result<(), StoreError> {
        let changes = room.state.take_unstored();
        if changes.is_empty() {
            return Ok(());
        }
        self.writer = changes.batches.last().map_or(self.writer, |batch| batch.payer);
        if (changes.begins || changes.deals) && changes.entries.len() > UNPACED_BYTES {
            Box::pin(services.pace_board(self.writer, changes.entries.len())).await;
        }
        let (game, index) =
            (room.state.log.number(), if changes.begins { 0 } else { self.batches });
        let latest @ (listing, payer) = (room.state.listing(), room.payer());
        let listing = (changes.begins || self.listing != Some(latest)).then_some(listing);
        let append = Arc::new(Append { game, index, changes, listing, payer, at });
        match self.journal.append(append.clone()).await {
            Err(StoreError::OutcomeUnknown(cause)) => {
                Box::pin(self.find_outcome(&append, cause)).await?
            }
            outcome => outcome?,
        }
        (self.batches, self.listing) = (index + append.changes.batches.len() as u32, Some(latest));
        Ok(())
    }

    async fn find_outcome(
        &self,
        append: &Append,
        cause: Box<StoreError>,
    ) -> Result<(), StoreError> {
        match self.journal.load().await {
            Ok(Some(stored)) if stored.ends_with(append) => Ok(()),
            Ok(_) => Err(*cause),
            Err(_) => Err(StoreError::OutcomeUnknown(cause)),
        }
    }

    /// Without the checkpoint the room loads more slowly, and loses nothing.
    pub async fn checkpoint(&self, room: &Room, data: Vec<u8>) {
        if let Err(error) =
            self.journal.checkpoint(room.state.log.number(), self.batches, data, room.payer()).await
        {
            tracing::warn!(room = %room.name, %error, "could not store a checkpoint");
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.journal.memory_bytes()
    }
}
