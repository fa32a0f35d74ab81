//! Small games whose reviews can be worked out by hand.

use serde_json::{Value, json};

use super::{ADA, BOB, Recorder};
use crate::{
    board::Pos,
    game::{
        Action::{Chord, Flag, Reveal},
        Mode,
    },
    protocol::{Replay, Verdict},
    review::{ReviewError, odds, review, same_board},
};

/// `B1M2M2M1`, whose 3BV is 4.
fn strip(more: Value) -> Recorder {
    let mut settings = json!({"rows": 1, "cols": 8, "layout": [[0, 2], [0, 4], [0, 6]]});
    settings.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Recorder::new(settings)
}

fn verdicts(replay: &Replay) -> Vec<Verdict> {
    review(replay).unwrap().moves.iter().map(|the_move| the_move.verdict).collect()
}

#[test]
fn a_loss_has_each_players_figures_and_an_estimated_time() {
    let mut game = strip(json!({}));
    game.after(0, ADA, Reveal, (0, 0));
    game.after(3_000, ADA, Flag, (0, 2));
    game.after(1_000, BOB, Reveal, (0, 3));
    game.after(4_000, ADA, Reveal, (0, 4));
    let review = review(&game.replay()).unwrap();
    assert_eq!((review.solved_three_bv, review.three_bv, review.estimated_s), (2, 4, Some(16.0)));
    let figures = review.players.iter();
    let figures = figures.map(|it| (it.solved_three_bv, it.clicks, it.efficiency, it.pauses_s));
    assert_eq!(Vec::from_iter(figures), [(1, 3, Some(1.0 / 3.0), 5.0), (1, 1, Some(1.0), 0.0)]);
}

#[test]
fn a_freeze_is_no_pause_and_a_racer_who_stops_gets_an_estimate() {
    let mut game = strip(json!({"mode": "race", "opening": [0, 0], "freeze_s": 5}));
    game.after(1_000, ADA, Reveal, (0, 2));
    game.after(5_000, ADA, Reveal, (0, 4));
    game.after(14_000, ADA, Reveal, (0, 3));
    let ada = &review(&game.replay()).unwrap().players[0];
    assert_eq!((ada.solved_three_bv, ada.pauses_s, ada.estimated_s), (2, 4.0, Some(40.0)));
}

#[test]
fn the_first_reveal_is_proved_only_where_the_mines_came_after_it() {
    let mut game = strip(json!({}));
    game.after(0, ADA, Reveal, (0, 0));
    let first = &review(&game.replay()).unwrap().moves[0];
    assert_eq!((first.verdict, first.risk), (Verdict::Forced, 3.0 / 8.0));

    let mut game = Recorder::new(json!({"preset": "beginner", "seed": 1}));
    game.after(0, ADA, Flag, (0, 0));
    game.after(0, ADA, Reveal, (4, 4));
    let mut replay = game.replay();
    assert_eq!(verdicts(&replay), [Verdict::Proved]);
    for step in [0, 1] {
        let before = odds(&replay, step, None, Some(Pos::new(4, 4))).unwrap();
        assert_eq!((before.before_deal, before.risk[4][4], before.proof), (true, Some(0.0), None));
    }
    assert!(!odds(&replay, 2, None, None).unwrap().before_deal);
    replay.dealt = None;
    assert_eq!(verdicts(&replay), [Verdict::Proved]);
}

#[test]
fn a_chord_on_a_flag_that_is_a_guess_is_a_guess() {
    let mut game =
        Recorder::new(json!({"rows": 2, "cols": 3, "layout": [[0, 0]], "opening": [0, 2]}));
    game.after(0, ADA, Flag, (0, 0));
    game.after(0, ADA, Chord, (0, 1));
    let chord = &review(&game.replay()).unwrap().moves[0];
    assert_eq!((chord.verdict, chord.risk, chord.riskiest), (Verdict::Forced, 0.5, Some((1, 0))));
}

#[test]
fn a_chord_beside_a_wrong_flag_names_that_flag_and_blames_no_one_cell() {
    let mut game = Recorder::new(json!({"rows": 2, "cols": 4, "layout": [[0, 0], [0, 3]]}));
    game.after(0, ADA, Reveal, (1, 0));
    game.after(0, ADA, Reveal, (1, 1));
    game.after(0, ADA, Flag, (0, 2));
    game.after(0, ADA, Chord, (1, 1));
    let moves = json!(review(&game.replay()).unwrap().moves);
    let chord =
        json!({"cells": [[0, 0], [0, 1], [1, 2]], "flags": [[0, 2]], "wrong_flags": [[0, 2]]});
    assert_eq!((&moves[2]["verdict"], &moves[2]["chord"]), (&json!("blunder"), &chord));
    assert_eq!((moves[2].get("riskiest"), moves[1].get("chord")), (None, None));
}

#[test]
fn a_proof_names_the_one_number_that_is_enough() {
    let mut game = strip(json!({}));
    game.after(0, ADA, Reveal, (0, 0));
    game.after(0, ADA, Reveal, (0, 7));
    let answer = odds(&game.replay(), 2, None, Some(Pos::new(0, 6))).unwrap();
    let third = Some(0.3333);
    assert_eq!(answer.risk, [[None, None, Some(1.0), third, third, third, Some(1.0), None]]);
    assert_eq!(answer.proof.unwrap().numbers, [(0, 7)]);
}

#[test]
fn the_same_board_begins_as_the_game_did() {
    let mut solo = Recorder::new(json!({"preset": "beginner", "seed": 1}));
    solo.after(0, ADA, Reveal, (8, 0));
    let race = Recorder::new(json!({"mode": "race", "preset": "beginner", "seed": 2}));
    for (game, mode) in [(&solo, Mode::Race), (&solo, Mode::Coop), (&race, Mode::Coop)] {
        let mut replay = game.replay();
        replay.summary.players = serde_json::from_value(json!([
            {"id": ADA, "name": "ada", "score": 0, "moves": 0, "mines_hit": 0},
        ]))
        .unwrap();
        let again = Recorder::new(json!(same_board(&replay, &review(&replay).unwrap(), mode)));
        assert_eq!(
            (&again.mines, &again.steps[0]["cells"]),
            (&game.mines, &game.steps[0]["cells"])
        );
    }
}

#[test]
fn flags_mode_and_huge_boards_have_no_review() {
    assert_eq!(review(&strip(json!({"mode": "flags"})).replay()), Err(ReviewError::FlagsMode));
    assert_eq!(review(&strip(json!({"cols": 257})).replay()), Err(ReviewError::HugeBoard));
}
