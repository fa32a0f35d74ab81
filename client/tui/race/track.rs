//! For those who may see no board: a lane for each racer, and under them events and chat.

use cosweep::protocol::Racer;
use ratatui::{
    layout::{Constraint, Layout, Margin, Rect},
    text::{Line, Span},
};

use super::Places;
use crate::{
    describe,
    feed::Item,
    tui::{canvas::Canvas, scene::Scene, sidebar, text, theme::Theme},
};

const NARROWEST_LANE: u16 = 38;
const WIDTH_FOR_BOTH_FIGURES: usize = 56;
const WIDEST_TRACK: u16 = 120;
const NAME_COLUMNS: usize = 10;
const FIGURE_COLUMNS: usize = 9;
const GAP_COLUMNS: usize = 9;
/// A heading, and some lines under it.
const NEWS_ROWS: u16 = 5;

pub fn draw(canvas: &mut Canvas, area: Rect, places: &Places, feed: &[Item], scene: Scene) {
    let (theme, count) = (canvas.theme, places.order.len() as u16);
    let area = area.centered_horizontally(Constraint::Max(WIDEST_TRACK)).inner(Margin::new(1, 0));
    let most_rows = area.height.saturating_sub(NEWS_ROWS + 3).max(1);
    let columns = count.div_ceil(most_rows).min(area.width / NARROWEST_LANE).max(1);
    let rows = count.div_ceil(columns).min(most_rows);
    let pitch = if 2 * rows <= most_rows { 2 } else { 1 };
    let [clock, lanes, more] = [2, rows * pitch, 1].map(Constraint::Length);
    let [clock, lanes, more, news] =
        Layout::vertical([clock, lanes, more, Constraint::Fill(1)]).areas(area);

    let time = Span::styled(describe::clock(scene.mirror.elapsed(scene.now)), theme.accent());
    let why = Span::styled("  All have the same mines, so the boards are hidden.", theme.muted());
    canvas.lines(clock, [Line::from(vec![time, why])]);
    let racers = places.order.iter().filter_map(|&id| scene.mirror.racer(id));
    let width = (lanes.width + 2) / columns;
    for (at, racer) in (0..rows * columns).zip(racers) {
        let (x, y) = (lanes.x + at / rows * width, lanes.y + at % rows * pitch);
        let place = Rect::new(x, y, width.saturating_sub(2), 1);
        canvas.draw(place, lane(racer, place.width.into(), scene, theme));
    }
    if let left_out @ 1.. = count.saturating_sub(rows * columns) {
        canvas.lines(more, [Line::styled(format!("   {left_out} more"), theme.muted())]);
    }

    let events = places.events.iter().map(|(id, it)| Line::styled(it, scene.colour(*id, theme)));
    let chat = feed.iter().filter(|item| matches!(item, Item::Chat(_)));
    let chat = chat.map(|item| sidebar::feed_line(item, scene, theme));
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).spacing(2).areas(news);
    draw_latest(canvas, left, "Events", &events.collect::<Vec<_>>());
    draw_latest(canvas, right, "Chat", &chat.collect::<Vec<_>>());
}

fn lane(racer: &Racer, width: usize, scene: Scene, theme: Theme) -> Line<'static> {
    let frozen = scene.mirror.frozen_for(racer.id, scene.now);
    let colour = scene.colour(racer.id, theme);
    let leader = scene.state().racers.iter().min_by_key(|racer| racer.place).unwrap_or(racer);
    let (note, style) = match (frozen, racer.seconds.zip(leader.seconds)) {
        _ if racer.place == leader.place && frozen.is_none() => (String::new(), colour),
        (_, Some((own, best))) => (format!("+{:.1} s", own - best), theme.muted()),
        (Some(left), _) => (format!("X {}", describe::seconds_left(left)), theme.cold()),
        _ => (format!("-{:.0}%", 100.0 * (leader.progress - racer.progress)), theme.muted()),
    };
    // In a narrow lane the bar and the gap say all, until there is a time to tell.
    let (figure, note) = match width < WIDTH_FOR_BOTH_FIGURES {
        true if note.is_empty() || racer.seconds.is_some() || racer.out => {
            (format!("{:>FIGURE_COLUMNS$}", describe::racer(racer)), String::new())
        }
        true => (String::new(), format!("{note:>GAP_COLUMNS$}")),
        false => (
            format!("{:>FIGURE_COLUMNS$}", describe::racer(racer)),
            format!("{note:>GAP_COLUMNS$}"),
        ),
    };
    let name = text::fit(describe::name(scene.mirror, racer.id), NAME_COLUMNS);
    let columns = width.saturating_sub(NAME_COLUMNS + 4 + figure.len() + note.len());
    let bar = sidebar::bar(racer.progress, columns, frozen.map_or(colour, |_| theme.cold()), theme);
    let start = Span::styled(format!("{:>2} {name} ", racer.place), colour);
    let figure = Span::styled(figure, racer.seconds.map_or(colour, |_| theme.good()));
    [start].into_iter().chain(bar).chain([figure, Span::styled(note, style)]).collect()
}

fn draw_latest(canvas: &mut Canvas, area: Rect, heading: &str, lines: &[Line]) {
    let (rows, mut lines) = (usize::from(area.height), text::wrap_all(lines, area.width));
    if !lines.is_empty() {
        lines.drain(..(lines.len() + 1).saturating_sub(rows.max(1)));
        lines.insert(0, Line::styled(heading.to_owned(), canvas.theme.muted()));
        canvas.lines(area, lines);
    }
}
