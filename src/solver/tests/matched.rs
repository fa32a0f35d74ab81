use super::*;
use crate::solver::{matched_layouts, no_guess_layout};

fn deal(size: Size, mines: u64, first: Pos, count: usize, seed: u64) -> Vec<Vec<Pos>> {
    let mut polls = 0..1_000_000;
    let layouts =
        matched_layouts(size, mines, first, count, &mut rng(seed), |_| polls.next().is_none());
    layouts.unwrap().iter().map(|layout| layout.positions().unwrap()).collect()
}

fn opened(size: Size, mines: &[Pos], first: Pos) -> Board {
    let mut board = dealt(size, &Layout::from_mines(size, mines));
    open(&mut board, first);
    board
}

/// The reveals that clear the board, openings first.
fn three_bv_left(mut board: Board) -> usize {
    let size = board.size();
    let mut safe: Vec<Pos> = size.rect().positions().filter(|&pos| !board.is_mine(pos)).collect();
    safe.sort_by_key(|&pos| size.neighbours(pos).any(|at| board.is_mine(at)));
    let is_needed = |&pos: &Pos| {
        let was_hidden = board.cell(pos) == Cell::Hidden;
        open(&mut board, pos);
        was_hidden
    };
    safe.into_iter().filter(is_needed).count()
}

fn needs_no_guess(mut board: Board, mines: u64) -> bool {
    loop {
        let odds = position(&board.render(board.size().rect()), mines).solve().unwrap();
        if odds.safe_cells().map(|pos| open(&mut board, pos)).count() == 0 {
            return board.revealed() + mines == board.size().cells();
        }
    }
}

#[test]
fn matched_boards_need_no_guess_and_have_one_3bv_before_and_after_their_openings() {
    let boards =
        [(16, 30, 99), (9, 9, 10), (9, 9, 35), (9, 9, 72), (1, 30, 5), (5, 5, 0), (3, 3, 8)];
    for (seed, (rows, cols, mines)) in (0..).zip(boards) {
        let size = Size::new(rows, cols);
        for first in [size.centre(), Pos::new(0, 0)] {
            let layouts = deal(size, mines, first, 3, seed);
            let measures = |layout: &Vec<Pos>| {
                let board = || opened(size, layout, first);
                assert!(layout.len() as u64 == mines && needs_no_guess(board(), mines));
                (board().three_bv(), three_bv_left(board()))
            };
            let measures: Vec<_> = layouts.iter().map(measures).collect();
            assert_eq!(measures, [measures[0]; 3], "{rows} x {cols} with {mines}");
        }
    }
}

#[test]
fn their_openings_are_far_nearer_in_size_than_those_of_unmatched_boards() {
    let size = Size::new(16, 16);
    let range = |layouts: Vec<Vec<Pos>>| {
        let cells = || layouts.iter().map(|mines| opened(size, mines, size.centre()).revealed());
        cells().max().unwrap() - cells().min().unwrap()
    };
    let any =
        |seed| no_guess_layout(size, 40, size.centre(), &mut rng(seed), || false)?.positions();
    let [matched, unmatched] =
        [deal(size, 40, size.centre(), 12, 0), (0..12).flat_map(any).collect()].map(range);
    assert!(3 * matched < unmatched, "{matched} and {unmatched}");
}

#[test]
fn one_board_shares_no_more_mines_with_another_than_chance_gives_however_it_is_laid_over_it() {
    let layouts = deal(EXPERT, 99, EXPERT.centre(), 4, 0);
    for (one, other) in (0..4).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let board = dealt(EXPERT, &Layout::from_mines(EXPERT, &layouts[one]));
        for (shift, mirror) in
            EXPERT.rect().positions().flat_map(|pos| (0..4).map(move |it| (pos, it)))
        {
            let moved = |&Pos { row, col }: &Pos| {
                let row = if mirror & 1 == 0 { row } else { EXPERT.rows - 1 - row };
                let col = if mirror & 2 == 0 { col } else { EXPERT.cols - 1 - col };
                Pos::new((row + shift.row) % EXPERT.rows, (col + shift.col) % EXPERT.cols)
            };
            // Chance gives 20, give or take 4.
            let shared = layouts[other].iter().filter(|mine| board.is_mine(moved(mine))).count();
            assert!(shared < 40, "boards {one} and {other} share {shared} mines");
        }
    }
}

#[test]
fn a_seed_gives_the_same_boards_in_every_release_however_many_race() {
    let size = Size::new(9, 9);
    let [two, three] = [2, 3].map(|count| deal(size, 20, size.centre(), count, 7));
    assert_eq!(two, three[..2]);
    let bits: u128 = three[2].iter().map(|&pos| 1 << size.index(pos)).sum();
    assert_eq!(bits, 463_067_213_611_330_550_530_336);
}

#[test]
fn a_deal_stops_when_it_is_told_to() {
    for allowed in [0, 50, 2000] {
        let mut polls = 0..allowed;
        let give_up = |_| polls.next().is_none();
        assert!(matched_layouts(EXPERT, 99, EXPERT.centre(), 64, &mut rng(0), give_up).is_none());
    }
}
