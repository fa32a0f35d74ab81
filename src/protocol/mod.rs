//! The messages of the wire protocol, as serde types. `docs/protocol.md` explains them.

#[doc(hidden)]
pub mod admin;
mod client;
mod error;
mod lesson;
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

#[doc(hidden)]
pub use client::ClientMessage;
pub use client::{BotLevel, Join, Request, Role};
pub use error::{ErrorCode, Refusal};
#[doc(hidden)]
pub use lesson::{Lesson, LessonAction, LessonMistake, LessonMove, LessonPosition};
#[doc(hidden)]
pub use names::clean_name;
pub(crate) use names::{NameKey, clean_chat};
pub use names::{RoomName, printable};
#[doc(hidden)]
pub use people::RoomAccess;
pub use people::{Notice, NoticeKind, Player, Point, Removed, SitOut, Spectator, SpectatorList};
#[doc(hidden)]
pub use profile::{Attempt, Daily, DailyBoard, DailyBoards, Finisher, PastGame, Profile, Record};
pub use race::{Boards, NextRace, Race, Racer, RacerBoard};
pub use replay::{Replay, ReplayPlayer, Step, StepKind};
pub use review::{Proof, Review, ReviewedChord, ReviewedMove, ReviewedPlayer, StepOdds, Verdict};
pub use runs::{OwnedRun, Run};
pub use server::{Abandoned, Chat, Diff, Hint, Progress, ServerMessage, State, Turn, Welcome};
pub use settings::GameSettings;
#[doc(hidden)]
pub use settings::{RoomInfo, RoomList};
pub use standings::{CoopRecord, Standing, Standings};
#[doc(hidden)]
pub use summary::GameList;
pub use summary::{FatalMove, PlayerResult, Summary};
pub use world::{Edge, Map};

/// The protocol's version, as `welcome` gives it.
#[doc(hidden)]
pub const VERSION: u32 = 1;
/// The port that a server uses unless told otherwise.
#[doc(hidden)]
pub const DEFAULT_PORT: u16 = 7529;
/// The most rows or columns that a view may have.
#[doc(hidden)]
pub const MAX_VIEW_SIDE: u32 = 256;
/// The most characters in a line of chat.
#[doc(hidden)]
pub const MAX_CHAT_CHARS: usize = 500;
/// The most characters in the name of a room or a person.
#[doc(hidden)]
pub const MAX_NAME_CHARS: usize = 32;
/// The largest message that a server accepts.
#[doc(hidden)]
pub const MAX_MESSAGE_BYTES: usize = 256 * 1024;
