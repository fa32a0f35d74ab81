//! The messages of the wire protocol, as serde types. `docs/protocol.md` explains them.

pub mod admin;
mod client;
mod error;
mod names;
mod people;
mod profile;
mod race;
mod replay;
mod review;
mod runs;
mod server;
mod settings;
mod standings;
mod summary;
mod world;

pub use client::{BotLevel, ClientMessage, Join, Request, Role};
pub use error::{ErrorCode, Refusal};
pub(crate) use names::{NameKey, clean_chat, clean_name};
pub use names::{RoomName, printable};
pub use people::{
    Notice, NoticeKind, Player, Point, Removed, RoomAccess, SitOut, Spectator, SpectatorList,
};
pub use profile::{Attempt, Daily, DailyBoard, DailyBoards, Finisher, PastGame, Profile, Record};
pub use race::{Boards, NextRace, Race, Racer, RacerBoard};
pub use replay::{Replay, ReplayPlayer, Step, StepKind};
pub use review::{Proof, Review, ReviewedChord, ReviewedMove, ReviewedPlayer, StepOdds, Verdict};
pub use runs::{OwnedRun, Run};
pub use server::{Abandoned, Chat, Diff, Hint, Progress, ServerMessage, State, Turn, Welcome};
pub use settings::{GameSettings, RoomInfo, RoomList};
pub use standings::{CoopRecord, Standing, Standings};
pub use summary::{FatalMove, GameList, PlayerResult, Summary};
pub use world::{Edge, Map};

/// The protocol's version, as `welcome` gives it.
pub const VERSION: u32 = 1;
/// The port that a server uses unless told otherwise.
pub const DEFAULT_PORT: u16 = 7529;
/// The most rows or columns that a view may have.
pub const MAX_VIEW_SIDE: u32 = 256;
/// The most characters in a line of chat.
pub const MAX_CHAT_CHARS: usize = 500;
/// The most characters in the name of a room or a person.
pub const MAX_NAME_CHARS: usize = 32;
/// The largest message that a server accepts.
pub const MAX_MESSAGE_BYTES: usize = 256 * 1024;
