//! How large the database may be: `max_mib`, or what its disk has room for.
//!
//! Deleting a replay is a write too, and on a disk that another program has filled there would be
//! no room for it. So a file of no other use holds some space, and is deleted when that is needed.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::Connection;

use super::{backup::FILE, schema::pragma};
use crate::store::{
    claims::Claims,
    error::StoreError,
    tables::{
        space::{Disk, FREE_PART, Limit},
        sql::Sql,
    },
};

/// The write-ahead log, and as much again for the file to take it in.
const RESERVE_BYTES: u64 = 8 << 20;
const NEARLY_NOTHING: u64 = 256 << 10;
const RESERVE: &str = "cosweep.reserve";

pub(super) struct Volume {
    directory: PathBuf,
    max_bytes: u64,
    /// What must be free to take the reserve. After it is given up, more than that has freed.
    needed_for_reserve: u64,
}

impl Volume {
    pub fn new(directory: &Path, max_bytes: u64) -> Self {
        Self { directory: directory.into(), max_bytes, needed_for_reserve: 2 * NEARLY_NOTHING }
    }

    /// Sets the limit as of now, in `database` too, and takes or frees the reserve.
    pub fn limit(&mut self, database: &Connection) -> Result<Limit, StoreError> {
        let (reserve, available) =
            (self.directory.join(RESERVE), fs4::available_space(&self.directory)?);
        let reserved = fs::metadata(&reserve).map(|file| file.len());
        if let (Ok(reserved), ..NEARLY_NOTHING) = (&reserved, available) {
            tracing::warn!("the disk is full; the oldest replays give way");
            fs::remove_file(&reserve)?;
            self.needed_for_reserve = reserved + 2 * NEARLY_NOTHING;
        } else if reserved.is_err() && available > self.needed_for_reserve {
            let file = fs::File::create(&reserve)?;
            // Where the file system cannot do this, the server runs without a reserve.
            let _ = fs4::FileExt::allocate(&file, RESERVE_BYTES.min(available / 2));
        }
        let (file, available) = (
            fs::metadata(self.directory.join(FILE))?.len(),
            fs4::available_space(&self.directory)?,
        );
        // The log needs room as well, and without the reserve all that is left is the log's.
        let growth =
            if reserve.exists() { available - RESERVE_BYTES.min(available / 2) } else { 0 };
        let page = pragma(database, "page_size")? as u64;
        let on_disk = (file + growth).max(page * pragma(database, "page_count")? as u64);
        let limit = match on_disk < self.max_bytes {
            true => Limit {
                bytes: on_disk,
                wanted_free: (on_disk / FREE_PART).min(8 * RESERVE_BYTES),
                is_the_disks: true,
            },
            false => Limit::of(self.max_bytes),
        };
        database.pragma_update(
            None,
            "max_page_count",
            (limit.bytes / page).min(u32::MAX as u64 - 1) as i64,
        )?;
        Ok(limit)
    }
}

/// One transaction, for making room in.
pub(super) struct SqliteDisk<'a> {
    pub transaction: &'a Connection,
    pub claims: &'a Claims<()>,
}

impl Disk for SqliteDisk<'_> {
    fn sql(&self) -> &dyn Sql {
        self.transaction
    }

    fn used(&self) -> Result<u64, StoreError> {
        let pragma = |name| pragma(self.transaction, name);
        Ok((pragma("page_size")? * (pragma("page_count")? - pragma("freelist_count")?)) as u64)
    }

    fn is_open(&self, room: &str) -> Result<bool, StoreError> {
        Ok(room.parse().is_ok_and(|room| self.claims.get(&room).is_some()))
    }
}
