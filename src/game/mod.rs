//! Settings, and the rules of each mode: a move in, changes out.

mod clock;
mod daily;
mod deal;
mod ground;
mod hits;
mod illegal;
#[doc(hidden)]
pub mod limits;
mod lineup;
mod lives;
mod modes;
mod owners;
mod play;
#[doc(hidden)]
pub mod points;
mod preset;
mod settings;
mod side;
mod sight;
mod state;
mod types;

pub(crate) use clock::{Pause, PauseCause};
pub(crate) use daily::Day;
pub use deal::NoGuessFailed;
pub(crate) use ground::Ground;
pub(crate) use illegal::Illegal;
pub use lives::Lives;
pub(crate) use owners::Owners;
pub use preset::Preset;
pub use settings::{Options, Rules, Settings, SettingsError};
pub(crate) use side::{Side, SideState};
pub(crate) use sight::Sight;
pub(crate) use state::{Game, GameState, PlayerStats};
pub(crate) use types::{Action, Millis, Move, Payer, is_default, seconds};
pub use types::{Mode, PlayerId, Status};
