//! The border around the cells, and the grid between large ones.

use ratatui::{
    layout::Margin,
    style::Style,
    text::Line,
    widgets::{Block, BorderType},
};

use super::{BoardView, Marks};
use crate::{
    describe,
    tui::{canvas::Canvas, scale::Scale, scene::Scene},
};

pub fn draw(canvas: &mut Canvas, view: &BoardView, scene: Scene, marks: &Marks) {
    let (theme, state, frame) = (canvas.theme, scene.state(), view.frame);
    let frozen = scene.you.and_then(|you| scene.mirror.frozen_for(you, scene.now)).is_some();
    let style = match scene.turn() {
        _ if state.status.has_ended() => scene.outcome_colour(theme),
        _ if frozen => theme.cold(),
        Some(player) => scene.colour(player, theme),
        _ => theme.lines(),
    };
    canvas.draw(frame, Block::bordered().border_type(BorderType::Rounded).border_style(style));
    if view.scale == Scale::Large && marks.cover.is_none() {
        draw_grid(canvas, view, style);
    }
    draw_bearings(canvas, view, scene);
    let mut titles = Block::new().title(marks.title.clone());
    if !view.camera.shows_everything() {
        titles = titles.title_bottom(Line::styled(
            format!(" {} ", describe::place(view.cursor)),
            theme.muted(),
        ));
    }
    canvas.draw(frame.inner(Margin::new(1, 0)), titles);

    // Arrows point to where the board goes on, clear of the titles.
    let (sight, size) = (view.camera.in_sight(), state.settings.size());
    let (right, bottom) = (frame.right().saturating_sub(1), frame.bottom().saturating_sub(1));
    let (corner, middle) = (right.saturating_sub(2), frame.y + frame.height / 2);
    let arrows = [
        (sight.row > 0, corner, frame.y, '↑'),
        (sight.end_row() < size.rows, corner, bottom, '↓'),
        (sight.col > 0, frame.x, middle, '←'),
        (sight.end_col() < size.cols, right, middle, '→'),
    ];
    for (_, x, y, arrow) in arrows.into_iter().filter(|arrow| arrow.0) {
        canvas.glyph(x, y, arrow, theme.accent().not_dim());
    }
}

/// A mark on the border in the direction of each player who is out of sight.
fn draw_bearings(canvas: &mut Canvas, view: &BoardView, scene: Scene) {
    let (frame, sight) = (view.frame, view.camera.in_sight());
    let edge = |at: u32, first: u32, end: u32, inside: u16, low: u16, high: u16| match at {
        _ if at < first => low,
        _ if at >= end => high.saturating_sub(1),
        _ => inside,
    };
    for player in scene.company() {
        let Some(pos) = scene.cursor_of(player.id).filter(|&pos| !sight.contains(pos)) else {
            continue;
        };
        let Some((x, y)) = view.spot(view.camera.nearest_in_sight(pos)) else { continue };
        let x = edge(pos.col, sight.col, sight.end_col(), x, frame.x, frame.right());
        let y = edge(pos.row, sight.row, sight.end_row(), y, frame.y, frame.bottom());
        canvas.glyph(x, y, '●', scene.colour(player.id, canvas.theme).not_dim());
    }
}

fn draw_grid(canvas: &mut Canvas, view: &BoardView, border: Style) {
    let (frame, (across, down), lines) = (view.frame, view.scale.pitch(), canvas.theme.lines());
    for at in frame.positions() {
        let (dx, dy) = (at.x - frame.x, at.y - frame.y);
        let on_side = dx == 0 || dx == frame.width - 1;
        let on_end = dy == 0 || dy == frame.height - 1;
        let (glyph, style) = match (dx % across == 0, dy % down == 0) {
            _ if on_side && on_end => continue,
            (true, true) if on_end => (if dy == 0 { '┬' } else { '┴' }, border),
            (true, true) if on_side => (if dx == 0 { '├' } else { '┤' }, border),
            _ if on_side || on_end => continue,
            (true, true) => ('┼', lines),
            (true, false) => ('│', lines),
            (false, true) => ('─', lines),
            (false, false) => continue,
        };
        canvas.glyph(at.x, at.y, glyph, style);
    }
}
