//! The plain values that the rules and the wire share.

use std::{fmt, net::IpAddr, ops::Add, time::Duration};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::Pos;

/// Names a player or a spectator within one room.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
pub struct PlayerId(pub u64);

impl fmt::Display for PlayerId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The address that is charged for something. `None` is the server's own process.
pub(crate) type Payer = Option<IpAddr>;

/// How the players relate to each other.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Everyone clears the board together, on shared lives.
    #[default]
    Coop,
    /// Everyone plays at once, for points.
    Versus,
    /// Players take turns to find the mines.
    Flags,
    /// Everyone clears a board of their own, against the clock.
    Race,
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Before the first reveal, or before `start`.
    #[default]
    Waiting,
    /// The clock runs.
    Playing,
    /// The board is cleared, or a contest is decided.
    Won,
    /// The last life is gone.
    Lost,
}

impl Status {
    /// Whether the game is won or lost.
    pub const fn has_ended(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What a move does to its cell. Stored moves know these by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    Reveal,
    Chord,
    Flag,
    Unflag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub by: PlayerId,
    pub action: Action,
    pub pos: Pos,
    pub at: Millis,
}

/// A moment by the server's clock, in milliseconds. It means the same after a restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Millis(pub u64);

impl Millis {
    /// By the system's clock, which can be wrong and can jump. Rooms go by the server's.
    pub fn system_time() -> Self {
        Self(0) + std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    /// The milliseconds from `earlier` until this moment; 0 where that is later.
    pub const fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// This moment, on a clock that was set from `from` to `to`, forward or back.
    pub const fn shifted(self, from: Self, to: Self) -> Self {
        Self(self.0.saturating_add(to.0).saturating_sub(from.0))
    }
}

impl Add<Duration> for Millis {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_millis() as u64))
    }
}

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}
