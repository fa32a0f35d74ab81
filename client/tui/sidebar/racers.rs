//! A bar for each racer.

use cosweep::protocol::Racer;
use ratatui::text::{Line, Span};

use crate::{
    describe,
    tui::{scene::Scene, text, theme::Theme},
};

/// Of a figure, and of the bar that stands in for it in a narrow line.
const LEAST_FIGURE_COLUMNS: usize = 7;
const NAME_COLUMNS: usize = 9;
/// A narrower line has no room for a bar that says much.
const WIDTH_FOR_ONE_LINE: usize = 26;

/// At most `rows` lines, with oneself among them, and how many racers are left out.
pub fn lines(scene: Scene, rows: usize, width: u16, theme: Theme) -> (Vec<Line<'static>>, usize) {
    let mut racers: Vec<&Racer> = scene.state().racers.iter().collect();
    racers.sort_by(|one, other| describe::race_order(one, other));
    let (width, digits) = (usize::from(width), racers.len().to_string().len());
    let has_own_row = width < WIDTH_FOR_ONE_LINE && 2 * racers.len() <= rows;
    let left_out = super::cut(&mut racers, rows, |racer| Some(racer.id) == scene.you);

    let widths = racers.iter().map(|racer| describe::racer(racer).len());
    let figure_columns = widths.fold(LEAST_FIGURE_COLUMNS, usize::max);

    let mut lines = Vec::new();
    for racer in racers {
        let is_ahead = |other: &&Racer| describe::race_order(other, racer).is_lt();
        let place =
            format!("{:>digits$} ", 1 + scene.state().racers.iter().filter(is_ahead).count());
        let is_here = scene.mirror.player(racer.id).is_some_and(|player| player.connected);
        let colour = if is_here { scene.colour(racer.id, theme) } else { theme.muted() };
        let style = if Some(racer.id) == scene.you { colour.bold() } else { colour };
        let name = describe::name(scene.mirror, racer.id);
        let name = |columns| Span::styled(format!("{place}{}", text::fit(name, columns)), style);
        let bar = |columns| super::bar(racer.progress, columns, colour, theme);
        let (figure, spare) = (describe::racer(racer), width.saturating_sub(place.len()));
        if has_own_row {
            let name = name(spare.saturating_sub(figure.len() + 1));
            lines.push(vec![name, format!(" {figure}").into()].into());
            lines.push([" ".repeat(place.len()).into()].into_iter().chain(bar(spare)).collect());
        } else if width >= WIDTH_FOR_ONE_LINE {
            let bar = bar(spare.saturating_sub(NAME_COLUMNS + figure_columns + 2));
            let start = [name(NAME_COLUMNS), " ".into()].into_iter().chain(bar);
            lines.push(start.chain([format!(" {figure:>figure_columns$}").into()]).collect());
        } else {
            let columns = figure.len().max(LEAST_FIGURE_COLUMNS);
            let start = [name(spare.saturating_sub(columns + 1)), " ".into()].into_iter();
            lines.push(match racer.seconds.is_some() || racer.out {
                true => start.chain([format!("{figure:>columns$}").into()]).collect(),
                false => start.chain(bar(columns)).collect(),
            });
        }
    }
    (lines, left_out)
}
