use std::collections::BTreeMap;

use rand::{RngExt, seq::IteratorRandom};

use super::*;
use crate::{
    board::Rect,
    solver::{Ahead, no_guess_layout},
};

type Cells = BTreeMap<Pos, u8>;

/// A board, and a player who keeps what they are told of it.
struct Side {
    board: Board,
    mines: u64,
    view: Rect,
    ahead: Ahead,
    work: usize,
    told: Cells,
}

#[derive(Clone, Copy)]
enum Move {
    Open(Pos),
    Flag(Pos),
}

fn collect(runs: impl FnOnce(&mut dyn FnMut(Pos, &[u8]))) -> Cells {
    let mut cells = Cells::new();
    runs(&mut |start, run| {
        cells.extend((start.col..).zip(run).map(|(col, &it)| (Pos::new(start.row, col), it)));
    });
    cells
}

impl Side {
    fn new(layout: &Layout, view: Rect, work: usize) -> Self {
        let (size, mines) = (layout.size(), layout.count());
        let mut ahead = Ahead::new(size, mines);
        ahead.watch([view]);
        Self { board: dealt(size, layout), mines, view, ahead, work, told: Cells::new() }
    }

    fn opened(layout: &Layout, view: Rect) -> Self {
        let mut side = Self::new(layout, view, usize::MAX);
        side.play(Move::Open(layout.size().centre()));
        side
    }

    fn play(&mut self, the_move: Move) -> Cells {
        let mut changes = Changes::default();
        match the_move {
            Move::Open(pos) => self.board.open(pos, &mut changes),
            Move::Flag(pos) => _ = self.board.set_flag(pos, true, &mut changes),
        }
        self.update(&changes)
    }

    /// Returns the news, which must be new and true, and add up to what a `state` would bring.
    fn update(&mut self, changes: &Changes) -> Cells {
        self.ahead.update(&self.board, changes, self.work);
        let news = collect(|each| self.ahead.news(self.view, each));
        for (&pos, &character) in &news {
            assert!(self.view.contains(pos) && !self.board.is_mine(pos), "{pos:?}");
            assert_eq!((self.told.insert(pos, character), character), (None, self.under(pos)));
        }
        self.told.retain(|&pos, _| !matches!(self.board.cell(pos), Cell::Open(_)));
        assert_eq!(collect(|each| self.ahead.known(self.view, each)), self.told);
        news
    }

    fn under(&self, pos: Pos) -> u8 {
        let mines = self.board.size().neighbours(pos).filter(|&at| self.board.is_mine(at));
        Cell::Open(mines.count() as u8).to_ascii()
    }

    fn afresh(&self) -> Cells {
        let mut ahead = Ahead::new(self.board.size(), self.mines);
        ahead.watch([self.view]);
        ahead.update(&self.board, &Changes::default(), usize::MAX);
        collect(|each| ahead.known(self.view, each))
    }

    fn hidden_safe(&self) -> u64 {
        self.board.size().cells() - self.mines - self.board.revealed()
    }

    /// The whole board without its flags, and with `more` open.
    fn rows_with(&self, more: impl Fn(Pos) -> bool) -> Vec<String> {
        let is_open = |pos| matches!(self.board.cell(pos), Cell::Open(_) | Cell::Exploded);
        show(self.board.size(), |pos| self.board.is_mine(pos), |pos| is_open(pos) || more(pos))
    }

    /// `safe`, with the floods of those cells.
    fn flooded(&self, safe: impl Iterator<Item = Pos>) -> Vec<Pos> {
        let size = self.board.size();
        let mines: Vec<Pos> =
            size.rect().positions().filter(|&at| self.board.is_mine(at)).collect();
        let mut board = dealt(size, &Layout::from_mines(size, &mines));
        safe.for_each(|pos| open(&mut board, pos));
        size.rect().positions().filter(|&pos| board.cell(pos) != Cell::Hidden).collect()
    }
}

const SMALL: Size = Size::new(3, 6);

/// A small board, and clicks and flags anywhere on it, on mines too.
fn small_game(seed: u64) -> (Layout, Vec<Move>) {
    let (mut rng, first) = (rng(seed), Pos::new(1, 0));
    let layout = Layout::random(SMALL, rng.random_range(2..6), Some(first), &mut rng);
    let any_move = |_| {
        let pos = SMALL.pos(rng.random_range(0..SMALL.cells()));
        if rng.random() { Move::Open(pos) } else { Move::Flag(pos) }
    };
    (layout, [Move::Open(first)].into_iter().chain((0..seed % 8).map(any_move)).collect())
}

fn no_guess(size: Size, mines: u64, seed: u64) -> Layout {
    no_guess_layout(size, mines, size.centre(), &mut rng(seed), || false).unwrap()
}

#[test]
fn every_cell_told_is_safe_by_brute_force_within_two_rounds() {
    let mut told_by_round = [0, 0];
    for seed in 0..300 {
        let (layout, moves) = small_game(seed);
        let mut side = Side::new(&layout, SMALL.rect(), Ahead::WORK);
        for the_move in moves {
            let (mut news, mut reached) = (side.play(the_move), Vec::new());
            for told in &mut told_by_round {
                let layouts =
                    brute_force(&side.rows_with(|pos| reached.contains(&pos)), side.mines);
                let doubtful = layouts.iter().fold(0, |all, layout| all | layout);
                let is_safe = |&pos: &Pos| doubtful & bits(SMALL, [pos]) == 0;
                reached = side.flooded(SMALL.rect().positions().filter(is_safe));
                *told += news.extract_if(.., |pos, _| reached.contains(pos)).count();
            }
            assert_eq!(news, Cells::new(), "seed {seed}");
        }
    }
    assert!(told_by_round.iter().all(|&told| told > 20), "{told_by_round:?}");
}

#[test]
fn boards_that_agree_on_what_is_open_and_told_give_the_same_at_the_same_time() {
    let mut twins = 0;
    for seed in 0..200 {
        let ((layout, moves), work) = (small_game(seed), [Ahead::WORK, 20][seed as usize % 2]);
        let run = |layout: &Layout| {
            let mut side = Side::new(layout, SMALL.rect(), work);
            let hear = |&it| (side.play(it), side.ahead.is_behind(), side.ahead.memory_bytes());
            (moves.iter().map(hear).collect::<Vec<_>>(), side)
        };
        let (heard, side) = run(&layout);
        let agreed = side.rows_with(|pos| side.told.contains_key(&pos));
        for twin in brute_force(&agreed, side.mines).into_iter().take(8).skip(1) {
            let mines = SMALL.rect().positions().filter(|&pos| twin & bits(SMALL, [pos]) != 0);
            let twin = Layout::from_mines(SMALL, &mines.collect::<Vec<_>>());
            assert_eq!(run(&twin).0, heard, "seed {seed}");
            twins += u32::from(!side.told.is_empty());
        }
    }
    assert!(twins > 50, "{twins}");
}

#[test]
fn the_cells_told_lead_through_a_no_guess_board() {
    for seed in 0..5 {
        let mut side = Side::opened(&no_guess(EXPERT, 99, seed), EXPERT.rect());
        while let Some(&pos) = side.told.keys().next() {
            side.play(Move::Open(pos));
        }
        assert_eq!(side.hidden_safe(), 0, "seed {seed}");
    }
}

#[test]
fn flags_idle_moves_and_looking_again_tell_nothing_more() {
    let mut side = Side::opened(&no_guess(EXPERT, 99, 1), EXPERT.rect());
    assert!((1..side.hidden_safe() / 2).contains(&(side.told.len() as u64)));
    for pos in EXPERT.rect().positions().step_by(3) {
        side.ahead.watch([side.view]);
        assert_eq!(side.play(Move::Flag(pos)), Cells::new());
        assert_eq!(side.play(Move::Open(EXPERT.centre())), Cells::new());
    }
    assert_eq!(side.afresh(), side.told);
}

#[test]
fn a_beginner_board_is_told_whole_only_where_no_more_numbers_are_needed() {
    let size = Size::new(9, 9);
    for seed in 0..200 {
        let side = Side::opened(&no_guess(size, 10, seed), size.rect());
        let odds = position(&side.board.render(size.rect()), 10).solve().unwrap();
        let at_once = side.flooded(odds.safe_cells());
        let is_whole = side.told.len() as u64 == side.hidden_safe();
        assert!(!is_whole || side.told.keys().all(|pos| at_once.contains(pos)), "seed {seed}");
    }
}

#[test]
fn in_the_world_moves_keep_up_what_a_fresh_look_would_find_however_little_work_each_has() {
    let size = Size::new(1_000_000, 1_000_000);
    let layout = Layout::random(size, 180_000_000_000, Some(size.centre()), &mut rng(3));
    // The corner of four blocks is in view.
    let view = size.window(Pos::new(500_016, 500_016), Size::new(40, 40));
    for work in [Ahead::WORK, 60, 0] {
        let (mut side, mut rng) = (Side::new(&layout, view, work), rng(0));
        for _ in 0..150 {
            let told = side.told.keys().copied().choose(&mut rng).filter(|_| rng.random());
            side.play(Move::Open(told.or(view.positions().choose(&mut rng)).unwrap()));
        }
        assert_eq!(side.told.is_empty(), work == 0);
        side.work = Ahead::WORK;
        while side.ahead.is_behind() {
            side.update(&Changes::default());
        }
        assert!(side.told.len() > 20 && side.afresh() == side.told, "with {work}");
    }
}

#[test]
fn on_a_huge_sparse_board_a_flood_is_told_within_the_view() {
    let size = Size::new(100_000, 100_000);
    let view = Size::new(20, 20).rect();
    let mines = [Pos::new(0, 0), Pos::new(70_000, 9)];
    let mut side = Side::new(&Layout::from_mines(size, &mines), view, usize::MAX);
    side.play(Move::Open(mines[0]));
    assert_eq!(side.play(Move::Open(Pos::new(1, 1))).len(), 20 * 20 - 2);
    side.play(Move::Open(Pos::new(2, 2)));
    assert_eq!(side.told, Cells::new());
}

#[test]
fn memory_goes_with_the_views_that_have_open_cells_and_is_bounded() {
    let size = Size::new(1_000_000, 1_000_000);
    let layout = Layout::random(size, 180_000_000_000, Some(size.centre()), &mut rng(3));
    let mut side = Side::opened(&layout, size.window(size.centre(), Size::new(256, 256)));
    let one_view = side.ahead.memory_bytes();
    assert!((50_000..500_000).contains(&one_view), "{one_view}");

    let views = |count| (0..count).map(|at| Rect::at(Pos::new(300 * at, 0), Size::new(256, 256)));
    let [many, more] = [100, 1000].map(|count| {
        side.ahead.watch(views(count));
        side.ahead.memory_bytes()
    });
    assert!(many == more && many < 100_000, "{many} and {more}");
    side.ahead.watch([]);
    assert!(side.ahead.memory_bytes() < 5_000 && !side.ahead.is_behind());
}
