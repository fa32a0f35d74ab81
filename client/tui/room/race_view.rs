//! What the screen remembers of the other racers' boards.

use cosweep::game::PlayerId;
use ratatui::layout::Rect;

use crate::tui::race::Places;

#[derive(Default)]
pub(super) struct RaceView {
    pub places: Places,
    /// Whether the user has chosen the watched racer, and so stays with them.
    pub is_pinned: bool,
    /// The other boards, as they were last drawn.
    pub shown: Vec<(Rect, PlayerId)>,
}
