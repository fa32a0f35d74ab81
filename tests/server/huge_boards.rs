//! Boards past one view: sparse ones and the world.

use serde_json::json;

use crate::support::{TestServer, assert_has, refused};

#[tokio::test]
async fn the_first_view_is_the_board_or_its_centre_and_views_are_clipped() {
    let server = TestServer::start().await;
    let whole = server.create("small", json!({"rows": 256, "cols": 256})).await;
    assert_eq!(whole.state["view"], json!({"row": 0, "col": 0, "rows": 256, "cols": 256}));
    let mut ada = server.create("big", json!({"rows": 1000, "cols": 1000})).await;
    let centre = json!({"row": 436, "col": 436, "rows": 128, "cols": 128});
    assert_eq!(ada.state["view"], centre);
    ada.view(990, 0, 50, 5000).await;
    assert_eq!(ada.state["view"], json!({"row": 990, "col": 0, "rows": 10, "cols": 256}));
    ada.request("new_game").await;
    assert_eq!(ada.state["view"], centre);
}

#[tokio::test]
async fn one_reveal_opens_a_sparse_board_but_for_a_walled_pocket() {
    let server = TestServer::start().await;
    let wall = [[0, 1], [1, 0], [1, 1]];
    let settings = json!({"rows": 1_000_000_000, "cols": 1_000_000, "layout": wall});
    let mut ada = server.create("den", settings).await;
    ada.view(0, 0, 3, 4).await;
    let revealed = 10_u64.pow(15) - 4;
    assert_has!(ada.reveal(5000, 5000).await, {"status": "playing", "revealed": revealed});
    assert_eq!(ada.board, ["EE2B", "EE2B", "221B"]);
    assert_has!(ada.reveal(0, 0).await, {"status": "won"});
}

#[tokio::test]
async fn players_far_apart_get_progress_in_place_of_diffs() {
    let server = TestServer::start().await;
    let mut ada = server.create("world", json!({"preset": "world"})).await;
    let (mut bob, mut eve) = (server.play("world", "bob").await, server.watch("world").await);
    bob.view(0, 0, 64, 64).await;
    eve.view(0, 0, 64, 64).await;
    ada.reveal(500_000, 500_000).await;
    for far in [&mut bob, &mut eve] {
        assert_has!(far.next_of("diff").await, {"status": "playing", "cells": []});
    }
    ada.flag(500_060, 500_060, true).await;
    for far in [&mut bob, &mut eve] {
        assert_has!(far.next_of("progress").await, {"seq": 2, "flags": 1});
        assert_eq!(far.received("diff").count(), 1);
    }
    for col in 56..72 {
        bob.reveal(63, col).await;
    }
    for client in [&mut ada, &mut eve] {
        client.catch_up_to(bob.seq).await;
        client.assert_in_step().await;
    }
    bob.assert_in_step().await;
    assert_eq!(ada.received("diff").count(), 2);
}

#[tokio::test]
async fn looking_is_free_and_new_ground_stops_at_the_cap() {
    let server = TestServer::with("limits.board_growth_mib = 1").await;
    let mut ada = server.create("world", json!({"preset": "world"})).await;
    ada.reveal(500_000, 500_000).await;
    let before = server.metric("cosweep_board_bytes").await;
    for step in 0..20 {
        ada.view(step * 1000, 0, 256, 256).await;
    }
    assert_eq!(server.metric("cosweep_board_bytes").await, before);

    let mut tiles = 0;
    let refusal = loop {
        let answer = ada.flag(tiles * 64, 0, true).await;
        if answer["type"] == "error" {
            break answer;
        }
        tiles += 1;
        assert!(tiles < 10_000);
    };
    refused(refusal, "board_full");
    assert_has!(ada.flag(30, 30, true).await, {"flags": tiles + 1});
}
