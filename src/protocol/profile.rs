//! What a server knows of one person, and of the day's boards.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::Preset;

/// The answer to `GET /api/me`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Profile {
    /// The name of the latest `join`.
    pub name: String,
    /// For beginner, intermediate and expert, each without and with no-guess.
    pub records: Vec<Record>,
    /// Newest first.
    pub games: Vec<PastGame>,
    /// The `before` that gives older games; null where there are none.
    pub next: Option<u64>,
}

/// The ranked games on one kind of board. Times and rates are of the wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    /// The board.
    pub preset: Preset,
    /// Whether it needed no guess.
    pub no_guess: bool,
    /// Games won, lost or abandoned.
    pub played: u64,
    /// Games won.
    pub won: u64,
    /// The shortest time.
    pub best_s: Option<f64>,
    /// The mean time.
    pub average_s: Option<f64>,
    /// All their 3BV over all their time.
    pub three_bv_per_s: Option<f64>,
    /// The highest of any one game.
    pub best_three_bv_per_s: Option<f64>,
    /// All their 3BV over all their clicks.
    pub efficiency: Option<f64>,
    /// Wins since the last game that was none.
    pub streak: u64,
    /// The longest run of wins.
    pub best_streak: u64,
    /// The route of the best game's replay, below the server's prefix.
    pub replay: Option<String>,
}

/// One person's part in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastGame {
    /// When it ended, as in `2026-12-29T15:04:05Z`.
    pub ended: String,
    /// The room's name.
    pub room: String,
    /// The game's number in the room.
    pub game: u64,
    /// The mode.
    pub kind: String,
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// The number of mines.
    pub mines: u64,
    /// Where the board is one that has records.
    pub preset: Option<Preset>,
    /// Whether it needed no guess.
    pub no_guess: bool,
    /// How many took part.
    pub players: u32,
    /// Whether the board was cleared in coop, or this person came first in a contest.
    pub won: bool,
    /// Whether a new game took its place before it ended.
    pub abandoned: bool,
    /// The time on the clock, or a racer's own.
    pub seconds: f64,
    /// The fewest reveals that clear the board.
    pub three_bv: Option<u64>,
    /// This person's reveals, chords and flags, those that changed nothing too.
    pub clicks: u64,
    /// The mines that this person set off.
    pub mines_hit: u64,
    /// Whether it counted for `records`, or for a day's ranking.
    pub ranked: bool,
    /// Whether it set a best time.
    pub best: bool,
    /// The date whose daily board it was.
    pub daily: Option<String>,
}

/// The answer to `GET /api/daily`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Daily {
    /// In UTC, as in `2026-12-29`.
    pub date: String,
    /// The seconds until that day is over; 0 for one that is.
    pub ends_in_s: u64,
    /// The day's three boards.
    pub boards: DailyBoards,
    /// With a profile: the days in a row, up to this one or the one before, with a ranked finish.
    pub streak: Option<u32>,
}

/// A day's boards, by preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DailyBoards {
    /// 9 x 9.
    pub beginner: DailyBoard,
    /// 16 x 16.
    pub intermediate: DailyBoard,
    /// 16 x 30.
    pub expert: DailyBoard,
}

impl DailyBoards {
    /// Each with its preset, the smallest first.
    pub fn each(&self) -> impl Iterator<Item = (Preset, &DailyBoard)> {
        Preset::CLASSIC.into_iter().zip([&self.beginner, &self.intermediate, &self.expert])
    }
}

/// How people did on one board of one day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DailyBoard {
    /// The 50 fastest first attempts.
    pub ranking: Vec<Finisher>,
    /// How many first attempts were finished.
    pub finishers: u64,
    /// With a profile: its first attempt, once that has begun.
    pub you: Option<Attempt>,
}

/// A line of a day's ranking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finisher {
    /// The name that they played under.
    pub name: String,
    /// Their time, freezes included.
    pub seconds: f64,
    /// The mines that they set off.
    pub mines_hit: u64,
    /// Whether this is the asker's own profile.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub you: bool,
}

/// One's own first attempt at a daily board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attempt {
    /// Where it is played.
    pub room: String,
    /// Its number in that room.
    pub game: u64,
    /// Whether it can be gone on with: it is neither finished nor given up.
    pub playing: bool,
    /// Null until it is finished, and once the admin has struck it.
    pub seconds: Option<f64>,
    /// The mines that were set off, once it is finished.
    pub mines_hit: u64,
    /// 1 for the fastest. Equals share a place.
    pub place: Option<u64>,
    /// A line to pass on, which tells nothing of the board.
    pub share: Option<String>,
}
