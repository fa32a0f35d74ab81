//! Keeps the write-ahead log short.
//!
//! By itself SQLite copies the log into the database as part of a commit, and all moves wait for
//! the disk. Here another thread copies most of it. The log starts over only once it is copied
//! whole, so the writer itself copies the few pages that were added meanwhile.

use std::{
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
};

use rusqlite::Connection;

use crate::store::error::StoreError;

/// SQLite's own default, about 4 MiB.
const MAX_PAGES: i64 = 1000;

pub(super) struct WalCopier {
    /// Holds nothing, so a request is dropped while a copy is being made.
    requests: SyncSender<()>,
    thread: JoinHandle<()>,
}

impl WalCopier {
    /// Takes the work over from `writer`, and does it through `own`.
    pub fn start(writer: &Connection, own: Connection) -> Result<Self, StoreError> {
        writer.pragma_update(None, "wal_autocheckpoint", 0)?;
        let (requests, asked) = mpsc::sync_channel(0);
        let serve = move || asked.iter().for_each(|()| copy(&own));
        Ok(Self { requests, thread: thread::Builder::new().name("wal".into()).spawn(serve)? })
    }

    /// To be called between commits.
    pub fn keep_short(&self, writer: &Connection) {
        match pages(writer) {
            Ok((..MAX_PAGES, _)) => {}
            Ok((_, 0)) => _ = self.requests.try_send(()),
            _ => copy(writer),
        }
    }

    /// Returns once its connection is closed.
    pub fn stop(self) {
        drop(self.requests);
        let _ = self.thread.join();
    }
}

/// Those in the log, and how many of them are in the database too.
fn pages(connection: &Connection) -> rusqlite::Result<(i64, i64)> {
    let mut query = connection.prepare_cached("PRAGMA wal_checkpoint(NOOP)")?;
    query.query_one((), |row| Ok((row.get(1)?, row.get(2)?)))
}

/// A failure loses nothing, and recurs at each commit while the disk is full.
pub(super) fn copy(connection: &Connection) {
    if let Err(error) = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
        tracing::debug!(%error, "could not copy the write-ahead log into the database");
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::store::sqlite::open::{Options, open};

    #[test]
    fn no_commit_copies_the_log_and_it_starts_over_while_commits_go_on() {
        let directory = tempfile::tempdir().unwrap();
        let opened = open(directory.path(), &Options { fsync: false, max_bytes: 1 << 30 }).unwrap();
        let (writer, copier) =
            (&opened.writer, WalCopier::start(&opened.writer, opened.wal_copier).unwrap());
        let commit = |bytes: i64| {
            let sql = "INSERT INTO intake VALUES (NULL, x'', zeroblob(?), x'')";
            writer.execute(sql, (bytes,)).unwrap();
            pages(writer).unwrap()
        };

        let (logged, copied) = commit(5 << 20);
        assert!(logged > MAX_PAGES && copied == 0, "{copied} of {logged}");
        let has_started_over = (0..20_000).any(|_| {
            copier.keep_short(writer);
            thread::sleep(Duration::from_millis(1));
            commit(1).0 < logged
        });
        assert!(has_started_over);
        copier.stop();
    }
}
