//! Settings, and the rules of each mode: a move in, changes out.

mod settings;
mod types;

pub use settings::{Lives, Preset, Rules, Settings, SettingsError};
pub use types::{Mode, PlayerId, Status};
