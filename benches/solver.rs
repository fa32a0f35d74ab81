//! The solver's speed: `cargo bench --bench solver`. With `-- p99` it prints only the percentiles
//! of no-guess generation, which criterion's means would hide.

use std::time::{Duration, Instant};

use cosweep::{
    board::{Cell, Layout, Pos, Size},
    game::{Rules, Settings},
    solver::{Position, bot_wins, first_reveal},
};
use criterion::Criterion;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::json;

const EXPERT: Size = Size::new(16, 30);
const LARGEST: Size = Size::new(256, 256);

/// Each board, its mines, and how many to deal for the percentiles.
const NO_GUESS: [(Size, u64, u64); 5] = [
    (EXPERT, 99, 2000),
    (Size::new(9, 9), 35, 2000),
    (EXPERT, 170, 2000),
    (Size::new(100, 100), 2000, 300),
    (LARGEST, 13_500, 100),
];

/// A seed does the same work each time, so its quickest run is the one least disturbed.
const REPEATS: u32 = 3;

fn name(size: Size, mines: u64) -> String {
    format!("{} x {}, {mines} mines", size.rows, size.cols)
}

fn no_guess_rules(size: Size, mines: u64) -> Rules {
    let settings = json!({
        "rows": size.rows, "cols": size.cols, "mines": mines, "no_guess": true, "seed": 1,
    });
    let settings: Settings = serde_json::from_value(settings).expect("the keys are the protocol's");
    settings.resolve().expect("the board is within the limits")
}

/// Each game has its own first reveal, since corners and edges are the harder starts.
fn deal(rules: &Rules, game: u64) -> Option<Layout> {
    rules.deal(game, Some(rules.size.pos(game * 7919 % rules.size.cells()))).ok()
}

fn print_percentiles() {
    println!("{:<26}{:>8}{:>12}{:>12}{:>12}", "no-guess board", "boards", "median", "p99", "worst");
    for (size, mines, boards) in NO_GUESS {
        let rules = no_guess_rules(size, mines);
        let time_once = |game| {
            let began = Instant::now();
            deal(&rules, game).map(|_| began.elapsed())
        };
        let time = |game| {
            let quickest = (0..REPEATS).filter_map(|_| time_once(game)).min();
            quickest.expect("a board is found before the search gives up")
        };
        let mut times: Vec<Duration> = (0..boards).map(time).collect();
        times.sort();
        let [median, p99, worst] =
            [50, 99, 100].map(|at| times[(times.len() * at).div_ceil(100) - 1]);
        println!("{:<26}{boards:>8}{median:>12.2?}{p99:>12.2?}{worst:>12.2?}", name(size, mines));
    }
}

fn random_mines(size: Size, mines: usize, seed: u64) -> Vec<Pos> {
    let opening = size.around(first_reveal(size), 1);
    let allowed: Vec<Pos> = size.rect().positions().filter(|&pos| !opening.contains(pos)).collect();
    allowed.sample(&mut ChaCha20Rng::seed_from_u64(seed), mines).copied().collect()
}

/// A random board with those of its safe cells open that `is_open` names.
fn position(size: Size, mines: usize, is_open: impl Fn(Pos) -> bool) -> Position {
    let mut layout = random_mines(size, mines, 0);
    layout.sort();
    let is_mine = |pos: &Pos| layout.binary_search(pos).is_ok();
    Position::new(size, mines as u64, size.rect(), |pos| match is_open(pos) && !is_mine(&pos) {
        true => Cell::Open(size.neighbours(pos).filter(is_mine).count() as u8),
        false => Cell::Hidden,
    })
}

fn main() {
    let is_asked_for = |word: &str| std::env::args().any(|arg| arg == word);
    if is_asked_for("p99") {
        return print_percentiles();
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();

    let positions = [
        ("expert, half open", position(EXPERT, 99, |pos| pos.col < 15)),
        (
            "expert, 40 scattered numbers",
            position(EXPERT, 99, |pos| (pos.row * 5 + pos.col) % 10 == 0),
        ),
        ("256 x 256, half open", position(LARGEST, 13_500, |pos| pos.col < 128)),
        (
            "256 x 256, a lattice past the budget",
            position(LARGEST, 26_000, |pos| pos.row & pos.col & 1 == 1),
        ),
    ];
    for (name, position) in positions {
        criterion.bench_function(&format!("solve/{name}"), |bencher| {
            bencher.iter(|| position.clone().solve())
        });
    }
    for (size, mines, _) in &NO_GUESS[..4] {
        let (rules, mut games) = (no_guess_rules(*size, *mines), 0..);
        criterion.bench_function(&format!("no-guess/{}", name(*size, *mines)), |bencher| {
            bencher.iter(|| games.next().map(|game| deal(&rules, game)));
        });
    }
    let boards: Vec<Vec<Pos>> = (0..50).map(|seed| random_mines(EXPERT, 99, seed)).collect();
    criterion.bench_function("bot/50 expert games", |bencher| {
        let is_won = |mines: &&Vec<Pos>| bot_wins(EXPERT, mines, first_reveal(EXPERT), Some(1));
        bencher.iter(|| boards.iter().filter(is_won).count());
    });
    criterion.final_summary();
}
