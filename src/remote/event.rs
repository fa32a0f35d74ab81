//! What a session hands out.

use std::time::Duration;

use super::Error;
use crate::protocol::ServerMessage;

/// Something that happened to a [`Session`](super::Session).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A message, already applied to the mirror. A `welcome` and a `state` end each reconnect.
    Message(ServerMessage),
    /// The connection dropped, or another try failed. Unanswered requests stay unanswered.
    #[non_exhaustive]
    Dropped {
        /// What happened.
        cause: Error,
        /// The wait until the next try.
        retry_in: Duration,
    },
    /// A move or a ping has had no answer for a while. What was sent may still arrive, until
    /// [`Recovered`](Self::Recovered), or the `state` after [`Dropped`](Self::Dropped).
    Stalled,
    /// The answers have come after all, and nothing was lost.
    Recovered,
}
