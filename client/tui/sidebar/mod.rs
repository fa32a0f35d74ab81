//! Beside the board: the players, then chat and events.

mod parts;
mod racers;

use std::cmp::Reverse;

use cosweep::{
    game::Status,
    protocol::{Player, Standing},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{canvas::Canvas, scene::Scene, text, theme::Theme};
use crate::{describe, feed::Item};
pub use parts::bar;
use parts::cut;

const LEADERS: usize = 3;

/// What the list of players is sorted by, and gives a figure of.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Seating,
    Score,
    /// Before a contest: the evening's points.
    Standings,
}

impl Order {
    fn of(scene: Scene) -> Self {
        match scene.state().status {
            _ if scene.state().has_map && scene.state().permanent => Self::Score,
            _ if !scene.is_contest() => Self::Seating,
            Status::Waiting if describe::places(scene.state()).is_empty() => Self::Seating,
            Status::Waiting => Self::Standings,
            _ => Self::Score,
        }
    }

    fn points(self, player: &Player, scene: Scene) -> i64 {
        let mut standings = scene.state().standings.iter().filter(|_| self == Self::Standings);
        standings.find(|row| is_row_of(row, player)).map_or(player.score, |row| row.points.into())
    }
}

fn is_row_of(row: &Standing, player: &Player) -> bool {
    row.id == player.id || row.other_seats.contains(&player.id)
}

pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene, feed: &[&Item]) {
    let gap = if area.width > 20 { 2 } else { 1 };
    let area = Rect { x: area.x + gap, width: area.width.saturating_sub(gap + 1), ..area };
    let (theme, width, height) = (canvas.theme, area.width, usize::from(area.height));
    let heading = |title: &str| {
        let rule = "─".repeat(usize::from(width).saturating_sub(title.len() + 1));
        Line::from(vec![
            Span::styled(format!("{title} "), theme.muted()),
            Span::styled(rule, theme.lines()),
        ])
    };

    let order = Order::of(scene);
    let mut lines = vec![heading(match order {
        Order::Seating => "Players",
        Order::Score => "Ranking",
        Order::Standings => "Standings",
    })];
    let room_for = if feed.is_empty() { height.saturating_sub(3) } else { height / 2 }.max(1);
    let (people, more) = if scene.state().racers.is_empty() {
        let (shown, more) = roster(scene, order, room_for);
        (shown.iter().map(|player| player_line(player, scene, order, width, theme)).collect(), more)
    } else {
        racers::lines(scene, room_for, width, theme)
    };
    lines.extend(people);
    let watching = scene.state().spectators;
    let footnotes = [(more, "more"), (watching as usize, "watching")];
    for (count, label) in footnotes.into_iter().filter(|(count, _)| *count > 0) {
        lines.push(Line::styled(format!("  {count} {label}"), theme.muted()));
    }

    if !feed.is_empty() {
        lines.extend([Line::default(), heading("Chat")]);
        let rows = height.saturating_sub(lines.len());
        let recent = feed[feed.len().saturating_sub(rows)..].iter();
        let recent: Vec<Line> = recent.map(|item| feed_line(item, scene, theme)).collect();
        let mut wrapped = text::wrap_all(&recent, width);
        lines.extend(wrapped.drain(wrapped.len().saturating_sub(rows)..));
    }
    canvas.lines(area, lines);
}

/// The players that there is room for, oneself always among them, and how many are left out.
fn roster(scene: Scene<'_>, order: Order, room_for: usize) -> (Vec<&Player>, usize) {
    let mut players: Vec<&Player> = scene.state().players.iter().collect();
    match order {
        Order::Seating => players.sort_by_key(|player| !player.connected),
        Order::Score => players.sort_by_key(|player| (player.benched, Reverse(player.score))),
        Order::Standings => players.sort_by_key(|player| {
            scene
                .state()
                .standings
                .iter()
                .position(|row| is_row_of(row, player))
                .unwrap_or(usize::MAX)
        }),
    }
    // Of all who have passed through a permanent room, only the leaders are of interest.
    let mut place = 0;
    players.retain(|player| {
        place += 1;
        !scene.state().permanent
            || player.connected
            || (place <= LEADERS && order != Order::Seating)
    });
    let left_out = cut(&mut players, room_for, |player| Some(player.id) == scene.you);
    (players, left_out)
}

fn player_line(
    player: &Player,
    scene: Scene,
    order: Order,
    width: u16,
    theme: Theme,
) -> Line<'static> {
    let (state, is_me) = (scene.state(), Some(player.id) == scene.you);
    let ranked = order == Order::Score;
    let ahead =
        state.players.iter().filter(|other| !other.benched && other.score > player.score).count();
    let marker = match () {
        () if scene.turn() == Some(player.id) => "> ".to_owned(),
        () if ranked && !player.benched => format!("{} ", ahead + 1),
        () if player.connected && player.ready => "✓ ".to_owned(),
        () if player.connected => "● ".to_owned(),
        () => "○ ".to_owned(),
    };
    let frozen = scene.mirror.frozen_for(player.id, scene.now);
    let (note, note_style) = match (frozen, scene.mirror.summary()) {
        (Some(left), _) => (describe::seconds_left(left), theme.cold()),
        (_, Some(summary)) if !ranked => (describe::share(summary, player.score), theme.muted()),
        _ if !player.connected => ("away".to_owned(), theme.muted()),
        _ if player.ready => ("ready".to_owned(), theme.good()),
        _ if player.sitting_out => ("out".to_owned(), theme.muted()),
        _ if let Some(lives) = player.lives => (format!("♥{lives}"), theme.bad()),
        _ if player.benched => ("next".to_owned(), theme.muted()),
        _ if is_me => ("you".to_owned(), theme.muted()),
        _ if player.bot => ("bot".to_owned(), theme.muted()),
        _ if player.host => ("host".to_owned(), theme.muted()),
        _ => (String::new(), Style::new()),
    };
    let score = format!(" {:>3}", describe::number(order.points(player, scene)));
    let spare = usize::from(width).saturating_sub(marker.width() + score.len());
    // The name matters more than the note.
    let note = if note.width() + player.name.width().min(5) < spare { note } else { String::new() };
    let name =
        text::fit(&player.name, spare.saturating_sub(note.width() + usize::from(!note.is_empty())));
    let gap = if note.is_empty() { "" } else { " " };
    let colour = if player.connected { scene.colour(player.id, theme) } else { theme.muted() };
    Line::from(vec![
        Span::styled(marker + &name + gap, if is_me { colour.bold() } else { colour }),
        Span::styled(note, note_style),
        Span::raw(score),
    ])
}

pub fn feed_line<'a>(item: &'a Item, scene: Scene, theme: Theme) -> Line<'a> {
    match item {
        Item::Chat(chat) => Line::from(vec![
            Span::styled(format!("{}: ", chat.name), scene.colour(chat.by, theme)),
            Span::styled(if chat.aside { "(aside) " } else { "" }, theme.muted()),
            Span::raw(&chat.text),
        ]),
        Item::Notice(event) | Item::Shown(event) | Item::Hinted(_, event) => {
            Line::styled(event, theme.muted().italic())
        }
    }
}
