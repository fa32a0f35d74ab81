//! What can be sent to a room's actor.

use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use super::{Applicant, Declined, Ticket};
use crate::{
    game::Rules,
    protocol::{ClientMessage, Refusal, Request},
};

pub(crate) type Mailbox = mpsc::Sender<Mail>;

pub(crate) enum Mail {
    Message {
        ticket: Ticket,
        message: ClientMessage,
        received: Instant,
    },
    /// A connection's own refusal comes this way too, to keep its place among the answers.
    Refuse {
        ticket: Ticket,
        refusal: Refusal,
    },
    Join(Box<JoinRequest>),
    /// A client that fell behind is reading again, and is owed a `state`.
    CaughtUp(Ticket),
    Leave(Ticket),
    Replay(Box<ReplayRequest>),
    ShutDown,
    #[cfg(test)]
    Panic,
}

impl Mail {
    /// Whether this can be stored in one batch with others. Should the write fail, all that
    /// such mail needs is an error; anything else gets a batch to itself.
    pub(super) fn shares_a_batch(&self) -> bool {
        match self {
            Self::Message { message, .. } => {
                message.request.is_move() || matches!(message.request, Request::Cursor { .. })
            }
            Self::Refuse { .. } => true,
            _ => false,
        }
    }
}

/// Where the reply is dropped unanswered, the room has closed: ask the registry again.
pub(crate) struct JoinRequest {
    pub applicant: Applicant,
    /// Makes the room, where it does not exist.
    pub founding: Option<Founding>,
    pub reply: oneshot::Sender<Result<Ticket, Declined>>,
}

#[derive(Clone)]
pub(crate) struct Founding {
    pub rules: Rules,
    /// An argon2 hash.
    pub password: Option<Box<str>>,
    pub unlisted: bool,
}

pub(crate) struct ReplayRequest {
    pub game: u64,
    pub token: Option<String>,
    pub reply: oneshot::Sender<Result<ReplaySource, Declined>>,
}

/// Where to find a game's journal.
pub(crate) enum ReplaySource {
    Store,
    Memory(Option<Vec<u8>>),
}
