//! Text to read, which scrolls where it is too long.

use crossterm::event::{KeyCode, MouseEventKind};
use ratatui::text::Line;

use super::{Dialog, Reply, draw_box, inner_width};
use crate::tui::{
    canvas::Canvas,
    input::{Input, as_shortcut},
    text,
};

const NARROWEST: usize = 30;
const WIDEST: usize = 76;

pub struct Page {
    title: String,
    lines: Vec<Line<'static>>,
    scrolled: usize,
    closes_at_any_key: bool,
}

impl Page {
    pub fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Self {
        Self { title: title.into(), lines, scrolled: 0, closes_at_any_key: true }
    }

    /// For one that breaks into a game, where the next press was meant for the board.
    pub fn closed_only_on_purpose(self) -> Self {
        Self { closes_at_any_key: false, ..self }
    }

    pub fn saying(title: &str, text: &str) -> Self {
        Self::new(title, vec![Line::default(), text.to_owned().into(), Line::default()])
    }
}

impl Dialog for Page {
    type Answer = ();

    fn input(&mut self, input: &Input) -> Reply<()> {
        let step = match input {
            Input::Key(key) => match as_shortcut(*key).code {
                KeyCode::Up | KeyCode::Char('k') => -1,
                KeyCode::Down | KeyCode::Char('j') => 1,
                KeyCode::Esc | KeyCode::Char('q') => return Reply::Answered(()),
                _ if self.closes_at_any_key => return Reply::Answered(()),
                _ => 0,
            },
            Input::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => -1,
                MouseEventKind::ScrollDown => 1,
                MouseEventKind::Down(_) if self.closes_at_any_key => return Reply::Answered(()),
                _ => 0,
            },
            _ => 0,
        };
        self.scrolled = self.scrolled.saturating_add_signed(step);
        Reply::Pending
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let widest = self.lines.iter().map(Line::width).fold(self.title.len(), usize::max);
        let width = inner_width(canvas, widest.clamp(NARROWEST, WIDEST));
        let lines = text::wrap_all(&self.lines, width);
        let hidden = (lines.len() + 2).saturating_sub(canvas.area().height.into());
        let keys = [("↑↓", "more"), ("esc", "back")];
        let keys = &keys[usize::from(hidden == 0)..];
        let area = draw_box(canvas, &self.title, keys, width, lines.len());
        self.scrolled = self.scrolled.min(hidden);
        canvas.lines(area, lines.into_iter().skip(self.scrolled));
    }
}
