//! The SQLite store. One thread does all the writing; reads have a connection of their own.

mod backup;
mod disk;
mod intake;
mod open;
mod schema;
mod store;
mod wal;
mod write;
mod writer;

#[cfg(feature = "postgres")]
pub(super) use self::{backup::FILE, open::open_whole};
pub(crate) use self::{open::Options, store::SqliteStore};
