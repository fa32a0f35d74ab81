//! Race now: the public race that anyone can join at any hour.

use serde_json::{Value, json};

use crate::{
    own_boards::clear,
    support::{Client, Door, TestServer, assert_has, refused},
};

pub async fn next_race(door: &Door) -> String {
    door.get("/api/race").await.json()["room"].as_str().unwrap().into()
}

/// Says that `racer` is ready, and waits for the countdown.
pub async fn start(racer: &mut Client) -> Value {
    racer.send(json!({"type": "ready", "on": true})).await;
    racer.until(|message| message["countdown_ms"].is_number()).await
}

#[tokio::test]
async fn a_lone_visitor_races_three_bots_and_waits_for_none_of_them() {
    let server = TestServer::start().await;
    let room = next_race(&server).await;
    assert_eq!(next_race(&server).await, room);
    assert_eq!(server.get("/api/rooms").await.json(), json!({"rooms": []}));
    assert_eq!(server.get(&format!("/api/rooms/{room}")).await.status, 404);

    let mut ada = server.play(&room, "ada").await;
    assert_has!(ada.state, {"public_race": true});
    assert_has!(ada.state["settings"], {"mode": "race", "own_boards": true, "rows": 16, "mines": 40});
    assert_has!(ada.state["players"][0], {"host": false, "owner": false});
    let waiting = ada.until(|message| message["starts_in_ms"].is_number()).await;
    assert!(waiting["starts_in_ms"].as_u64().unwrap() + 3000 < 15_000);
    refused(ada.request("start").await, "not_allowed");
    assert_eq!(next_race(&server).await, room);

    start(&mut ada).await;
    assert_ne!(next_race(&server).await, room);
    let playing = ada.until(|message| message["status"] == "playing").await;
    let bots: Vec<_> = playing["players"].as_array().unwrap().iter().map(|it| &it["bot"]).collect();
    assert_eq!(json!(bots), json!([false, true, true, true]));
    assert_eq!(playing["racers"].as_array().unwrap().len(), 4);
    assert_has!(server.get("/api/rooms").await.json()["rooms"][0], {"name": room});
    ada.next_of("boards").await;
    clear(&mut ada).await;
    assert_has!(ada.next_of("summary").await, {"winners": [ada.you]});
    refused(ada.request("new_game").await, "not_allowed");
}

#[tokio::test]
async fn it_waits_for_all_to_be_ready_and_is_the_same_after_a_restart() {
    let server = TestServer::start().await;
    let room = next_race(&server).await;
    let mut racers = Vec::new();
    for name in ["ada", "bob", "cy"] {
        racers.push(server.play(&room, name).await);
    }
    for racer in &mut racers[..2] {
        racer.ask(json!({"type": "ready", "on": true})).await;
    }
    assert_has!(racers[0].sync().await, {"needs_start": true});
    assert_eq!(start(&mut racers[2]).await["players"].as_array().unwrap().len(), 4);
    let (next, server) = (next_race(&server).await, server.restart().await);
    assert_eq!(next_race(&server).await, next);
    assert_has!(server.get("/api/rooms").await.json(), {"rooms": []});
    let mut ada = server.resume(&room, &racers[0]).await;
    assert_has!(ada.state, {"public_race": true});
    ada.until(|message| message["type"] == "boards").await;
}

#[tokio::test]
async fn a_full_race_is_followed_by_another_and_each_counts_as_a_new_room() {
    let server =
        TestServer::with("limits.players_per_room = 2\nlimits.new_rooms_per_minute = 5").await;
    let (mut rooms, mut racers) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        let room = next_race(&server).await;
        assert!(!rooms.contains(&room));
        racers.push(server.play(&room, "ada").await);
        assert_eq!(next_race(&server).await, room);
        racers.push(server.play(&room, "bob").await);
        rooms.push(room);
    }
    refused(server.knock(&next_race(&server).await, json!({})).await, "rate_limited");
}

#[tokio::test]
async fn it_can_be_turned_off_and_takes_no_name_from_visitors() {
    for key in ["race_now = false", "visitors_make_rooms = false"] {
        let server = TestServer::start().await;
        let room = next_race(&server).await;
        let server = TestServer::in_directory(server.stop().await, key).await;
        assert_eq!(server.get("/api/race").await.status, 404);
        assert_has!(server.get("/api/rooms").await.json(), {"no_public_race": true});
        refused(server.knock(&room, json!({})).await, "no_such_room");
    }
    let server = TestServer::start().await;
    refused(server.knock("race-1-000000", json!({})).await, "no_such_room");
    assert_has!(server.create("race-1-000000", json!({})).await.state["players"][0], {"host": true});
}
