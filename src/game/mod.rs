//! Settings, and the rules of each mode: a move in, changes out.

mod coop;
mod deal;
mod flags;
mod owners;
mod play;
mod settings;
mod state;
mod types;
mod versus;

pub use deal::NoGuessFailed;
pub(crate) use flags::PLAYERS as FLAGS_PLAYERS;
pub(crate) use play::Illegal;
pub use settings::{Lives, Preset, Rules, Settings, SettingsError};
pub(crate) use state::{Game, Standing};
pub(crate) use types::{Action, Millis, Move};
pub use types::{Mode, PlayerId, Status};
