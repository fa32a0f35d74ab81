//! How many clicks the cells told in advance cover, and what they cost:
//! `cargo bench --bench ahead`.
//!
//! In the first table the network is simulated, so only its CPU time depends on the machine. The
//! races after it go through real sockets and take over a minute; `-- sockets` runs those alone.

mod sockets;

use std::{collections::HashMap, time::Duration};

use cosweep::{
    board::{Board, Cell, Changes, Pos, Rect, Size},
    game::{Rules, Settings},
    solver::{Ahead, Position},
};
use cpu_time::ThreadTime;
use serde_json::{Value, json};

const ROUND_TRIP_MS: u64 = 150;
const SOCKET_GAMES: u64 = 20;
/// What a page shows of a large board.
const VIEW: Size = Size::new(64, 96);
/// The racer does not finish the world.
const MAX_CLICKS: usize = 2_000;

struct Game {
    rules: Rules,
    index: u64,
    view: Rect,
    /// After the opening at the centre: each click, with the cells that it opens.
    clicks: Vec<(Pos, Vec<Pos>)>,
}

impl Game {
    /// Played by a racer who opens the nearest cell that the whole solver proves safe, or where
    /// there is none a safe one by luck.
    fn scripted(settings: &Value, index: u64) -> Self {
        let settings: Settings = serde_json::from_value(settings.clone()).expect("known keys");
        let rules = settings.resolve().expect("the board is within the limits");
        let (size, mines) = (rules.size, rules.mines);
        let view = size.window(size.centre(), VIEW);
        let mut game = Self { rules, index, view, clicks: Vec::new() };
        let (mut board, mut cursor) = (game.opened(), size.centre());
        while game.clicks.len() < MAX_CLICKS {
            let odds = Position::new(size, mines, view, |pos| board.cell(pos)).solve();
            let odds = odds.expect("the board is real");
            let is_left = |&pos: &Pos| board.cell(pos) == Cell::Hidden && !board.is_mine(pos);
            let left: Vec<Pos> = view.positions().filter(is_left).collect();
            let rank = |&&pos: &&Pos| {
                let way = [pos.row.abs_diff(cursor.row), pos.col.abs_diff(cursor.col)];
                (odds.risk(pos) != Some(0.0), way[0].pow(2) + way[1].pow(2))
            };
            let Some(&next) = left.iter().min_by_key(rank) else { break };
            board.open(next, &mut Changes::default());
            let opened = left.into_iter().filter(|&pos| board.cell(pos) != Cell::Hidden);
            game.clicks.push((next, opened.collect()));
            cursor = next;
        }
        game
    }

    fn opened(&self) -> Board {
        let (mut board, first) = (Board::new(self.rules.size), self.rules.size.centre());
        board.deal(&self.rules.deal(self.index, Some(first)).expect("a board is found in time"));
        board.open(first, &mut Changes::default());
        board
    }

    fn as_race(&self) -> sockets::Script {
        let (board, size) = (self.opened(), self.rules.size);
        let pair = |pos: Pos| [pos.row, pos.col];
        let mines = size.rect().positions().filter(|&pos| board.is_mine(pos));
        let settings = json!({
            "mode": "race", "countdown_s": 0, "rows": size.rows, "cols": size.cols,
            "layout": mines.map(pair).collect::<Vec<_>>(), "opening": pair(size.centre()),
        });
        let settings = serde_json::from_value(settings).expect("known keys");
        sockets::Script { settings, clicks: self.clicks.iter().map(|click| click.0).collect() }
    }

    /// Plays the clicks, and shows `each` the index of the next one and what is told before it.
    fn play(&self, mut each: impl FnMut(usize, &Board, Option<&Ahead>), is_asked: bool) {
        let (mut board, mut changes) = (self.opened(), Changes::default());
        let mut ahead = is_asked.then(|| Ahead::new(self.rules.size, self.rules.mines));
        ahead.iter_mut().for_each(|ahead| ahead.watch([self.view]));
        for (index, &(pos, _)) in self.clicks.iter().enumerate() {
            ahead.iter_mut().for_each(|ahead| ahead.update(&board, &changes, Ahead::WORK));
            each(index, &board, ahead.as_ref());
            changes.clear();
            board.open(pos, &mut changes);
        }
    }

    /// The clicks that are drawn at once, and the time that the game takes, for a racer who sees
    /// each click drawn and makes the next `gap_ms` later.
    fn race(&self, gap_ms: u64) -> (usize, u64) {
        let (mut arrivals, mut drawn) = (HashMap::new(), 0);
        let (mut now, mut answered) = (0, 0);
        let click = |index: usize, _: &Board, ahead: Option<&Ahead>| {
            ahead.expect("it was asked for").news(self.view, |start, run| {
                let cols = start.col..start.col + run.len() as u32;
                arrivals.extend(cols.map(|col| (Pos::new(start.row, col), answered)));
            });
            now += gap_ms;
            answered = now + ROUND_TRIP_MS;
            let is_known = |pos| arrivals.get(pos).is_some_and(|&arrival| arrival <= now);
            if self.clicks[index].1.iter().all(is_known) { drawn += 1 } else { now = answered }
        };
        self.play(click, true);
        (drawn, now)
    }

    /// The least of a few runs, since other programs only ever add to it.
    fn cpu_time(&self, is_asked: bool) -> Duration {
        let run = |_| {
            let began = ThreadTime::now();
            let tell = |_, _: &Board, ahead: Option<&Ahead>| {
                ahead.inspect(|it| it.news(self.view, |_, run| _ = std::hint::black_box(run)));
            };
            self.play(tell, is_asked);
            began.elapsed()
        };
        (0..5).map(run).min().unwrap_or_default()
    }

    /// The bytes of all `ahead` messages, and the most memory that was taken.
    fn bytes(&self) -> (usize, usize) {
        let (mut sent, mut memory) = (0, 0);
        let count = |_, _: &Board, ahead: Option<&Ahead>| {
            let (ahead, mut cells) = (ahead.expect("it was asked for"), Vec::new());
            ahead.news(self.view, |start, run| {
                cells.push(json!([start.row, start.col, String::from_utf8_lossy(run)]));
            });
            if !cells.is_empty() {
                sent += json!({"type": "ahead", "cells": cells}).to_string().len();
            }
            memory = ahead.memory_bytes().max(memory);
        };
        self.play(count, true);
        (sent, memory)
    }
}

fn no_guess(preset: &str) -> Value {
    json!({"preset": preset, "no_guess": true, "seed": 1})
}

fn main() -> anyhow::Result<()> {
    if !std::env::args().any(|argument| argument == "sockets") {
        simulate();
    }
    println!("{SOCKET_GAMES} expert races through sockets, at a round trip of {ROUND_TRIP_MS} ms:");
    let script = |index| Game::scripted(&no_guess("expert"), index).as_race();
    let scripts: Vec<_> = (0..SOCKET_GAMES).map(script).collect();
    sockets::compare(&scripts, Duration::from_millis(ROUND_TRIP_MS))
}

fn simulate() {
    let boards = [
        ("beginner", no_guess("beginner"), 200),
        ("intermediate", no_guess("intermediate"), 200),
        ("expert", no_guess("expert"), 200),
        ("world", json!({"preset": "world", "seed": 1}), 3),
    ];
    println!("At a round trip of {ROUND_TRIP_MS} ms: clicks drawn at once, and the time over that");
    println!("with no delay. Then for each click: CPU time and bytes of `ahead`.\n");
    println!(
        "{:<14}{:>20}{:>20}{:>10}{:>8}{:>10}",
        "board", "5 clicks a second", "10 a second", "CPU", "bytes", "memory"
    );
    for (name, settings, count) in boards {
        let games: Vec<Game> = (0..count).map(|index| Game::scripted(&settings, index)).collect();
        let clicks: usize = games.iter().map(|game| game.clicks.len()).sum();
        let [calm, quick] = [200, 100].map(|gap_ms| {
            let races = games.iter().map(|game| game.race(gap_ms));
            let (drawn, ms) = races.fold((0, 0), |sum, race| (sum.0 + race.0, sum.1 + race.1));
            let slowdown = ms as f64 / (clicks as u64 * gap_ms) as f64;
            format!("{:.1}%, {slowdown:.3}x", 100.0 * drawn as f64 / clicks as f64)
        });
        let added = |game: &Game| game.cpu_time(true).saturating_sub(game.cpu_time(false));
        let cpu = games.iter().map(added).sum::<Duration>() / clicks as u32;
        let bytes: Vec<_> = games.iter().map(Game::bytes).collect();
        let sent = bytes.iter().map(|it| it.0).sum::<usize>() / clicks;
        let memory = bytes.iter().map(|it| it.1).max().unwrap_or(0) / 1024;
        println!("{name:<14}{calm:>20}{quick:>20}{cpu:>10.1?}{sent:>8}{memory:>6} KiB");
    }
}
