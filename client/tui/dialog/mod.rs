//! Boxes that ask or tell one thing, alone on the screen or on top of a game.

mod field;
mod form;
mod page;
mod picker;
mod prompt;
mod settings;

use ratatui::{
    layout::{Constraint, Margin, Rect},
    text::Line,
    widgets::{Block, BorderType},
};

pub use field::Field;
pub use form::SettingsForm;
pub use page::Page;
pub use picker::{Choice, Picker};
pub use prompt::Prompt;
pub use settings::{for_friends, fresh_board};

use super::{
    canvas::{Canvas, KeyHint},
    input::Input,
};

/// The border and padding on the left and right together.
const SIDES: u16 = 4;

pub enum Reply<T> {
    Pending,
    Cancelled,
    Answered(T),
}

impl<T> Reply<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Pending => Reply::Pending,
            Self::Cancelled => Reply::Cancelled,
            Self::Answered(answer) => Reply::Answered(convert(answer)),
        }
    }
}

pub trait Dialog {
    type Answer;

    fn input(&mut self, input: &Input) -> Reply<Self::Answer>;

    fn draw(&mut self, canvas: &mut Canvas);
}

/// The columns that a dialog's contents get when they ask for `wanted`.
fn inner_width(canvas: &Canvas, wanted: usize) -> u16 {
    wanted.min(canvas.area().width.saturating_sub(SIDES).into()) as u16
}

/// Draws a centred box for contents of `width` by `rows`, and gives the area that they get.
fn draw_box(canvas: &mut Canvas, title: &str, keys: &[KeyHint], width: u16, rows: usize) -> Rect {
    let height = rows.saturating_add(2).min(canvas.area().height.into()) as u16;
    let area =
        canvas.area().centered(Constraint::Length(width + SIDES), Constraint::Length(height));
    let theme = canvas.theme;
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.muted())
        .title(Line::styled(format!(" {title} "), theme.accent().not_dim()))
        .title_bottom(canvas.key_hints(keys, width).right_aligned());
    canvas.fill(area, theme.panel());
    canvas.draw(area, block);
    area.inner(Margin::new(SIDES / 2, 1))
}

/// The first line to show so that line `chosen` is among `rows`.
fn scroll_to(chosen: usize, rows: u16) -> usize {
    (chosen + 1).saturating_sub(rows.max(1).into())
}
