//! Arguments that several commands and line mode share.

pub mod board_file;
mod settings;

pub use settings::SettingsArgs;
