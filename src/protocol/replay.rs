//! The replay file of an ended game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GameSettings, OwnedRun, RacerBoard, Run, Summary};
use crate::game::{PlayerId, Status};

/// An ended game. Each step carries the cells that it changed, so a viewer needs no rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Replay {
    /// The version of this file format.
    pub format: u32,
    /// The room that it was played in.
    pub room: String,
    /// The game's number in that room.
    pub game: u64,
    /// The game's settings.
    pub settings: GameSettings,
    /// Everyone who had a seat during the game.
    pub players: Vec<ReplayPlayer>,
    /// `[row, col]` of every mine; null where there are more than 65,536. With `own_boards`, the
    /// first racer's.
    pub mines: Option<Vec<(u32, u32)>>,
    /// Whether the server drew the mines, and so spared the first reveal. Absent from older files.
    pub dealt: Option<bool>,
    /// What happened, in order, to a board that begins all hidden.
    pub steps: Vec<Step>,
    /// How it ended.
    pub summary: Summary,
}

impl Replay {
    /// The latest format that this version reads. Races with `own_boards` are written in it, other
    /// races in 2, and other games in 1.
    pub const FORMAT: u32 = 3;

    /// The mines on the board of `racer`, or with `None` on the board that all share.
    pub fn mines_of(&self, racer: Option<PlayerId>) -> Option<&[(u32, u32)]> {
        let player = self.players.iter().find(|player| Some(player.id) == racer);
        player.and_then(|player| player.mines.as_deref()).or(self.mines.as_deref())
    }
}

/// Someone who had a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReplayPlayer {
    /// The seat.
    pub id: PlayerId,
    /// The player's name.
    pub name: String,
    /// With `own_boards`: `[row, col]` of every mine on this racer's board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mines: Option<Vec<(u32, u32)>>,
}

/// What a step did. A new kind needs a new format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// A contest began, or an `opening` was made.
    Start,
    /// A reveal.
    Reveal,
    /// A chord.
    Chord,
    /// A flag was set, or a claim made.
    Flag,
    /// A flag was cleared.
    Unflag,
    /// A turn passed, or the game ended, with no move.
    Pass,
}

/// One change to the game. In a race it is to the copy of its `by`, or without one to every copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// Time on the game's clock.
    pub at_ms: u64,
    /// What was done.
    pub kind: StepKind,
    /// Who moved; null for `start` and `pass`.
    pub by: Option<PlayerId>,
    /// The move's row; null for `start` and `pass`.
    pub row: Option<u32>,
    /// The move's column; null for `start` and `pass`.
    pub col: Option<u32>,
    /// The cells that changed. On a board past 256 a side: those around the move.
    pub cells: Vec<Run>,
    /// The `start` of a race with `own_boards`: each racer's opening, in place of `cells`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<RacerBoard>,
    /// Versus and flags: cells that now have an owner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<OwnedRun>,
    /// How far the game had come after it.
    pub status: Status,
    /// Lives left; null where they are unlimited.
    pub lives: Option<u8>,
    /// Open safe cells on the whole board.
    pub revealed: u64,
    /// Flags on the whole board.
    pub flags: u64,
    /// The mover's total.
    pub score: Option<i64>,
    /// Flags mode: whose turn came next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<PlayerId>,
    /// In a race: the share of the 3BV that is solved on this copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<f64>,
}

impl Step {
    /// The cells that changed on the board of `racer`, where this step is to that board.
    pub fn cells_of(&self, racer: Option<PlayerId>) -> &[Run] {
        let own = self.boards.iter().find(|board| Some(board.id) == racer);
        own.map_or(&self.cells, |board| &board.cells)
    }
}

// A share is never NaN.
impl Eq for Step {}
