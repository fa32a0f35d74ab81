//! Records and daily rankings in words.

use cosweep::{
    game::Preset,
    protocol::{Daily, DailyBoard, PastGame, Profile, Record},
    remote::{Endpoint, Error},
};

use super::{count, daily::day_turn, number, seconds};

const FINISHERS_SHOWN: usize = 10;
const GAMES_SHOWN: usize = 10;
/// The latest wins that a line of progress has.
const WINS_CHARTED: usize = 40;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// What the game that has just ended in `room` means for the profile: a best time, or a place.
pub async fn news(
    server: &Endpoint,
    secret: &str,
    room: &str,
    game: u64,
) -> Result<Vec<String>, Error> {
    let games =
        server.profile(secret, None).await?.map(|profile| profile.games).unwrap_or_default();
    let Some(game) = games.iter().find(|past| past.room == room && past.game == game) else {
        return Ok(Vec::new());
    };
    let Some(date) = &game.daily else {
        return Ok(Vec::from_iter(
            game.best.then(|| format!("A new best time on {}!", board(game))),
        ));
    };
    let daily = server.daily_on(Some(date), Some(secret)).await?;
    let ranked =
        daily.boards.each().find(|(preset, _)| game.ranked && Some(*preset) == game.preset);
    let Some((_, board)) = ranked else {
        return Ok(vec!["That was practice: only a first attempt is ranked.".to_owned()]);
    };
    let share =
        board.you.iter().filter_map(|you| Some(format!("To share: {}", you.share.as_ref()?)));
    let headline = format!("Your attempt: {}. {}", standing(board), streak(&daily));
    Ok([headline].into_iter().chain(day_turn(&daily)).chain(share).chain(ranking(board)).collect())
}

/// Where the user stands on a daily board.
pub fn standing(board: &DailyBoard) -> String {
    let is_playing = board.you.as_ref().is_some_and(|you| you.playing);
    match board.you.as_ref().map(|you| you.seconds.zip(you.place)) {
        None => format!("not played; {} finished", number(board.finishers)),
        Some(None) if is_playing => "begun, and its clock is running".to_owned(),
        Some(None) => "no place; another attempt is practice".to_owned(),
        Some(Some((time, place))) => {
            format!("{}, place {} of {}", seconds(time), number(place), number(board.finishers))
        }
    }
}

fn streak(daily: &Daily) -> String {
    format!("Streak: {}.", count(daily.streak.unwrap_or(0), "day"))
}

fn ranking(board: &DailyBoard) -> impl Iterator<Item = String> {
    (1..).zip(&board.ranking).take(FINISHERS_SHOWN).map(|(place, finisher)| {
        let (time, mines) = (seconds(finisher.seconds), count(finisher.mines_hit, "mine"));
        let mark = if finisher.you { '>' } else { ' ' };
        format!("{mark}{place:>3}  {time:>9}  {mines:>8}  {}", finisher.name)
    })
}

pub fn daily(daily: &Daily) -> Vec<String> {
    let mut lines = vec![format!("The daily board of {}. {}", daily.date, streak(daily))];
    lines.extend(day_turn(daily));
    for (preset, board) in daily.boards.each() {
        lines.extend([String::new(), format!("{preset}: {}", standing(board))]);
        lines.extend(ranking(board).chain(board.you.iter().filter_map(|you| you.share.clone())));
    }
    lines
}

pub fn profile(profile: &Profile) -> Vec<String> {
    let row = |board: &str, figures: [String; 6]| {
        figures.iter().fold(format!("{board:<21}"), |row, figure| format!("{row}{figure:>10}"))
    };
    let mut lines = vec![format!("The records of {}", profile.name), String::new()];
    lines.push(row("", ["won", "best", "average", "3BV/s", "effic.", "streak"].map(String::from)));
    for record in &profile.records {
        lines.push(row(&preset_name(record.preset, record.no_guess), figures(record)));
        lines.extend(progress(record, &profile.games));
    }
    lines.extend([String::new(), "The latest games".to_owned()]);
    lines.extend(profile.games.iter().take(GAMES_SHOWN).map(game));
    lines
}

fn figures(record: &Record) -> [String; 6] {
    let shown = |figure: Option<f64>, show: fn(f64) -> String| figure.map_or("-".to_owned(), show);
    [
        format!("{}/{}", record.won, record.played),
        shown(record.best_s, seconds),
        shown(record.average_s, seconds),
        shown(record.three_bv_per_s, |rate| format!("{rate:.2}")),
        shown(record.efficiency, |share| format!("{:.0}%", 100.0 * share)),
        format!("{} ({})", record.streak, record.best_streak),
    ]
}

/// A bar for each of the latest wins, oldest first. The lower, the faster.
fn progress(record: &Record, games: &[PastGame]) -> Option<String> {
    let counts = |game: &&PastGame| {
        (game.ranked && game.won && game.daily.is_none())
            && (game.preset, game.no_guess) == (Some(record.preset), record.no_guess)
    };
    let times: Vec<_> =
        games.iter().filter(counts).take(WINS_CHARTED).map(|game| game.seconds).collect();
    let longest = times.iter().copied().reduce(f64::max).filter(|_| times.len() > 1)?;
    let bar = |time: &f64| BARS[(time / longest * (BARS.len() - 1) as f64).round() as usize];
    Some(format!("  times: {}", times.iter().rev().map(bar).collect::<String>()))
}

fn game(game: &PastGame) -> String {
    let outcome = match (game.won, game.abandoned) {
        (true, _) => "won in",
        (_, true) => "abandoned at",
        _ => "lost in",
    };
    let kind = if game.daily.is_some() { "daily" } else { &game.kind };
    let notes = [
        (game.players > 1).then(|| count(game.players, "player")),
        game.best.then(|| "a best".to_owned()),
        (!game.ranked && game.players == 1).then(|| "unranked".to_owned()),
    ];
    let notes: String = notes.iter().flatten().map(|note| format!(", {note}")).collect();
    format!(
        "{:.10}  {kind}, {}: {outcome} {}{notes}",
        game.ended,
        board(game),
        seconds(game.seconds)
    )
}

fn board(game: &PastGame) -> String {
    let size = || format!("{} x {}", number(game.rows), number(game.cols));
    game.preset.map_or_else(size, |preset| preset_name(preset, game.no_guess))
}

fn preset_name(preset: Preset, no_guess: bool) -> String {
    format!("{preset}{}", if no_guess { " no-guess" } else { "" })
}
