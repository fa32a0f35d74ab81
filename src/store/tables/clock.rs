//! The server's clock, which runs only while the server does, and goes on from run to run.
//!
//! Every stored time is by this clock, so neither a stop nor a wrong system clock counts for a
//! game or for expiry. The system's clock only says how long ago the last note was made, and is
//! believed no further than the note allows.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{
    server,
    sql::{Sql, select},
};
use crate::{game::Millis, store::error::StoreError};

pub(in crate::store) const NOTE_INTERVAL: Duration = Duration::from_secs(1);

/// The two clocks at one moment.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Note {
    server: Millis,
    system: Millis,
    /// For how long the server may have run on after this note.
    slack_ms: u64,
}

#[derive(Clone, Copy)]
pub(in crate::store) struct StoredClock {
    at_start: Millis,
    /// How much of the time at the start rests on the system's clock. Expiry does not count it.
    pub believed_ms: u64,
    started: Instant,
    noted: Option<Instant>,
}

impl StoredClock {
    pub fn resume(database: &dyn Sql, system: Millis) -> Result<Self, StoreError> {
        let (noted, believed_ms) = match server::read::<Note>(database, "clock")? {
            Some(note) => (note.server, system.since(note.system).min(note.slack_ms)),
            None => (latest_use(database)?.unwrap_or(system), 0),
        };
        let at_start = Millis(noted.0 + believed_ms);
        Ok(Self { at_start, believed_ms, started: Instant::now(), noted: None })
    }

    pub fn now(&self) -> Millis {
        self.at_start + self.started.elapsed()
    }

    pub fn is_note_due(&self) -> bool {
        self.noted.is_none_or(|noted| noted.elapsed() >= NOTE_INTERVAL)
    }

    pub fn note(
        &mut self,
        transaction: &dyn Sql,
        system: Millis,
        slack: Duration,
    ) -> Result<(), StoreError> {
        self.noted = Some(Instant::now());
        set(transaction, self.now(), system, slack)
    }
}

pub(in crate::store) fn set(
    transaction: &dyn Sql,
    server: Millis,
    system: Millis,
    slack: Duration,
) -> Result<(), StoreError> {
    server::write(
        transaction,
        "clock",
        &Note { server, system, slack_ms: slack.as_millis() as u64 },
    )
}

/// Stands in for a clock that is lost.
fn latest_use(database: &dyn Sql) -> Result<Option<Millis>, StoreError> {
    let sql = "SELECT used_at FROM rooms WHERE used_at = used_copy
        UNION ALL SELECT used_at FROM profiles WHERE used_at = used_copy ORDER BY 1 DESC LIMIT 1";
    Ok(select(database, sql, ())?.pop().map(|(at,)| at))
}
