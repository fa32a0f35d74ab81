//! How a game ended, in brief and in full.

use std::cmp::Reverse;

use cosweep::{
    board::Pos,
    game::{Mode, Status},
    protocol::{PlayerResult, Summary},
};
use ratatui::text::{Line, Span};

use super::{scene::Scene, text, theme::Theme};
use crate::describe;

const NAME_COLUMNS: usize = 16;

/// The lines under the board: the outcome with its figures, and after a loss the verdict.
pub fn brief(scene: Scene, summary: &Summary, theme: Theme) -> Vec<Line<'static>> {
    let style = scene.outcome_colour(theme);
    let headline = match summary.status {
        Status::Won if scene.state().settings.options.daily => "The board is cleared!".into(),
        Status::Won if scene.you.is_some_and(|you| summary.winners == [you]) => "You won!".into(),
        Status::Won if !scene.is_contest() && scene.me().is_some() => {
            "You won: the board is cleared!".to_owned()
        }
        Status::Won if !scene.is_contest() => "Game won: the board is cleared!".to_owned(),
        _ if scene.is_contest() => describe::outcome(scene.mirror, summary),
        _ => format!("Game lost: {}", describe::outcome(scene.mirror, summary)),
    };
    let figures = describe::figures(scene.mirror, summary).join(" · ");
    let mut lines =
        vec![Line::from(vec![Span::styled(headline, style), format!("  {figures}").into()])];
    lines.extend(summary.fatal.map(|fatal| Line::from(describe::verdict(&fatal))));
    lines
}

/// The brief lines, then each player's part and every mine that went off.
pub fn full(scene: Scene, summary: &Summary, theme: Theme) -> Vec<Line<'static>> {
    let row = |name: &str, columns: &[String]| {
        let columns: String = columns.iter().map(|column| format!(" {column:>7}")).collect();
        (text::fit(name, NAME_COLUMNS), columns)
    };
    let titles: &[&str] = match scene.mode() {
        Mode::Race => &["place", "result", "moves", "mines"],
        Mode::Versus => &["score", "share", "moves", "mines", "plus"],
        _ => &["score", "share", "moves", "mines", "hints"],
    };
    let (blank, titles) = row("", &titles.iter().map(ToString::to_string).collect::<Vec<_>>());

    let mut lines = brief(scene, summary, theme);
    lines.extend([Line::default(), Line::styled(blank + &titles, theme.muted())]);
    let mut players: Vec<&PlayerResult> = summary.players.iter().collect();
    players.sort_by_key(|player| (player.place, Reverse(player.score)));
    for player in players {
        let (name, columns) = row(&player.name, &figures(player, summary, scene));
        lines.push(vec![Span::styled(name, scene.colour(player.id, theme)), columns.into()].into());
    }

    let mut notes = Vec::new();
    if let Some(plus) = summary.largest_plus.filter(|plus| plus.order > 0) {
        let place = describe::place(Pos::new(plus.row, plus.col));
        notes.push(format!("The board's largest plus has order {}, at {place}.", plus.order));
    }
    notes.extend(summary.hits.iter().map(|&(by, row, col)| {
        let (name, place) = (describe::name(scene.mirror, by), describe::place(Pos::new(row, col)));
        format!("{name} hit the mine at {place}.")
    }));
    lines.extend((!notes.is_empty()).then(Line::default));
    lines.extend(notes.into_iter().map(|note| Line::styled(note, theme.muted())));
    lines
}

fn figures(player: &PlayerResult, summary: &Summary, scene: Scene) -> Vec<String> {
    let [moves, mines] = [player.moves, player.mines_hit].map(describe::number);
    let last = match scene.mode() {
        Mode::Race => {
            // A game that an earlier release stored has it only in its steps.
            let replayed = || Some(scene.mirror.racer(player.id)?.progress);
            let progress = player.progress.or_else(replayed).map(describe::percent);
            let result = player.seconds.map(describe::seconds).or(progress);
            let place = player.place.map(describe::number);
            return vec![place.unwrap_or_default(), result.unwrap_or_default(), moves, mines];
        }
        Mode::Versus => player.plus.map_or(0, |plus| plus.order.into()),
        _ => player.hints,
    };
    let share = describe::share(summary, player.score);
    vec![describe::number(player.score), share, moves, mines, describe::number(last)]
}
