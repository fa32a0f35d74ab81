//! What a player must know before they start the daily board.

use std::time::{Duration, Instant};

use chrono::{Local, TimeDelta};
use cosweep::{
    game::Preset,
    protocol::{Daily, Request},
    remote::{Endpoint, Error},
};

/// One board's terms for one profile, until the day turns.
#[derive(Clone)]
pub struct DailyTerms {
    pub preset: Preset,
    pub ends_at: Instant,
    date: String,
    attempt: FirstAttempt,
    day_turn: Option<String>,
    /// Whether the server is this process, so that nobody else has the board.
    is_local: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FirstAttempt {
    Unused,
    Playing { game: u64 },
    Over,
}

impl DailyTerms {
    pub fn new(daily: &Daily, preset: Preset, is_local: bool) -> Self {
        let board = daily.boards.each().find(|(each, _)| *each == preset);
        let attempt = match board.and_then(|(_, board)| board.you.as_ref()) {
            None => FirstAttempt::Unused,
            Some(you) if you.playing => FirstAttempt::Playing { game: you.game },
            Some(_) => FirstAttempt::Over,
        };
        // A second more, so that the server's day has turned by then.
        let ends_at = Instant::now() + Duration::from_secs(seconds_left(daily) as u64 + 1);
        let (date, day_turn) = (daily.date.clone(), day_turn(daily));
        Self { preset, ends_at, date, attempt, day_turn, is_local }
    }

    /// The same board's terms as they are now.
    pub async fn renewed(&self, server: &Endpoint, secret: &str) -> Result<Self, Error> {
        Ok(Self::new(&server.daily_on(None, Some(secret)).await?, self.preset, self.is_local))
    }

    /// Takes note that the board of `game` has been shown.
    pub fn begin(&mut self, game: u64) {
        if self.attempt == FirstAttempt::Unused {
            self.attempt = FirstAttempt::Playing { game };
        }
    }

    pub fn is_ranked(&self, game: u64) -> bool {
        [FirstAttempt::Unused, FirstAttempt::Playing { game }].contains(&self.attempt)
    }

    /// Refused on any other day, so that no attempt begins on terms that were not shown.
    pub fn start(&self) -> Request {
        Request::Start { date: Some(self.date.as_str().into()) }
    }

    /// Which board `game` is, and whether it counts.
    pub fn headline(&self, game: u64) -> String {
        let whose = if self.is_local { "This machine's" } else { "Everyone's" };
        let stakes = if self.is_ranked(game) { "your one ranked attempt" } else { "practice" };
        format!("{whose} board of {}: {stakes}.", self.date)
    }

    pub fn day_turn(&self) -> Option<&str> {
        self.day_turn.as_deref()
    }
}

/// When the day ends and a streak would break, on the player's own clock.
pub fn day_turn(daily: &Daily) -> Option<String> {
    let left = TimeDelta::seconds(Some(seconds_left(daily)).filter(|&left| left > 0)?);
    // The day ends on a whole minute, which two clocks may put a little early.
    let turn = Local::now() + left + TimeDelta::seconds(30);
    let [turn, next] = [turn, turn + TimeDelta::days(1)].map(|time| time.format("%a %H:%M"));
    let mut attempts = daily.boards.each().filter_map(|(_, board)| board.you.as_ref());
    Some(match daily.streak.unwrap_or(0) {
        0 => format!("The next board comes {turn}, your time."),
        _ if attempts.any(|you| you.seconds.is_some()) => {
            format!("The next board comes {turn}; play it before {next} to keep your streak.")
        }
        _ => format!("Play before {turn}, your time, to keep your streak."),
    })
}

/// No day is longer than a day, whatever a server says.
fn seconds_left(daily: &Daily) -> i64 {
    daily.ends_in_s.min(24 * 3600) as i64
}
