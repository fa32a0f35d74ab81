//! The rules of coop.

use serde_json::json;

use crate::support::{TestServer, assert_has, den, refused, with};

#[tokio::test]
async fn a_reveal_floods_and_the_last_safe_cell_wins() {
    let server = TestServer::start().await;
    let mut ada = server.create("Den", den()).await;
    assert_has!(ada.log[0], {"type": "welcome", "protocol": 1, "room": "den", "you": 1});
    assert_has!(ada.state, {"seq": 0, "game": 1, "status": "waiting", "elapsed_ms": 0});
    assert_eq!(ada.board, ["EEEEE"; 4]);

    assert_has!(ada.reveal(3, 0).await, {
        "type": "diff", "seq": 1, "by": 1, "id": 1,
        "cells": [[0, 0, "B1E1B"], [1, 0, "B1E1B"], [2, 0, "B111B"], [3, 0, "BBBBB"]],
        "status": "playing", "lives": 1, "revealed": 18, "flags": 0, "score": 1
    });
    assert_has!(ada.reveal(0, 2).await, {"status": "won", "revealed": 19, "score": 2});
    assert_eq!(ada.board, ["B111B", "B1M1B", "B111B", "BBBBB"]);
    let summary = ada.next_of("summary").await;
    assert_has!(summary, {"game": 1, "status": "won", "three_bv": 2});
    assert_has!(summary["largest_plus"], {"order": 2});
    assert_has!(summary["players"][0], {"name": "ada", "score": 2, "moves": 2, "mines_hit": 0});
    refused(ada.reveal(1, 2).await, "game_over");
}

#[tokio::test]
async fn a_board_with_one_safe_cell_is_won_by_the_first_reveal() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"rows": 3, "cols": 3, "mines": 8})).await;
    assert_has!(ada.reveal(1, 1).await, {"status": "won"});
    assert_eq!(ada.board, ["MMM", "M8M", "MMM"]);
}

#[tokio::test]
async fn the_thinnest_boards_play() {
    let server = TestServer::start().await;
    for (rows, cols) in [(1, 1), (1, 50), (50, 1)] {
        let settings = json!({"rows": rows, "cols": cols, "mines": 0});
        let mut ada = server.create(&format!("{rows}x{cols}"), settings).await;
        assert_has!(ada.reveal(0, 0).await, {"status": "won", "revealed": rows * cols});
    }
}

#[tokio::test]
async fn one_reveal_opens_four_million_cells() {
    let server = TestServer::start().await;
    let settings = json!({"rows": 2000, "cols": 2000, "layout": [[7, 7]]});
    let mut ada = server.create("den", settings).await;
    assert_has!(ada.reveal(1000, 1000).await, {"status": "won", "revealed": 3_999_999});
    assert_has!(ada.next_of("summary").await, {"three_bv": 1});
}

#[tokio::test]
async fn the_first_reveal_clears_its_neighbours_and_no_more() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"rows": 5, "cols": 5, "mines": 16})).await;
    ada.reveal(2, 2).await;
    assert_eq!(ada.board, ["MMMMM", "M535M", "M3B3M", "M535M", "MMMMM"]);
}

#[tokio::test]
async fn a_flag_stops_a_reveal_but_not_a_flood() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    assert_has!(ada.flag(3, 3, true).await, {"status": "waiting", "flags": 1});
    assert_has!(ada.flag(3, 3, true).await, {"type": "ack"});
    assert_has!(ada.reveal(3, 3).await, {"type": "ack"});
    assert_has!(ada.reveal(3, 0).await, {"flags": 0, "revealed": 18});
    assert_eq!(ada.board[3], "BBBBB");
}

#[tokio::test]
async fn flags_never_win_and_right_ones_look_like_wrong_ones() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    let right = ada.flag(1, 2, true).await;
    assert_has!(right, {"status": "playing", "cells": [[1, 2, "F"]]});
    ada.flag(1, 2, false).await;
    let wrong = ada.flag(0, 2, true).await;
    assert_eq!(wrong, with(right, json!({"seq": 4, "id": 4, "cells": [[0, 2, "F"]]})));
}

#[tokio::test]
async fn a_chord_needs_its_flags_and_can_win() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    assert_has!(ada.chord(1, 1).await, {"type": "ack"});
    ada.flag(1, 2, true).await;
    // This is also what a player sends whose hidden cell a friend has just opened.
    assert_has!(ada.reveal(1, 1).await, {"type": "ack"});
    assert_has!(ada.chord(1, 1).await, {"status": "won", "score": 2});
}

#[tokio::test]
async fn everyone_sees_who_lost_where_and_which_flag_was_wrong() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    bob.reveal(3, 0).await;
    bob.flag(0, 2, true).await;
    bob.chord(1, 1).await;
    let last = ada.until(|message| message["status"] == "lost").await;
    assert_has!(last, {"by": bob.you, "lives": 0, "hits": [[bob.you, 1, 2]]});
    assert_eq!(ada.board[..2], ["B1W1B", "B1X1B"]);
    let summary = ada.next_of("summary").await;
    assert_has!(summary["fatal"], {"by": bob.you, "row": 1, "col": 2, "risk": 1.0, "forced": false});

    let mut late = server.watch("den").await;
    assert_eq!(late.next_of("summary").await, summary);
}

#[tokio::test]
async fn a_move_costs_one_life_however_many_mines_it_opens() {
    let server = TestServer::start().await;
    let layout = json!([[0, 0], [0, 1], [3, 3]]);
    let settings = json!({"rows": 4, "cols": 4, "lives": 2, "layout": layout});
    let mut ada = server.create("den", settings).await;
    ada.reveal(1, 0).await;
    ada.flag(2, 0, true).await;
    ada.flag(2, 1, true).await;
    assert_has!(ada.chord(1, 0).await, {"status": "playing", "lives": 1, "score": 2});
    assert!(ada.board[0].starts_with("XX"));
    assert_has!(ada.reveal(3, 3).await, {"status": "lost", "lives": 0});
}

#[tokio::test]
async fn a_mine_freezes_only_the_one_who_opened_it() {
    let server = TestServer::start().await;
    let settings = with(den(), json!({"lives": "unlimited", "freeze_s": 60}));
    let mut ada = server.create("den", settings).await;
    assert_has!(ada.reveal(1, 2).await, {"status": "playing", "lives": null});
    refused(ada.reveal(3, 0).await, "frozen");
    let mut bob = server.play("den", "bob").await;
    assert_eq!(bob.state["frozen"][0][0], ada.you);
    assert_has!(bob.reveal(3, 0).await, {"type": "diff"});
}

#[tokio::test]
async fn presets_fill_in_the_settings_and_keep_their_density() {
    let server = TestServer::start().await;
    let cases = [
        (json!({}), (16, 16, 40, json!(1))),
        (json!({"preset": "beginner"}), (9, 9, 10, json!(1))),
        (json!({"preset": "expert"}), (16, 30, 99, json!(1))),
        (json!({"preset": "party"}), (32, 48, 280, json!(5))),
        (json!({"preset": "expert", "rows": 10, "cols": 10}), (10, 10, 20, json!(1))),
        (json!({"preset": "world"}), (1000000, 1000000, 180_000_000_000_u64, json!("unlimited"))),
    ];
    for (index, (settings, (rows, cols, mines, lives))) in cases.into_iter().enumerate() {
        let ada = server.create(&format!("room{index}"), settings).await;
        assert_has!(ada.state["settings"], {
            "mode": "coop", "rows": rows, "cols": cols, "mines": mines, "lives": lives,
            "freeze_s": 0, "no_guess": false
        });
    }
}

#[tokio::test]
async fn a_seed_names_a_series_of_boards() {
    let server = TestServer::start().await;
    let series = async |room: &str, seed: Option<i64>| {
        let mut ada = server.create(room, json!({"preset": "expert", "seed": seed})).await;
        ada.reveal(8, 8).await;
        let first = ada.board.clone();
        ada.request("new_game").await;
        ada.reveal(8, 8).await;
        [first, ada.board]
    };
    let boards = series("a", Some(-7)).await;
    assert_ne!(boards[0], boards[1]);
    assert_eq!(boards, series("b", Some(-7)).await);
    assert_ne!(boards, series("c", Some(8)).await);
    assert_ne!(series("d", None).await, series("e", None).await);
}

#[tokio::test]
async fn a_late_click_or_key_never_lands_on_the_next_board() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    ada.reveal(1, 2).await;
    assert_has!(bob.ask(json!({"type": "new_game", "game": 1})).await, {"type": "ack"});
    assert_has!(bob.state, {"game": 2, "seq": 2, "status": "waiting"});
    refused(ada.ask(json!({"type": "new_game", "game": 1})).await, "stale_game");
    refused(ada.ask(json!({"type": "reveal", "row": 1, "col": 2, "game": 1})).await, "stale_game");
    assert_eq!(ada.received("summary").count(), 1);
    assert_eq!(ada.board, ["EEEEE"; 4]);
}
