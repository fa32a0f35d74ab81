//! A race with a board each, which everyone may watch.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    races::started,
    support::{Client, TestServer, assert_has, refused, with},
};

fn a_board_each() -> Value {
    json!({"mode": "race", "preset": "beginner", "own_boards": true, "countdown_s": 0, "seed": 1})
}

/// The board of `racer`, as `watcher` has been told it.
fn seen(watcher: &Client, racer: &Client) -> Vec<String> {
    let mut rows = vec!["E".repeat(9); 9];
    let boards = watcher.log.iter().filter_map(|message| message["boards"].as_array()).flatten();
    for board in boards.filter(|board| board["id"] == racer.you) {
        let runs: Vec<(usize, usize, String)> =
            serde_json::from_value(board["cells"].clone()).unwrap();
        for (row, col, cells) in runs {
            rows[row].replace_range(col..col + cells.len(), &cells);
        }
    }
    rows
}

/// Plays until the board is cleared, whether or not that ends the race.
pub async fn clear(racer: &mut Client) {
    while let Some((row, col)) = racer.certain(false) {
        assert_eq!(racer.reveal(row, col).await["type"], "diff");
    }
}

#[tokio::test]
async fn everyone_sees_every_board_and_cursor_live_but_a_racer_gets_no_help() {
    let server = TestServer::start().await;
    let [mut ada, mut bob, cy] = started(&server, a_board_each()).await;
    assert_has!(ada.state["settings"], {"own_boards": true, "no_guess": true});
    assert_eq!(BTreeSet::from([&ada.board, &bob.board, &cy.board]).len(), 3);
    let (mut eve, mut late) = (server.watch("den").await, server.play("den", "dee").await);
    let (row, col) = bob.certain(false).unwrap();
    bob.reveal(row, col).await;
    for watcher in [&mut ada, &mut eve, &mut late] {
        watcher.until(|message| message["at"] == json!([[bob.you, row, col]])).await;
        assert_eq!(seen(watcher, &bob), bob.board);
        assert_eq!(seen(watcher, &cy), cy.board);
    }
    refused(eve.ask(json!({"type": "point", "row": 0, "col": 0})).await, "not_allowed");
    eve.ask(json!({"type": "chat", "text": "the corner is a mine"})).await;
    assert_has!(late.next_of("chat").await, {"aside": true});
    assert_has!(ada.sync().await, {"chat": []});
}

#[tokio::test]
async fn each_board_survives_a_restart_and_has_its_replay_review_and_second_try() {
    let server = TestServer::start().await;
    let [ada, mut bob, cy] = started(&server, a_board_each()).await;
    let (row, col) = bob.certain(false).unwrap();
    let opening = bob.board.clone();
    bob.reveal(row, col).await;
    let server = server.restart().await;
    let mut racers = Vec::new();
    for before in [&ada, &bob, &cy] {
        racers.push(server.resume("den", before).await);
        assert_eq!(racers.last().unwrap().board, before.board);
    }
    for racer in &mut racers {
        clear(racer).await;
    }
    let summary = racers[0].next_of("summary").await;
    assert_has!(summary, {"winners": [ada.you], "largest_plus": null});

    let replay = server.get("/api/rooms/den/replays/1").await.json();
    assert_has!(replay, {"format": 3, "mines": replay["players"][0]["mines"]});
    assert_has!(replay["steps"][0], {"kind": "start", "cells": []});
    assert_has!(replay["steps"][0]["boards"][1], {"id": bob.you});
    let review = server.get("/api/rooms/den/replays/1/review").await.json();
    assert_has!(review, {"three_bv": summary["three_bv"]});
    for player in 0..3 {
        assert_has!(review["players"][player], {"solved_three_bv": summary["three_bv"]});
    }
    assert!(review["moves"].as_array().unwrap().iter().all(|it| it["verdict"] == "proved"));
    let odds = format!("/api/rooms/den/replays/1/odds?step=1&player={}", bob.you);
    assert_eq!(server.get(&odds).await.json()["risk"][row as usize][col as usize], 0.0);

    let again = json!({"layout": replay["players"][1]["mines"], "opening": review["opening"]});
    let alone = server.create("again", with(again, json!({"preset": "beginner"}))).await;
    assert_eq!(alone.board, opening);
}

#[tokio::test]
async fn a_board_each_is_for_boards_that_can_be_matched() {
    let server = TestServer::start().await;
    for (more, cause) in [
        (json!({"rows": 41, "cols": 50}), "2000 cells"),
        (json!({"layout": [[0, 0]]}), "layout"),
        (json!({"no_guess": false}), "no_guess"),
    ] {
        let answer = server.knock("den", json!({"create": with(a_board_each(), more)})).await;
        assert!(refused(answer, "bad_settings").contains(cause), "{cause}");
    }
    let mut ada = server.create("den", with(a_board_each(), json!({"rows": 40, "cols": 50}))).await;
    for [rows, cols, mines] in [[1, 1, 0], [3, 3, 0], [3, 3, 8], [1, 9, 1], [4, 4, 1]] {
        let tiny = with(a_board_each(), json!({"rows": rows, "cols": cols, "mines": mines}));
        assert_has!(ada.ask(json!({"type": "new_game", "settings": tiny})).await, {"type": "ack"});
        assert_has!(ada.request("start").await, {"type": "ack"});
    }
    let coop = server.create("coop", with(a_board_each(), json!({"mode": "coop"}))).await;
    assert_has!(coop.state["settings"], {"own_boards": false});
}
