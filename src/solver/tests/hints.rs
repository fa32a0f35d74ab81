use super::*;
use crate::solver::{Advice, hint};

/// A board from a picture: `*` a mine, `F` a flagged mine, `W` a wrong flag, `o` a cell to open.
fn board(picture: &[&str]) -> (Board, u64) {
    let size = size_of(picture);
    let cells = |of: &str| -> Vec<Pos> {
        let at = |pos: &Pos| char::from(picture[pos.row as usize].as_bytes()[pos.col as usize]);
        size.rect().positions().filter(|pos| of.contains(at(pos))).collect()
    };
    let mut board = dealt(size, &Layout::from_mines(size, &cells("*F")));
    cells("o").into_iter().for_each(|pos| open(&mut board, pos));
    for pos in cells("FW") {
        board.set_flag(pos, true, &mut Changes::default());
    }
    (board, cells("*F").len() as u64)
}

fn advice(picture: &[&str], near: Pos) -> Advice {
    let (board, mines) = board(picture);
    hint(&board, mines, board.size().rect(), near, false).unwrap()
}

#[test]
fn a_hint_explains_the_mine_that_it_rests_on_unless_that_is_flagged() {
    assert_eq!(
        advice(&["o*o.*"], Pos::default()).because,
        "The 1 to the left of this cell already touches its one mine, so this cell is safe. The mine \
         is to the left of that 1: it is the only hidden neighbour of the 1 to the left of it."
    );
    assert_eq!(
        advice(&["oFo.*"], Pos::default()).because,
        "The 1 to the left of this cell already touches its one mine, so this cell is safe."
    );
}

#[test]
fn a_hint_explains_two_numbers_that_share_cells() {
    let advice = advice(&["*..*", "oo.."], Pos::new(0, 2));
    assert_eq!((advice.pos, advice.risk), (Pos::new(0, 2), 0.0));
    assert_eq!(
        advice.because,
        "The 1 to the lower left of this cell needs one mine. The 1 to the left of that 1 needs one, \
         and has no room away from the first 1. So the first 1 gets its mine in the cells that both \
         touch, and this cell is safe."
    );
}

#[test]
fn a_hint_points_out_every_unflagged_mine_of_its_number() {
    let mines = |picture: [&str; 2]| {
        let because = advice(&picture, Pos::default()).because;
        because.split_once("its four mines, so this cell is safe. ").unwrap().1.to_owned()
    };
    assert_eq!(
        mines(["o*o*o", "oF.Fo"]),
        "The unflagged mines are at that 4's left and right: each touches a number \
         that needs all its hidden neighbours."
    );
    assert_eq!(
        mines(["oFo*o", "oF.Fo"]),
        "The unflagged mine is to the right of that 4: the 2 to the right of it has only two cells \
         for its mines."
    );
}

#[test]
fn a_hint_takes_the_nearest_of_equally_simple_cells() {
    let picture = ["*.o*oo*o.*"];
    assert_eq!(advice(&picture, Pos::new(0, 0)).pos, Pos::new(0, 1));
    assert_eq!(advice(&picture, Pos::new(0, 9)).pos, Pos::new(0, 8));
}

#[test]
fn a_hint_sees_through_a_wrong_flag_and_says_to_take_it_off() {
    let advice = advice(&["o*oW*"], Pos::default());
    assert_eq!((advice.pos, advice.risk), (Pos::new(0, 3), 0.0));
    assert!(advice.because.starts_with("The flag on this cell is wrong: take it off first. The 1"));
}

#[test]
fn a_hint_uses_the_total_of_mines() {
    let advice = advice(&["*o.."], Pos::default());
    assert_eq!((advice.pos, advice.risk), (Pos::new(0, 3), 0.0));
    assert!(advice.because.contains("one mine left"), "{}", advice.because);
}

#[test]
fn a_guess_is_the_same_whichever_way_the_mines_lie() {
    let guess = advice(&["*o."], Pos::default());
    assert_eq!(guess, advice(&[".o*"], Pos::default()));
    assert_eq!((guess.risk, guess.exact), (0.5, true));
    assert!(guess.because.contains("50%"));
}

#[test]
fn the_first_hint_is_safe_only_where_the_first_reveal_is() {
    let board = Board::new(Size::new(10, 10));
    let risk =
        |is_safe| hint(&board, 25, board.size().rect(), Pos::default(), is_safe).unwrap().risk;
    assert_eq!((risk(true), risk(false)), (0.0, 0.25));
}

#[test]
fn hints_lead_across_a_huge_sparse_board_and_into_its_walled_pockets() {
    let size = Size::new(100_000, 100_000);
    let mut mines = vec![Pos::new(5, 5), Pos::new(70_000, 9), Pos::new(70_002, 9)];
    mines.extend(size.neighbours(Pos::new(40_000, 90_000)));
    let mut board = dealt(size, &Layout::from_mines(size, &mines));
    open(&mut board, size.centre());
    let view = size.window(size.centre(), Size::new(32, 32));
    let mut advised = Vec::new();
    while let Some(advice) = hint(&board, 11, view, size.centre(), false) {
        assert_eq!(advice.risk, 0.0);
        open(&mut board, advice.pos);
        advised.push(advice.pos);
    }
    assert_eq!(advised, [Pos::new(70_001, 9), Pos::new(40_000, 90_000)]);
    assert_eq!(board.revealed(), size.cells() - 11);
}

#[test]
fn hints_finish_a_sparse_board_whose_mines_lie_in_clumps() {
    let (size, clump) = (Size::new(100_000, 100_000), Size::new(7, 7));
    let mut mines = Vec::new();
    for seed in 0..30 {
        let corner = Pos::new(3000 * seed, 99_993 - 3000 * seed);
        let layout = Layout::random(clump, 1 + u64::from(seed) / 2, None, &mut rng(seed.into()));
        let shifted = |pos: Pos| Pos::new(corner.row + pos.row, corner.col + pos.col);
        mines.extend(layout.positions().unwrap().into_iter().map(shifted));
    }
    let (mut board, count) = (dealt(size, &Layout::from_mines(size, &mines)), mines.len() as u64);
    let mut near = size.centre();
    open(&mut board, near);
    while board.revealed() < size.cells() - count {
        let advice = hint(&board, count, size.window(near, Size::new(8, 8)), near, false).unwrap();
        assert_eq!(board.cell(advice.pos), Cell::Hidden);
        assert!(advice.risk > 0.0 || !board.is_mine(advice.pos));
        near = advice.pos;
        open(&mut board, near);
    }
}

#[test]
fn hints_in_the_world_stay_by_the_view_and_are_safe_when_they_say_so() {
    let (size, mines) = (Size::new(1_000_000, 1_000_000), 180_000_000_000);
    let mut board = dealt(size, &Layout::random(size, mines, Some(size.centre()), &mut rng(3)));
    open(&mut board, size.centre());
    let view = size.window(size.centre(), Size::new(24, 24));
    let mut proved = 0;
    for _ in 0..60 {
        let advice = hint(&board, mines, view, size.centre(), false).unwrap();
        assert!(size.window(size.centre(), Size::new(40, 40)).contains(advice.pos));
        assert!(advice.risk > 0.0 || !board.is_mine(advice.pos));
        proved += u32::from(advice.risk == 0.0);
        open(&mut board, advice.pos);
    }
    assert!(proved > 40, "only {proved} of 60 hints were certain");
}
