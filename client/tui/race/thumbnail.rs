//! A board too small for its numbers: two square dots to a character, each `step` cells a side.

use cosweep::board::{Cell, Rect, Size};
use ratatui::{layout::Position, style::Style};

use crate::tui::{canvas::Canvas, scene::Scene};

/// What a dot shows. Of its cells, the one that comes last here decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dot {
    Open,
    Hidden,
    Flag,
    Cursor,
    Exploded,
}

/// The columns and rows that it takes.
pub fn extent(size: Size, step: u32) -> (u16, u16) {
    let fit = |length: u32| u16::try_from(length).unwrap_or(u16::MAX);
    (fit(size.cols.div_ceil(step)), fit(size.rows.div_ceil(2 * step)))
}

/// `scene` is from the side of the board's racer.
pub fn draw(canvas: &mut Canvas, corner: Position, step: u32, scene: Scene) {
    let (theme, size) = (canvas.theme, scene.state().settings.size());
    let is_racing = scene.you.filter(|&racer| scene.mirror.is_in_play(racer));
    let cursor = is_racing.and_then(|racer| scene.cursor_of(racer));
    let is_frozen = is_racing.and_then(|racer| scene.mirror.frozen_for(racer, scene.now)).is_some();
    let colour = |row: u32, col: u32| {
        let cells = Rect { row: row * step, col: col * step, rows: step, cols: step };
        let dots = cells.positions().map(|pos| match scene.mirror.cell(pos) {
            Some(Cell::Exploded) => Dot::Exploded,
            _ if cursor == Some(pos) => Dot::Cursor,
            Some(Cell::Flag) => Dot::Flag,
            Some(Cell::Open(_)) | None => Dot::Open,
            Some(_) => Dot::Hidden,
        });
        match dots.max()? {
            Dot::Open => None,
            Dot::Hidden if is_frozen => Some(theme.cold()),
            Dot::Hidden => Some(theme.hidden_cell()),
            Dot::Flag => Some(theme.flag()),
            Dot::Cursor => Some(theme.number(7)),
            Dot::Exploded => Some(theme.bad()),
        }
    };
    let (width, height) = extent(size, step);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [upper, lower] = [0, 1].map(|half| colour(2 * u32::from(y) + half, x.into()));
        let (glyph, style) = match (upper, lower) {
            (None, None) => (' ', Style::new()),
            (Some(upper), None) => ('▀', upper),
            (None, Some(lower)) => ('▄', lower),
            (Some(upper), Some(lower)) if upper.fg.is_some() && lower.fg.is_some() => {
                (if upper == lower { '█' } else { '▀' }, Style { bg: lower.fg, ..upper })
            }
            (Some(upper), Some(lower)) => ('█', if upper.fg.is_some() { upper } else { lower }),
        };
        canvas.glyph(corner.x + x, corner.y + y, glyph, theme.panel().patch(style));
    }
}
