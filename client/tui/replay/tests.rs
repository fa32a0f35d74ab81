use serde_json::json;

use super::*;
use crate::tui::testing::{key, picture};

/// ada opens the board, flags after 1 s, and wins after a minute.
fn viewer(now: Instant) -> ReplayScreen {
    let step = |at_ms, kind, (row, col), cells, status, revealed| {
        json!({"at_ms": at_ms, "kind": kind, "by": 1, "row": row, "col": col, "cells": cells,
               "status": status, "lives": 1, "revealed": revealed, "flags": 0, "score": 1})
    };
    let replay = json!({
        "format": 1, "room": "den", "game": 3, "players": [{"id": 1, "name": "ada"}],
        "settings": {"mode": "coop", "rows": 1, "cols": 4, "mines": 1, "lives": 1, "freeze_s": 0,
                     "no_guess": false, "custom": true},
        "steps": [
            step(0, "reveal", (0, 0), json!([[0, 0, "B1"]]), "playing", 2),
            step(1000, "flag", (0, 2), json!([[0, 2, "F"]]), "playing", 2),
            step(60_000, "reveal", (0, 3), json!([[0, 3, "1"]]), "won", 3),
        ],
        "summary": {"game": 3, "status": "won", "seconds": 60, "players": [], "winners": [], "hits": []},
    });
    ReplayScreen::new(serde_json::from_value(replay).unwrap(), now)
}

fn done_after(viewer: &mut ReplayScreen, ms: u64) -> usize {
    viewer.let_time_pass(viewer.now + Duration::from_millis(ms));
    viewer.playback.done()
}

#[test]
fn it_plays_in_the_games_own_time_with_long_pauses_cut() {
    let mut viewer = viewer(Instant::now());
    let done = [499, 1, 999, 1, 2000].map(|ms| done_after(&mut viewer, ms));
    assert_eq!((done, viewer.next_change()), ([0, 1, 1, 2, 3], None));
}

#[test]
fn it_pauses_and_changes_speed() {
    let mut viewer = viewer(Instant::now());
    viewer.input(&key(KeyCode::Char(' ')));
    assert_eq!(done_after(&mut viewer, 9000), 0);
    for character in "++ ".chars() {
        viewer.input(&key(KeyCode::Char(character)));
    }
    assert_eq!(done_after(&mut viewer, 375), 2);
}

#[test]
fn a_step_back_shows_what_a_step_forward_did() {
    let pictures = [[KeyCode::Right, KeyCode::Right], [KeyCode::End, KeyCode::Left]].map(|keys| {
        let mut viewer = viewer(Instant::now());
        keys.into_iter().for_each(|code| drop(viewer.input(&key(code))));
        picture(80, 12, |canvas| viewer.draw(canvas))
    });
    assert_eq!(pictures[0], pictures[1]);
    insta::assert_snapshot!(pictures[0]);
}

#[test]
fn a_race_shows_the_winners_board_and_bars_and_tab_the_next_board() {
    let step = |by: Option<u64>, kind, cells, revealed, progress| {
        json!({"at_ms": 1500, "kind": kind, "by": by, "row": 0, "col": 3, "cells": cells,
               "status": "playing", "revealed": revealed, "flags": 0, "progress": progress})
    };
    let player = |id, name| json!({"id": id, "name": name, "score": 0, "moves": 1, "mines_hit": 0});
    let players = [player(1, "ada"), player(2, "bob")];
    let replay = json!({
        "format": 2, "room": "den", "game": 3, "players": players,
        "settings": {"mode": "race", "rows": 1, "cols": 4, "mines": 1,
                     "lives": "unlimited", "freeze_s": 0, "no_guess": false, "custom": true},
        "steps": [
            step(None, "start", json!([[0, 0, "B1"]]), 2, 0.5),
            step(Some(1), "reveal", json!([[0, 2, "X"]]), 2, 0.5),
            step(Some(2), "reveal", json!([[0, 3, "1"]]), 3, 1.0),
            step(None, "pass", json!([]), 2, 0.5),
        ],
        "summary": {"game": 3, "status": "won", "seconds": 60, "players": players, "winners": [2]},
    });
    let mut viewer = ReplayScreen::new(serde_json::from_value(replay).unwrap(), Instant::now());
    let [winners, other] = [KeyCode::End, KeyCode::Tab].map(|code| {
        viewer.input(&key(code));
        picture(80, 12, |canvas| viewer.draw(canvas))
    });
    insta::assert_snapshot!(winners);
    assert!(other.contains("ada's board") && other.contains("│ · │ 1 │ X │"), "{other}");
}
