//! Opening the SQLite file, and the handle that rooms use it through.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{
    Batch, Expiry, Listing, StoreError,
    format::FORMAT,
    writer::{self, Append, Job, Write},
};
use crate::game::Millis;

const FILE: &str = "cosweep.db";
/// "SWEP", so that `file` and we can tell the database from another program's.
const APPLICATION_ID: i32 = 0x5357_4550;

const SCHEMA: &str = "
    CREATE TABLE rooms (
        name TEXT PRIMARY KEY,
        game INTEGER NOT NULL,
        listing BLOB, -- null for an unlisted room
        used_at INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE intake (id INTEGER PRIMARY KEY, pieces BLOB NOT NULL) STRICT;
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL,
        game INTEGER NOT NULL,
        deals INTEGER NOT NULL,
        entries BLOB NOT NULL
    ) STRICT;
    CREATE INDEX journal_by_game ON journal (room, game);
    CREATE TABLE checkpoints (
        room TEXT PRIMARY KEY,
        after INTEGER NOT NULL, -- the last journal row that it covers
        data BLOB NOT NULL
    ) STRICT;
    CREATE TABLE replays (
        room TEXT NOT NULL,
        game INTEGER NOT NULL,
        ended_at INTEGER NOT NULL,
        PRIMARY KEY (room, game)
    ) STRICT, WITHOUT ROWID;
";

pub(crate) struct Options {
    /// Whether each commit waits until the disk has it.
    pub fsync: bool,
    pub max_bytes: u64,
}

/// The database. One thread does all the writing; reads have a connection of their own.
#[derive(Clone)]
pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    /// `None` once closed.
    pub(super) reader: Arc<Mutex<Option<Connection>>>,
}

impl Store {
    pub fn open(directory: &Path, options: &Options) -> Result<Self, StoreError> {
        create_private_directory(directory)?;
        // The system drops this lock with the process, so a crash leaves nothing to clean up.
        let lock = File::create(directory.join("cosweep.lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;

        let mut connection = Connection::open(directory.join(FILE))?;
        prepare(&mut connection, options)?;
        let reader = Connection::open(directory.join(FILE))?;
        let (jobs, queue) = mpsc::channel();
        thread::Builder::new()
            .name("store".into())
            .spawn(move || writer::run(connection, lock, &queue))?;
        Ok(Self { jobs, reader: Arc::new(Mutex::new(Some(reader))) })
    }

    /// Commits a batch. `listing` is given where it has changed; `Some(None)` is unlisted.
    pub async fn append(
        &self,
        room: &Arc<str>,
        game: u64,
        batch: Batch,
        listing: Option<Option<Listing>>,
        at: Millis,
    ) -> Result<(), StoreError> {
        self.write(Write::Append(Append { room: room.clone(), game, batch, listing, at })).await
    }

    /// Stores a checkpoint that covers all that has been appended for the room.
    pub async fn checkpoint(&self, room: &Arc<str>, data: Vec<u8>) -> Result<(), StoreError> {
        self.write(Write::Checkpoint { room: room.clone(), data }).await
    }

    /// Marks rooms as in use, so that they do not expire.
    pub async fn touch(&self, rooms: Vec<Arc<str>>, at: Millis) -> Result<(), StoreError> {
        self.write(Write::Touch { rooms, at }).await
    }

    pub async fn expire(&self, expired: Vec<Expiry>) -> Result<(), StoreError> {
        self.write(Write::Expire(expired)).await
    }

    /// Finishes the writes, folds the log into the file and gives up the directory.
    pub async fn close(&self) {
        if let Ok(mut reader) = self.reader.lock() {
            reader.take();
        }
        let (done, closed) = oneshot::channel();
        // Either end fails only where the writer is gone already.
        let _ = self.jobs.send(Job::Close(done));
        let _ = closed.await;
    }

    async fn write(&self, write: Write) -> Result<(), StoreError> {
        let (done, outcome) = oneshot::channel();
        self.jobs.send(Job::Write(write, done)).map_err(|_| StoreError::Closed)?;
        outcome.await.unwrap_or(Err(StoreError::Closed))
    }
}

/// The database holds the mines of running games, so other users of the machine get no look.
fn create_private_directory(directory: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)
}

fn prepare(connection: &mut Connection, options: &Options) -> Result<(), StoreError> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let is_new = match (pragma("application_id")?, pragma("user_version")?) {
        (APPLICATION_ID, FORMAT) => false,
        (APPLICATION_ID, format) => return Err(StoreError::NewerFormat(format)),
        (0, 0) if pragma("page_count")? == 0 => true,
        _ => return Err(StoreError::Foreign),
    };
    let max_pages = options.max_bytes as i64 / i64::from(pragma("page_size")?);
    if is_new {
        let transaction = connection.transaction()?;
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
        transaction.commit()?;
    }
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", if options.fsync { "FULL" } else { "NORMAL" })?;
    // On macOS a plain fsync leaves the data in the drive's cache.
    connection.pragma_update(None, "fullfsync", options.fsync)?;
    connection.pragma_update(None, "max_page_count", max_pages)?;
    Ok(())
}
