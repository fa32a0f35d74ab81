//! People's profiles, results and records, and the daily rankings. Every store keeps these in
//! tables: one that writes no file, in an SQLite database in memory.

pub(super) mod attempts;
mod changes;
mod daily;
mod in_memory;
mod interface;
pub(super) mod people;
mod result;

pub(crate) use self::{
    changes::{GameEvent, ProfileChange, ProfileEvent},
    interface::Profiles,
    result::{GameResult, ProfileId, RecordBoard},
};
pub(super) use self::{in_memory::InMemory, interface::Tables, people::unused};
