use super::*;
use crate::solver::{Advice, Proof, hint, no_guess_layout};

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

fn cells(pairs: &[(u32, u32)]) -> Vec<Pos> {
    pairs.iter().map(|&(row, col)| Pos::new(row, col)).collect()
}

#[test]
fn a_hints_proof_has_the_mine_that_it_rests_on_and_trusts_no_flag() {
    for picture in ["o*o.*", "oFo.*"] {
        let advice = advice(&[picture], Pos::default());
        assert_eq!(advice.because, "The 1 on its left already has its mine.");
        let (numbers, mines) = (cells(&[(0, 0), (0, 2)]), cells(&[(0, 1)]));
        assert_eq!(advice.proof, Some(Proof { numbers, mines, needs_total: false }));
    }
}

#[test]
fn a_hint_explains_two_numbers_that_share_cells() {
    let advice = advice(&["*..*", "oo.."], Pos::new(0, 2));
    assert_eq!((advice.pos, advice.risk), (Pos::new(0, 2), 0.0));
    assert_eq!(advice.because, "The 1 at its lower left shares its mine with another 1.");
    let numbers = cells(&[(1, 0), (1, 1)]);
    assert_eq!(advice.proof, Some(Proof { numbers, mines: Vec::new(), needs_total: false }));
}

#[test]
fn through_an_expert_game_each_hint_is_a_short_line_with_a_few_numbers() {
    let first = EXPERT.centre();
    let mut board =
        dealt(EXPERT, &no_guess_layout(EXPERT, 99, first, &mut rng(1), || false).unwrap());
    open(&mut board, first);
    let (mut near, mut lengths) = (first, Vec::new());
    while let Some(Advice { pos, proof, because, .. }) =
        hint(&board, 99, EXPERT.rect(), near, false)
    {
        let proof = proof.unwrap();
        assert!(because.len() <= 66, "{because}");
        assert!(proof.mines.iter().all(|&mine| board.is_mine(mine)));
        assert!(proof.numbers.iter().all(|&at| matches!(board.cell(at), Cell::Open(1..))));
        lengths.push(proof.numbers.len());
        open(&mut board, pos);
        near = pos;
    }
    lengths.sort_unstable();
    assert!(lengths[lengths.len() * 9 / 10] <= 4, "{lengths:?}");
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
    assert!(advice.because.starts_with("Take off the wrong flag. The 1"));
}

#[test]
fn a_hint_uses_the_total_of_mines() {
    let advice = advice(&["*o.."], Pos::default());
    assert_eq!((advice.pos, advice.risk), (Pos::new(0, 3), 0.0));
    assert_eq!(advice.because, "A mine here would not fit the count of mines.");
    let numbers = cells(&[(0, 1)]);
    assert_eq!(advice.proof, Some(Proof { numbers, mines: Vec::new(), needs_total: true }));
}

#[test]
fn a_guess_is_the_same_whichever_way_the_mines_lie() {
    let guess = advice(&["*o."], Pos::default());
    assert_eq!(guess, advice(&[".o*"], Pos::default()));
    assert_eq!((guess.risk, guess.exact), (0.5, true));
    assert!(guess.because.contains("50%") && guess.proof.is_none());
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
