//! `ahead`: what provably safe cells will show, for those who ask and may move.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Client, Door, TestServer, assert_has, eventually, with};

/// One row, `B1*1B1*1B1*1B`. A mine that is proved makes the cell beyond a 1 safe, with its flood.
fn lane(more: Value) -> Value {
    with(json!({"rows": 1, "cols": 13, "layout": [[0, 2], [0, 6], [0, 10]]}), more)
}

async fn asker(door: &Door, fields: Value) -> Client {
    door.enter("den", with(json!({"ahead": true}), fields)).await
}

/// The `cells` of each `ahead` that has come since the last call.
async fn news(client: &mut Client) -> Value {
    // What follows a message is sent before the room reads the next.
    client.request("ping").await;
    client.request("ping").await;
    let cells = client.received("ahead").map(|ahead| ahead["cells"].clone()).collect();
    client.log.clear();
    cells
}

/// Opens the first two cells, and the 1 beyond the mine that they prove.
async fn prove_a_flood(client: &mut Client) {
    client.reveal(0, 0).await;
    assert_has!(client.reveal(0, 3).await, {"type": "diff"});
}

/// What has been told since the last `state`. No cell may have come twice.
fn told(client: &Client) -> BTreeMap<(i64, i64), char> {
    let mut cells = BTreeMap::new();
    let since = client.log.iter().rev().take_while(|message| message["type"] != "state");
    for ahead in since.filter(|message| message["type"] == "ahead") {
        let runs: Vec<(i64, i64, String)> = serde_json::from_value(ahead["cells"].clone()).unwrap();
        for (row, first, run) in runs {
            for (col, cell) in (first..).zip(run.chars()) {
                assert_eq!(cells.insert((row, col), cell), None, "{ahead}");
            }
        }
    }
    cells
}

#[tokio::test]
async fn it_follows_the_diff_or_the_state_at_once_for_players_who_asked() {
    let server = TestServer::start().await;
    let mut ada = asker(&server, json!({"create": lane(json!({}))})).await;
    let mut bob = server.play("den", "bob").await;
    let mut eve = asker(&server, json!({"role": "spectator"})).await;
    prove_a_flood(&mut bob).await;
    ada.until(|message| message["type"] == "diff" && message["seq"] == 2).await;
    let flood = json!({"type": "ahead", "cells": [[0, 4, "B1"]]});
    assert_eq!(ada.try_next().await.unwrap(), flood);
    ada.log.clear();

    // Flags count for nothing, and a `state` begins again.
    ada.flag(0, 6, true).await;
    ada.flag(0, 4, true).await;
    assert_eq!(news(&mut ada).await, json!([]));
    ada.send(json!({"type": "sync"})).await;
    ada.next_of("state").await;
    assert_eq!(ada.try_next().await.unwrap(), flood);

    assert_eq!([news(&mut bob).await, news(&mut eve).await], [json!([]), json!([])]);
    eve.request("take_seat").await;
    assert_eq!(news(&mut eve).await, json!([flood["cells"]]));
    let mut back = server.resume("den", &ada).await;
    assert_eq!(news(&mut back).await, json!([]));
}

#[tokio::test]
async fn it_waits_for_the_start_the_end_of_a_pause_and_a_return_from_the_bench() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", lane(json!({"hold": true}))).await;
    let mut bob = asker(&server, json!({"name": "bob"})).await;
    ada.request("start").await;
    ada.ask(json!({"type": "bench", "player": bob.you, "on": true})).await;
    prove_a_flood(&mut ada).await;
    bob.sync().await;
    assert_eq!(news(&mut bob).await, json!([]));
    ada.ask(json!({"type": "bench", "player": bob.you, "on": false})).await;
    assert_eq!(news(&mut bob).await, json!([[[0, 4, "B1"]]]));

    // One who comes back is told only what they have missed.
    bob.request("sit_out").await;
    ada.reveal(0, 7).await;
    assert_eq!(news(&mut bob).await, json!([]));
    bob.request("take_seat").await;
    let missed = news(&mut bob).await;
    assert_eq!(missed[0][0], json!([0, 8, "B1"]));

    ada.ask(json!({"type": "pause", "on": true})).await;
    bob.sync().await;
    assert_eq!(news(&mut bob).await, json!([]));
    ada.ask(json!({"type": "pause", "on": false})).await;
    assert_eq!(news(&mut bob).await[0][0], json!([0, 4, "B1"]));
}

#[tokio::test]
async fn a_racer_is_told_of_their_own_board_alone_and_not_while_frozen() {
    let server = TestServer::start().await;
    let race = lane(json!({"mode": "race", "countdown_s": 0, "freeze_s": 1}));
    let mut ada = asker(&server, json!({"create": race})).await;
    let mut bob = asker(&server, json!({"name": "bob"})).await;
    ada.request("start").await;
    let mut late = asker(&server, json!({"name": "cy"})).await;
    ada.reveal(0, 3).await;
    ada.send(json!({"type": "reveal", "row": 0, "col": 2})).await;
    ada.until(|message| message["exploded"] == 1).await;
    assert_has!(ada.next_of("ahead").await, {"cells": [[0, 4, "B1"]]});
    // It came no sooner than the thaw, or this would be refused.
    assert_has!(ada.reveal(0, 4).await, {"type": "diff"});
    assert_eq!([news(&mut bob).await, news(&mut late).await], [json!([]), json!([])]);
}

#[tokio::test]
async fn nobody_is_told_in_versus_or_flags_or_once_they_are_out() {
    let modes = [json!({"mode": "versus"}), json!({"mode": "flags"}), json!({"own_lives": true})];
    for settings in modes {
        let server = TestServer::start().await;
        let mut ada = server.create("den", lane(settings.clone())).await;
        let mut bob = asker(&server, json!({"name": "bob"})).await;
        if settings["own_lives"] == true {
            bob.reveal(0, 10).await;
        } else {
            ada.request("start").await;
        }
        ada.reveal(0, 0).await;
        let mover = if settings["mode"] == "flags" { &mut bob } else { &mut ada };
        assert_has!(mover.reveal(0, 3).await, {"type": "diff"});
        bob.sync().await;
        assert_eq!(news(&mut bob).await, json!([]), "{settings}");
    }
}

#[tokio::test]
async fn a_no_guess_board_is_cleared_by_what_was_told_and_never_told_whole() {
    let server = TestServer::start().await;
    let race = json!({"mode": "race", "preset": "expert", "countdown_s": 0, "seed": 1});
    let mut ada = asker(&server, json!({"create": race})).await;
    ada.request("start").await;
    assert!(told(&ada).len() + (ada.state["revealed"].as_u64().unwrap() as usize) < 480 - 99);
    loop {
        let at = |ada: &Client, (row, col)| ada.board[row as usize].as_bytes()[col as usize];
        let hidden = told(&ada).into_iter().find(|&(pos, _)| at(&ada, pos) == b'E');
        let (pos, cell) = hidden.expect("a no-guess board always has a safe cell");
        let diff = ada.reveal(pos.0, pos.1).await;
        assert_eq!(at(&ada, pos), cell as u8);
        if diff["status"] != "playing" {
            break assert_has!(diff, {"status": "won"});
        }
        ada.request("ping").await;
    }
}

#[tokio::test]
async fn in_a_world_it_keeps_to_the_view_and_is_counted_while_someone_asks() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"preset": "world", "seed": 1})).await;
    ada.reveal(1000, 1000).await;
    ada.request("ping").await;
    let bytes = async || server.metric("cosweep_board_bytes").await;
    let mut bob = asker(&server, json!({"name": "bob"})).await;
    assert_eq!(news(&mut bob).await, json!([]));
    let before = bytes().await;

    bob.view(900, 900, 256, 256).await;
    bob.send(json!({"type": "view", "row": 1000, "col": 900, "rows": 100, "cols": 200})).await;
    bob.next_of("state").await;
    bob.next_of("ahead").await;
    for ((row, col), cell) in told(&bob) {
        assert!(row >= 1000);
        ada.view(row, col, 1, 1).await;
        ada.reveal(row, col).await;
        assert_eq!(ada.board, [cell.to_string()]);
    }
    let with_bob = bytes().await;
    assert!(with_bob > before + 20_000.0, "{before} and {with_bob}");
    drop(bob);
    eventually(async || bytes().await < with_bob - 20_000.0).await;
}
