//! Where rooms are kept: a journal of what happened in each, in SQLite or in memory.

mod database;
mod error;
mod format;
mod intake;
mod memory;
mod reader;
mod writer;

pub(crate) use database::{Options, Store};
pub(crate) use error::StoreError;
pub(crate) use format::{
    Batch, Checkpoint, Entry, Listing, Opening, Roster, Seat, Stored, TokenHash, entries,
};
pub(crate) use memory::MemoryJournal;
pub(crate) use writer::Expiry;
