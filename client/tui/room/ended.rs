//! The result that stays on the screen.

use cosweep::game::Mode;
use ratatui::text::{Line, Span};

use crate::tui::{scene::Scene, theme::Theme};

/// The last game to have ended, kept so that a quick rematch does not sweep it away.
pub struct Ended {
    pub game: u64,
    pub mode: Mode,
    pub brief: Vec<Line<'static>>,
    pub full: Vec<Line<'static>>,
    /// A best time, or a daily place with its ranking.
    pub news: Vec<Line<'static>>,
}

impl Ended {
    pub fn headline(&self, scene: Scene, theme: Theme) -> Line<'static> {
        let mut line = self.brief[0].clone();
        if self.game != scene.state().game {
            line.spans.insert(0, Span::styled("Last game: ", theme.muted()));
        }
        line
    }
}
