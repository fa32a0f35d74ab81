//! What can go wrong with storage.

use std::{io, sync::Arc};

use futures_util::future::BoxFuture;

use crate::protocol::{ErrorCode, Refusal};

pub(crate) type Reply<'a, T> = BoxFuture<'a, Result<T, StoreError>>;

/// Cloneable, since one failed commit fails every room that had a part in it.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("another server is using it")]
    InUse,
    #[error(
        "it is in format {found}, and this cosweep reads up to format {known}; upgrade cosweep"
    )]
    NewerFormat { found: i32, known: i32 },
    #[error("it is not a cosweep database")]
    Foreign,
    #[error("a stored game is damaged")]
    Damaged,
    #[error("the game is too long to be kept in memory")]
    NotKept,
    #[error("your address has filled its share of the server's disk")]
    ShareUsed,
    #[error("the room has another owner now")]
    NotOwner,
    /// The write may or may not have happened. Loading the room tells which.
    #[error("{0}")]
    OutcomeUnknown(Box<StoreError>),
    #[error("the database cannot be reached")]
    Unreachable,
    #[cfg(feature = "postgres")]
    #[error("{0}")]
    Postgres(Arc<str>),
    /// A deadlock or a serialisation failure. Nothing was stored, and another try may succeed.
    #[cfg(feature = "postgres")]
    #[error("the database is busy")]
    Conflict,
    #[error("the server is shutting down")]
    Closed,
    #[error("{0}{hint}", hint = if is_io(.0) { "; is the disk out of space?" } else { "" })]
    Sqlite(Arc<rusqlite::Error>),
    #[error("{0}")]
    Io(Arc<io::Error>),
}

/// SQLite says no more than this where a full disk leaves no room for its index of the log.
fn is_io(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::SystemIoFailure)
}

impl StoreError {
    /// Whether the database may have reached its limit, or its disk may.
    pub(super) fn may_be_full(&self) -> bool {
        match self {
            Self::Sqlite(error) => {
                is_io(error) || error.sqlite_error_code() == Some(rusqlite::ErrorCode::DiskFull)
            }
            Self::OutcomeUnknown(cause) => cause.may_be_full(),
            _ => false,
        }
    }

    /// The cause as anyone may be told it. What the database itself says is for the log alone.
    pub fn for_visitors(&self) -> String {
        match self {
            Self::OutcomeUnknown(cause) => cause.for_visitors(),
            Self::Sqlite(_) if self.may_be_full() => "the database or its disk is full".into(),
            #[cfg(feature = "postgres")]
            Self::Postgres(_) => "the database failed".into(),
            Self::Sqlite(_) | Self::Io(_) => "the database failed".into(),
            ours => ours.to_string(),
        }
    }

    /// The failure of a commit itself. After an error of the disk, the disk may still have it.
    pub(super) fn of_commit(error: rusqlite::Error) -> Self {
        if is_io(&error) { Self::OutcomeUnknown(Box::new(error.into())) } else { error.into() }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let message = format!(
            "the server could not store that ({}), so it was not done",
            error.for_visitors()
        );
        Self::new(ErrorCode::StorageFailed, message)
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::Io(error.into())
    }
}

impl From<postcard::Error> for StoreError {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}
