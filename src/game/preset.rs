//! The boards that have names.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lives::Lives;
use crate::board::Size;

/// A named size and density.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// 9 x 9 with 10 mines.
    Beginner,
    /// 16 x 16 with 40 mines.
    Intermediate,
    /// 16 x 30 with 99 mines.
    Expert,
    /// 32 x 48 with 280 mines and 5 lives.
    Party,
    /// A million cells a side, 18% mines, unlimited lives.
    World,
}

impl Preset {
    /// Those that have records, and a daily board.
    pub const CLASSIC: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    /// The classic preset that has this board.
    pub(crate) fn of_board(size: Size, mines: u64) -> Option<Self> {
        Self::CLASSIC
            .into_iter()
            .find(|preset| matches!(preset.board(), (s, m, _) if (s, m) == (size, mines)))
    }

    pub(super) fn board(self) -> (Size, u64, Lives) {
        match self {
            Self::Beginner => (Size::new(9, 9), 10, Lives::Count(1)),
            Self::Intermediate => (Size::new(16, 16), 40, Lives::Count(1)),
            Self::Expert => (Size::new(16, 30), 99, Lives::Count(1)),
            Self::Party => (Size::new(32, 48), 280, Lives::Count(5)),
            Self::World => (Size::new(1_000_000, 1_000_000), 180_000_000_000, Lives::Unlimited),
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
