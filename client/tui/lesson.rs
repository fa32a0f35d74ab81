//! The screen of the lesson.

use std::time::Instant;

use cosweep::{
    board::{Cell, Pos},
    protocol::{LessonAction, LessonMistake},
    remote::Mirror,
};
use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::{
    layout::{Constraint, Rect},
    text::{Line, Span},
};

use super::{
    board::{BoardView, Lit, Marks},
    canvas::Canvas,
    dialog::{Dialog, Reply},
    input::{Input, as_shortcut},
    layout::Layout,
    scale::Scale,
    scene::Scene,
    status, text,
};
use crate::learner::{Attempt, Learner};

/// The columns of the text, and the rows that are kept for it above and below the board.
const TEXT_WIDTH: u16 = 66;
const TEXT_ROWS: u16 = 4;

/// It is answered once the last board is clear.
pub struct LessonScreen {
    learner: Learner,
    board: BoardView,
    /// What came of the last press, if it was not played.
    refusal: Option<(Pos, Option<&'static LessonMistake>)>,
}

impl LessonScreen {
    pub fn new() -> Self {
        let learner = Learner::new();
        Self { board: view_for(&learner), learner, refusal: None }
    }

    fn mirror(&self) -> Mirror {
        let mut rows = self.learner.position.cells.clone();
        if let Some((Pos { row, col }, Some(LessonMistake { explodes: true, .. }))) = self.refusal {
            rows[row as usize].replace_range(col as usize..=col as usize, "X");
        }
        Mirror::of_board(self.learner.settings(), rows)
    }

    /// As in a game, what opens a hidden cell chords on a number.
    fn press(&mut self, action: LessonAction) -> Reply<()> {
        self.refusal = None;
        let pos = self.board.cursor();
        let action = match (action, self.mirror().cell(pos)) {
            (LessonAction::Reveal, Some(Cell::Open(_))) => LessonAction::Chord,
            _ => action,
        };
        match self.learner.position.asks.map(|_| self.learner.attempt(action, pos)) {
            Some(Attempt::Played) => {}
            Some(Attempt::TakenBack(mistake)) => self.refusal = Some((pos, Some(mistake))),
            Some(Attempt::Idle) => self.refusal = Some((pos, None)),
            None if self.learner.go_on() => self.board = view_for(&self.learner),
            None => return Reply::Answered(()),
        }
        Reply::Pending
    }
}

fn view_for(learner: &Learner) -> BoardView {
    let size = learner.settings().size();
    BoardView::new(size, size.centre())
}

impl Dialog for LessonScreen {
    type Answer = ();

    fn input(&mut self, input: &Input) -> Reply<()> {
        let action = match *input {
            Input::Key(key) if self.board.steer(as_shortcut(key)) => {
                // The numbers that the step speaks of are lit again.
                self.refusal = None;
                None
            }
            Input::Key(key) => match as_shortcut(key).code {
                KeyCode::Esc | KeyCode::Char('q') => return Reply::Cancelled,
                KeyCode::Char(' ') | KeyCode::Enter => Some(LessonAction::Reveal),
                KeyCode::Char('f') => Some(LessonAction::Flag),
                _ => None,
            },
            Input::Mouse(mouse) if self.board.point_at(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Right) => Some(LessonAction::Flag),
                MouseEventKind::Down(MouseButton::Middle) => Some(LessonAction::Chord),
                MouseEventKind::Down(_) if mouse.modifiers.contains(KeyModifiers::CONTROL) => {
                    Some(LessonAction::Flag)
                }
                MouseEventKind::Down(_) => Some(LessonAction::Reveal),
                _ => None,
            },
            _ => None,
        };
        action.map_or(Reply::Pending, |action| self.press(action))
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (theme, area, position) = (canvas.theme, canvas.area(), self.learner.position);
        let size = self.learner.settings().size();
        let fits = |scale: &Scale| scale.frame_for(size).1 + 2 * TEXT_ROWS + 2 <= area.height;
        let scale = Some(Scale::Large).filter(fits).unwrap_or(Scale::Small);
        let (width, height) = scale.frame_for(size);
        let board = area.centered(Constraint::Length(width), Constraint::Length(height));
        let layout = Layout { board, scale, ..Layout::of(area, 1, size, false) };
        self.board.arrange(&layout);

        let mistake = self.refusal.and_then(|(_, mistake)| mistake);
        let lit = match mistake.and_then(|mistake| mistake.proof.as_ref()) {
            Some(proof) => proof.into(),
            None => Lit { numbers: &position.lit, mines: &[], safe: position.marked },
        };
        let mirror = self.mirror();
        let scene = Scene { mirror: &mirror, you: None, now: Instant::now() };
        self.board.draw(canvas, scene, &Marks { cursor: true, lit, ..Marks::default() });

        let column = area.centered_horizontally(Constraint::Length(TEXT_WIDTH));
        let say = text::wrap(&Line::from(position.say.as_str()).centered(), column.width);
        let rows = say.len() as u16;
        let y = board.y.saturating_sub(rows + 1).max(1);
        canvas.lines(Rect { y, height: rows, ..column }, say);
        let remark = self.refusal.map(|_| mistake.map_or(&position.otherwise, |it| &it.because));
        let remark = remark.map(|text| Line::styled(text.as_str(), theme.bad()));
        let below: Vec<_> = remark
            .into_iter()
            .chain([Line::styled(control(position.asks), theme.accent())])
            .collect();
        let below = text::wrap_all(&below, column.width).into_iter().map(Line::centered);
        canvas.lines(Rect { y: board.bottom(), height: TEXT_ROWS, ..column }, below);

        let title = Span::styled(format!("  {}", self.learner.title()), theme.muted());
        canvas.bar(layout.header, Line::from(vec![status::badge(theme), title]));
        let keys = [("←↓↑→", "move"), ("space", "open"), ("f", "flag"), ("q", "leave")];
        canvas.bar(layout.footer, canvas.key_hints(&keys, layout.footer.width));
    }
}

fn control(asks: Option<LessonAction>) -> &'static str {
    match asks {
        Some(LessonAction::Reveal) => "Move there with the arrows and press Space, or click it.",
        Some(LessonAction::Flag) => "Move there with the arrows and press f, or right-click it.",
        Some(LessonAction::Chord) => "Move to the number and press Space, or click it.",
        None => "Press Space to go on.",
    }
}
