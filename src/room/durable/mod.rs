//! The part of a room that is stored. Its game is kept as a journal of what happened, and its
//! people and chat as they are now, each in a part of its own.

mod chat;
mod checkpoint;
mod evening;
mod events;
mod game_log;
mod people;
mod replay;
mod results;
mod roster;
mod seats;
mod state;
mod summary;
mod table;
mod token;

pub(super) use chat::Line;
pub(crate) use checkpoint::journal_job_size;
pub(super) use checkpoint::loading_job_size;
pub(super) use events::{Event, Spoiler};
pub(super) use game_log::memory_reserved;
pub(super) use people::{Identity, Person, Removal};
pub(crate) use replay::{ReplayError, replay, summary_of};
pub(super) use roster::Roster;
pub(crate) use roster::{NewRoom, access, is_race_closed};
pub(super) use seats::Seat;
pub(super) use state::{DurableState, RANKED_ABSENCE};
pub(crate) use token::TokenHash;
