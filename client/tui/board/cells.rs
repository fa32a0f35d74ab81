//! How each cell looks. Whatever matters differs by glyph, so colour is never needed.

use cosweep::{
    board::{Cell, Plus, Pos},
    game::PlayerId,
    protocol::{Hint, StepOdds},
    remote::Shown::{Known, Pressed},
};
use ratatui::style::{Modifier, Style};

use super::{BoardView, Marks};
use crate::tui::{canvas::Canvas, scale::Scale, scene::Scene, theme::Theme};

/// The side of the squares that a scrolling board is chequered with, so that it is seen to move.
const CHEQUER: u32 = 8;

pub fn draw(canvas: &mut Canvas, view: &BoardView, scene: Scene, marks: &Marks) {
    let (theme, scrolls) = (canvas.theme, !view.camera.shows_everything());
    for pos in view.camera.in_sight().positions() {
        let Some((x, y)) = view.spot(pos) else { continue };
        let (glyph, mut foreground) = look(pos, scene, marks, theme);
        if scrolls && glyph == '■' && (pos.row / CHEQUER + pos.col / CHEQUER) % 2 == 1 {
            foreground = theme.shaded_cell();
        }
        let background = background(pos, scene, theme);
        let style = foreground.patch(background);
        match view.scale {
            Scale::Small => {
                canvas.glyph(x, y, glyph, style);
                let before = Pos::new(pos.row, pos.col.saturating_sub(1));
                if before != pos && self::background(before, scene, theme) == background {
                    canvas.glyph(x - 1, y, ' ', background);
                }
            }
            Scale::Large => {
                let glyphs = if glyph == '■' { ['█'; 3] } else { [' ', glyph, ' '] };
                (x - 1..).zip(glyphs).for_each(|(x, glyph)| canvas.glyph(x, y, glyph, style));
            }
        }
    }

    let mut surround = |pos, [left, right]: [char; 2], foreground: Style, background: Style| {
        let Some((x, y)) = view.spot(pos) else { return };
        let (glyph, look) = look(pos, scene, marks, theme);
        canvas.glyph(x - 1, y, left, foreground.bold().patch(background));
        if glyph == '■' {
            canvas.glyph(x, y, glyph, foreground.not_dim().patch(background));
        } else if !look.add_modifier.contains(Modifier::REVERSED) {
            canvas.glyph(x, y, glyph, background);
        }
        canvas.glyph(x + 1, y, right, foreground.bold().patch(background));
    };
    let racer = marks.racer.filter(|&id| scene.mirror.is_in_play(id));
    for id in scene.company().map(|player| player.id).chain(racer) {
        if let Some(pos) = scene.cursor_of(id) {
            surround(pos, ['(', ')'], scene.colour(id, theme), Style::new());
        }
    }
    if marks.cursor {
        let foreground = scene.me().map_or(theme.accent(), |me| scene.colour(me.id, theme));
        surround(view.cursor, ['[', ']'], foreground, theme.highlight());
    }
    for point in &marks.points {
        let colour = scene.colour(point.by, theme).reversed();
        surround(Pos::new(point.row, point.col), ['>', '<'], colour, Style::new());
    }
}

fn look(pos: Pos, scene: Scene, marks: &Marks, theme: Theme) -> (char, Style) {
    if let Some(hint) = marks.hint.filter(|hint| Pos::new(hint.row, hint.col) == pos) {
        return hint_mark(hint, theme);
    }
    let owner = scene.mirror.owner(pos);
    let (glyph, style) = match scene.mirror.shown(pos) {
        // The view that holds it is on its way.
        None => ('░', theme.lines()),
        Some(Pressed) => ('□', theme.hidden_cell()),
        Some(Known(Cell::Hidden)) => ('■', theme.hidden_cell()),
        Some(Known(Cell::Open(0))) => ('·', theme.lines()),
        Some(Known(cell @ Cell::Open(mines))) => (cell.to_ascii().into(), theme.number(mines)),
        Some(Known(Cell::Flag)) => {
            (theme.flag_glyph(), owner.map_or(theme.flag(), |id| scene.colour(id, theme).bold()))
        }
        Some(Known(Cell::Exploded)) => ('X', theme.bad().reversed()),
        Some(Known(Cell::Mine)) => ('*', Style::new().bold()),
        Some(Known(Cell::WrongFlag)) => ('W', theme.accent().reversed()),
    };
    let (at, lit) = ((pos.row, pos.col), theme.accent().reversed());
    match glyph {
        '■' if marks.lit.safe == Some(at) => return ('○', theme.good()),
        '■' if marks.lit.mines.contains(&at) => return ('●', lit),
        'X' => {}
        _ if marks.lit.numbers.contains(&at) || marks.lit.mines.contains(&at) => {
            return (glyph, lit);
        }
        _ => {}
    }
    if let Some(odds) = marks.odds {
        let (cell, (glyph, style)) = ((pos.row, pos.col), shaded(pos, odds, (glyph, style), theme));
        return match marks.chord {
            Some(chord) if chord.wrong_flags.contains(&cell) => ('W', theme.accent().reversed()),
            Some(chord) if chord.cells.contains(&cell) => (glyph, style.reversed()),
            _ => (glyph, style),
        };
    }
    match plus_owner(pos, scene) {
        Some(id) => {
            (if glyph == '·' { '+' } else { glyph }, scene.colour(id, theme).bold().reversed())
        }
        None => (glyph, style),
    }
}

fn shaded(pos: Pos, odds: &StepOdds, (glyph, style): (char, Style), theme: Theme) -> (char, Style) {
    match odds.risk.get(pos.row as usize).and_then(|row| *row.get(pos.col as usize)?) {
        None => (glyph, style),
        Some(_) if glyph == theme.flag_glyph() => (glyph, style),
        Some(0.0) => ('○', theme.good()),
        Some(1.0) => ('●', theme.bad()),
        Some(..0.25) => ('░', theme.hidden_cell()),
        Some(..0.5) => ('▒', theme.accent()),
        Some(_) => ('▓', theme.bad()),
    }
}

pub fn hint_mark(hint: &Hint, theme: Theme) -> (char, Style) {
    if hint.risk == 0.0 { ('○', theme.good()) } else { ('?', theme.accent()) }
}

fn background(pos: Pos, scene: Scene, theme: Theme) -> Style {
    if let Some(id) = plus_owner(pos, scene) {
        return scene.colour(id, theme).reversed();
    }
    let owner = scene.mirror.owner(pos);
    let seat = owner.and_then(|id| scene.mirror.colour(id));
    seat.map_or(Style::new(), |seat| theme.tint(seat, owner == scene.you))
}

/// After a versus game: the player whose largest plus sign covers `pos`.
fn plus_owner(pos: Pos, scene: Scene) -> Option<PlayerId> {
    let covers = |Plus { order, row, col }| {
        let (down, across) = (pos.row.abs_diff(row), pos.col.abs_diff(col));
        down.min(across) == 0 && down.max(across) < order
    };
    let mut players = scene.mirror.summary()?.players.iter();
    players.find(|player| player.plus.is_some_and(covers)).map(|player| player.id)
}
