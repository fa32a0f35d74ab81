//! The list of rooms, what a link tells, health and metrics.

use serde_json::json;

use crate::support::{TestServer, assert_has, den, eventually};

#[tokio::test]
async fn listed_rooms_come_busiest_first() {
    let server = TestServer::start().await;
    let _quiet = server.enter("quiet", json!({"create": {}, "password": "x"})).await;
    let _hidden = server.enter("hidden", json!({"create": {}, "unlisted": true})).await;
    let mut ada = server.create("the-den", den()).await;
    let _eve = server.watch("the-den").await;
    ada.reveal(3, 0).await;
    ada.sync().await;
    let rooms = server.get("/api/rooms").await.json()["rooms"].take();
    assert_has!(rooms[0], {
        "name": "the-den", "mode": "coop", "rows": 4, "cols": 5, "status": "playing",
        "players": 1, "spectators": 1, "locked": false
    });
    assert_has!(rooms[1], {"name": "quiet", "locked": true});
    assert_eq!(rooms.as_array().unwrap().len(), 2);
    server.play("hidden", "bob").await;
}

#[tokio::test]
async fn a_link_names_the_players_as_text_unless_its_room_is_locked_or_unlisted() {
    let server = TestServer::start().await;
    let tag = async |room: &str, name: &str| {
        let page = server.get(&format!("/r/{room}")).await.body;
        let (_, rest) = page.split_once(&format!("\"og:{name}\" content=\"")).unwrap();
        rest.split_once('"').unwrap().0.to_owned()
    };
    let _ada = server.enter("open", json!({"name": "ada", "create": {"mode": "flags"}})).await;
    let _eve = server.play("open", "\"><b>{title}&").await;
    assert_eq!(tag("open", "title").await, "Minesweeper with friends: open");
    assert_eq!(
        tag("open", "description").await,
        "ada and &#34;&#62;&#60;b&#62;&#123;title}&#38; are in. \
         Take turns to find the mines, and find the most."
    );
    let picture = url::Url::parse(&tag("open", "image").await).unwrap();
    assert!(picture.path().ends_with("/preview.png"), "{picture}");

    let _bob = server.enter("locked", json!({"create": {}, "password": "x"})).await;
    let _cy = server.enter("hidden", json!({"create": {}, "unlisted": true})).await;
    for room in ["locked", "hidden"] {
        assert_eq!(tag(room, "description").await, "Together, open every cell that hides no mine.");
    }
    let _di = server.enter("both", json!({"create": {}, "password": "x", "unlisted": true})).await;
    assert_eq!(tag("both", "description").await, tag("absent", "description").await);
}

#[tokio::test]
async fn the_list_stops_at_200_rooms() {
    let server = TestServer::with("limits.new_rooms_per_minute = 300").await;
    for index in 0..201 {
        server.create(&format!("room{index}"), den()).await;
    }
    assert_eq!(server.get("/api/rooms").await.json()["rooms"].as_array().unwrap().len(), 200);
}

#[tokio::test]
async fn metrics_count_rooms_connections_and_moves() {
    let server = TestServer::start().await;
    assert_eq!(server.get("/healthz").await.status, 200);
    let mut ada = server.create("den", den()).await;
    let _eve = server.watch("den").await;
    ada.reveal(3, 0).await;
    ada.flag(1, 2, true).await;
    eventually(async || server.metric("cosweep_move_latency_seconds_count").await == 2.0).await;
    for (name, value) in
        [("rooms", 1), ("connections", 2), ("moves_total", 2), ("resyncs_total", 0)]
    {
        assert_eq!(server.metric(&format!("cosweep_{name}")).await, f64::from(value), "{name}");
    }
}

#[tokio::test]
async fn a_plain_request_for_a_socket_is_explained() {
    let reply = TestServer::start().await.get("/ws/den").await;
    assert_eq!(reply.status, 400);
    assert!(reply.body.contains("WebSocket"));
}
