//! What happens in a room, and who is told. It has no socket, clock or randomness of its own.
//!
//! A [`Room`] is its stored state, its connected `members` and its `costs`. Each other file has
//! the rules of one topic, as functions on the parts that they use.

mod admin;
mod admission;
mod audience;
mod config;
mod costs;
mod daily;
mod diff;
mod effort;
mod entry;
mod full_state;
mod games;
mod ground;
mod hints;
mod lookahead;
mod members;
mod moderation;
mod moves;
mod notices;
mod output;
mod players;
mod preview;
pub(crate) mod public_race;
mod public_racers;
mod race_feed;
mod removal;
mod requests;
mod room;
mod schedule;
mod seating;
mod status;
mod talk;
mod turn_clock;
mod world;

pub(crate) use self::{
    admin::AdminCommand,
    config::RoomConfig,
    costs::BotSeat,
    entry::{Applicant, Declined},
    output::{ConnectionId, Member},
    preview::Preview,
    status::RoomStatus,
};
pub(super) use self::{
    effort::{Effort, Growth, deal_size, job_size},
    output::{Context, Encoded, Output, WriteJson},
    room::Room,
};
