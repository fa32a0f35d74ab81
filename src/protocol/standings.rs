//! The score of an evening, which lasts from game to game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::PlayerId;

/// The standings, after a game's end, a reset or the end of the evening.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standings {
    /// One row for each person, best first.
    #[serde(default)]
    pub standings: Vec<Standing>,
    /// The room's coop games.
    #[serde(default)]
    pub coop: CoopRecord,
    /// Whether the host has ended the evening. It holds until play begins, the host's `new_game` or a reset.
    #[serde(default)]
    pub podium: bool,
}

/// One person's contests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standing {
    /// Their oldest seat.
    pub id: PlayerId,
    /// Their other seats, as from a second tab.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_seats: Vec<PlayerId>,
    /// The player's name.
    pub name: String,
    /// One for each rival beaten.
    pub points: u32,
    /// First places, shared ones too.
    pub wins: u32,
    /// Contests played to their end.
    pub rounds: u32,
}

/// How a room's coop games have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoopRecord {
    /// Boards cleared.
    pub won: u32,
    /// Games lost.
    pub lost: u32,
}
