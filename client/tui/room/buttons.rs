//! The mouse buttons that are down.

use std::time::Instant;

use cosweep::protocol::Request;
use crossterm::event::MouseButton;

use super::intent::{Gesture, Target};

#[derive(Default)]
pub struct Buttons {
    pub down: Vec<MouseButton>,
    pub press: Option<Press>,
    /// A right click that changed nothing. It is no click of its own if it begins a chord.
    pub idle_click: Option<Request>,
}

/// What the next release will do.
pub struct Press {
    pub gesture: Gesture,
    pub since: Instant,
    /// `None` while the pointer is off the board.
    pub target: Option<Target>,
}
