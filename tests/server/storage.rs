//! What a restart keeps, what a failed write undoes, and what expires.

use serde_json::{Value, json};

use crate::{
    replays::last_board,
    support::{TestServer, assert_has, den, eventually, refused, with},
};

/// A `state` without what depends on the clock or on who is connected.
pub fn lasting(mut state: Value) -> Value {
    let fleeting = ["elapsed_ms", "turn_ms", "cursors", "spectators"];
    state.as_object_mut().unwrap().retain(|key, _| !fleeting.contains(&key.as_str()));
    for player in state["players"].as_array_mut().unwrap() {
        player.as_object_mut().unwrap().retain(|key, _| key != "connected" && key != "host");
    }
    state
}

/// Each game stores 20,000 mines, about 100 KB. A reveal at (200, 200) ends it.
pub fn costly() -> Value {
    let layout: Vec<_> = (0..20_000).map(|cell| [200 + cell / 200, 200 + cell % 200]).collect();
    json!({"rows": 400, "cols": 400, "layout": layout})
}

#[tokio::test]
async fn a_shutdown_closes_with_1012_and_keeps_seats_passwords_and_listings() {
    let server = TestServer::start().await;
    let mut ada = server.enter("den", json!({"create": den(), "password": "pw"})).await;
    drop(server.enter("nook", json!({"create": {}, "unlisted": true})).await);
    let mut waiting = server.open("den").await;
    ada.reveal(1, 2).await;
    ada.request("new_game").await;
    ada.reveal(3, 0).await;
    let before = ada.sync().await;
    let (server, closed, unjoined) = tokio::join!(server.restart(), ada.closed(), waiting.closed());
    assert_eq!((closed, unjoined), (Some(1012), Some(1012)));

    let rooms = server.get("/api/rooms").await.json()["rooms"].take();
    assert_has!(rooms[0], {"name": "den", "status": "playing", "players": 0, "locked": true});
    assert_eq!(rooms.as_array().unwrap().len(), 1);
    refused(server.knock("den", json!({})).await, "wrong_password");
    let bob = server.enter("den", json!({"name": "bob", "password": "pw"})).await;
    let mut back = server.resume("den", &ada).await;
    assert_has!(back.state, {"seq": 3, "game": 2, "board": before["board"]});
    assert_eq!(back.state["players"][0], before["players"][0]);
    assert_ne!(bob.you, ada.you);
    assert_has!(back.reveal(0, 2).await, {"seq": 4, "status": "won"});
}

#[tokio::test]
async fn an_ended_game_comes_back_with_its_summary() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    ada.reveal(1, 2).await;
    let summary = ada.next_of("summary").await;
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    assert_eq!(server.resume("den", &ada).await.next_of("summary").await, summary);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_long_game_loads_from_a_checkpoint_and_still_has_its_whole_replay() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", with(den(), json!({"lives": 2}))).await;
    ada.reveal(1, 2).await;
    for round in 1..=21 {
        for on in [true, false].repeat(250) {
            ada.send(json!({"type": "flag", "row": 0, "col": 0, "on": on})).await;
        }
        ada.catch_up_to(1 + round * 500).await;
    }
    ada.reveal(3, 0).await;
    let before = ada.sync().await;
    let count = "SELECT count(*) FROM checkpoints";
    assert_eq!(server.database().query_one(count, [], |row| row.get(0)), Ok(1));

    let (server, _) = tokio::join!(server.restart(), ada.closed());
    let mut ada = server.resume("den", &ada).await;
    assert_eq!(lasting(ada.state.clone()), lasting(before));
    assert_has!(ada.reveal(0, 2).await, {"status": "won"});
    let replay = server.get("/api/rooms/den/replays/1").await.json();
    assert_eq!(replay["steps"].as_array().unwrap().len(), 10_503);
}

#[tokio::test]
async fn a_move_that_cannot_be_stored_is_refused_and_nobody_hears_of_it() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    ada.flag(0, 0, true).await;
    let database = server.database();
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON intake
        BEGIN SELECT raise(ABORT, 'the disk broke'); END";
    database.execute_batch(fault).unwrap();

    let unready = server.get("/readyz").await;
    assert_eq!((unready.status, server.get("/healthz").await.status), (503, 200));
    for told in [unready.body, refused(ada.reveal(1, 2).await, "storage_failed")] {
        assert!(told.contains("the database failed") && !told.contains("broke"), "{told}");
    }
    refused(ada.request("new_game").await, "storage_failed");
    refused(server.knock("den", json!({})).await, "storage_failed");
    refused(server.knock("nook", json!({"create": {}})).await, "storage_failed");
    assert_has!(bob.sync().await, {"seq": 1, "game": 1, "status": "waiting", "lives": 1});
    assert_eq!(bob.state["players"].as_array().unwrap().len(), 2);
    assert!(!json!(bob.log).to_string().contains('X'));

    database.execute_batch("DROP TRIGGER fault").unwrap();
    eventually(async || ada.reveal(3, 0).await["type"] == "diff").await;
    assert_eq!(ada.seq, 2);
    eventually(async || server.get("/readyz").await.status == 200).await;
    refused(server.knock("nook", json!({})).await, "no_such_room");
}

#[tokio::test]
async fn a_full_database_refuses_and_loses_nothing() {
    let server = TestServer::with("storage.max_mib = 1").await;
    let mut ada = server.create("den", costly()).await;
    // Replays would give way, so the space goes to something that cannot.
    let ballast = "CREATE TABLE ballast AS SELECT zeroblob(840000)";
    server.database().execute_batch(ballast).unwrap();
    let refusal = 'filling: loop {
        for message in
            [json!({"type": "reveal", "row": 200, "col": 200}), json!({"type": "new_game"})]
        {
            let answer = ada.ask(message).await;
            if answer["type"] == "error" {
                break 'filling answer;
            }
        }
        assert!(ada.seq < 200);
    };
    assert!(refused(refusal, "storage_failed").contains("full"));
    let (seq, before) = (ada.seq, ada.sync().await);
    assert_eq!(before["seq"], seq);
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    assert_eq!(lasting(server.resume("den", &ada).await.state), lasting(before));
}

#[tokio::test]
async fn old_rooms_and_replays_expire() {
    let server = TestServer::start().await;
    for room in ["old", "fresh"] {
        let mut ada = server.create(room, den()).await;
        for _ in 0..2 {
            ada.reveal(1, 2).await;
            ada.request("new_game").await;
        }
    }
    let database = server.database();
    let directory = server.stop().await;
    let age = "
        UPDATE rooms SET used_at = used_at - iif(name = 'old', 91, 89) * 86400000;
        UPDATE replays SET ended_at = ended_at - iif(game = 1, 31, 29) * 86400000;
        UPDATE rooms SET used_copy = used_at; UPDATE replays SET ended_copy = ended_at";
    database.execute_batch(age).unwrap();

    let server = TestServer::in_directory(directory, "").await;
    let count = |table| {
        let sql = format!("SELECT count(*) FROM {table}");
        database.query_one(&sql, [], |row| row.get::<_, i64>(0)).unwrap()
    };
    eventually(async || (count("rooms"), count("replays")) == (1, 1)).await;
    refused(server.knock("old", json!({})).await, "no_such_room");
    assert_eq!(server.get("/api/rooms/fresh/replays/1").await.status, 404);
    assert_eq!(server.get("/api/rooms/fresh/replays/2").await.status, 200);
    assert_has!(server.watch("fresh").await.state, {"game": 3});

    drop(server.create("old", json!({"preset": "expert"})).await);
    assert_has!(server.restart().await.watch("old").await.state, {"game": 1, "seq": 0});
}

#[tokio::test]
async fn games_come_back_whole_wherever_a_flush_cut_them_and_abandoned_ones_are_dropped() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    let mut bob = server.create("nook", costly()).await;
    for _ in 0..20 {
        bob.request("new_game").await;
    }
    ada.reveal(0, 2).await;
    let games = "SELECT count(*) FROM journal WHERE room = ?";
    let flushed = |room| server.database().query_one(games, [room], |row| row.get::<_, i64>(0));
    assert_eq!((flushed("den"), flushed("nook")), (Ok(1), Ok(0)));
    let replay = server.get("/api/rooms/den/replays/1").await.json();
    assert_eq!(last_board(&replay), ada.board);
}
