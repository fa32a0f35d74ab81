//! What a server tells of the people in a room.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::PlayerId;

/// One seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Player {
    /// Stays with the seat.
    pub id: PlayerId,
    /// Unique among the room's players.
    pub name: String,
    /// Points in this game. The bonus at the end of versus is in `summary` alone.
    pub score: i64,
    /// Whether someone is in the seat now.
    pub connected: bool,
    /// Whether this player may start games, change settings and kick.
    pub host: bool,
    /// Whether the contest started without this player, who waits for the next game.
    #[serde(default)]
    pub benched: bool,
    /// Whether this player made the room, and so is the host whenever connected.
    #[serde(default)]
    pub owner: bool,
    /// Whether the server plays this seat.
    #[serde(default)]
    pub bot: bool,
    /// Whether this player has said that they are ready. A game's start and end clear it.
    #[serde(default)]
    pub ready: bool,
    /// Whether this player keeps the seat and does not play. They are `benched` too.
    #[serde(default)]
    pub sitting_out: bool,
    /// Why this player is sitting out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sit_out: Option<SitOut>,
    /// Whether the host or the server's admin has stopped this player's chat.
    #[serde(default)]
    pub muted: bool,
    /// With `own_lives`: the lives that this player has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<u8>,
}

/// Why a player keeps the seat and does not play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SitOut {
    /// By `sit_out`.
    Chosen,
    /// Two turns in a row ran out. `take_seat` ends it, and so does the next game.
    MissedTurns,
    /// By the host, who alone can end it.
    Benched,
}

/// Something was done to the person who gets this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Notice {
    /// What, for programs.
    pub what: NoticeKind,
    /// The name of who did it. Null for the server's admin, and for the rules.
    pub by: Option<String>,
    /// What and by whom, for people.
    pub message: String,
    /// They have been told before. A mute and the bench are told again after each `welcome`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub again: bool,
}

/// What a notice tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    /// They may not chat or point.
    Muted,
    /// They may again.
    Unmuted,
    /// They must sit out.
    Benched,
    /// They may play again.
    Unbenched,
    /// They sit out for having let two turns run out.
    MissedTurns,
    /// The contest had no place for them, and they are first in line for the next.
    LeftOut,
    /// The room is theirs now.
    MadeHost,
    /// Their removal was undone.
    LetBackIn,
    /// They have another name.
    Renamed,
    /// Their game will set no record.
    Unranked,
    /// A kind from a later version of the server, which `message` explains.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The answer to `GET /api/rooms/ROOM`, for the bearer of a token or for anyone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomAccess {
    /// Whether a password is needed.
    pub locked: bool,
    /// Whether the bearer is being kept out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
    /// Whether it is someone else's daily board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// After `reopen_seats`, unless it is locked: the names under which a `join` takes a seat back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub open_seats: Vec<String>,
}

/// The answer to `list_spectators`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SpectatorList {
    /// The `id` of the request.
    pub id: Option<i64>,
    /// The newest 200 at most, newest first.
    pub spectators: Vec<Spectator>,
    /// The players and spectators who are being kept out, for `unkick`.
    #[serde(default)]
    pub removed: Vec<Spectator>,
}

/// Someone who is watching.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Spectator {
    /// For `kick`.
    pub id: PlayerId,
    /// The spectator's name.
    pub name: String,
    /// Whether the host has stopped their chat.
    #[serde(default)]
    pub muted: bool,
}

/// The host has removed a player or a spectator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Removed {
    /// Who was removed.
    pub id: PlayerId,
    /// Their name.
    pub name: String,
    /// The host.
    pub by: PlayerId,
}

/// A player marks a cell for everyone to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Point {
    /// Who points.
    pub by: PlayerId,
    /// The cell's row.
    pub row: u32,
    /// The cell's column.
    pub col: u32,
}
