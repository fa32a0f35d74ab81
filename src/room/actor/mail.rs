//! What can be sent to a room's actor.

use std::sync::Arc;

use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use crate::{
    protocol::{ClientMessage, Refusal, Request, RoomAccess, admin::Person},
    room::{
        durable::NewRoom,
        logic::{AdminCommand, Applicant, Declined, Member, Preview},
        outbox::FrameSink,
    },
    shares::Payer,
};

pub(crate) type Mailbox = mpsc::Sender<Mail>;

/// Room for a few moves from each player. A full mailbox slows only those who send to it.
pub(crate) const MAILBOX_SIZE: usize = 256;

/// A mailbox sets aside 32 of these from the start, so all that is large is boxed.
pub(crate) enum Mail {
    Message(Box<Incoming>),
    /// A connection's own refusal comes this way too, to keep its place among the answers.
    Refuse(Box<(Member, Refusal)>),
    Join(Box<JoinRequest>),
    /// A client that fell behind is reading again, and is owed a `state`.
    CaughtUp(Member),
    Leave(Member),
    Authorize(Box<AccessRequest>),
    Preview(oneshot::Sender<Preview>),
    Admin(Box<(AdminCommand, AdminReply)>),
    /// Sends everyone away with this error, and ends the task. The reply is how many were there.
    Close(Box<(Refusal, oneshot::Sender<usize>)>),
    ShutDown,
    #[cfg(test)]
    Panic,
}

pub(crate) type AdminReply = oneshot::Sender<Result<Vec<Person>, Declined>>;

impl Mail {
    pub fn admin(command: &AdminCommand, reply: AdminReply) -> Self {
        Self::Admin(Box::new((command.clone(), reply)))
    }

    /// Who is charged where a room is opened for this.
    pub(super) fn payer(&self) -> Payer {
        if let Self::Join(request) = self { request.applicant.address } else { None }
    }

    /// Whether this can be stored in one batch with others. Should the write fail, all that
    /// such mail needs is an error; anything else gets a batch to itself.
    pub(super) fn shares_a_batch(&self) -> bool {
        match self {
            Self::Message(incoming) => {
                let request = &incoming.message.request;
                request.is_move() || matches!(request, Request::Cursor { .. } | Request::Ping)
            }
            Self::Refuse(_) => true,
            _ => false,
        }
    }
}

pub(crate) struct Incoming {
    pub member: Member,
    pub message: ClientMessage,
    pub received: Instant,
}

/// Where the reply is dropped unanswered, the room has closed: ask the registry again.
pub(crate) struct JoinRequest {
    pub applicant: Applicant,
    pub sink: Arc<dyn FrameSink>,
    /// Makes the room, where it does not exist.
    pub new_room: Option<NewRoom>,
    /// Refuse, unless this request makes the room.
    pub exclusive: bool,
    pub reply: oneshot::Sender<Result<Member, Declined>>,
}

/// Asks what the holder of `token` may know of the room.
pub(crate) struct AccessRequest {
    pub token: Option<String>,
    pub reply: oneshot::Sender<Result<RoomAccess, Declined>>,
}
