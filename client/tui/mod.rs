//! The full-screen interface.
//!
//! Each screen is plain state that takes input and draws into a buffer, so it is tested with no
//! terminal and no socket. Only `tty` and each `run` touch the outside.

mod board;
mod canvas;
pub mod charset;
mod dialog;
mod input;
mod layout;
mod lesson;
mod paste;
mod race;
pub mod replay;
mod results;
pub mod room;
mod scale;
mod scene;
mod screen;
mod sidebar;
mod standings;
mod status;
#[cfg(test)]
mod testing;
mod text;
mod theme;
pub mod tty;
mod watched;

pub use dialog::{Choice, Page, Picker, Prompt, SettingsForm, for_friends};
pub use lesson::LessonScreen;
pub use screen::Screen;
#[cfg(feature = "ssh")]
pub use {
    charset::Charset,
    input::Input,
    screen::{Device, RESTORE_TITLE, SAVE_TITLE},
    theme::Theme,
};
