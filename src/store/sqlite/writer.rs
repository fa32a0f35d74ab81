//! The one thread that writes: it commits the work of all rooms in groups.

use std::{
    fs::File,
    iter,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use ipnet::IpNet;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{
    disk::{SqliteDisk, Volume},
    intake,
    wal::{self, WalCopier},
    write::Write,
};
use crate::{
    game::Millis,
    store::{
        claims::Claims,
        error::StoreError,
        tables::{
            clock::{NOTE_INTERVAL, StoredClock},
            space::{self, Space},
            sql::in_transaction,
        },
    },
};

/// A commit costs much the same for one move as for a thousand. On a quiet server a move is
/// committed at once; on a busy one, commits start this far apart, so that groups form.
const COMMIT_INTERVAL: Duration = Duration::from_millis(3);

type Done<T = ()> = oneshot::Sender<Result<T, StoreError>>;

/// The queue needs no bound: a room waits for each write before it makes another.
pub(super) enum Job {
    Write(Write, Done),
    /// One commit's worth. The answer is whether that was all.
    Purge(IpNet, Done<bool>),
    Close(oneshot::Sender<()>),
}

pub(super) struct Writer {
    pub connection: Connection,
    pub wal: WalCopier,
    pub clock: StoredClock,
    pub volume: Volume,
    pub space: Arc<Space>,
    pub claims: Arc<Claims<()>>,
    /// How much more may be written before the intake is flushed and the space is checked.
    pub bytes_until_tidy: usize,
}

impl Writer {
    pub fn run(mut self, lock: File, queue: &mpsc::Receiver<Job>) {
        let mut closing = None;
        while closing.is_none() {
            let first = match queue.recv_timeout(NOTE_INTERVAL) {
                Ok(job) => Some(job),
                // While a room is open the clock is noted, so that a crash takes no time off a game.
                Err(RecvTimeoutError::Timeout) if !self.claims.is_empty() => None,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            let (began, mut group) = (Instant::now(), Vec::new());
            for job in first.into_iter().chain(queue.try_iter()) {
                match job {
                    Job::Write(write, done) => group.push((write, done)),
                    Job::Purge(network, done) => drop(done.send(self.purge(network))),
                    Job::Close(done) => closing = Some(done),
                }
            }
            self.commit_group(group);
            if self.bytes_until_tidy == 0 {
                self.tidy(0);
            }
            self.wal.keep_short(&self.connection);
            thread::sleep(COMMIT_INTERVAL.saturating_sub(began.elapsed()));
        }
        if let Err(error) = self.clock.note(&self.connection, Millis::system_time(), Duration::ZERO)
        {
            tracing::warn!(%error, "could not store the time of this stop");
        }
        self.wal.stop();
        drop(self.connection);
        // Closing it is not enough, since a child process that is just starting shares it.
        let _ = lock.unlock();
        if let Some(done) = closing {
            let _ = done.send(());
        }
    }

    /// Flushes the intake and makes room, for a write of `needed` bytes too. Each has a commit of
    /// its own: either may fail for want of the space that the other frees.
    pub fn tidy(&mut self, needed: u64) {
        self.bytes_until_tidy = intake::MAX_BYTES;
        let Ok(mut limit) = (self.volume.limit(&self.connection))
            .inspect_err(|error| tracing::warn!(%error, "could not tell how much space is left"))
        else {
            return;
        };
        if needed > 0 {
            // A log that cannot grow must start over.
            wal::copy(&self.connection);
        }
        if let Err(error) = in_transaction(&mut self.connection, intake::flush) {
            tracing::warn!(%error, "could not move the latest moves into the journal; they are safe as they are");
        }
        self.bytes_until_tidy = self.bytes_until_tidy.min(limit.wanted_free as usize);
        limit.wanted_free =
            limit.wanted_free.max(if 4 * needed <= limit.bytes { 2 * needed } else { 0 });
        let Self { connection, space, claims, .. } = self;
        let make_room = |transaction: &Connection| {
            let is_done = space.make_room(&SqliteDisk { transaction, claims }, limit)?;
            // Left by a flush that failed, these could outlive a room that has just been deleted.
            intake::drop_orphans(transaction).map(|()| is_done)
        };
        match in_transaction(connection, make_room) {
            Ok(true) => {}
            Ok(false) => self.bytes_until_tidy = 0,
            Err(error) => tracing::warn!(%error, "could not delete replays to make room"),
        }
    }

    fn purge(&mut self, network: IpNet) -> Result<bool, StoreError> {
        self.bytes_until_tidy = 0;
        in_transaction(&mut self.connection, |transaction| {
            intake::flush(transaction)?;
            space::purge(&SqliteDisk { transaction, claims: &self.claims }, network)
        })
    }

    fn commit_group(&mut self, group: Vec<(Write, Done)>) {
        let together = self.commit(group.iter().map(|(write, _)| write));
        let is_undone =
            together.as_ref().is_err_and(|e| !matches!(e, StoreError::OutcomeUnknown(_)));
        if together.as_ref().is_err_and(StoreError::may_be_full) {
            self.tidy(group.iter().map(|(write, _)| write.bytes() as u64).fold(1, u64::max));
        }
        for (write, done) in group {
            // One room's write that does not fit must not fail the others'.
            let alone = is_undone.then(|| self.commit(iter::once(&write)));
            let _ = done.send(alone.unwrap_or_else(|| together.clone()));
        }
    }

    fn commit<'a>(&mut self, writes: impl Iterator<Item = &'a Write>) -> Result<(), StoreError> {
        let transaction = self.connection.transaction()?;
        let (mut row, mut added) = (intake::Row::default(), 0_usize);
        for write in writes {
            added = added.saturating_add(write.apply(&transaction, &mut row)?);
        }
        added = added.saturating_add(row.insert(&transaction)?);
        if self.clock.is_note_due() {
            self.clock.note(&*transaction, Millis::system_time(), NOTE_INTERVAL)?;
        }
        transaction.commit().map_err(StoreError::of_commit)?;
        self.bytes_until_tidy = self.bytes_until_tidy.saturating_sub(added);
        Ok(())
    }
}
