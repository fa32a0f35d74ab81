//! What the lists of players and of racers share.

use ratatui::{style::Style, text::Span};

use crate::tui::theme::Theme;

/// Keeps the first `count` of `people`, but oneself in any case. Gives the number left out.
pub fn cut<T>(people: &mut Vec<T>, count: usize, is_me: impl Fn(&T) -> bool) -> usize {
    let left_out = people.split_off(count.min(people.len()));
    let more = left_out.len();
    if let Some((last, me)) = people.last_mut().zip(left_out.into_iter().find(is_me)) {
        *last = me;
    }
    more
}

/// A bar of `columns`, of which the part `share` is filled.
pub fn bar(share: f64, columns: usize, filled: Style, theme: Theme) -> [Span<'static>; 2] {
    let full = (share.clamp(0.0, 1.0) * columns as f64) as usize;
    [
        Span::styled("━".repeat(full), filled),
        Span::styled("─".repeat(columns - full), theme.lines()),
    ]
}
