use proptest::{prelude::*, test_runner::RngSeed};
use rand::RngExt;

use super::*;
use crate::{
    board::Rect,
    solver::{Inconsistent, Odds, judge, odds::Budget, position::Fact},
};

/// A position with at most 14 hidden cells, and its true total of mines.
fn small_position() -> impl Strategy<Value = (Vec<String>, u64)> {
    (1..=5u32, 1..=6u32, 0.1..0.6, any::<u64>()).prop_map(|(rows, cols, density, seed)| {
        let (size, mut rng) = (Size::new(rows, cols), rng(seed));
        let mines = bits(size, size.rect().positions().filter(|_| rng.random_bool(density)));
        let is_mine = |pos| mines >> size.index(pos) & 1 == 1;
        let mut hidden = 0;
        let is_open = |pos| {
            let is_open = hidden == 14 || rng.random_bool(if is_mine(pos) { 0.1 } else { 0.45 });
            hidden += u32::from(!is_open);
            is_open
        };
        (show(size, is_mine, is_open), mines.count_ones().into())
    })
}

fn true_risks(rows: &[String], layouts: &[u64]) -> Vec<(Pos, f64)> {
    let size = size_of(rows);
    let is_hidden = |pos: &Pos| rows[pos.row as usize].as_bytes()[pos.col as usize] == b'E';
    let mined = |pos| layouts.iter().filter(|&layout| layout >> size.index(pos) & 1 == 1).count();
    let risk = |pos| (pos, mined(pos) as f64 / layouts.len() as f64);
    size.rect().positions().filter(is_hidden).map(risk).collect()
}

fn is_certain(risk: f64) -> bool {
    risk == 0.0 || risk == 1.0
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn risks_equal_brute_force_whatever_total_is_claimed(
        (rows, mines) in small_position(),
        error in -2..=2i64,
    ) {
        let mines = mines.saturating_add_signed(error);
        let (layouts, odds) = (brute_force(&rows, mines), position(&rows, mines).solve());
        prop_assert_eq!(odds.is_err(), layouts.is_empty());
        if let Ok(odds) = odds {
            prop_assert!(odds.is_exact());
            prop_assert!((odds.layouts().unwrap() - layouts.len() as f64).abs() < 1e-6);
            for (pos, truth) in true_risks(&rows, &layouts) {
                let risk = odds.risk(pos).unwrap();
                prop_assert!((risk - truth).abs() < 1e-12, "{:?}: {} is not {}", pos, risk, truth);
                prop_assert_eq!(is_certain(risk), is_certain(truth));
            }
        }
    }

    #[test]
    fn an_estimate_or_a_window_is_certain_only_of_what_is_true(
        (rows, mines) in small_position(),
        work in 0..60usize,
    ) {
        let size = size_of(&rows);
        let window = size.window(Pos::new(1, 4), Size::new(4, 4));
        let shown = |pos: Pos| Cell::from_ascii(rows[pos.row as usize].as_bytes()[pos.col as usize]);
        let windowed = Position::new(size, mines, window, |pos| shown(pos).unwrap()).solve().unwrap();
        let hurried = position(&rows, mines).odds(&mut Budget::new(work)).unwrap();
        for (pos, truth) in true_risks(&rows, &brute_force(&rows, mines)) {
            for odds in [&windowed, &hurried] {
                let Some(risk) = odds.risk(pos) else { continue };
                prop_assert!((0.0..=1.0).contains(&risk));
                if is_certain(risk) || odds.is_exact() {
                    prop_assert!((risk - truth).abs() < 1e-12);
                }
            }
        }
    }

    #[test]
    fn the_chances_of_all_that_a_cell_may_show_add_up((rows, mines) in small_position()) {
        let odds = position(&rows, mines).solve().unwrap();
        if let Some((cell, risk)) = odds.cells().last() {
            let chance = |number| odds.supposing(cell, Fact::Number(number), &mut { Budget::QUICK });
            let safety: f64 = (0..=8).filter_map(chance).map(|(chance, _)| chance).sum();
            prop_assert!((safety + risk - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn flags_count_as_hidden_cells() {
    let odds = position(&["F1E"], 1).solve().unwrap();
    assert_eq!([0, 1, 2].map(|col| odds.risk(Pos::new(0, col))), [Some(0.5), None, Some(0.5)]);
}

#[test]
fn an_impossible_position_names_its_cause() {
    let error = |rows: &[&str], mines| position(rows, mines).solve().err();
    assert_eq!(error(&["BBE3E"], 2), Some(Inconsistent::Number(Pos::new(0, 3))));
    assert_eq!(error(&["E1E"], 2), Some(Inconsistent::Total));
    assert_eq!(error(&["XX"], 1), Some(Inconsistent::Total));
}

/// A random board on which the safe cells that `is_open` names are open.
fn patterned(size: Size, is_open: impl Fn(Pos) -> bool) -> (Odds, Board, u64) {
    let mines = size.cells() * 2 / 5;
    let board = dealt(size, &Layout::random(size, mines, None, &mut rng(1)));
    let rows = show(size, |pos| board.is_mine(pos), |pos| is_open(pos) && !board.is_mine(pos));
    (position(&rows, mines).odds(&mut { Budget::QUICK }).unwrap(), board, mines)
}

fn assert_adds_up(odds: &Odds, board: &Board, mines: u64, tolerance: f64) {
    let mut expected = 0.0;
    for pos in board.size().rect().positions() {
        let Some(risk) = odds.risk(pos) else { continue };
        assert_ne!(risk, if board.is_mine(pos) { 0.0 } else { 1.0 });
        expected += risk;
    }
    assert!((expected / mines as f64 - 1.0).abs() < tolerance, "{expected} is not {mines}");
}

#[test]
fn hundreds_of_parts_on_a_large_board_are_counted_exactly() {
    let is_open = |pos: Pos| pos.row % 8 == 1 && matches!(pos.col % 8, 1 | 3);
    let (odds, board, mines) = patterned(Size::new(160, 160), is_open);
    assert!(odds.is_exact());
    assert_adds_up(&odds, &board, mines, 1e-9);
}

#[test]
fn a_lattice_of_numbers_too_tangled_to_count_gets_an_estimate_that_says_so() {
    let is_open = |pos: Pos| pos.row % 2 == 1 && pos.col % 2 == 1;
    let (odds, board, mines) = patterned(Size::new(256, 256), is_open);
    assert!(!odds.is_exact());
    assert_adds_up(&odds, &board, mines, 0.1);
}

#[test]
fn a_window_of_the_world_has_the_worlds_density() {
    let (size, mines) = (Size::new(1_000_000, 1_000_000), 180_000_000_000);
    let window = Rect { row: 500_000, col: 7, rows: 9, cols: 9 };
    let shown = |pos| if pos == window.centre() { Cell::Open(2) } else { Cell::Hidden };
    let odds = Position::new(size, mines, window, shown).solve().unwrap();
    assert!(!odds.is_exact());
    assert_eq!(odds.risk(Pos::new(500_003, 10)), Some(0.25));
    assert!((odds.risk(Pos::new(500_000, 7)).unwrap() - 0.18).abs() < 1e-9);
}

#[test]
fn the_verdict_tells_a_forced_guess_from_a_needless_one() {
    let verdict = |row: &str| {
        let size = size_of(&[row]);
        let verdict =
            judge(Position::from_rows(size, 1, size.rect(), &[row.to_owned()]), &[Pos::new(0, 0)]);
        (verdict.risk, verdict.least_risk, verdict.exact)
    };
    assert_eq!(verdict("E1F"), (0.5, 0.5, true));
    assert_eq!(verdict("E1EE"), (0.5, 0.0, true));
    assert_eq!(verdict("EEEE"), (0.25, 0.25, true));
}
