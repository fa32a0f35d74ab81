//! What everyone may know of a game's settings, in a room and in the list of rooms.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    board::Size,
    game::{Lives, Mode, Options, Rules, Status},
};

/// A game's settings as everyone may know them: never the seed or the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GameSettings {
    /// How the players relate to each other.
    pub mode: Mode,
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// The number of mines.
    pub mines: u64,
    /// The lives that the game begins with.
    pub lives: Lives,
    /// Whether the host chose a seed or a layout, and so may know the mines.
    pub custom: bool,
    /// The other settings.
    #[serde(flatten)]
    pub options: Options,
}

impl GameSettings {
    /// The board's extent.
    pub const fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }
}

impl From<&Rules> for GameSettings {
    fn from(rules: &Rules) -> Self {
        Self {
            mode: rules.mode,
            rows: rules.size.rows,
            cols: rules.size.cols,
            mines: rules.mines,
            lives: rules.lives.map_or(Lives::Unlimited, Lives::Count),
            custom: rules.seed.is_some() || rules.layout.is_some(),
            options: rules.options,
        }
    }
}

/// The answer to `GET /api/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomList {
    /// The listed rooms: the permanent ones, and then the busiest first.
    pub rooms: Vec<RoomInfo>,
    /// Whether the server lets no visitor make a room.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_new_rooms: bool,
    /// Whether the server has no public race, so that `GET /api/race` answers 404.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_public_race: bool,
}

/// One listed room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoomInfo {
    /// The room's name.
    pub name: String,
    /// Its game's mode.
    pub mode: Mode,
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// How far its game has come.
    pub status: Status,
    /// Players connected.
    pub players: u32,
    /// Spectators connected.
    pub spectators: u32,
    /// Whether it has a password.
    pub locked: bool,
    /// Whether its board needs no guess.
    #[serde(default)]
    pub no_guess: bool,
    /// Whether the server's configuration declares it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub permanent: bool,
}
