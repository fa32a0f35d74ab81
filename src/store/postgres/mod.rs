//! The PostgreSQL store, which any number of nodes share.

mod certificate;
mod connector;
mod journal;
mod lease;
mod parameters;
mod password_file;
mod pool;
mod schema;
mod session;
mod settings;
mod tls;
mod transfer;
mod upkeep;
mod writer;

use std::{
    fs::File,
    sync::{Arc, atomic::AtomicI64},
    time::Duration,
};

use futures_util::future::BoxFuture;
use tokio::{sync::mpsc, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
pub(crate) use transfer::import;

use self::{
    journal::PostgresJournal,
    lease::{Lease, URGENT_PATIENCE},
    pool::Pool,
    session::Session,
    settings::Settings,
    upkeep::SharedSpace,
    writer::Job,
};
use super::{
    error::StoreError,
    format::{Listing, checksum::Place},
    interface::{Ban, BanChange, Cutoffs, Journal, Node, Reply, Store, StoredGame},
    profiles::{self, ProfileChange, Profiles, Tables},
    tables::{
        bans,
        clock::StoredClock,
        expiry::{self, DELETIONS_PER_COMMIT, Expiry, PROFILES_PER_COMMIT},
        rooms, space,
        sql::{Sql, execute},
    },
};
use crate::{game::Millis, protocol::RoomName, shares::Payer};

/// Beside the one for moves and the one for the lease.
const CONNECTIONS: usize = 6;
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct PostgresStore {
    pool: Pool,
    lease: Arc<Lease>,
    jobs: mpsc::UnboundedSender<Job>,
    space: SharedSpace,
    /// Of the rooms whose journals have been dropped. Closed, so that it can be waited for.
    releases: TaskTracker,
    bans_at_start: Vec<Ban>,
    time_at_start: Millis,
    daily_key: [u8; 32],
    closing: CancellationToken,
}

impl PostgresStore {
    /// Connects, makes the tables if need be, and joins as the node at `address`.
    pub async fn open(url: &str, address: String, max_bytes: u64) -> Result<Self, StoreError> {
        let settings = Settings::read(url)?;
        let (pool, closing) =
            (Pool::new(&settings, CONNECTIONS, PATIENCE), CancellationToken::new());
        drop(pool.connect().await?);
        pool.write(schema::prepare).await?;
        let lease = Lease::take(&settings, pool.clone(), address, closing.clone()).await?;
        let read = |session: &Session| {
            let (bans, daily_key) = (bans::read(session)?, profiles::read_daily_key(session)?);
            Ok((bans, daily_key, StoredClock::resume(session, session.now()?)?))
        };
        let (bans_at_start, daily_key, clock) = pool.run(read).await?;
        let (time_at_start, space) = (clock.at_start, SharedSpace::new(max_bytes));
        let upkeep = upkeep::run(pool.clone(), clock, space.clone());
        tokio::spawn(closing.clone().run_until_cancelled_owned(upkeep));
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(writer::commit_in_groups(Pool::new(&settings, 1, URGENT_PATIENCE), queue));
        let releases = TaskTracker::new();
        releases.close();
        Ok(Self {
            pool,
            lease,
            jobs,
            space,
            releases,
            bans_at_start,
            time_at_start,
            daily_key,
            closing,
        })
    }
}

impl Store for PostgresStore {
    fn claim<'a>(&'a self, room: &'a RoomName, now: Millis) -> Reply<'a, Box<dyn Journal>> {
        Box::pin(async move {
            let claim = Arc::new(self.lease.claim(room, now).await?);
            let (pool, jobs, space) = (self.pool.clone(), self.jobs.clone(), self.space.clone());
            let journal = PostgresJournal {
                pool,
                jobs,
                space,
                releases: self.releases.clone(),
                claim,
                appends: AtomicI64::new(0),
            };
            Ok(Box::new(journal) as Box<dyn Journal>)
        })
    }

    fn current_game<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Option<StoredGame>> {
        let room = room.clone();
        Box::pin(self.pool.read(move |database| rooms::load(database, room.as_str())))
    }

    fn ended_game<'a>(&'a self, room: &'a RoomName, game: u64) -> Reply<'a, Option<Vec<u8>>> {
        let room = room.clone();
        Box::pin(
            self.pool.read(move |database| {
                rooms::ended_game(database, Place { room: room.as_str(), game })
            }),
        )
    }

    fn ended_games<'a>(
        &'a self,
        room: &'a RoomName,
        before: u64,
        most: usize,
    ) -> Reply<'a, Vec<u64>> {
        let room = room.clone();
        Box::pin(
            self.pool
                .run(move |database| rooms::ended_games(database, room.as_str(), before, most)),
        )
    }

    fn listings(&self, most: usize) -> Reply<'_, Vec<(String, Listing)>> {
        Box::pin(self.pool.run(move |database| rooms::listings(database, most)))
    }

    fn expire(&self, cutoffs: Cutoffs) -> Reply<'_, ()> {
        let find = move |session: &Session| {
            // A row that is locked is being used, and waiting for it could end in a deadlock.
            let sql = "UPDATE rooms SET used_at = ? WHERE name IN (
                SELECT name FROM rooms JOIN leases ON room = name FOR UPDATE OF rooms SKIP LOCKED)";
            execute(session, sql, (cutoffs.now.0 as i64,))?;
            expiry::find(session, cutoffs)
        };
        let forget_some = move |transaction: &Session| {
            let ids =
                profiles::unused(transaction, cutoffs.profiles_used_before, PROFILES_PER_COMMIT)?;
            let has_more = !ids.is_empty();
            ProfileChange::Forget(ids).apply(transaction).map(|()| has_more)
        };
        Box::pin(async move {
            // A room that has just closed must not count as used. On a busy node that can pass.
            let _ = timeout(URGENT_PATIENCE, self.releases.wait()).await;
            let mut old = self.pool.run(find).await?;
            while !old.is_empty() {
                let some = old.split_off(old.len().saturating_sub(DELETIONS_PER_COMMIT));
                self.pool.write(move |transaction| expiry::delete(transaction, &some)).await?;
            }
            while self.pool.write(forget_some).await? {}
            Ok(())
        })
    }

    fn profiles(&self) -> &dyn Profiles {
        self
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        self.closing.cancel();
        Box::pin(async {
            if let Err(error) = self.lease.give_up().await {
                tracing::warn!(%error, "could not hand the rooms over; they are free once the lease ends");
            }
        })
    }

    fn rooms(&self) -> Reply<'_, Vec<(String, Option<Listing>)>> {
        Box::pin(self.pool.run(|database| rooms::all(database)))
    }

    fn delete<'a>(&'a self, room: &'a RoomName) -> Reply<'a, bool> {
        Box::pin(async {
            let claim = self.lease.claim(room, self.time_at_start).await?;
            let delete = move |transaction: &Session| {
                claim.hold(transaction)?;
                let exists = rooms::exists(transaction, claim.room.as_str())?;
                expiry::delete(transaction, &[Expiry::of_room(claim.room.as_str())])?;
                claim.release(transaction).map(|()| exists)
            };
            self.pool.write(delete).await
        })
    }

    fn time_at_start(&self) -> Millis {
        self.time_at_start
    }

    fn check_writable(&self) -> Reply<'_, ()> {
        Box::pin(async {
            if self.is_unreachable() {
                return Err(StoreError::Unreachable);
            }
            // A charge of nothing, which the next upkeep drops.
            let sql = "INSERT INTO disk_use VALUES ('', 0)";
            self.pool.run(move |session| execute(session, sql, ())).await.map(drop)
        })
    }

    fn disk_use(&self, most: usize) -> Reply<'_, Vec<(Payer, u64)>> {
        Box::pin(self.pool.run(move |database| space::usage(database, most)))
    }

    fn bans_at_start(&self) -> Vec<Ban> {
        self.bans_at_start.clone()
    }

    fn change_ban(&self, change: BanChange) -> Reply<'_, ()> {
        Box::pin(self.pool.write(move |transaction| bans::change(transaction, change)))
    }

    fn backup(&self) -> Reply<'_, Option<File>> {
        Box::pin(self.pool.read(|database| transfer::backup(database).map(Some)))
    }

    fn is_unreachable(&self) -> bool {
        self.lease.is_in_doubt()
    }

    fn node(&self) -> Option<Arc<dyn Node>> {
        Some(self.lease.clone())
    }
}

impl Tables for PostgresStore {
    fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&dyn Sql) -> Result<T, StoreError> + Send + 'static,
    ) -> Reply<'_, T> {
        Box::pin(self.pool.read(|database| query(database)))
    }

    fn write(&self, change: ProfileChange) -> Reply<'_, ()> {
        Box::pin(async {
            if let ProfileChange::Seen { payer, .. } = change {
                self.space.check(payer, true)?;
            }
            self.pool.write(move |transaction| change.apply(transaction)).await
        })
    }

    fn daily_key(&self) -> [u8; 32] {
        self.daily_key
    }
}
