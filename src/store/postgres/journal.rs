//! One room's storage, while this node owns the room.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
};
use tokio_util::task::TaskTracker;

use super::{
    lease::Claim,
    pool::Pool,
    writer::{Job, Write, commit_with_events},
};
use crate::{
    game::Payer,
    store::{
        append::{Append, StoredRoom},
        error::{Reply, StoreError},
        format::checksum::Place,
        interface::Journal,
        tables::rooms,
    },
};

pub(super) struct PostgresJournal {
    pub pool: Pool,
    pub jobs: mpsc::UnboundedSender<Job>,
    pub releases: TaskTracker,
    pub claim: Arc<Claim>,
    pub appends: AtomicI64,
}

impl Journal for PostgresJournal {
    fn load(&self) -> Reply<'_, Option<StoredRoom>> {
        let claim = self.claim.clone();
        Box::pin(async {
            // Under a lost lease, a write that is still on its way may land after this read.
            if claim.term.lost.is_cancelled() {
                return Err(StoreError::NotOwner);
            }
            self.pool.read(move |database| rooms::load(database, claim.room.as_str())).await
        })
    }

    fn append(&self, append: Arc<Append>) -> Reply<'_, ()> {
        Box::pin(async {
            let write =
                Write { claim: self.claim.clone(), number: self.appends.load(Relaxed) + 1, append };
            if write.append.changes.events.is_empty() {
                let (asker, answer) = oneshot::channel();
                self.jobs.send((write, asker)).map_err(|_| StoreError::Closed)?;
                answer
                    .await
                    .map_err(|_| StoreError::OutcomeUnknown(Box::new(StoreError::Closed)))??;
            } else {
                Box::pin(commit_with_events(&self.pool, write)).await?;
            }
            self.appends.fetch_add(1, Relaxed);
            Ok(())
        })
    }

    fn checkpoint(&self, game: u64, batches: u32, data: Vec<u8>, payer: Payer) -> Reply<'_, ()> {
        let claim = self.claim.clone();
        Box::pin(self.pool.write(move |transaction| {
            claim.hold(transaction)?;
            rooms::put_checkpoint(
                transaction,
                Place { room: claim.room.as_str(), game },
                batches,
                &data,
                payer,
            )
        }))
    }

    fn memory_bytes(&self) -> usize {
        0
    }
}

/// Should this fail, the room stays with this node, which opens it again on demand.
impl Drop for PostgresJournal {
    fn drop(&mut self) {
        let (pool, claim) = (self.pool.clone(), self.claim.clone());
        if let (Ok(runtime), false) = (Handle::try_current(), claim.term.lost.is_cancelled()) {
            self.releases.spawn_on(
                async move { pool.run(move |session| claim.release(session)).await },
                &runtime,
            );
        }
    }
}
