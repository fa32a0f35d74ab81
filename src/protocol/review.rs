//! The review of an ended game, and the odds at one of its steps.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{board::Pos, game::PlayerId, solver};

/// How well an ended game was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// The fewest reveals that clear the board.
    pub three_bv: u64,
    /// How much of that was solved; in a race, by whoever got furthest.
    pub solved_three_bv: u64,
    /// After a loss: the time that the whole board would have taken at the same pace.
    pub estimated_s: Option<f64>,
    /// `[row, col]` of the safe cell that the game began from, to deal the board again with.
    pub opening: Option<(u32, u32)>,
    /// Everyone who took part, oldest seat first.
    pub players: Vec<ReviewedPlayer>,
    /// Each reveal and chord that changed a board, in order.
    pub moves: Vec<ReviewedMove>,
}

/// One player's pace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedPlayer {
    /// The seat.
    pub id: PlayerId,
    /// The player's name.
    pub name: String,
    /// The 3BV that the player's moves solved; in a race, with the opening that all were given.
    pub solved_three_bv: u64,
    /// Reveals, chords and flags, those that changed nothing too, unless the replay is too old to know.
    pub clicks: u64,
    /// Solved 3BV for each click, which chords can take past 1. Null with no click.
    pub efficiency: Option<f64>,
    /// Time lost in long pauses: the sum of the waits of over 3 s for the player's next click.
    pub pauses_s: f64,
    /// For a racer who did not finish: the time that the board would have taken at the same pace.
    pub estimated_s: Option<f64>,
}

/// A reveal or a chord, judged on what was open before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its index in the replay's `steps`, which is also how many steps came before it.
    pub step: usize,
    /// Who made it.
    pub by: PlayerId,
    /// The row that was clicked.
    pub row: u32,
    /// The column that was clicked.
    pub col: u32,
    /// Present where the move was a chord on the number at `row` and `col`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chord: Option<ReviewedChord>,
    /// The chance that it would set off a mine, to four places as in the odds. For a chord that is
    /// the chance that any of its cells is one, which may be more than each has by itself.
    pub risk: f64,
    /// The least chance of a mine that any hidden cell had.
    pub least_risk: f64,
    /// What those two come to.
    pub verdict: Verdict,
    /// Whether it did set off a mine.
    pub hit: bool,
    /// False where the chances are estimates, so that a proof may have been missed.
    pub exact: bool,
    /// `[row, col]` of the opened cell whose chance of a mine is `risk`. Absent for a proved move,
    /// and for a chord whose risk was spread over several cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub riskiest: Option<(u32, u32)>,
    /// Unless it was proved: `[row, col]` of the nearest cell that had the least risk.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safest: Option<(u32, u32)>,
}

/// What a chord did. Each list has `[row, col]`, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedChord {
    /// The hidden neighbours that it opened, without their floods.
    pub cells: Vec<(u32, u32)>,
    /// The flags that it trusted.
    pub flags: Vec<(u32, u32)>,
    /// Those of them that were not on a mine. It hit as many mines as there are of these.
    pub wrong_flags: Vec<(u32, u32)>,
}

/// What a move was, whatever came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Provably safe, or the first reveal of a dealt board.
    Proved,
    /// A guess, and no cell was provably safe.
    Forced,
    /// A guess, while some cell was.
    Needless,
    /// Certain to hit a mine: provably a mine, or a chord on flags that cannot all be right.
    Blunder,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What could be known at one step of a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StepOdds {
    /// Each cell's chance of a mine by rows, to four places; 0 and 1 only where proved. Null where
    /// the cell is open, or a mine that all can see.
    pub risk: Vec<Vec<Option<f64>>>,
    /// False where the chances are estimates.
    pub exact: bool,
    /// Whether the mines were still to be drawn, around the first reveal. Every cell is then safe,
    /// and none has a `proof`.
    pub before_deal: bool,
    /// Where a cell was asked about, and is provably safe or a mine: why.
    pub proof: Option<Proof>,
}

/// Open numbers that decide a cell with no help from the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Proof {
    /// `[row, col]` of each number, in reading order.
    pub numbers: Vec<(u32, u32)>,
    /// `[row, col]` of each hidden cell beside those numbers that they force to be a mine, in
    /// reading order.
    pub mines: Vec<(u32, u32)>,
    /// Whether it takes the total of mines as well.
    pub needs_total: bool,
}

impl From<solver::Proof> for Proof {
    fn from(solver::Proof { numbers, mines, needs_total }: solver::Proof) -> Self {
        let pairs = |cells: Vec<Pos>| cells.iter().map(|pos| (pos.row, pos.col)).collect();
        Self { numbers: pairs(numbers), mines: pairs(mines), needs_total }
    }
}
