//! What is asked of the SQLite store, as jobs for its writer and queries for its reader.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
};

use futures_util::future::BoxFuture;
use ipnet::IpNet;
use rusqlite::Connection;
use tokio::{
    sync::{Mutex, oneshot},
    task::spawn_blocking,
};

use super::{
    backup,
    disk::Volume,
    open::{self, Options},
    wal::WalCopier,
    write::Write,
    writer::{Job, Writer},
};
use crate::{
    game::{Millis, Payer},
    protocol::RoomName,
    store::{
        append::{Append, Listing, Part, StoredRoom},
        claims::{Claim, Claims},
        error::{Reply, StoreError},
        format::checksum::Place,
        interface::{Ban, BanChange, Cutoffs, Journal, Store},
        profiles::{self, ProfileChange, Profiles, Tables},
        tables::{
            bans,
            clock::StoredClock,
            expiry::{self, DELETIONS_PER_COMMIT, EVER, Expiry, PROFILES_PER_COMMIT},
            rooms, scrub, server,
            space::Space,
            sql::{Sql, connect, exists},
            usage,
        },
    },
};

pub(crate) struct SqliteStore {
    database: Database,
    claims: Arc<Claims<()>>,
    space: Arc<Space>,
    bans_at_start: Vec<Ban>,
    clock: StoredClock,
    daily_key: [u8; 32],
    /// Locked while a backup is made in it.
    directory: Arc<Mutex<PathBuf>>,
}

struct SqliteJournal {
    database: Database,
    claim: Claim<()>,
}

#[derive(Clone)]
struct Database {
    jobs: mpsc::Sender<Job>,
    /// `None` once closed.
    reader: Arc<Mutex<Option<Connection>>>,
}

impl SqliteStore {
    /// Opens the database in `directory`, or makes it, or migrates it.
    pub fn open(directory: &Path, options: &Options) -> Result<Self, StoreError> {
        let open::Opened { lock, writer, reader, wal_copier } = open::open(directory, options)?;
        let bans_at_start = bans::read(&reader)?;
        let (jobs, queue) = mpsc::channel();
        let clock = StoredClock::resume(&reader, Millis::system_time())?;
        let (daily_key, wal) =
            (server::daily_key(&writer)?, WalCopier::start(&writer, wal_copier)?);
        let (volume, space, claims) =
            (Volume::new(directory, options.max_bytes), Arc::<Space>::default(), Claims::new());
        let mut writer = Writer {
            connection: writer,
            wal,
            clock,
            volume,
            space: space.clone(),
            claims: claims.clone(),
            bytes_until_tidy: 0,
        };
        // Before any visitor comes, so that a restart gives nobody a fresh share.
        writer.tidy(0);
        thread::Builder::new().name("store".into()).spawn(move || writer.run(lock, &queue))?;
        let database = Database { jobs, reader: Arc::new(Mutex::new(Some(reader))) };
        let directory = Arc::new(Mutex::new(directory.into()));
        Ok(Self { database, claims, space, bans_at_start, clock, daily_key, directory })
    }
}

impl Database {
    fn write(&self, write: Write) -> impl Future<Output = Result<(), StoreError>> + use<> {
        let (done, outcome) = oneshot::channel();
        let is_queued = self.jobs.send(Job::Write(write, done)).is_ok();
        let unanswered = move |_| match is_queued {
            true => StoreError::OutcomeUnknown(Box::new(StoreError::Closed)),
            false => StoreError::Closed,
        };
        async move { outcome.await.map_err(unanswered)? }
    }

    /// Runs `query` off the async threads, on one consistent picture of the database.
    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut reader = self.reader.clone().lock_owned().await;
        let read = move || query(&*reader.as_mut().ok_or(StoreError::Closed)?.transaction()?);
        spawn_blocking(read).await.map_err(std::io::Error::from)?
    }
}

impl Store for SqliteStore {
    fn claim<'a>(&'a self, room: &'a RoomName, now: Millis) -> Reply<'a, Box<dyn Journal>> {
        Box::pin(async move {
            let (database, claim) = (self.database.clone(), self.claims.claim(room));
            // This also waits for an earlier owner's writes. A full disk must not keep a room shut.
            if let Err(error) =
                database.write(Write::Touch { rooms: vec![room.clone()], now }).await
            {
                tracing::warn!(%room, %error, "could not mark the room as used");
            }
            Ok(Box::new(SqliteJournal { database, claim }) as Box<dyn Journal>)
        })
    }

    fn parts<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Vec<Part>> {
        let room = room.clone();
        Box::pin(self.database.read(move |database| rooms::parts(database, room.as_str())))
    }

    fn ended_game<'a>(&'a self, room: &'a RoomName, game: u64) -> Reply<'a, Option<Vec<u8>>> {
        let room = room.clone();
        let read = move |database: &Connection| {
            rooms::ended_game(database, Place { room: room.as_str(), game })
        };
        Box::pin(self.database.read(read))
    }

    fn ended_games<'a>(
        &'a self,
        room: &'a RoomName,
        before: u64,
        most: usize,
    ) -> Reply<'a, Vec<u64>> {
        let room = room.clone();
        Box::pin(
            self.database
                .read(move |database| rooms::ended_games(database, room.as_str(), before, most)),
        )
    }

    fn listings(&self, most: usize) -> Reply<'_, Vec<(String, Listing)>> {
        Box::pin(self.database.read(move |database| rooms::listings(database, most)))
    }

    fn expire(&self, cutoffs: Cutoffs) -> Reply<'_, ()> {
        let cutoffs = cutoffs.earlier_by(self.clock.believed_ms);
        Box::pin(async move {
            let rooms = self.claims.all().into_iter().map(|(room, _)| room).collect();
            self.database.write(Write::Touch { rooms, now: cutoffs.now }).await?;
            let mut old =
                self.database.read(move |database| expiry::find(database, cutoffs)).await?;
            while !old.is_empty() {
                let some = old.split_off(old.len().saturating_sub(DELETIONS_PER_COMMIT));
                self.database.write(Write::Expire(some)).await?;
            }
            let since = cutoffs.profiles_used_before;
            let unused =
                move |database: &Connection| profiles::unused(database, since, PROFILES_PER_COMMIT);
            while let ids = self.database.read(unused).await?
                && !ids.is_empty()
            {
                self.database.write(Write::Profile(ProfileChange::Forget(ids))).await?;
            }
            Ok(())
        })
    }

    fn profiles(&self) -> &dyn Profiles {
        self
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            self.database.reader.lock().await.take();
            let (done, closed) = oneshot::channel();
            // Either end fails only where the writer is gone already.
            let _ = self.database.jobs.send(Job::Close(done));
            let _ = closed.await;
        })
    }

    fn rooms(&self) -> Reply<'_, Vec<(String, Option<Listing>)>> {
        Box::pin(self.database.read(|database| rooms::all(database)))
    }

    fn delete<'a>(&'a self, room: &'a RoomName) -> Reply<'a, bool> {
        Box::pin(async move {
            let name = room.clone();
            let find = move |database: &Connection| {
                exists(database, "SELECT 1 FROM rooms WHERE name = ?", (name.as_str(),))
            };
            let (exists, deletion) = (
                self.database.read(find).await?,
                Expiry::Room { room: room.to_string(), unused_since: EVER },
            );
            self.database.write(Write::Expire(vec![deletion])).await.map(|()| exists)
        })
    }

    fn time_at_start(&self) -> Millis {
        self.clock.now()
    }

    fn check_writable(&self) -> Reply<'_, ()> {
        Box::pin(self.database.write(Write::Probe))
    }

    fn check_share(&self, payer: Payer, is_new: bool) -> Result<(), StoreError> {
        self.space.check(payer, is_new)
    }

    fn purge(&self, network: IpNet) -> Reply<'_, ()> {
        Box::pin(async move {
            loop {
                let (done, outcome) = oneshot::channel();
                self.database
                    .jobs
                    .send(Job::Purge(network, done))
                    .map_err(|_| StoreError::Closed)?;
                if outcome.await.map_err(|_| StoreError::Closed)?? {
                    return Ok(());
                }
            }
        })
    }

    fn scrub(&self) -> Reply<'_, ()> {
        Box::pin(async {
            self.database.write(Write::MendTallies).await?;
            // Through a connection of its own, so that rooms go on loading meanwhile.
            let file = self.directory.lock().await.join(backup::FILE);
            spawn_blocking(move || scrub::scrub(&connect(file)?))
                .await
                .map_err(std::io::Error::from)?
        })
    }

    fn disk_use(&self, most: usize) -> Reply<'_, Vec<(Payer, u64)>> {
        Box::pin(self.database.read(move |database| usage::heaviest(database, most)))
    }

    fn bans_at_start(&self) -> Vec<Ban> {
        self.bans_at_start.clone()
    }

    fn change_ban(&self, change: BanChange) -> Reply<'_, ()> {
        Box::pin(self.database.write(Write::Ban(change)))
    }

    fn backup(&self) -> Reply<'_, Option<File>> {
        Box::pin(async {
            let directory = self.directory.clone().lock_owned().await;
            let copy = spawn_blocking(move || backup::temporary_copy(&directory));
            copy.await.map_err(std::io::Error::from)?.map(Some)
        })
    }
}

impl Tables for SqliteStore {
    fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&dyn Sql) -> Result<T, StoreError> + Send + 'static,
    ) -> Reply<'_, T> {
        Box::pin(self.database.read(|database| query(database)))
    }

    fn write(&self, change: ProfileChange) -> Reply<'_, ()> {
        Box::pin(async {
            if let ProfileChange::Seen { payer, .. } = change {
                self.space.check(payer, true)?;
            }
            self.database.write(Write::Profile(change)).await
        })
    }

    fn daily_key(&self) -> [u8; 32] {
        self.daily_key
    }
}

impl SqliteJournal {
    fn write(&self, write: impl FnOnce(RoomName) -> Write) -> Reply<'_, ()> {
        let queued =
            self.claim.check().map(|()| self.database.write(write(self.claim.room.clone())));
        Box::pin(async { queued?.await })
    }
}

impl Journal for SqliteJournal {
    fn load(&self) -> Reply<'_, Option<StoredRoom>> {
        Box::pin(async {
            self.claim.check()?;
            let room = self.claim.room.clone();
            self.database.read(move |database| rooms::load(database, room.as_str())).await
        })
    }

    fn append(&self, append: Arc<Append>) -> Reply<'_, ()> {
        self.write(|room| Write::Append(room, append))
    }

    fn checkpoint(&self, game: u64, batches: u32, data: Vec<u8>, payer: Payer) -> Reply<'_, ()> {
        self.write(|room| Write::Checkpoint { room, game, batches, data, payer })
    }

    fn memory_bytes(&self) -> usize {
        0
    }
}
