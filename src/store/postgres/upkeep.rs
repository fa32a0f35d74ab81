//! What every node does now and then: remove dead nodes, note the time, and share out the disk.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{lease::remove_expired_nodes, pool::Pool, schema::UPKEEP_LOCK, session::Session};
use crate::{
    shares::lock,
    store::{
        error::StoreError,
        tables::{
            clock::StoredClock,
            space::{Disk, Limit, Space},
            sql::{Sql, execute, exists, select_value},
        },
    },
};

const INTERVAL: Duration = Duration::from_secs(2);
/// A node that starts after the database was away for up to this long agrees with the running ones.
pub(super) const CLOCK_SLACK: Duration = Duration::from_secs(600);

pub(super) struct Upkeep {
    pub clock: StoredClock,
    pub space: Space,
    pub limit: Limit,
    /// Why the last round failed, where the database is not simply away.
    pub failure: Mutex<Option<StoreError>>,
}

impl Upkeep {
    pub async fn run(self: Arc<Self>, pool: Pool) {
        loop {
            match self.round(&pool).await {
                Ok(false) => continue,
                // The lease reports a database that is away.
                Ok(true)
                | Err(
                    StoreError::Unreachable | StoreError::OutcomeUnknown(_) | StoreError::Conflict,
                ) => {
                    *lock(&self.failure) = None;
                }
                Err(error) => {
                    tracing::warn!(%error, "could not tidy the database");
                    *lock(&self.failure) = Some(error);
                }
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// Says whether all is done.
    pub async fn round(self: &Arc<Self>, pool: &Pool) -> Result<bool, StoreError> {
        pool.run(remove_expired_nodes).await?;
        let upkeep = self.clone();
        pool.write(move |transaction| upkeep.tidy(transaction)).await
    }

    fn tidy(&self, transaction: &Session) -> Result<bool, StoreError> {
        take_turn(transaction)?;
        { self.clock }.note(transaction, transaction.now()?, CLOCK_SLACK)?;
        let sql = "WITH charges AS (
                DELETE FROM disk_use
                WHERE payer = ANY (ARRAY (SELECT payer FROM disk_use GROUP BY payer HAVING count(*) > 1))
                RETURNING *)
            INSERT INTO disk_use SELECT payer, sum(bytes), payer_copy, sum(bytes_copy) FROM charges
            GROUP BY payer, payer_copy HAVING sum(bytes) <> 0 OR sum(bytes_copy) <> 0";
        execute(transaction, sql, ())?;
        self.space.make_room(transaction, self.limit)
    }
}

/// Those who delete on behalf of the whole server go one at a time.
pub(super) fn take_turn(transaction: &Session) -> Result<(), StoreError> {
    execute(transaction, "SELECT pg_advisory_xact_lock(?)", (UPKEEP_LOCK,)).map(drop)
}

impl Disk for Session {
    fn sql(&self) -> &dyn Sql {
        self
    }

    fn used(&self) -> Result<u64, StoreError> {
        let sql = "SELECT coalesce(sum(bytes), 0)::bigint FROM disk_use WHERE bytes = bytes_copy";
        Ok(select_value::<i64>(self, sql, ())? as u64)
    }

    fn is_open(&self, room: &str) -> Result<bool, StoreError> {
        exists(self, "SELECT claim FROM leases WHERE room = ?", (room,))
    }
}
