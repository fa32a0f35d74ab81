//! One room. `logic` decides what happens and who is told, `durable` is the part of it that is
//! stored, and `actor` is the task that batches its mail, stores, and sends through `outbox`.

mod actor;
mod cells;
mod durable;
mod logic;
mod outbox;
mod services;
#[cfg(test)]
mod tests;

pub(crate) use actor::{
    AccessRequest, Incoming, JoinRequest, MAILBOX_SIZE, Mail, Mailbox, Observer, let_others_run,
    run,
};
pub(crate) use durable::{
    NewRoom, ReplayError, TokenHash, access, is_race_closed, journal_job_size, replay, summary_of,
};
pub(crate) use logic::{
    AdminCommand, Applicant, BotSeat, ConnectionId, Declined, Member, Preview, RoomConfig,
    RoomStatus, public_race,
};
pub(crate) use outbox::{CloseCode, FrameSink, SPECTATORS_PER_FLUSH, frame};
pub(crate) use services::{Clock, IdleRooms, Metrics, Services};
