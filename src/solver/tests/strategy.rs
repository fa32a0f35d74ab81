use std::collections::BTreeMap;

use super::*;
use crate::solver::{Play, bot_wins, first_reveal};

/// How many of `layouts` perfect play wins after opening `pos`, by trying every order of reveals.
fn wins_after(size: Size, layouts: &[u64], unopened: &[Pos], pos: Pos) -> usize {
    let mut by_number: BTreeMap<u32, Vec<u64>> = BTreeMap::new();
    let around = bits(size, size.neighbours(pos));
    for &layout in layouts.iter().filter(|&layout| layout >> size.index(pos) & 1 == 0) {
        by_number.entry((layout & around).count_ones()).or_default().push(layout);
    }
    let rest: Vec<Pos> = unopened.iter().copied().filter(|&other| other != pos).collect();
    let wins = |alike: &Vec<u64>| match alike.len() {
        1 => 1,
        _ => rest.iter().map(|&next| wins_after(size, alike, &rest, next)).max().unwrap(),
    };
    by_number.values().map(wins).sum()
}

#[test]
fn an_endgame_guess_wins_as_often_as_perfect_play() {
    let (size, mut searched) = (Size::new(3, 3), 0);
    for seed in 0..150 {
        let mines = 2 + seed % 3;
        let board = dealt(size, &Layout::random(size, mines, None, &mut rng(seed)));
        let safe = size.rect().positions().filter(|&pos| !board.is_mine(pos));
        let opened: Vec<Pos> = safe.step_by(3).take(2).collect();
        let rows = show(size, |pos| board.is_mine(pos), |pos| opened.contains(&pos));
        let odds = position(&rows, mines).solve().unwrap();
        if odds.safe_cells().next().is_none() {
            let hidden: Vec<Pos> =
                size.rect().positions().filter(|at| !opened.contains(at)).collect();
            let layouts = brute_force(&rows, mines);
            let wins = |pos| wins_after(size, &layouts, &hidden, pos);
            let best = hidden.iter().map(|&pos| wins(pos)).max().unwrap();
            assert_eq!(wins(odds.best_guess(Pos::default()).unwrap()), best, "{rows:?}");
            searched += 1;
        }
    }
    assert!(searched > 40);
}

#[test]
fn a_coin_flip_that_nothing_can_settle_is_taken_before_safer_guesses() {
    let mut rows = vec!["E".repeat(12); 12];
    rows[0].replace_range(..3, "EEX");
    rows[1].replace_range(..3, "4XX");
    rows[2].replace_range(..3, "XXX");
    let guess = position(&rows, 20).solve().unwrap().best_guess(Pos::new(11, 11)).unwrap();
    assert!([Pos::new(0, 0), Pos::new(0, 1)].contains(&guess), "{guess:?}");
}

#[test]
fn the_bot_wins_about_half_of_expert_boards() {
    let first = first_reveal(EXPERT);
    let wins = |&seed: &u64| {
        let board = dealt(EXPERT, &Layout::random(EXPERT, 99, Some(first), &mut rng(seed)));
        let mines: Vec<Pos> = EXPERT.rect().positions().filter(|&pos| board.is_mine(pos)).collect();
        bot_wins(EXPERT, &mines, first, Some(1))
    };
    let wins = (0..30).filter(wins).count();
    assert!((10..=23).contains(&wins), "{wins} of 30");
}

#[test]
fn a_spare_life_wins_a_coin_flip() {
    let (size, first) = (Size::new(1, 3), Pos::new(0, 1));
    let wins = |lives| [0, 2].map(|col| bot_wins(size, &[Pos::new(0, col)], first, Some(lives)));
    assert_ne!(wins(1)[0], wins(1)[1]);
    assert_eq!(wins(2), [true, true]);
}

#[test]
fn in_versus_an_even_chance_is_claimed_and_a_slight_one_revealed() {
    let gamble = |row: &str, mines| {
        position(&[row], mines).solve().unwrap().best_gamble(4.0, Pos::default())
    };
    assert_eq!(gamble("E1E", 1), Some(Play::Claim(Pos::new(0, 0))));
    assert_eq!(gamble(&"E".repeat(20), 1), Some(Play::Reveal(Pos::new(0, 0))));
}

#[test]
fn in_flags_the_bot_tries_a_likely_mine_over_open_ground() {
    let mut rows = vec!["E".repeat(9); 9];
    rows[4].replace_range(4..5, "5");
    let pos = position(&rows, 15).solve().unwrap().best_capture(Pos::default()).unwrap();
    assert!(size_of(&rows).neighbours(Pos::new(4, 4)).any(|beside| beside == pos));
}
