//! The `error` message.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::{Illegal, NoGuessFailed, SettingsError};

/// Why a message was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// Not JSON, an unknown type, a missing or mistyped field, or anything before `join`.
    BadMessage,
    /// An unknown key or an impossible value in the settings.
    BadSettings,
    /// A name that a room or a person cannot have.
    BadName,
    /// The room does not exist, and `create` was not given.
    NoSuchRoom,
    /// The password is wrong or missing.
    WrongPassword,
    /// Every seat has someone connected to it.
    RoomFull,
    /// The server is at its limit of rooms or of memory.
    ServerFull,
    /// The cell is off the board.
    OutOfBounds,
    /// The game has ended.
    GameOver,
    /// The message was meant for an earlier game.
    StaleGame,
    /// The game has not started, or started without this player.
    NotStarted,
    /// It is another player's turn.
    NotYourTurn,
    /// The player is sitting out after a mistake.
    Frozen,
    /// No board without guesses was found in time.
    NoGuessFailed,
    /// The move would take the board past its cap on memory.
    BoardFull,
    /// The change could not be stored, so it was not made.
    StorageFailed,
    /// This role, mode or number of players does not allow it.
    NotAllowed,
    /// Too many messages, or too many wrong passwords.
    RateLimited,
    /// The seat's token was used elsewhere. Do not reconnect.
    Replaced,
    /// The host removed you, your address is banned, or the room was closed. Do not reconnect.
    Kicked,
    /// An `exclusive` join found that the room exists.
    RoomExists,
    /// The game is paused.
    Paused,
    /// A `returning` join found that the name now belongs to another room.
    OtherRoom,
    /// A code from a later version of the server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A message was refused, and changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The cause, for programs.
    pub code: ErrorCode,
    /// The cause and what to do about it, for people.
    pub message: String,
    /// The `id` of the refused message.
    pub id: Option<i64>,
}

impl Refusal {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), id: None }
    }

    pub(crate) fn not_allowed(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::NotAllowed, message)
    }

    pub(crate) fn answering(self, id: Option<i64>) -> Self {
        Self { id, ..self }
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        let code = match illegal {
            Illegal::OutOfBounds(_) => ErrorCode::OutOfBounds,
            Illegal::Paused => ErrorCode::Paused,
            Illegal::GameOver | Illegal::Finished | Illegal::Out => ErrorCode::GameOver,
            Illegal::NotStarted | Illegal::Benched | Illegal::SittingOut => ErrorCode::NotStarted,
            Illegal::NotYourTurn => ErrorCode::NotYourTurn,
            Illegal::Frozen(_) => ErrorCode::Frozen,
            Illegal::RevealOnly(_)
            | Illegal::NeedsNoStart(_)
            | Illegal::AlreadyStarted
            | Illegal::TooFewPlayers { .. } => ErrorCode::NotAllowed,
        };
        Self::new(code, illegal.to_string())
    }
}

impl From<SettingsError> for Refusal {
    fn from(error: SettingsError) -> Self {
        Self::new(ErrorCode::BadSettings, error.0)
    }
}

impl From<NoGuessFailed> for Refusal {
    fn from(error: NoGuessFailed) -> Self {
        Self::new(ErrorCode::NoGuessFailed, error.to_string())
    }
}
