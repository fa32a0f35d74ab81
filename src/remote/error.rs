//! Why a server could not be reached, or would not have us.

use crate::protocol::{ErrorCode, Refusal};

/// What went wrong, worded for the person at the keyboard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no link.
    #[error("{0}; a link looks like http://HOST:PORT/r/ROOM or HOST/ROOM")]
    BadLink(String),
    /// The machine at this address is there, but nothing listens on the port.
    #[error("{0} refused the connection; check the port, and that the host's game is running")]
    Refused(String),
    /// Nothing came back from this address.
    #[error(
        "the connection to {0} timed out; check the address, that you are on the host's \
         network, and that no firewall blocks the port"
    )]
    TimedOut(String),
    /// The name does not resolve, there is no route, or TLS failed.
    #[error("{0}")]
    Unreachable(String),
    /// The server answered an HTTP request with an error.
    #[error("{explanation} (HTTP {status})")]
    #[non_exhaustive]
    Http {
        /// The status code.
        status: u16,
        /// What it means for this request.
        explanation: String,
    },
    /// The server did not let the client into the room, or put it out.
    #[error(transparent)]
    Denied(Refusal),
    /// An open connection ended.
    #[error("the connection was lost: {0}")]
    Lost(String),
    /// The data is not what this version of the protocol describes.
    #[error("{0}")]
    Malformed(String),
}

impl Error {
    /// The protocol's code, where the server gave one.
    pub const fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Denied(refusal) => Some(refusal.code),
            _ => None,
        }
    }

    /// Whether trying again later could help a client that was in the room before.
    pub(super) const fn may_pass(&self) -> bool {
        use ErrorCode::{RateLimited, RoomFull, ServerFull, StorageFailed};
        match self.code() {
            Some(code) => matches!(code, RateLimited | RoomFull | ServerFull | StorageFailed),
            None => !matches!(self, Self::Malformed(_)),
        }
    }

    pub(super) fn lost(cause: impl ToString) -> Self {
        Self::Lost(cause.to_string())
    }

    /// An HTTP error from `server`; `not_found` says what a 404 means for the request.
    pub(super) fn http(status: u16, server: impl std::fmt::Display, not_found: &str) -> Self {
        let explanation = match status {
            401 => "the room is locked: only its players can fetch its replays".to_owned(),
            404 => format!("{server} {not_found}"),
            429 => format!("{server} has too many connections from this address; close some"),
            502..=504 => format!("{server} is full or down; try again later"),
            _ => format!("{server} did not answer as a cosweep server does; check the link"),
        };
        Self::Http { status, explanation }
    }
}
