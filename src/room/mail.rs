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

/// A mailbox sets aside 32 of these from the start, so all that is large is boxed.
pub(crate) enum Mail {
    Message(Box<Letter>),
    /// A connection's own refusal comes this way too, to keep its place among the answers.
    Refuse(Box<(Ticket, Refusal)>),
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
            Self::Message(letter) => {
                let request = &letter.message.request;
                request.is_move() || matches!(request, Request::Cursor { .. })
            }
            Self::Refuse(_) => true,
            _ => false,
        }
    }
}

pub(crate) struct Letter {
    pub ticket: Ticket,
    pub message: ClientMessage,
    pub received: Instant,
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
