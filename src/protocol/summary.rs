//! The `summary` message: how a game ended.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::GameSettings;
use crate::{
    board::Plus,
    game::{PlayerId, Status},
};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// The game's number.
    pub game: u64,
    /// Its settings. Absent from the first replay files.
    pub settings: Option<GameSettings>,
    /// Won or lost.
    pub status: Status,
    /// Time on the clock.
    pub seconds: f64,
    /// The fewest reveals that clear the board. May be null past 2^24 cells.
    pub three_bv: Option<u64>,
    /// The largest plus sign of safe cells. May be null past 2^24 cells.
    pub largest_plus: Option<Plus>,
    /// What each player did, oldest seat first.
    pub players: Vec<PlayerResult>,
    /// In a contest: who has the first place.
    #[serde(default)]
    pub winners: Vec<PlayerId>,
    /// `[player, row, col]` of the latest mines that went off, oldest first.
    #[serde(default)]
    pub hits: Vec<(PlayerId, u32, u32)>,
    /// After a loss: the move that lost, and whether it could have been avoided.
    pub fatal: Option<FatalMove>,
    /// Whether it counted for its player's record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranked: bool,
}

/// One player's part in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayerResult {
    /// The seat.
    pub id: PlayerId,
    /// The player's name.
    pub name: String,
    /// The total, in versus with the bonus for `plus`. In a race, the rivals beaten.
    pub score: i64,
    /// Moves that changed something.
    pub moves: u64,
    /// All reveals, chords and flags, those that changed nothing too. Absent from older replay files.
    pub clicks: Option<u64>,
    /// Mines that the player set off.
    pub mines_hit: u64,
    /// Hints that the player took.
    #[serde(default)]
    pub hints: u64,
    /// Versus: the largest plus sign made of the player's own cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plus: Option<Plus>,
    /// In a contest: 1 for the best. Equals share a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
    /// In a race: the time, for one who finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// In a race: the share of the 3BV that was solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<f64>,
}

// A time is never NaN.
impl Eq for PlayerResult {}

/// The move that lost a game, judged by what the players could see before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FatalMove {
    /// Who made it.
    pub by: PlayerId,
    /// The mine's row.
    pub row: u32,
    /// The mine's column.
    pub col: u32,
    /// The chance that the move would set off a mine; for a chord, in any of its cells.
    pub risk: f64,
    /// The least chance that any cell had; 0 where one was provably safe.
    pub least_risk: f64,
    /// Whether a guess could not be avoided, since no cell was provably safe.
    pub forced: bool,
    /// False where the chances are estimates.
    pub exact: bool,
}

/// The answer to `GET /api/rooms/ROOM/games`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameList {
    /// Ended games that still have a replay, newest first.
    pub games: Vec<Summary>,
    /// The `before` that gives the next page; null on the last.
    pub next: Option<u64>,
}
