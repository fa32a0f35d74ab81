//! The race: everyone on their own copy of one board.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Door, Process, TestServer, assert_has, refused, with};

/// One row with mines at 2, 6 and 10. Its 3BV is 4: the openings at 0, 4, 8 and 12.
pub fn lane() -> Value {
    let board = json!({"rows": 1, "cols": 13, "layout": [[0, 2], [0, 6], [0, 10]]});
    with(board, json!({"mode": "race", "countdown_s": 0, "freeze_s": 0}))
}

/// Ada, Bob and Cy in a race that has begun.
pub async fn started(door: &Door, settings: Value) -> [Client; 3] {
    let ada = door.create("den", settings).await;
    let mut racers = [ada, door.play("den", "bob").await, door.play("den", "cy").await];
    assert_has!(racers[0].request("start").await, {"type": "ack"});
    for racer in &mut racers[1..] {
        racer.next_of("state").await;
    }
    racers
}

pub async fn finish(racer: &mut Client) {
    for col in [0, 4, 8, 12] {
        assert_ne!(racer.reveal(0, col).await["type"], "error");
    }
}

#[tokio::test]
async fn a_race_counts_down_to_one_opening() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"mode": "race", "preset": "expert"})).await;
    let mut bob = server.play("den", "bob").await;
    assert_has!(ada.state["settings"], {
        "mode": "race", "no_guess": true, "lives": "unlimited",
        "freeze_s": 5, "countdown_s": 3, "overtime_s": 60, "show_boards": false,
    });
    let listed = server.get("/api/rooms").await.json();
    assert_has!(listed["rooms"][0], {"mode": "race"});

    ada.request("start").await;
    assert_has!(ada.state, {"status": "waiting", "revealed": 0, "countdown_ms": 3000});
    for racer in [&mut ada, &mut bob] {
        racer.until(|message| message["status"] == "playing").await;
    }
    assert!(ada.board.concat().contains('B') && ada.board == bob.board);
    refused(ada.request("hint").await, "not_allowed");
}

#[tokio::test]
async fn the_settings_of_a_state_can_be_sent_back_as_they_are_or_with_another_mode() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"mode": "race", "overtime_s": 9})).await;
    let before = ada.state["settings"].clone();
    let mut settings = before.clone();
    settings.as_object_mut().unwrap().remove("custom");
    ada.ask(json!({"type": "new_game", "settings": settings})).await;
    assert_has!(ada.state, {"game": 2, "settings": before});
    let coop = with(settings, json!({"mode": "coop"}));
    ada.ask(json!({"type": "new_game", "settings": coop})).await;
    assert_has!(ada.state["settings"], {"mode": "coop"});
}

#[tokio::test]
async fn finishers_rank_by_time_and_the_rest_by_progress_when_the_overtime_ends() {
    let server = TestServer::start().await;
    let [mut ada, mut bob, mut cy] = started(&server, with(lane(), json!({"overtime_s": 1}))).await;
    assert_has!(cy.reveal(0, 4).await, {"cells": [[0, 3, "1B1"]], "revealed": 3});
    assert_has!(ada.reveal(0, 2).await, {"cells": [[0, 2, "X"]], "status": "playing"});
    finish(&mut bob).await;

    let race = ada.until(|message| message["racers"][1]["seconds"].is_number()).await;
    assert_has!(race["racers"][0], {"id": ada.you, "progress": 0.0, "mines_hit": 1});
    assert_has!(race["racers"][1], {"id": bob.you, "progress": 1.0});
    assert_has!(race["racers"][2], {"id": cy.you, "progress": 0.3, "mines_hit": 0});
    let summary = ada.next_of("summary").await;
    let column = |key| json!([0, 1, 2].map(|index| &summary["players"][index][key]));
    assert_has!(summary, {"winners": [bob.you]});
    assert_eq!(column("place"), json!([3, 1, 2]));
    assert_eq!(column("seconds"), json!([null, race["racers"][1]["seconds"], null]));
    refused(cy.reveal(0, 0).await, "game_over");

    let replay = server.get("/api/rooms/den/replays/1").await.json();
    assert_has!(replay, {"format": 2, "mines": [[0, 2], [0, 6], [0, 10]]});
    let steps = replay["steps"].as_array().unwrap().iter();
    let progress: Vec<_> = steps.filter(|s| s["by"] == bob.you).map(|s| &s["progress"]).collect();
    assert_eq!(json!(progress), json!([0.25, 0.5, 0.75, 1.0]));
}

#[tokio::test]
async fn lives_are_each_racers_own_and_the_race_ends_when_nobody_is_left() {
    let server = TestServer::start().await;
    let [mut ada, mut bob, mut cy] = started(&server, with(lane(), json!({"lives": 2}))).await;
    assert_has!(ada.reveal(0, 2).await, {"lives": 1});
    assert_has!(ada.reveal(0, 6).await, {"lives": 0, "status": "playing"});
    refused(ada.reveal(0, 0).await, "game_over");
    assert_eq!(ada.sync().await.get("boards"), None);
    assert_has!(bob.reveal(0, 2).await, {"lives": 1});
    finish(&mut cy).await;
    finish(&mut bob).await;
    assert_has!(ada.next_of("summary").await, {"winners": [cy.you]});
}

#[tokio::test]
async fn a_layouts_opening_is_made_on_every_copy() {
    let server = TestServer::start().await;
    for racer in started(&server, with(lane(), json!({"opening": [0, 4]}))).await {
        assert_eq!(racer.board, ["EEE1B1EEEEEEE"]);
        assert_has!(racer.state["racers"][0], {"progress": 0.0, "place": 1});
    }
}

/// `value` without tokens, clocks and `progress`.
fn comparable(value: &mut Value) {
    const MAY_DIFFER: [&str; 4] = ["token", "watch_token", "elapsed_ms", "progress"];
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !MAY_DIFFER.contains(&key.as_str()));
            fields.values_mut().for_each(comparable);
        }
        Value::Array(items) => items.iter_mut().for_each(comparable),
        _ => {}
    }
}

/// All that a racer, a spectator, a latecomer and the routes tell, after Bob has sent `messages`.
async fn seen_after(messages: Value, progress: f64) -> Vec<BTreeSet<String>> {
    let server = TestServer::start().await;
    let [mut ada, mut bob, _cy] = started(&server, lane()).await;
    let mut eve = server.watch("den").await;
    for watcher in [&mut ada, &mut eve] {
        watcher.next_of("spectators").await;
        watcher.log.clear();
    }
    for message in messages.as_array().unwrap() {
        bob.ask(message.clone()).await;
    }
    for watcher in [&mut ada, &mut eve] {
        watcher.until(|message| message["racers"][1]["progress"] == progress).await;
    }
    // Coming back must not tell of the last move.
    let _bob = server.resume("den", &bob).await;
    let mut dee = server.play("den", "dee").await;
    // Spectators are told in rounds, and a `state` that came first would stand in for this one.
    eve.until(|message| message["type"] == "player" && message["name"] == "dee").await;
    ada.flag(0, 6, true).await;

    let mut seen = Vec::new();
    for watcher in [&mut ada, &mut eve, &mut dee] {
        watcher.view(0, 0, 1, 5).await;
    }
    for watcher in [&mut ada, &mut eve, &mut dee] {
        watcher.ask(json!({"type": "chat", "text": "hm"})).await;
    }
    for watcher in [&mut ada, &mut eve, &mut dee] {
        let last_line = if watcher.you == 1 { 1 } else { 3 };
        while !watcher.received("chat").any(|chat| chat["line"] == last_line) {
            watcher.next_of("chat").await;
        }
        watcher.log.iter_mut().for_each(comparable);
        // As a set, since the number of `race` messages follows the steps in `progress`.
        seen.push(watcher.log.iter().map(Value::to_string).collect());
    }
    for path in ["/api/rooms", "/api/rooms/den/games", "/api/rooms/den/replays/1"] {
        seen.push([server.get(path).await.body].into());
    }
    seen
}

#[tokio::test]
async fn races_that_differ_only_in_a_rivals_copy_look_the_same_but_for_progress() {
    let at = |kind, col| json!({"type": kind, "row": 0, "col": col, "on": true});
    let little = json!([at("reveal", 0)]);
    let much = json!([
        at("cursor", 8),
        at("point", 8),
        at("flag", 10),
        at("reveal", 3),
        at("reveal", 8),
        at("reveal", 12),
    ]);
    let (little, much) = (seen_after(little, 0.2).await, seen_after(much, 0.6).await);
    assert!(little[..3].iter().all(|log| log.iter().any(|m| m.contains(r#""type":"state""#))));
    assert_eq!(little, much);
}

#[tokio::test]
async fn a_finisher_sees_every_board_and_talks_aside_with_the_spectators() {
    let server = TestServer::start().await;
    let [mut ada, mut bob, _cy] = started(&server, lane()).await;
    let mut eve = server.watch("den").await;
    bob.reveal(0, 4).await;
    finish(&mut ada).await;
    assert_has!(ada.next_of("state").await["boards"][1], {"id": bob.you, "cells": [[0, 3, "1B1"]]});
    refused(ada.ask(json!({"type": "point", "row": 0, "col": 6})).await, "not_allowed");
    bob.flag(0, 2, true).await;
    let flag = json!({"id": bob.you, "cells": [[0, 2, "F"]]});
    ada.until(|m| m["boards"].as_array().is_some_and(|boards| boards.contains(&flag))).await;

    ada.ask(json!({"type": "chat", "text": "6 is a mine"})).await;
    assert_has!(eve.next_of("chat").await, {"text": "6 is a mine", "aside": true});
    eve.ask(json!({"type": "chat", "text": "10 is a mine"})).await;
    ada.until(|message| message["text"] == "10 is a mine").await;
    assert_has!(eve.sync().await, {"board": ["E".repeat(13)]});
    assert!(eve.log.iter().all(|message| message.get("boards").is_none()));
    bob.sync().await;
    assert!(!json!(bob.log).to_string().contains("is a mine"));
}

#[tokio::test]
async fn show_boards_lets_spectators_look_and_no_racer() {
    let server = TestServer::start().await;
    let [mut ada, mut bob, _cy] =
        started(&server, with(lane(), json!({"show_boards": true}))).await;
    let mut eve = server.watch("den").await;
    bob.reveal(0, 4).await;
    assert_has!(eve.next_of("boards").await, {"boards": [{"id": bob.you, "cells": [[0, 3, "1B1"]]}]});
    assert_eq!(ada.sync().await.get("boards"), None);
    assert_has!(ada.state["settings"], {"show_boards": true});
    assert_eq!(ada.received("boards").count(), 0);
}

#[tokio::test]
async fn the_sixty_fifth_racer_sits_out_and_a_larger_board_is_refused() {
    let keys = "limits.players_per_room = 70\nlimits.connections_per_ip = 70";
    let server = TestServer::with(keys).await;
    let mut ada = server.create("den", lane()).await;
    let mut others = Vec::new();
    for _ in 0..64 {
        others.push(server.play("den", "bob").await);
    }
    ada.request("start").await;
    assert_eq!(ada.state["racers"].as_array().unwrap().len(), 64);
    refused(others[63].reveal(0, 0).await, "not_started");
    let wide = json!({"create": {"mode": "race", "rows": 9, "cols": 257}});
    assert!(refused(server.knock("wide", wide).await, "bad_settings").contains("256"));
}

#[tokio::test]
async fn a_paused_race_survives_a_kill_with_each_copy_and_its_clock() {
    let directory = TempDir::new().unwrap();
    let mut server = Process::start(directory.path()).await;
    let [mut ada, mut bob, mut cy] = started(&server, lane()).await;
    bob.reveal(0, 6).await;
    bob.flag(0, 2, true).await;
    finish(&mut cy).await;
    ada.ask(json!({"type": "pause", "on": true})).await;
    let before = bob.sync().await;
    server.child.kill().await.unwrap();

    let server = Process::start(directory.path()).await;
    let mut bob = server.resume("den", &bob).await;
    for key in ["seq", "board", "racers", "paused", "elapsed_ms", "overtime_ms"] {
        assert_eq!(bob.state[key], before[key], "{key}");
    }
    let mut ada = server.resume("den", &ada).await;
    assert_eq!(ada.board, ["E".repeat(13)]);
    ada.ask(json!({"type": "pause", "on": false})).await;
    finish(&mut bob).await;
    finish(&mut ada).await;
    let standings = ada.next_of("standings").await;
    assert_has!(standings["standings"][0], {"name": "cy", "points": 2, "wins": 1});
}
