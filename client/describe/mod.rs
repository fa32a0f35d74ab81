//! The wording that the screens and line mode share.

pub mod daily;
mod evening;
pub mod records;
pub mod review;

use std::time::Duration;

use cosweep::{
    board::{Cell, Pos},
    game::{Mode, PlayerId, Status},
    protocol::{FatalMove, GameSettings, Player, Point, Request, RoomInfo, SitOut, State, Summary},
    remote::Mirror,
};

pub use evening::{coop_record, past_game, percent, places, race_order, racer, standing};

/// `1,234,567`.
pub fn number(value: impl Into<i128>) -> String {
    let mut text = value.into().to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1 mine`, `2 mines`.
pub fn count(value: impl Into<i128>, noun: &str) -> String {
    match (value.into(), noun) {
        (1, _) => format!("1 {noun}"),
        (value, "life") => format!("{value} lives"),
        (value, _) => format!("{} {noun}s", number(value)),
    }
}

/// `0:07`, `1:02:03`.
pub fn clock(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A game's time, as the page writes it: `12.360 s`, and from 1,000 s on `16:40.000`.
pub fn seconds(time: f64) -> String {
    let time = Duration::from_millis((time * 1000.0).round() as u64);
    match (time.as_secs(), time.subsec_millis()) {
        (whole @ ..1000, ms) => format!("{whole}.{ms:03} s"),
        (_, ms) => format!("{}.{ms:03}", clock(time)),
    }
}

/// A countdown, which reaches 0 only when the time is up.
pub fn seconds_left(time: Duration) -> String {
    format!("{} s", time.as_millis().div_ceil(1000))
}

/// `text` with a full stop, and a capital unless it begins with a link.
pub fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first = if text.starts_with("http") { None } else { characters.next() };
    let first = first.into_iter().flat_map(char::to_uppercase);
    let stop = (!text.ends_with(['.', '!', '?'])).then_some('.');
    first.chain(characters).chain(stop).collect()
}

/// What has come of a request that no message tells the room about.
pub fn done(request: &Request) -> Option<&'static str> {
    match request {
        Request::SetPassword { password: Some(_) } => Some("the password is changed"),
        Request::Unkick { .. } => Some("they may join again"),
        Request::Mute { on: true, .. } => Some("they are muted"),
        Request::Mute { on: false, .. } => Some("they may chat again"),
        _ => None,
    }
}

pub fn place(pos: Pos) -> String {
    format!("row {}, column {}", pos.row, pos.col)
}

pub fn point(mirror: &Mirror, point: &Point) -> String {
    format!("{} points at {}", name(mirror, point.by), place(Pos::new(point.row, point.col)))
}

/// A chance, never rounded to a certainty that it is not.
pub fn chance(risk: f64, exact: bool) -> String {
    let about = if exact { "" } else { "about " };
    format!("{about}{:.0}%", (risk * 100.0).clamp(1.0, 99.0))
}

pub fn name(mirror: &Mirror, id: PlayerId) -> &str {
    let departed = || mirror.summary()?.players.iter().find(|player| player.id == id);
    let seated = mirror.player(id).map(|player| &player.name);
    seated.or_else(|| Some(&departed()?.name)).map_or("someone", String::as_str)
}

/// A player's points, and what else sets the seat apart.
pub fn player(player: &Player, is_me: bool) -> Vec<String> {
    let notes = [
        (is_me, "you"),
        (player.bot, "bot"),
        (player.host, "host"),
        (player.owner && !player.host, "owner"),
        (player.ready, "ready"),
        (player.sit_out == Some(SitOut::Benched), "benched"),
        (player.sitting_out && player.sit_out != Some(SitOut::Benched), "sitting out"),
        (player.muted, "muted"),
        (!player.connected, "away"),
    ];
    let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
    let lives = player.lives.map(|lives| count(lives, "life"));
    [count(player.score, "point")].into_iter().chain(lives).chain(notes).collect()
}

/// The mode, the size, and what else a player should know about the board.
pub fn rules(settings: &GameSettings) -> Vec<String> {
    let size = format!("{} x {}", number(settings.rows), number(settings.cols));
    let notes = [
        (settings.options.no_guess, "no-guess"),
        (settings.custom, "custom"),
        (settings.options.own_boards, "a board each"),
        (settings.options.show_boards && !settings.options.own_boards, "boards shown"),
    ];
    let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
    let kind = if settings.options.daily { "daily".to_owned() } else { settings.mode.to_string() };
    [kind, size].into_iter().chain(notes).collect()
}

pub fn room(room: &RoomInfo) -> String {
    let notes = [(room.no_guess, ", no-guess"), (room.locked, ", locked")];
    let notes: String = notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect();
    let RoomInfo { rows, cols, status, spectators, .. } = room;
    let (mode, players) = (room.mode, count(room.players, "player"));
    format!("{mode}, {rows} x {cols}{notes}, {status}, {players}, {spectators} watching")
}

/// Negative where there are more flags than mines. A cleared board has none left to find.
pub fn mines_left(state: &State) -> i128 {
    if state.status == Status::Won && state.revealed == safe_cells(state) {
        return 0;
    }
    i128::from(state.settings.mines) - i128::from(state.flags) - i128::from(state.exploded)
}

pub fn safe_cells(state: &State) -> u64 {
    state.settings.size().cells().saturating_sub(state.settings.mines)
}

/// Who won, or who lost the game and where.
pub fn outcome(mirror: &Mirror, summary: &Summary) -> String {
    outcome_by(summary, |id| name(mirror, id))
}

/// `stranger` names those whom the summary does not.
fn outcome_by<'a>(summary: &'a Summary, stranger: impl Fn(PlayerId) -> &'a str) -> String {
    let name = |id| {
        let player = summary.players.iter().find(|player| player.id == id);
        player.map_or_else(|| stranger(id), |player| &player.name)
    };
    let winners: Vec<&str> = summary.winners.iter().map(|&id| name(id)).collect();
    let fatal = summary.fatal.map(|fatal| (fatal.by, fatal.row, fatal.col));
    match (summary.status, winners.as_slice(), fatal.or(summary.hits.last().copied())) {
        (_, [], _) if summary.players.iter().any(|player| player.place.is_some()) => {
            "Nobody wins.".to_owned()
        }
        (Status::Lost, _, Some((by, row, col))) => {
            format!("{} hit a mine at {}.", name(by), place(Pos::new(row, col)))
        }
        (Status::Lost, ..) => "A mine went off.".to_owned(),
        (_, [], _) => "Board cleared!".to_owned(),
        (_, [winner], _) => format!("{winner} wins!"),
        (_, winners, _) => format!("A tie between {}.", winners.join(" and ")),
    }
}

/// Whether the move that lost could have been avoided.
pub fn verdict(fatal: &FatalMove) -> String {
    let (risk, least) = (chance(fatal.risk, fatal.exact), chance(fatal.least_risk, fatal.exact));
    match (fatal.forced, fatal.risk >= 1.0) {
        (true, true) => format!("That was a certain mine; the best guess had a risk of {least}."),
        (true, _) if risk == least => format!("A forced guess, and the best one: {risk} a mine."),
        (true, _) => format!("A forced guess: {risk} a mine, where the best cell had {least}."),
        (false, true) => "No guess was needed: the numbers showed that mine.".to_owned(),
        (false, _) => format!("No guess was needed: it was {risk} a mine, and another was safe."),
    }
}

/// A race goes on after its first finish, and that is the time to tell.
pub fn winning_time(summary: &Summary) -> f64 {
    summary.players.iter().filter_map(|player| player.seconds).fold(summary.seconds, f64::min)
}

/// The time, the board's difficulty, and the flags that were wrong.
pub fn figures(mirror: &Mirror, summary: &Summary) -> Vec<String> {
    let state = mirror.state();
    let time = winning_time(summary);
    let is_cleared = match state.settings.mode {
        Mode::Race => summary.players.iter().any(|player| player.seconds.is_some()),
        _ => summary.status == Status::Won,
    };
    let mut figures = vec![seconds(time)];
    if let Some(three_bv) = summary.three_bv.filter(|_| state.settings.mode != Mode::Flags) {
        figures.push(format!("3BV {}", number(three_bv)));
        // After a loss the rate would count reveals that nobody made.
        if is_cleared && time > 0.0 {
            figures.push(format!("{:.2} 3BV/s", three_bv as f64 / time));
        }
    }
    let is_wrong = |&pos: &Pos| mirror.cell(pos) == Some(Cell::WrongFlag);
    let wrong_flags = state.view.positions().filter(is_wrong).count() as u64;
    figures.extend((wrong_flags > 0).then(|| count(wrong_flags, "wrong flag")));
    figures
}

/// A player's part of all the points, as a percentage.
pub fn share(summary: &Summary, score: i64) -> String {
    let total: f64 = summary.players.iter().map(|player| player.score.max(0) as f64).sum();
    format!("{:.0}%", 100.0 * score.max(0) as f64 / total.max(1.0))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        let grouped = [0, 999, -999, 1000, -123_456, 1_234_567].map(number);
        assert_eq!(grouped, ["0", "999", "-999", "1,000", "-123,456", "1,234,567"]);
    }

    #[test]
    fn times_are_to_the_millisecond() {
        let times = [0.0, 12.36, 1.005, 59.9996, 999.999, 1000.0, 3723.04].map(seconds);
        let texts =
            ["0.000 s", "12.360 s", "1.005 s", "60.000 s", "999.999 s", "16:40.000", "1:02:03.040"];
        assert_eq!(times, texts);
    }

    #[test]
    fn the_verdict_tells_a_forced_guess_from_a_mistake() {
        let judge = |risk: f64, least: f64, exact: bool| {
            let fatal = json!({"by": 1, "row": 0, "col": 0, "risk": risk, "least_risk": least,
                               "forced": least > 0.0, "exact": exact});
            verdict(&serde_json::from_value(fatal).unwrap())
        };
        assert_eq!(judge(0.5, 0.5, true), "A forced guess, and the best one: 50% a mine.");
        assert!(judge(0.5, 0.2, false).ends_with("the best cell had about 20%."));
        assert!(judge(1.0, 0.0, true).starts_with("No guess was needed: the numbers"));
        assert!(judge(0.999, 0.0, true).starts_with("No guess was needed: it was 99%"));
    }
}
