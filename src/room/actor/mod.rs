//! The task that owns a room: it drains the mailbox, stores what happened, and only then sends.

mod inbox;
mod journal;
mod live_room;
mod mail;
mod slow_work;
mod startup;
mod task;

pub(crate) use mail::{AccessRequest, Incoming, JoinRequest, MAILBOX_SIZE, Mail, Mailbox};
pub(crate) use startup::run;
pub(crate) use task::{Observer, let_others_run};
