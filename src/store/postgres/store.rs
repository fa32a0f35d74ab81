//! What is asked of the PostgreSQL store, as transactions.

use std::{
    fs::File,
    sync::{Arc, Mutex, atomic::AtomicI64},
    time::Duration,
};

use futures_util::future::BoxFuture;
use ipnet::IpNet;
use tokio::{sync::mpsc, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    journal::PostgresJournal,
    lease::{Lease, URGENT_TIMEOUT},
    pool::Pool,
    schema,
    session::Session,
    settings::Settings,
    transfer::{self, TRANSFER_TIMEOUT},
    upkeep::{self, Upkeep},
    writer::{self, Job},
};
use crate::{
    game::{Millis, Payer},
    protocol::RoomName,
    shares::lock,
    store::{
        append::{Listing, Part},
        error::{Reply, StoreError},
        format::checksum::Place,
        interface::{Ban, BanChange, Cutoffs, Journal, Node, Store},
        profiles::{self, ProfileChange, Profiles, Tables, attempts::mend_finishes},
        tables::{
            bans,
            clock::StoredClock,
            expiry::{self, DELETIONS_PER_COMMIT, EVER, PROFILES_PER_COMMIT},
            rooms, scrub, server,
            space::{self, Limit, Space},
            sql::{Sql, execute},
            usage,
        },
    },
};

/// Beside the one for moves and the one for the lease.
const CONNECTIONS: usize = 6;
const QUERY_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct PostgresStore {
    pool: Pool,
    lease: Arc<Lease>,
    jobs: mpsc::UnboundedSender<Job>,
    upkeep: Arc<Upkeep>,
    /// Of the rooms whose journals have been dropped. Closed, so that it can be waited for.
    releases: TaskTracker,
    bans_at_start: Vec<Ban>,
    daily_key: [u8; 32],
    closing: CancellationToken,
}

impl PostgresStore {
    /// Connects, makes the tables if need be, and joins as the node at `address`.
    pub async fn open(url: &str, address: String, max_bytes: u64) -> Result<Self, StoreError> {
        let settings = Settings::read(url)?;
        let (pool, closing) =
            (Pool::new(&settings, CONNECTIONS, QUERY_TIMEOUT), CancellationToken::new());
        drop(pool.connect().await?);
        // A migration takes as long as it takes, also for the nodes that wait for it.
        Pool::new(&settings, 1, TRANSFER_TIMEOUT).write(schema::prepare).await?;
        let read = |session: &Session| {
            let (bans, daily_key) = (bans::read(session)?, server::daily_key(session)?);
            Ok((bans, daily_key, StoredClock::resume(session, session.now()?)?))
        };
        let (bans_at_start, daily_key, clock) = pool.run(read).await?;
        let lease = Lease::take(&settings, pool.clone(), address, clock, closing.clone()).await?;
        let (space, limit, failure) = (Space::default(), Limit::of(max_bytes), Mutex::default());
        let upkeep = Arc::new(Upkeep { clock, space, limit, failure });
        // Before any visitor comes, so that a restart gives nobody a fresh share.
        upkeep.round(&pool).await?;
        tokio::spawn(closing.clone().run_until_cancelled_owned(upkeep.clone().run(pool.clone())));
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(writer::commit_in_groups(Pool::new(&settings, 1, URGENT_TIMEOUT), queue));
        let releases = TaskTracker::new();
        releases.close();
        Ok(Self { pool, lease, jobs, upkeep, releases, bans_at_start, daily_key, closing })
    }
}

impl Store for PostgresStore {
    fn claim<'a>(&'a self, room: &'a RoomName, now: Millis) -> Reply<'a, Box<dyn Journal>> {
        Box::pin(async move {
            let claim = Arc::new(self.lease.claim(room, now).await?);
            let (pool, jobs) = (self.pool.clone(), self.jobs.clone());
            let journal = PostgresJournal {
                pool,
                jobs,
                releases: self.releases.clone(),
                claim,
                appends: AtomicI64::new(0),
            };
            Ok(Box::new(journal) as Box<dyn Journal>)
        })
    }

    fn parts<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Vec<Part>> {
        let room = room.clone();
        Box::pin(self.pool.run(move |database| rooms::parts(database, room.as_str())))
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
        let cutoffs = cutoffs.earlier_by(self.upkeep.clock.believed_ms);
        let find = move |session: &Session| {
            // A row that is locked is being used, and waiting for it could end in a deadlock.
            let sql = "UPDATE rooms SET used_at = ?1, used_copy = ?1 WHERE name IN (
                SELECT name FROM rooms JOIN leases ON room = name FOR UPDATE OF rooms SKIP LOCKED)";
            execute(session, sql, (cutoffs.now,))?;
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
            let _ = timeout(URGENT_TIMEOUT, self.releases.wait()).await;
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
            let claim = self.lease.claim(room, self.upkeep.clock.now()).await?;
            let delete = move |transaction: &Session| {
                claim.hold(transaction)?;
                let exists = expiry::delete_room(transaction, claim.room.as_str(), EVER)?;
                claim.release(transaction).map(|()| exists)
            };
            self.pool.write(delete).await
        })
    }

    fn time_at_start(&self) -> Millis {
        self.upkeep.clock.now()
    }

    fn check_writable(&self) -> Reply<'_, ()> {
        Box::pin(async {
            if self.is_unreachable() {
                return Err(StoreError::Unreachable);
            }
            lock(&self.upkeep.failure).clone().map_or(Ok(()), Err)?;
            // A charge of nothing, which the next upkeep drops.
            let sql = "INSERT INTO disk_use VALUES ('', 0, '', 0)";
            self.pool.run(move |session| execute(session, sql, ())).await.map(drop)
        })
    }

    fn check_share(&self, payer: Payer, is_new: bool) -> Result<(), StoreError> {
        self.upkeep.space.check(payer, is_new)
    }

    fn purge(&self, network: IpNet) -> Reply<'_, ()> {
        let purge_some = move |transaction: &Session| {
            upkeep::take_turn(transaction)?;
            space::purge(transaction, network)
        };
        Box::pin(async move {
            while !self.pool.write(purge_some).await? {}
            Ok(())
        })
    }

    fn scrub(&self) -> Reply<'_, ()> {
        let mend = |transaction: &Session| {
            upkeep::take_turn(transaction)?;
            usage::mend(transaction)?;
            mend_finishes(transaction)
        };
        Box::pin(async move {
            self.pool.write(mend).await?;
            self.pool.run(|database| scrub::scrub(database)).await
        })
    }

    fn disk_use(&self, most: usize) -> Reply<'_, Vec<(Payer, u64)>> {
        Box::pin(self.pool.run(move |database| usage::heaviest(database, most)))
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
                self.upkeep.space.check(payer, true)?;
            }
            self.pool.write(move |transaction| change.apply(transaction)).await
        })
    }

    fn daily_key(&self) -> [u8; 32] {
        self.daily_key
    }
}
