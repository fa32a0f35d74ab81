//! Decides which presses were meant. In a shared game one that was not loses the board for all.
//!
//! A person acts on what they saw a moment ago. So a press counts only where what it was aimed at
//! has been in place for a reaction time.

use std::time::{Duration, Instant};

use cosweep::game::Status;
use crossterm::event::{KeyCode, MouseButton, MouseEventKind};

use crate::tui::{
    board::{BoardView, Placement},
    input::Input,
    scene::Scene,
};

/// From seeing to pressing; also the longest gap within a double click, or between typed letters.
pub const REACTION_TIME: Duration = Duration::from_millis(400);
/// The same for a board that only the user moves, so that they see its stop coming.
const COMING_TO_REST: Duration = Duration::from_millis(120);

/// A key, or the left button at a column and row.
#[derive(Clone, Copy, PartialEq)]
enum Press {
    Key(KeyCode),
    Click(u16, u16),
}

pub struct Recogniser {
    placement: Option<Placement>,
    /// When the board last moved under the pointer.
    board_moved: Option<Instant>,
    /// When the cursor was last put on something that the user had not chosen.
    target_replaced: Option<Instant>,
    /// A press that has had its effect, so that the same again at once is a slip.
    handled: Option<(Press, Instant)>,
    has_seen_button: bool,
    /// When the last key came of what looks like text.
    typed: Option<Instant>,
}

impl Recogniser {
    pub fn new(scene: Scene) -> Self {
        // The way into a game in play is a dialog, and Enter answers it.
        let is_in_play = scene.state().status == Status::Playing;
        Self {
            placement: None,
            board_moved: None,
            target_replaced: None,
            handled: is_in_play.then_some((Press::Key(KeyCode::Enter), scene.now)),
            has_seen_button: false,
            typed: None,
        }
    }

    /// Takes note of where the board is.
    pub fn observe(&mut self, board: &BoardView, scene: Scene) {
        if let Some(placement) = board.placement()
            && self.placement.replace(placement).is_some_and(|before| before != placement)
        {
            self.board_moved = Some(scene.now);
        }
    }

    /// A message has put another board under the cursor, or the cursor on a risky cell.
    pub fn on_target_replaced(&mut self, now: Instant) {
        self.target_replaced = Some(now);
    }

    /// Whether `input` repeats a press that is [handled](Self::mark_handled). It sees every input.
    pub fn is_repeat(&mut self, input: &Input, now: Instant) -> bool {
        if let Input::Mouse(mouse) = input
            && let MouseEventKind::Down(_) | MouseEventKind::Up(_) = mouse.kind
            && !std::mem::replace(&mut self.has_seen_button, true)
            && mouse.kind == MouseEventKind::Up(MouseButton::Left)
        {
            // This click began on the screen before the room's.
            self.handled = Some((Press::Click(mouse.column, mouse.row), now));
        }
        let Some(press) = Press::of(input) else { return false };
        self.handled.take_if(|&mut (handled, at)| handled != press || !is_recent(Some(at), now));
        self.handled.is_some()
    }

    /// `input` has closed a dialog, and something else may be there now.
    pub fn mark_handled(&mut self, input: &Input, now: Instant) {
        let presses_cells = |press: &Press| {
            matches!(press, Press::Click(..) | Press::Key(KeyCode::Enter | KeyCode::Char(' ')))
        };
        self.handled = Press::of(input).filter(presses_cells).map(|press| (press, now));
    }

    /// A letter that is no shortcut suggests that the keys after it are words.
    pub fn on_typing(&mut self, now: Instant) {
        self.typed = Some(now);
    }

    pub fn on_steering(&mut self) {
        (self.typed, self.target_replaced) = (None, None);
    }

    pub fn is_typing(&self, now: Instant) -> bool {
        is_recent(self.typed, now)
    }

    pub fn is_key_aimed(&self, now: Instant) -> bool {
        !is_recent(self.target_replaced, now)
    }

    /// Whether the board has stood still from before a press that began at `since`.
    pub fn is_click_aimed(&self, since: Instant, scene: Scene) -> bool {
        let wait = if scene.is_solo() { COMING_TO_REST } else { REACTION_TIME };
        self.is_key_aimed(since) && self.board_moved.is_none_or(|moved| moved + wait <= since)
    }
}

impl Press {
    fn of(input: &Input) -> Option<Self> {
        match input {
            Input::Key(key) => Some(Self::Key(key.code)),
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Self::Click(mouse.column, mouse.row))
            }
            _ => None,
        }
    }
}

fn is_recent(time: Option<Instant>, now: Instant) -> bool {
    time.is_some_and(|time| now < time + REACTION_TIME)
}
