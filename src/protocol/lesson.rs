//! The answer to `GET /api/lesson`. It serves the project's own clients, and may change.

use schemars::JsonSchema;
use serde::Serialize;

use super::{GameSettings, Proof};

/// Every position that the lesson can reach, with what each move there comes to.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Lesson {
    /// Its boards, in order.
    pub boards: Vec<GameSettings>,
    /// It begins at the first.
    pub positions: Vec<LessonPosition>,
}

/// One position of the lesson.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LessonPosition {
    /// Which of the boards this is, from 0.
    pub board: usize,
    /// Its rows, in the protocol's characters.
    pub cells: Vec<String>,
    /// What it teaches.
    pub say: String,
    /// The kind of move that is asked for; null once the board is clear.
    pub asks: Option<LessonAction>,
    /// `[row, col]` of the numbers to look at.
    pub lit: Vec<(u32, u32)>,
    /// `[row, col]` of the cell to begin at, where there is no number yet.
    pub marked: Option<(u32, u32)>,
    /// The moves that the rules allow here.
    pub moves: Vec<LessonMove>,
    /// What is said of any other press.
    pub otherwise: String,
    /// Once the board is clear: the first position of the next, if there is one.
    pub next: Option<usize>,
}

/// A kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LessonAction {
    /// Open a hidden cell.
    Reveal,
    /// Flag a hidden cell.
    Flag,
    /// Open the neighbours of a number that has all its flags.
    Chord,
}

/// A move, and what comes of it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LessonMove {
    /// What is done.
    pub action: LessonAction,
    /// The cell's row.
    pub row: u32,
    /// The cell's column.
    pub col: u32,
    /// The position that it leads to; after a mistake, the same one.
    pub to: usize,
    /// Why it is taken back, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<LessonMistake>,
}

/// Why a move is taken back.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LessonMistake {
    /// The reason, in a line or two.
    pub because: String,
    /// What the numbers say of the cell, where they speak against the move.
    pub proof: Option<Proof>,
    /// Whether it set off a mine.
    pub explodes: bool,
}
