//! Puts the frame and the cells together.

use ratatui::{
    layout::{Constraint, Margin},
    text::Line,
};

use super::{BoardView, Marks, cells, frame};
use crate::tui::{canvas::Canvas, scene::Scene, text};

impl BoardView {
    pub fn draw(&self, canvas: &mut Canvas, scene: Scene, marks: &Marks) {
        frame::draw(canvas, self, scene, marks);
        let Some(cover) = &marks.cover else { return cells::draw(canvas, self, scene, marks) };
        let inside = self.frame.inner(Margin::new(1, 1));
        let lines =
            text::wrap(&Line::styled(cover, canvas.theme.accent()).centered(), inside.width);
        canvas.fill(inside, canvas.theme.base());
        canvas.lines(inside.centered_vertically(Constraint::Length(lines.len() as u16)), lines);
    }
}
