//! Where rooms and profiles are kept: in SQLite, in PostgreSQL or in memory.

mod append;
mod claims;
mod error;
pub(crate) mod format;
mod interface;
mod memory;
mod migration;
#[cfg(feature = "postgres")]
mod postgres;
mod profiles;
mod sqlite;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use append::{Append, Batch, Listing, Part, StoredRoom, Unstored};
#[cfg(test)]
pub(crate) use error::Reply;
pub(crate) use error::StoreError;
pub(crate) use interface::{Ban, BanChange, Cutoffs, Journal, Node, Store};
pub(crate) use memory::MemoryStore;
#[cfg(feature = "postgres")]
pub(crate) use postgres::{PostgresStore, import};
#[cfg(test)]
pub(crate) use profiles::Profiles;
pub(crate) use profiles::{
    GameEvent, GameResult, ProfileChange, ProfileEvent, ProfileId, RecordBoard,
};
pub(crate) use sqlite::{Options, SqliteStore};
