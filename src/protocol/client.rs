//! What a client sends.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Pos, Rect},
    game::{PlayerId, Settings},
};

/// One message from a client.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClientMessage {
    /// What the client asks for.
    #[serde(flatten)]
    pub request: Request,
    /// Repeated by the one answer that this message then gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
    /// The game that a move or `new_game` is meant for; any other answers `stale_game`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
}

/// What a client asks for. Coordinates are signed so that -1 is off the board, not malformed.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "rows and columns explain themselves")]
pub enum Request {
    /// The first message: enter the room.
    Join(Box<Join>),
    /// Open a hidden cell.
    Reveal { row: i64, col: i64 },
    /// Open the unflagged neighbours of a number that has all its flags.
    Chord { row: i64, col: i64 },
    /// Set or clear a flag; never a toggle, so that two players who flag one cell agree.
    Flag { row: i64, col: i64, on: bool },
    /// Show the others where this player points.
    Cursor { row: i64, col: i64 },
    /// Follow this window of the board. Answered by `state`.
    View { row: i64, col: i64, rows: i64, cols: i64 },
    /// Ask for a fresh `state`.
    Sync,
    /// Say something to the room.
    Chat { text: String },
    /// Ask for the best cell to reveal. Coop only.
    Hint,
    /// Ask why the mine at this cell went off: by its proof, or by bad luck. Coop only.
    Why { row: i64, col: i64 },
    /// The host starts a contest, or a coop game that is held.
    Start {
        /// On a daily board, as in `2026-12-31`: on any other day the answer is `stale_game`.
        #[serde(skip_serializing_if = "Option::is_none")]
        date: Option<Box<str>>,
    },
    /// Begin the next game; without settings, the same again.
    NewGame {
        #[serde(skip_serializing_if = "Option::is_none")]
        settings: Option<Box<Settings>>,
    },
    /// The host removes a player or a spectator.
    Kick { player: PlayerId },
    /// The host seats a bot.
    AddBot { level: BotLevel },
    /// The host asks who is watching. Answered by `spectator_list`.
    ListSpectators,
    /// Does nothing, so that its `ack` shows that the connection works.
    Ping,
    /// Say that this player is ready for the next game, or is not.
    Ready { on: bool },
    /// Keep the seat, and play no more until `take_seat`.
    SitOut,
    /// Stop sitting out. A spectator gets a seat, with a new `welcome`.
    TakeSeat,
    /// Mark a cell for everyone to see.
    Point { row: i64, col: i64 },
    /// The host stops every clock, or lets them go on.
    Pause { on: bool },
    /// The host makes a player sit out, or ends that.
    Bench { player: PlayerId, on: bool },
    /// The host stops a player's or spectator's chat, or allows it again.
    Mute { player: PlayerId, on: bool },
    /// The host undoes a removal.
    Unkick { player: PlayerId },
    /// The host shows everyone the podium.
    EndEvening,
    /// The owner hands the room over.
    MakeHost { player: PlayerId },
    /// The owner changes the password for newcomers. Without one the room is open.
    SetPassword { password: Option<String> },
    /// The owner sets the standings back to nothing.
    ResetStandings,
    /// The owner lets those who are away take their seats back by name, as after a change of address.
    ReopenSeats,
    /// Ask where a large board is open. Answered by `map`.
    Map,
    /// Ask for the unsolved edge of a large board's open ground that is nearest to this cell.
    Edge { row: i64, col: i64 },
}

/// How well and how fast a bot plays.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BotLevel {
    /// For a beginner to beat.
    Easy,
    /// A fair match for most.
    #[default]
    Normal,
    /// As well as it can.
    Hard,
}

impl fmt::Display for BotLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl Request {
    /// A `reveal` of `pos`.
    pub fn reveal(pos: Pos) -> Self {
        Self::Reveal { row: pos.row.into(), col: pos.col.into() }
    }

    /// A `chord` on `pos`.
    pub fn chord(pos: Pos) -> Self {
        Self::Chord { row: pos.row.into(), col: pos.col.into() }
    }

    /// A `flag` that sets or clears the flag on `pos`.
    pub fn flag(pos: Pos, on: bool) -> Self {
        Self::Flag { row: pos.row.into(), col: pos.col.into(), on }
    }

    /// A `cursor` at `pos`.
    pub fn cursor(pos: Pos) -> Self {
        Self::Cursor { row: pos.row.into(), col: pos.col.into() }
    }

    /// A `view` of `window`.
    pub fn view(window: Rect) -> Self {
        let Rect { row, col, rows, cols } = window;
        Self::View { row: row.into(), col: col.into(), rows: rows.into(), cols: cols.into() }
    }

    /// Whether this is a `reveal`, a `chord` or a `flag`.
    pub const fn is_move(&self) -> bool {
        matches!(self, Self::Reveal { .. } | Self::Chord { .. } | Self::Flag { .. })
    }
}

/// Whether someone plays or watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Has a seat, and may move.
    #[default]
    Player,
    /// Watches and may chat.
    Spectator,
}

/// Who enters a room, and how.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Join {
    /// 1 to 32 characters. A name that is in use gets a number added.
    pub name: String,
    /// A player by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// The room's password; with `create`, the one that a new room gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// Takes a seat back, and stands in for the password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// Makes the room with these settings, where it does not exist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create: Option<Settings>,
    /// Keeps a new room out of the list of rooms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlisted: Option<bool>,
    /// With `create`: answer `room_exists` where the room exists, and do not enter it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclusive: Option<bool>,
    /// Gives a spectator the same id again, and stands in for the password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch_token: Option<String>,
    /// The token for a new seat, 32 to 128 characters. Where a seat has it, it acts as `token`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_token: Option<String>,
    /// Up to 16 tokens of this person's other seats. A removal from one of them holds for a new seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_tokens: Vec<String>,
    /// A secret of 32 to 128 characters, under which this server keeps the person's results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// With `token` or `watch_token`: answer `other_room` where this room never gave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub returning: Option<bool>,
    /// Asks for `ahead`: what provably safe cells will show, so that a click can be drawn at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ahead: Option<bool>,
}
