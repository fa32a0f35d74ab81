//! What the screens' tests share.

use crossterm::event::KeyCode;
use ratatui::{Terminal, backend::TestBackend};

use super::{canvas::Canvas, screen::Input, theme::Theme};

pub fn key(code: KeyCode) -> Input {
    Input::Key(code.into())
}

/// The text of a terminal of this size after `paint`.
pub fn picture(width: u16, height: u16, paint: impl FnOnce(&mut Canvas)) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| paint(&mut Canvas::new(frame.buffer_mut(), Theme::Rich))).unwrap();
    terminal.backend().to_string()
}
