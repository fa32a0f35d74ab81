use super::*;
use crate::solver::{hint, no_guess_layout};

fn generate(size: Size, mines: u64, first: Pos, seed: u64) -> Option<Layout> {
    let mut polls = 0..200_000;
    no_guess_layout(size, mines, first, &mut rng(seed), || polls.next().is_none())
}

fn mines_of(size: Size, layout: &Layout) -> Vec<Pos> {
    let board = dealt(size, layout);
    size.rect().positions().filter(|&pos| board.is_mine(pos)).collect()
}

#[test]
fn hints_alone_clear_a_no_guess_board_without_risk() {
    let boards =
        [(16, 30, 99), (16, 30, 170), (9, 9, 35), (9, 9, 64), (2, 20, 8), (1, 30, 5), (5, 5, 0)];
    for (rows, cols, mines) in boards {
        for seed in 0..3 {
            let size = Size::new(rows, cols);
            let first = [size.centre(), Pos::new(0, 0), Pos::new(rows - 1, 2)][seed];
            let layout = generate(size, mines, first, seed as u64).unwrap();
            assert_eq!(mines_of(size, &layout).len() as u64, mines);
            let mut board = dealt(size, &layout);
            open(&mut board, first);
            assert_eq!(board.cell(first), Cell::Open(0));
            while let Some(advice) = hint(&board, mines, size.rect(), first, false) {
                assert_eq!(advice.risk, 0.0, "{:#?}", board.render(size.rect()));
                assert!(!board.is_mine(advice.pos) && board.cell(advice.pos) == Cell::Hidden);
                open(&mut board, advice.pos);
            }
            assert_eq!(board.revealed(), size.cells() - mines);
        }
    }
}

#[test]
fn brute_force_agrees_that_small_boards_need_no_guess() {
    let (size, first) = (Size::new(4, 4), Pos::new(0, 0));
    for seed in 0..40 {
        let mines = 2 + seed % 6;
        let mut board = dealt(size, &generate(size, mines, first, seed).unwrap());
        open(&mut board, first);
        while board.revealed() < size.cells() - mines {
            let layouts = brute_force(&board.render(size.rect()), mines);
            let doubtful = layouts.iter().fold(0, |all, layout| all | layout);
            let is_safe = |&pos: &Pos| {
                board.cell(pos) == Cell::Hidden && doubtful >> size.index(pos) & 1 == 0
            };
            let safe =
                size.rect().positions().find(is_safe).expect("a cell that is certainly safe");
            open(&mut board, safe);
        }
    }
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let size = Size::new(9, 9);
    let mines = mines_of(size, &generate(size, 30, size.centre(), 7).unwrap());
    let bits: u128 = mines.iter().map(|&pos| 1 << size.index(pos)).sum();
    assert_eq!(bits, 1_335_544_417_347_798_101_134_855);
}

#[test]
fn a_board_with_one_safe_cell_needs_no_guess() {
    let size = Size::new(3, 3);
    assert_eq!(mines_of(size, &generate(size, 8, size.centre(), 0).unwrap()).len(), 8);
}

#[test]
fn a_count_that_leaves_no_room_for_an_opening_is_refused_at_once() {
    for (side, mines) in [(9, 75), (3, 4)] {
        let size = Size::new(side, side);
        let never_asked = || panic!("it searched");
        assert!(no_guess_layout(size, mines, size.centre(), &mut rng(0), never_asked).is_none());
    }
}

#[test]
fn a_search_that_finds_nothing_gives_up_and_deals_no_ordinary_board() {
    // The two cells of each column look alike to every number, so an odd count leaves a coin flip.
    let mut polls = 0..2000;
    let give_up = || polls.next().is_none();
    assert!(no_guess_layout(Size::new(2, 3), 1, Pos::new(0, 0), &mut rng(0), give_up).is_none());
}
