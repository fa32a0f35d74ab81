//! Verdicts, odds and proofs of random games, against a list of every layout.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde_json::json;

use super::{ADA, BOB, Recorder};
use crate::{
    board::{Cell, Pos, Size},
    game::{Action, Mode, PlayerId},
    protocol::{Proof, Verdict},
    review::{odds, review},
};

const SIZE: Size = Size::new(3, 5);
const MODES: [Mode; 3] = [Mode::Coop, Mode::Versus, Mode::Race];

/// What a player saw, with a set of cells as a bit for each.
struct Sight {
    by: PlayerId,
    mines: u32,
    hidden: u32,
    known_mines: u32,
    numbers: Vec<(Pos, u32)>,
}

/// A step of the game, and the cells that it clicked open.
struct Turn {
    step: usize,
    sight: Sight,
    targets: u32,
}

fn bits(cells: impl IntoIterator<Item = Pos>) -> u32 {
    cells.into_iter().map(|pos| 1 << SIZE.index(pos)).sum()
}

impl Sight {
    fn of(game: &Recorder, by: PlayerId) -> Self {
        let mines = game.game.rules.mines as u32;
        let mut sight = Self { by, mines, hidden: 0, known_mines: 0, numbers: Vec::new() };
        for pos in SIZE.rect().positions() {
            match game.cell(by, pos) {
                Cell::Open(number) => sight.numbers.push((pos, number.into())),
                Cell::Exploded => sight.known_mines |= bits([pos]),
                Cell::Flag if game.game.rules.mode == Mode::Versus => {
                    sight.known_mines |= bits([pos]);
                }
                _ => sight.hidden |= bits([pos]),
            }
        }
        sight
    }

    /// Every layout that fits the numbers that `is_used` names, and the total if that is used.
    fn layouts(&self, is_used: impl Fn(Pos) -> bool, uses_total: bool) -> Vec<u32> {
        let numbers = self.numbers.iter().filter(|(pos, _)| is_used(*pos));
        let numbers: Vec<_> = numbers.map(|&(pos, n)| (bits(SIZE.neighbours(pos)), n)).collect();
        std::iter::successors(Some(self.hidden), |&set| Some(set.checked_sub(1)? & self.hidden))
            .map(|subset| subset | self.known_mines)
            .filter(|layout| !uses_total || layout.count_ones() == self.mines)
            .filter(|layout| numbers.iter().all(|(near, n)| (layout & near).count_ones() == *n))
            .collect()
    }

    fn hidden_cells(&self) -> impl Iterator<Item = Pos> {
        SIZE.rect().positions().filter(|&pos| self.hidden & bits([pos]) != 0)
    }
}

fn risk(layouts: &[u32], cells: u32) -> f64 {
    layouts.iter().filter(|&layout| layout & cells != 0).count() as f64 / layouts.len() as f64
}

/// Two players click at random, so that wrong flags lead to bad chords.
fn random_game(seed: u64) -> (Recorder, Vec<Turn>) {
    let mut rng = ChaCha20Rng::seed_from_u64(seed);
    let mut game = Recorder::new(json!({
        "mode": MODES[seed as usize % 3], "rows": SIZE.rows, "cols": SIZE.cols, "seed": seed,
        "mines": rng.random_range(2..8), "lives": 3, "freeze_s": 0, "no_guess": false,
    }));
    let mut turns = Vec::new();
    for _ in 0..150 {
        let by = if rng.random() { ADA } else { BOB };
        let pos = SIZE.pos(rng.random_range(0..SIZE.cells()));
        let (action, reach) = match game.cell(by, pos) {
            Cell::Open(_) => (Action::Chord, Some(1)),
            Cell::Flag => (Action::Unflag, None),
            _ if rng.random() => (Action::Flag, None),
            _ => (Action::Reveal, Some(0)),
        };
        let reached = reach.into_iter().flat_map(|reach| SIZE.around(pos, reach).positions());
        let targets = bits(reached.filter(|&pos| game.cell(by, pos) == Cell::Hidden));
        let turn = Turn { step: game.steps.len(), sight: Sight::of(&game, by), targets };
        if game.play(by, action, (pos.row, pos.col)) {
            turns.push(turn);
        }
    }
    (game, turns)
}

#[test]
fn every_verdict_is_what_a_list_of_all_layouts_gives() {
    let mut seen = HashMap::new();
    for seed in 0..300 {
        let (game, mut turns) = random_game(seed);
        let moves = review(&game.replay()).unwrap().moves;
        turns.retain(|turn| turn.targets != 0);
        assert_eq!(moves.len(), turns.len(), "seed {seed}");
        for (judged, Turn { step, sight, targets }) in moves.into_iter().zip(turns) {
            let layouts = sight.layouts(|_| true, true);
            let risk_at = |(row, col)| risk(&layouts, bits([Pos::new(row, col)]));
            let least = sight.hidden_cells().map(|pos| risk_at((pos.row, pos.col)));
            let (risk, least) = match sight.numbers.is_empty() {
                true => (0.0, 0.0),
                false => (risk(&layouts, targets), least.fold(1.0, f64::min)),
            };
            let verdict = match (risk, least) {
                (0.0, _) => Verdict::Proved,
                (1.0, _) => Verdict::Blunder,
                (_, 0.0) => Verdict::Needless,
                _ => Verdict::Forced,
            };
            let context = format!("seed {seed}: {judged:?}, not {risk} and {least}");
            assert_eq!(
                (judged.step, judged.by, judged.verdict),
                (step, sight.by, verdict),
                "{context}"
            );
            assert_eq!(judged.hit, targets & bits(game.mines.iter().copied()) != 0, "{context}");
            let safest = judged.safest.map_or(0.0, risk_at);
            let errors = [judged.risk - risk, judged.least_risk - least, safest - least];
            assert!(errors.iter().all(|error| error.abs() <= 1e-4) && judged.exact, "{context}");
            *seen.entry((verdict, targets.count_ones() > 1)).or_insert(0) += 1;
        }
    }
    assert_eq!(seen.len(), 8, "each verdict is met for one cell and for several: {seen:?}");
}

#[test]
fn odds_are_those_of_the_list_and_a_proof_needs_just_its_numbers() {
    let (mut longest, mut with_total) = (0, 0);
    for seed in 0..45 {
        let (game, turns) = random_game(seed);
        let replay = game.replay();
        for Turn { step, sight, .. } in turns.iter().filter(|turn| turn.sight.numbers.len() > 3) {
            let layouts = sight.layouts(|_| true, true);
            for pos in sight.hidden_cells() {
                let context = format!("seed {seed}, step {step}, {pos:?}");
                let answer = odds(&replay, *step, Some(sight.by), Some(pos)).unwrap();
                let expected = risk(&layouts, bits([pos]));
                let given = answer.risk[pos.row as usize][pos.col as usize].unwrap();
                assert!((given - expected).abs() <= 1e-4, "{context}");
                assert_eq!(answer.proof.is_some(), expected % 1.0 == 0.0, "{context}");

                let Some(Proof { numbers, mines, needs_total }) = answer.proof else { continue };
                let holds_without = |left_out, uses_total| {
                    let is_used = |at: Pos| {
                        numbers.contains(&(at.row, at.col)) && Some((at.row, at.col)) != left_out
                    };
                    risk(&sight.layouts(is_used, uses_total), bits([pos])) == expected
                };
                assert!(holds_without(None, needs_total), "{context}");
                assert_eq!(holds_without(None, false), !needs_total, "{context}");
                assert!(
                    !numbers.iter().any(|&at| holds_without(Some(at), needs_total)),
                    "{context}"
                );
                let fitting = sight.layouts(|at| numbers.contains(&(at.row, at.col)), needs_total);
                let is_forced = |&at: &Pos| {
                    SIZE.neighbours(at).any(|beside| numbers.contains(&(beside.row, beside.col)))
                        && risk(&fitting, bits([at])) == 1.0
                };
                let forced = sight.hidden_cells().filter(is_forced).map(|at| (at.row, at.col));
                assert_eq!(mines, Vec::from_iter(forced), "{context}");
                (longest, with_total) =
                    (longest.max(numbers.len()), with_total + u32::from(needs_total));
            }
        }
    }
    assert!(longest >= 3 && with_total > 0, "{longest} numbers, {with_total} with the total");
}

#[test]
fn each_move_agrees_with_the_odds_before_it() {
    let (mut spread, mut spared) = (0, 0);
    for seed in 0..300 {
        let replay = random_game(seed).0.replay();
        for judged in review(&replay).unwrap().moves {
            let before = odds(&replay, judged.step, Some(judged.by), None).unwrap();
            let at = |(row, col): (u32, u32)| before.risk[row as usize][col as usize].unwrap();
            let context = format!("seed {seed}: {judged:?} after {before:?}");
            let clicked = vec![(judged.row, judged.col)];
            let cells = judged.chord.as_ref().map_or(&clicked, |chord| &chord.cells);
            let risks = || cells.iter().copied().map(at);
            let greatest = risks().fold(0.0, f64::max);
            assert!((greatest..=risks().sum::<f64>() + 1e-3).contains(&judged.risk), "{context}");
            let carries_all = judged.risk == greatest && judged.verdict != Verdict::Proved;
            assert_eq!(judged.riskiest.map(at), carries_all.then_some(judged.risk), "{context}");
            let least = before.risk.iter().flatten().flatten().copied().fold(1.0, f64::min);
            assert_eq!((judged.least_risk, judged.exact), (least, before.exact), "{context}");
            assert!(judged.safest.is_none_or(|cell| at(cell) == least), "{context}");
            if let Some(chord) = &judged.chord {
                assert_eq!(judged.hit, !chord.wrong_flags.is_empty(), "{context}");
            }
            spread += u32::from(judged.risk > greatest);
            spared += u32::from(before.before_deal);
        }
    }
    assert!(spread > 5 && spared > 50, "{spread} chords spread their risk, {spared} were spared");
}

#[test]
fn the_3bv_is_the_boards_and_a_racer_solves_what_the_race_counted() {
    for seed in 0..150 {
        let (recorder, _) = random_game(seed);
        let (review, game) = (review(&recorder.replay()).unwrap(), &recorder.game);
        assert_eq!(Some(review.three_bv), game.sides[0].board.three_bv(), "seed {seed}");
        for player in review.players {
            assert_eq!(player.clicks, game.player(player.id).unwrap().moves, "seed {seed}");
            if let Some((_, side)) = game.racers().find(|(racer, _)| racer.id == player.id) {
                assert_eq!(player.solved_three_bv, side.state.solved, "seed {seed}");
            }
        }
    }
}
