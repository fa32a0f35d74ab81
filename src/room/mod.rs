//! Seats, views and chat as a state machine that does no I/O, and the actor around it.

mod actor;
mod admission;
mod broadcast;
mod budget;
mod commands;
mod crowd;
mod diff;
mod journal;
mod link;
mod mail;
mod messages;
mod meters;
mod moves;
mod replay;
mod services;
mod spares;
mod startup;
mod state;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod turns;
mod workers;

pub(crate) use admission::{Applicant, Declined};
pub(crate) use budget::MemoryBudget;
pub(crate) use link::{Closing, Link, frame};
pub(crate) use mail::{Founding, JoinRequest, Letter, Mail, Mailbox, ReplayRequest, ReplaySource};
pub(crate) use meters::Meters;
pub(crate) use replay::{ReplayError, replay};
pub(crate) use services::{Clock, Services};
pub(crate) use startup::run;
pub(crate) use state::{Headline, RoomLimits, Ticket};
pub(crate) use workers::Workers;
