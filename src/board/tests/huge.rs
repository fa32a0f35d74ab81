//! Boards at the sizes that the other tests only imitate.

use super::*;
use crate::board::{Cell, MineList, Rect};

const WORLD: Size = Size::new(1_000_000, 1_000_000);

fn world(size: Size, mines: u64) -> Board {
    dealt(&Layout::random(size, mines, Some(size.centre()), &mut rng(1)))
}

#[test]
fn one_reveal_opens_a_large_board_with_one_mine() {
    for size in [Size::new(2000, 2000), Size::new(1, 1 << 24), Size::new(1 << 24, 1)] {
        let mut board = dealt(&Layout::from_mines(size, &[Pos::new(0, 0)]));
        assert!(board.may_be_slow(size.centre()));
        open(&mut board, size.centre());
        assert_eq!(board.revealed(), size.cells() - 1);
        assert!(board.memory_bytes() < 36 << 20);
        assert_eq!(board.memory_bytes(), Board::memory_needed(size, 1));
    }
}

#[test]
fn a_pocket_walled_in_by_mines_stays_hidden_among_a_thousand_trillion_cells() {
    let size = Size::new(1_000_000_000, 1_000_000);
    let wall = Rect::at(Pos::new(999_999_000, 500), Size::new(20, 20));
    let pocket = Rect::at(Pos::new(999_999_001, 501), Size::new(18, 18));
    let mines: Vec<Pos> = wall.positions().filter(|&pos| !pocket.contains(pos)).collect();
    let mut board = dealt(&Layout::from_mines(size, &mines));

    let changes = open(&mut board, Pos::new(0, 0));
    assert_eq!(board.revealed(), size.cells() - 400);
    assert!(!board.touches(&changes, wall) && board.touches(&changes, wall.with_rim(size)));
    assert!(wall.contains(board.frontier(Pos::new(0, 0)).next().unwrap()));
    assert!(board.memory_bytes() <= Board::memory_needed(size, mines.len() as u64));

    open(&mut board, pocket.centre());
    assert_eq!(board.revealed(), size.cells() - mines.len() as u64);
    let stats = MineList::new(size, mines).unwrap().stats();
    assert_eq!((stats.openings, stats.three_bv, stats.largest_plus.order), (2, 2, 500_000));
}

#[test]
fn a_single_row_or_column_of_a_billion_cells_opens_up_to_its_mines() {
    for size in [Size::new(1, 1_000_000_000), Size::new(1_000_000_000, 1)] {
        let mut board = dealt(&Layout::from_mines(size, &[size.pos(9), size.pos(999_999_990)]));
        open(&mut board, size.centre());
        assert_eq!(board.revealed(), 999_999_980);
        assert_eq!(board.render(size.around(size.pos(9), 2)).concat(), "EEE1B");
    }
}

#[test]
fn a_world_at_the_lowest_density_floods_only_so_far_whatever_its_shape() {
    let long = 1_000_000_000;
    for (rows, cols) in [(1, long), (2, long), (long, 1), (long, 1_000_000), (4097, 4097)] {
        let size = Size::new(rows, cols);
        let mut board = world(size, (size.cells() * 12).div_ceil(100));
        open(&mut board, size.centre());
        assert_eq!(board.cell(size.centre()), Cell::Open(0));
        for corner in [size.pos(0), size.pos(size.cells() - 1)] {
            open(&mut board, corner);
        }
        assert!(board.revealed() < 20_000 && board.memory_bytes() < 64 << 10);
    }
}

#[test]
fn a_world_may_be_all_mines_but_one() {
    let mut board = world(WORLD, WORLD.cells() - 1);
    open(&mut board, WORLD.centre());
    board.uncover(&mut Changes::default());
    assert_eq!(board.render(WORLD.around(WORLD.centre(), 1)), ["MMM", "M8M", "MMM"]);
    assert!(board.is_mine(WORLD.pos(0)) && board.is_mine(WORLD.pos(WORLD.cells() - 1)));
}

#[test]
fn looking_at_a_world_makes_no_tiles() {
    let mut board = world(WORLD, WORLD.cells() / 5);
    let (before, view) = (board.memory_bytes(), Rect::at(Pos::new(77, 99), Size::new(256, 256)));
    assert!(board.render(view).concat().bytes().all(|cell| cell == b'E'));
    assert!(view.positions().any(|pos| board.is_mine(pos)));
    assert!(!board.set_flag(view.centre(), false, &mut Changes::default()));
    assert_eq!(board.memory_bytes(), before);
}

#[test]
fn ground_that_only_a_flood_has_reached_is_still_new() {
    // The first reveal is in a tile's last column, so its flood enters the next tile.
    let (first, next) = (Pos::new(30, 61), Pos::new(30, 70));
    let layout = Layout::random(WORLD, WORLD.cells() / 5, Some(first), &mut rng(1));
    let mut board = dealt(&layout);
    assert!(board.would_grow(first));
    open(&mut board, first);
    let mut board = reloaded(&board, Some(&layout));
    assert!(!board.would_grow(Pos::new(5, 5)) && board.would_grow(next));
    assert!(board.would_grow(first), "a chord here would reach the next tile");
    board.set_flag(Pos::new(60, 100), true, &mut Changes::default());
    assert!(!board.would_grow(next) && !board.would_grow(first));
}

#[test]
fn an_ordinary_board_stops_growing_at_its_deal() {
    let (size, pos) = (Size::new(100, 100), Pos::new(3, 3));
    let mut board = Board::new(size);
    assert!(board.would_grow(pos));
    board.set_flag(pos, true, &mut Changes::default());
    assert!(!board.would_grow(pos), "taking a flag back needs no memory");
    board.deal(&Layout::from_mines(size, &[]));
    assert!(!board.would_grow(size.centre()));
}

#[test]
fn flags_set_before_the_deal_count_as_the_tiles_that_they_become() {
    let mut board = Board::new(WORLD);
    for step in 0..1000 {
        board.set_flag(Pos::new(step * 100, 0), true, &mut Changes::default());
    }
    let promised = board.memory_bytes();
    board.deal(&Layout::random(WORLD, WORLD.cells() / 5, None, &mut rng(1)));
    assert_eq!((board.flags(), board.memory_bytes()), (1000, promised));
}

#[test]
fn an_expert_board_takes_under_a_kilobyte() {
    let board = dealt(&Layout::random(Size::new(16, 30), 99, None, &mut rng(0)));
    assert!(board.memory_bytes() < 1024);
}
