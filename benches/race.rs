//! Bots' times in a race, and how fair matched boards are: `cargo bench --bench race`.
//!
//! The races are simulated, so their times do not depend on the machine.

use cosweep::{
    board::{Board, Changes, Layout, Size},
    bot::{SimulatedRace, SimulatedRacer},
    game::{Rules, Settings},
    protocol::BotLevel,
    solver::matched_layouts,
};
use cpu_time::ThreadTime;
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;
use serde_json::json;

const INTERMEDIATE: (Size, u64) = (Size::new(16, 16), 40);
const EXPERT: (Size, u64) = (Size::new(16, 30), 99);
const DEALT: [(Size, u64); 7] = [
    (Size::new(9, 9), 10),
    INTERMEDIATE,
    EXPERT,
    (Size::new(16, 30), 170),
    (Size::new(32, 48), 280),
    (Size::new(40, 50), 412),
    (Size::new(40, 50), 600),
];
const RACES: u64 = 250;
const RACERS: u64 = 8;

fn rules((size, mines): (Size, u64)) -> Rules {
    let settings = json!({
        "mode": "race", "rows": size.rows, "cols": size.cols, "mines": mines, "no_guess": true,
        "seed": 1,
    });
    let settings: Settings = serde_json::from_value(settings).expect("the keys are the protocol's");
    settings.resolve().expect("the board is within the limits")
}

fn unmatched(rules: &Rules, index: u64) -> Layout {
    rules.deal(index, Some(rules.size.centre())).expect("a board is found in time")
}

fn matched(rules: &Rules, count: u64, seed: u64) -> Vec<Layout> {
    let (size, rng) = (rules.size, &mut ChaCha20Rng::seed_from_u64(seed));
    matched_layouts(size, rules.mines, size.centre(), count as usize, rng, |_| false)
        .expect("it is never told to give up")
}

fn race(racer: SimulatedRacer, rules: &Rules, layout: &Layout) -> SimulatedRace {
    racer.race(rules.into(), layout, rules.size.centre())
}

fn print_levels() {
    println!("intermediate, no-guess, {} races of each level", RACES * RACERS);
    println!("{:<8}{:>9}{:>9}{:>9}{:>14}", "level", "p10", "median", "p90", "hit a mine");
    let rules = rules(INTERMEDIATE);
    for level in [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard] {
        let one = |seed| {
            race(
                SimulatedRacer { level, seed, is_average: false },
                &rules,
                &unmatched(&rules, seed),
            )
        };
        let mut races: Vec<_> = (0..RACES * RACERS).into_par_iter().map(one).collect();
        races.sort_by_key(|race| race.time);
        let [low, median, high] = [10, 50, 90].map(|at| races[races.len() * at / 100].time);
        let erred = 100 * races.iter().filter(|race| race.mines_hit > 0).count() / races.len();
        println!("{:<8}{low:>9.0?}{median:>9.0?}{high:>9.0?}{erred:>13}%", level.to_string());
    }
}

fn relative_variance(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|it| (it / mean - 1.0).powi(2)).sum::<f64>() / (values.len() - 1) as f64
}

/// The standard deviation of equal bots' times within a race, as a percentage of their mean.
fn spread(rules: &Rules, level: BotLevel, boards: impl Fn(u64) -> Vec<Layout> + Sync) -> f64 {
    let variance = |game: u64| {
        let time = |(seed, layout)| {
            race(SimulatedRacer { level, seed, is_average: true }, rules, layout).time.as_secs_f64()
        };
        relative_variance(&(game * RACERS..).zip(&boards(game)).map(time).collect::<Vec<_>>())
    };
    100.0 * ((0..RACES).into_par_iter().map(variance).sum::<f64>() / RACES as f64).sqrt()
}

fn print_spreads() {
    println!("\nthe spread of times in {RACES} races of {RACERS} equal bots");
    println!("{:<24}{:>11}{:>11}{:>11}", "", "unmatched", "matched", "one board");
    for (name, rules) in [("intermediate", rules(INTERMEDIATE)), ("expert", rules(EXPERT))] {
        for level in [BotLevel::Normal, BotLevel::Hard] {
            let each = |game| (0..RACERS).map(|at| unmatched(&rules, game * RACERS + at)).collect();
            let same = |game| (0..RACERS).map(|_| unmatched(&rules, game)).collect();
            println!(
                "{:<24}{:>10.1}%{:>10.1}%{:>10.1}%",
                format!("{name}, {level}"),
                spread(&rules, level, each),
                spread(&rules, level, |game| matched(&rules, RACERS, game)),
                spread(&rules, level, same),
            );
        }
    }
}

/// The standard deviation of the cells that the first reveal opens, as a percentage of their mean.
fn opening_spread(layouts: &[Layout]) -> f64 {
    let opened = |layout: &Layout| {
        let mut board = Board::new(layout.size());
        board.deal(layout);
        board.open(layout.size().centre(), &mut Changes::default());
        board.revealed() as f64
    };
    100.0 * relative_variance(&layouts.iter().map(opened).collect::<Vec<_>>()).sqrt()
}

fn print_deals() {
    println!("\nthe CPU time for 64 matched boards, and the spread of their first openings");
    println!("{:<24}{:>11}{:>11}{:>11}{:>11}", "", "median", "worst of 9", "unmatched", "matched");
    for board @ (size, mines) in DEALT {
        let rules = rules(board);
        let deal = |seed| {
            let began = ThreadTime::now();
            let layouts = matched(&rules, 64, seed);
            (began.elapsed(), opening_spread(&layouts))
        };
        let (mut times, spreads): (Vec<_>, Vec<_>) = (0..9).map(deal).unzip();
        times.sort();
        let any: Vec<_> = (0..256).map(|index| unmatched(&rules, index)).collect();
        println!(
            "{:<24}{:>8} ms{:>8} ms{:>10.0}%{:>10.0}%",
            format!("{} x {}, {mines} mines", size.rows, size.cols),
            times[4].as_millis(),
            times[8].as_millis(),
            opening_spread(&any),
            spreads.iter().sum::<f64>() / 9.0,
        );
    }
}

fn main() {
    print_levels();
    print_spreads();
    print_deals();
}
