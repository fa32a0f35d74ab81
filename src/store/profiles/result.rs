//! One person's part in one game, and the sums of their ranked games.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::{
    board::Size,
    game::{Day, Millis, Mode, Preset, is_default, seconds},
    protocol::{self, PastGame},
};

/// The hash of a profile's secret.
pub(crate) type ProfileId = [u8; 32];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub room: String,
    pub game: u64,
    /// By the system's clock, since it is only shown.
    pub ended_at: Millis,
    pub mode: Mode,
    pub size: Size,
    pub mines: u64,
    pub no_guess: bool,
    pub players: u32,
    pub won: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abandoned: bool,
    pub ms: u64,
    pub three_bv: Option<u64>,
    pub clicks: u64,
    pub mines_hit: u64,
    pub ranked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub best: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub day: Option<Day>,
}

/// A board that has records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RecordBoard {
    pub preset: Preset,
    pub no_guess: bool,
}

/// A person's ranked games on one board. The sums are over the wins.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    played: u64,
    won: u64,
    best_ms: Option<u64>,
    best_three_bv_per_s: Option<f64>,
    ms: u64,
    three_bv: u64,
    clicks: u64,
    streak: u64,
    best_streak: u64,
}

impl RecordBoard {
    pub fn of(size: Size, mines: u64, no_guess: bool) -> Option<Self> {
        Some(Self { preset: Preset::of_board(size, mines)?, no_guess })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Preset::CLASSIC
            .into_iter()
            .flat_map(|preset| [false, true].map(|no_guess| Self { preset, no_guess }))
    }

    /// Such as `expert` or `expert-no-guess`.
    pub fn name(self) -> String {
        format!("{}{}", self.preset, if self.no_guess { "-no-guess" } else { "" })
    }
}

impl GameResult {
    pub(super) fn board(&self) -> Option<RecordBoard> {
        RecordBoard::of(self.size, self.mines, self.no_guess)
    }

    pub(super) fn shown(self) -> PastGame {
        let ended = SystemTime::UNIX_EPOCH + Duration::from_millis(self.ended_at.0);
        PastGame {
            ended: humantime::format_rfc3339_seconds(ended).to_string(),
            preset: self.board().map(|board| board.preset),
            room: self.room,
            game: self.game,
            kind: self.mode.to_string(),
            rows: self.size.rows,
            cols: self.size.cols,
            mines: self.mines,
            no_guess: self.no_guess,
            players: self.players,
            won: self.won,
            abandoned: self.abandoned,
            seconds: seconds(self.ms),
            three_bv: self.three_bv,
            clicks: self.clicks,
            mines_hit: self.mines_hit,
            ranked: self.ranked,
            best: self.best,
            daily: self.day.map(|day| day.to_string()),
        }
    }
}

impl Record {
    /// Counts a game as played, and with a `win` as won. Says whether that is a best time.
    pub fn count(&mut self, win: Option<&GameResult>) -> bool {
        self.played += 1;
        self.streak = if win.is_some() { self.streak + 1 } else { 0 };
        let Some(win) = win else { return false };
        let three_bv = win.three_bv.unwrap_or(0);
        self.won += 1;
        self.ms += win.ms;
        self.three_bv += three_bv;
        self.clicks += win.clicks;
        self.best_streak = self.best_streak.max(self.streak);
        let rates = [self.best_three_bv_per_s, ratio(three_bv as f64, seconds(win.ms))];
        self.best_three_bv_per_s = rates.into_iter().flatten().reduce(f64::max);
        let is_best = self.best_ms.is_none_or(|best| win.ms < best);
        if is_best {
            self.best_ms = Some(win.ms);
        }
        is_best
    }

    pub fn shown(&self, board: RecordBoard) -> protocol::Record {
        let &Self { played, won, best_three_bv_per_s, streak, best_streak, .. } = self;
        protocol::Record {
            preset: board.preset,
            no_guess: board.no_guess,
            played,
            won,
            best_s: self.best_ms.map(seconds),
            average_s: ratio(seconds(self.ms), won as f64),
            three_bv_per_s: ratio(self.three_bv as f64, seconds(self.ms)),
            best_three_bv_per_s,
            efficiency: ratio(self.three_bv as f64, self.clicks as f64),
            streak,
            best_streak,
            replay: self.best_ms.map(|_| format!("api/me/replays/{}", board.name())),
        }
    }
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
