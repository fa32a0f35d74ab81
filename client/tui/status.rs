//! The lines above and below the board.

use std::time::Duration;

use cosweep::game::Mode;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{canvas::Canvas, scene::Scene, text, theme::Theme};
use crate::describe;

pub fn badge(theme: Theme) -> Span<'static> {
    Span::styled(" cosweep ", theme.accent().reversed())
}

/// Mines left, lives, the clock and progress; to their right, the rules.
pub fn draw_counters(canvas: &mut Canvas, area: Rect, scene: Scene, clock: Duration) {
    let (theme, state) = (canvas.theme, scene.state());
    let unanswered_flags = i128::from(scene.mirror.shown_flags()) - i128::from(state.flags);
    let mut counters = Line::from(vec![
        Span::styled(format!(" {} ", theme.flag_glyph()), theme.flag()),
        Span::raw(format!(
            "{}   ",
            describe::number(describe::mines_left(state) - unanswered_flags)
        )),
    ]);
    if !scene.is_contest() || (scene.is_race() && state.lives.is_some()) {
        let lives = scene.me().and_then(|me| me.lives).or(state.lives);
        let lives = lives.map_or("∞".to_owned(), |lives| lives.to_string());
        counters.extend([Span::styled("♥ ", theme.bad()), Span::raw(format!("{lives}   "))]);
    }
    counters.push_span(format!("{}   ", describe::clock(clock)));

    let contestants = state.players.iter().filter(|player| !player.benched).count();
    let progress = if state.settings.mode == Mode::Flags {
        let majority = state.settings.mines / 2 + 1;
        if contestants == 2 { format!("first to {majority}") } else { String::new() }
    } else if scene.is_race() {
        let racer = scene.you.and_then(|you| scene.mirror.racer(you));
        racer.map(|racer| describe::percent(racer.progress)).unwrap_or_default()
    } else if state.view == state.settings.size().rect() {
        format!("{}%", state.revealed.saturating_mul(100) / describe::safe_cells(state).max(1))
    } else {
        // On a huge board a percentage would stay at 0, or at 99, for the whole game.
        match describe::safe_cells(state).saturating_sub(state.revealed) {
            hidden if hidden < state.revealed => format!("{} to go", describe::number(hidden)),
            _ => format!("{} open", describe::number(state.revealed)),
        }
    };
    counters.push_span(Span::styled(progress, theme.muted()));

    // The size can be seen, so it is the first to give way.
    let spare = usize::from(area.width).saturating_sub(counters.width() + 2);
    let mut rules = describe::rules(&state.settings);
    rules.extend((state.ranked && scene.is_solo()).then(|| "ranked".to_owned()));
    if rules.join(" · ").chars().count() > spare {
        rules.remove(1);
    }
    let rules = Line::styled(format!("{} ", rules.join(" · ")), theme.muted());
    canvas.draw(area, rules.right_aligned());
    canvas.draw(area, counters);
}

/// A message that needs one more row than it has takes the board's bottom border.
pub fn draw_message(canvas: &mut Canvas, mut area: Rect, lines: &[Line]) {
    let lines = text::wrap_all(lines, area.width);
    if lines.len() > area.height.into() {
        area = Rect { y: area.y.saturating_sub(1), height: area.height + 1, ..area };
        canvas.fill(area, canvas.theme.base());
    }
    canvas.lines(area, lines.into_iter().map(Line::centered));
}
