//! CPU times of the board's operations, beside the textbook algorithms where there are any.
//!
//! `cargo bench --bench board`; add `-- flood`, or another group's name, for that group alone.

#[path = "../tests/oracle/mod.rs"]
mod oracle;

use std::{hint::black_box, time::Duration};

use cosweep::{
    board::{Board, Cell, Changes, Layout, Pos, Rect, Size, largest_plus},
    game::Settings,
};
use cpu_time::ThreadTime;
use criterion::{
    BatchSize, criterion_group, criterion_main,
    measurement::{Measurement, ValueFormatter, WallTime},
};
use oracle::PlainBoard;

type Criterion = criterion::Criterion<CpuTime>;

const EXPERT: Size = Size::new(16, 30);
const WORLD: Size = Size::new(1_000_000, 1_000_000);
const WORLD_MINES: u64 = WORLD.cells() / 100 * 18;
const LARGEST_VIEW: Size = Size::new(256, 256);

/// Unlike the wall clock, this leaves out what else the machine is doing.
struct CpuTime;

impl Measurement for CpuTime {
    type Intermediate = ThreadTime;
    type Value = Duration;

    fn start(&self) -> ThreadTime {
        ThreadTime::now()
    }

    fn end(&self, start: ThreadTime) -> Duration {
        start.elapsed()
    }

    fn add(&self, first: &Duration, second: &Duration) -> Duration {
        *first + *second
    }

    fn zero(&self) -> Duration {
        Duration::ZERO
    }

    fn to_f64(&self, time: &Duration) -> f64 {
        WallTime.to_f64(time)
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        WallTime.formatter()
    }
}

/// The board that a room deals for a first reveal at the centre.
fn layout(size: Size, mines: u64, index_in_series: u64) -> Layout {
    let mut settings = Settings::default();
    (settings.rows, settings.cols) = (Some(size.rows.into()), Some(size.cols.into()));
    (settings.mines, settings.seed) = (Some(mines as i64), Some(1));
    let rules = settings.resolve().expect("valid settings");
    rules.deal(index_in_series, Some(size.centre())).expect("a board that may need guesses")
}

fn dealt(layout: &Layout) -> Board {
    let mut board = Board::new(layout.size());
    board.deal(layout);
    board
}

fn opened(mut board: Board) -> Board {
    board.open(board.size().centre(), &mut Changes::default());
    board
}

fn positions(layout: &Layout) -> Vec<Pos> {
    layout.positions().expect("few enough mines to list")
}

fn plain(size: Size, mines: &[Pos]) -> PlainBoard {
    let mines = mines.iter().map(|mine| (mine.row as usize, mine.col as usize));
    PlainBoard::new(size.rows as usize, size.cols as usize, mines)
}

fn flood(criterion: &mut Criterion) {
    let size = Size::new(4096, 4096);
    let layout = layout(size, size.cells() / 100, 0);
    let plain = plain(size, &positions(&layout));
    let clicked = |mut board: PlainBoard| {
        board.click((2048, 2048));
        board
    };
    let open = clicked(plain.clone()).cells.iter().filter(|cell| !b"EM".contains(cell)).count();
    assert_eq!(opened(dealt(&layout)).revealed(), open as u64);

    let mut group = criterion.benchmark_group("flood");
    group.bench_function("tiles", |bencher| {
        bencher.iter_batched(|| dealt(&layout), opened, BatchSize::PerIteration);
    });
    group.bench_function("queue of cells", |bencher| {
        bencher.iter_batched(|| plain.clone(), clicked, BatchSize::PerIteration);
    });
}

fn plus(criterion: &mut Criterion) {
    let size = Size::new(2000, 2000);
    let mines = positions(&layout(size, size.cells() / 100, 0));
    let order = |size, mines| largest_plus(size, mines).expect("mines on the board").order;
    let by_tables = || plain(size, &mines).plus_orders().into_iter().max();
    assert_eq!(Some(order(size, &mines)), by_tables());

    let mut group = criterion.benchmark_group("plus");
    group.bench_function("bitmap", |bencher| bencher.iter(|| order(size, black_box(&mines))));
    group.bench_function("four tables", |bencher| bencher.iter(by_tables));

    let huge = Size::new(10_000_000, 10_000_000);
    let scattered = positions(&layout(huge, 10_000, 0));
    let diagonal: Vec<Pos> = (4_995_000..5_005_000).map(|at| Pos::new(at, at)).collect();
    let block: Vec<Pos> = huge.window(huge.centre(), Size::new(100, 100)).positions().collect();
    for (name, mines) in [
        ("list, scattered", &scattered),
        ("list, a diagonal at the centre", &diagonal),
        ("list, a block at the centre", &block),
    ] {
        group.bench_function(name, |bencher| bencher.iter(|| order(huge, black_box(mines))));
    }
}

/// The moves of a player who makes no mistakes and works through `area` in reading order: a flag
/// for each mine, and a reveal for each safe cell that is still hidden.
fn moves(layout: &Layout, area: Rect) -> (Vec<(Pos, bool)>, Board) {
    let (mut board, mut moves) = (dealt(layout), Vec::new());
    for pos in area.positions() {
        if board.cell(pos) == Cell::Hidden {
            moves.push((pos, board.is_mine(pos)));
            play(&mut board, &moves[moves.len() - 1..], &mut Changes::default());
        }
    }
    (moves, board)
}

/// Makes each move, and draws its changes as a room does for a diff.
fn play(board: &mut Board, moves: &[(Pos, bool)], changes: &mut Changes) {
    for &(pos, is_flag) in moves {
        changes.clear();
        if is_flag {
            board.set_flag(pos, true, changes);
        } else {
            board.open(pos, changes);
        }
        board.runs(changes, board.size().rect(), |start, run| _ = black_box((start, run)));
    }
}

/// Reports the time of one move, over whole games with their deals.
fn time_moves(criterion: &mut Criterion, name: &str, games: &[(Layout, Vec<(Pos, bool)>)]) {
    let per_round: usize = games.iter().map(|(_, moves)| moves.len()).sum();
    let mut changes = Changes::default();
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|wanted| {
            let (rounds, began) = (wanted.div_ceil(per_round as u64), ThreadTime::now());
            for (layout, moves) in (0..rounds).flat_map(|_| games) {
                play(&mut dealt(layout), moves, &mut changes);
            }
            began.elapsed().mul_f64(wanted as f64 / (rounds as f64 * per_round as f64))
        });
    });
}

fn one_move(criterion: &mut Criterion) {
    let expert = (0..200).map(|index| layout(EXPERT, 99, index));
    let games: Vec<_> =
        expert.map(|layout| (layout.clone(), moves(&layout, EXPERT.rect()).0)).collect();
    time_moves(criterion, "move/expert", &games);

    let world = layout(WORLD, WORLD_MINES, 0);
    let (cleared, board) = moves(&world, WORLD.window(WORLD.centre(), Size::new(1105, 1105)));
    time_moves(criterion, "move/world", &[(world.clone(), cleared)]);
    println!("move/world: {} open cells in {} KiB", board.revealed(), board.memory_bytes() >> 10);

    let apart = (0..10_000).map(|step| (Pos::new(step * 97, step * 89), false)).collect();
    time_moves(criterion, "move/world, each on a new tile", &[(world, apart)]);
}

fn sparse(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sparse");
    for (side, mines) in [(31_622_776, 1_000_000), (31_622_776, 100_000), (3_162_277, 1_000_000)] {
        let name = format!("{side} a side, {mines} mines");
        let first_reveal = || opened(dealt(&layout(Size::new(side, side), mines, 0)));
        let mut mebibytes = None;
        group.bench_function(&name, |bencher| {
            bencher.iter(|| mebibytes = Some(first_reveal().memory_bytes() >> 20));
        });
        mebibytes.inspect(|mebibytes| println!("sparse/{name}: {mebibytes} MiB"));
    }
}

fn view(criterion: &mut Criterion) {
    let area = |size: Size| size.window(size.centre(), LARGEST_VIEW);
    let boards = [
        ("world", moves(&layout(WORLD, WORLD_MINES, 0), area(WORLD)).1),
        ("sparse", opened(dealt(&layout(WORLD, 1_000_000, 0)))),
    ];
    for (name, board) in boards {
        criterion.bench_function(&format!("view/{name}"), |bencher| {
            bencher.iter(|| board.render(area(board.size())));
        });
    }
}

fn summary(criterion: &mut Criterion) {
    let board = dealt(&layout(EXPERT, 99, 0));
    criterion.bench_function("summary/expert", |bencher| {
        bencher.iter(|| (black_box(&board).three_bv(), board.largest_plus()));
    });
}

criterion_group! {
    name = benches;
    config = criterion::Criterion::default()
        .with_measurement(CpuTime)
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = flood, plus, one_move, sparse, view, summary
}
criterion_main!(benches);
