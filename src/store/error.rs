//! What can go wrong with storage.

use std::{io, sync::Arc};

use super::format::FORMAT;

/// Cloneable, since one failed commit fails every room that had a part in it.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("another server is using it")]
    InUse,
    #[error("it is in format {0}, and this cosweep reads up to format {FORMAT}; upgrade cosweep")]
    NewerFormat(i32),
    #[error("it is not a cosweep database")]
    Foreign,
    #[error("a stored game is damaged")]
    Damaged,
    #[error("the server is shutting down")]
    Closed,
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    #[error("{0}")]
    Io(Arc<io::Error>),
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
