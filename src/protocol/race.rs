//! What a server tells of a race.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Run;
use crate::game::PlayerId;

/// How the race stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Race {
    /// In order of seating.
    pub racers: Vec<Racer>,
    /// After the first finish: the time that the rest have left.
    pub overtime_ms: Option<u64>,
}

/// All that others may know of one racer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Racer {
    /// The seat.
    pub id: PlayerId,
    /// 0 to 1: the share of the safe cells hidden at the start that are open, in hundredths. After
    /// the end, the share of the 3BV that is solved.
    pub progress: f64,
    /// 1 for the leader. Equals share a place.
    pub place: u32,
    /// How long a mine keeps them from moving.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frozen_ms: Option<u64>,
    /// Mines set off.
    pub mines_hit: u64,
    /// The time, once finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Whether the last life is gone.
    pub out: bool,
}

/// What has changed on the racers' boards, for those who may see them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Boards {
    /// One for each board that changed.
    pub boards: Vec<RacerBoard>,
}

/// Cells of one racer's board, whatever the view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RacerBoard {
    /// The racer.
    pub id: PlayerId,
    /// To be painted over what is known of the board, which begins all hidden.
    pub cells: Vec<Run>,
}

/// The answer to `GET /api/race`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NextRace {
    /// The public race that is about to begin. The first `join` makes its room.
    pub room: String,
}
