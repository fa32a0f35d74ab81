//! Opening the SQLite file.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use rusqlite::Connection;

use super::{backup::FILE, schema::bring_up_to_date};
use crate::store::{error::StoreError, tables::sql::connect};

/// A reader that lingers lets the log grow. Afterwards it is cut back to this.
const LOG_BYTES_KEPT: i64 = 16 << 20;
/// More than the writer has.
const STATEMENTS_KEPT: usize = 96;

pub(crate) struct Options {
    /// Whether each commit waits until the disk has it.
    pub fsync: bool,
    pub max_bytes: u64,
}

pub(super) struct Opened {
    /// The system drops this with the process, so a crash leaves nothing to clean up.
    pub lock: File,
    pub writer: Connection,
    pub reader: Connection,
    pub wal_copier: Connection,
}

pub(super) fn open(directory: &Path, options: &Options) -> Result<Opened, StoreError> {
    create_private_directory(directory)?;
    let lock = File::create(directory.join("cosweep.lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => StoreError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;
    let path = directory.join(FILE);
    let mut writer = connect(&path)?;
    bring_up_to_date(&mut writer, directory)?;
    configure(&writer, options)?;
    Ok(Opened { lock, writer, reader: connect(&path)?, wal_copier: connect(&path)? })
}

/// With every batch in the table `journal`, to be copied from or into. The file is the lock.
#[cfg(feature = "postgres")]
pub(in crate::store) fn open_whole(directory: &Path) -> Result<(File, Connection), StoreError> {
    let Opened { lock, mut writer, .. } =
        open(directory, &Options { fsync: false, max_bytes: 1 << 42 })?;
    crate::store::tables::sql::in_transaction(&mut writer, super::intake::flush)?;
    Ok((lock, writer))
}

/// The database holds the mines of running games, so other users of the machine get no look.
fn create_private_directory(directory: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)
}

fn configure(connection: &Connection, options: &Options) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "journal_size_limit", LOG_BYTES_KEPT)?;
    connection.pragma_update(None, "synchronous", if options.fsync { "FULL" } else { "NORMAL" })?;
    connection.pragma_update(None, "fullfsync", options.fsync)
}
