//! Seats outlast connections, and rooms outlast their people only for a while.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Client, TestServer, assert_has, den, eventually, refused};

/// Closes `leaver`'s socket, and waits until `witness` has been told.
async fn leave(leaver: &mut Client, witness: &mut Client) {
    leaver.socket.close(None).await.unwrap();
    let id = &leaver.you;
    witness.until(|message| message["id"] == *id && message["connected"] == false).await;
}

#[tokio::test]
async fn a_token_takes_back_the_seat_with_its_score() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    bob.reveal(3, 0).await;
    leave(&mut bob, &mut ada).await;
    let back = server.resume("den", &bob).await;
    assert_eq!((&back.you, &back.token), (&bob.you, &bob.token));
    let seat = json!({"id": bob.you, "name": "bob", "score": 1, "connected": true, "host": false});
    assert_has!(ada.next_of("player").await, seat);
}

#[tokio::test]
async fn a_token_in_use_replaces_the_old_connection() {
    let server = TestServer::start().await;
    let mut old = server.create("den", den()).await;
    let mut new = server.resume("den", &old).await;
    refused(old.next_of("error").await, "replaced");
    assert_eq!(old.closed().await, Some(1000));
    assert_has!(new.sync().await["players"][0], {"connected": true, "host": true});
}

#[tokio::test]
async fn an_unknown_token_is_a_new_seat_and_a_taken_name_gets_a_number() {
    let server = TestServer::start().await;
    let name = "語".repeat(32);
    let ada = server.enter("den", json!({"name": name, "create": {}})).await;
    let other = server.enter("den", json!({"name": name, "token": "made up"})).await;
    assert_ne!(other.you, ada.you);
    assert_ne!(other.token, "made up");
    let numbered = other.state["players"][1]["name"].as_str().unwrap();
    assert!(numbered.ends_with('2') && numbered.chars().count() <= 32, "{numbered}");
}

#[tokio::test]
async fn a_name_that_looks_like_a_players_or_a_spectators_gets_a_number() {
    let server = TestServer::start().await;
    let _bob = server.enter("den", json!({"name": "bob", "create": {}})).await;
    let _zoe = server.enter("den", json!({"name": "zoé", "role": "spectator"})).await;
    for (wanted, given) in [
        ("b\u{43e}b", "b\u{43e}b2"),
        ("bob\u{200b}", "bob\u{200b}3"),
        ("zoe\u{301}", "zoe\u{301}2"),
        ("[s\u{435}rver]", "[s\u{435}rver]2"),
        ("Bob", "Bob"),
    ] {
        let twin = server.play("den", wanted).await;
        assert_eq!(twin.state["players"].as_array().unwrap().last().unwrap()["name"], given);
    }
}

#[tokio::test]
async fn a_full_room_gives_up_the_seat_that_has_been_empty_longest() {
    let server = TestServer::with("limits.players_per_room = 3").await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    let mut cy = server.play("den", "cy").await;
    refused(server.knock("den", json!({})).await, "room_full");
    leave(&mut cy, &mut ada).await;
    leave(&mut bob, &mut ada).await;
    let _dee = server.play("den", "dee").await;
    assert_has!(ada.next_of("left").await, {"id": cy.you});
    assert_eq!(server.resume("den", &bob).await.you, bob.you);
}

#[tokio::test]
async fn a_stand_in_can_neither_kick_the_owner_nor_wipe_the_game() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    ada.reveal(3, 0).await;
    leave(&mut ada, &mut bob).await;
    assert_has!(bob.sync().await["players"][1], {"host": true});
    refused(bob.ask(json!({"type": "kick", "player": ada.you})).await, "not_allowed");
    refused(bob.request("new_game").await, "not_allowed");

    let back = server.resume("den", &ada).await;
    assert_has!(back.state, {"game": 1, "revealed": 18});
    bob.until(|message| message["name"] == "bob" && message["host"] == false).await;
}

#[tokio::test]
async fn only_the_host_changes_settings_or_abandons_a_game() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    let expert = json!({"type": "new_game", "settings": {"preset": "expert"}});
    refused(bob.request("new_game").await, "not_allowed");
    bob.reveal(1, 2).await;
    refused(bob.ask(expert.clone()).await, "not_allowed");
    assert_has!(ada.ask(expert).await, {"type": "ack"});
    assert_has!(bob.next_of("state").await["settings"], {"cols": 30, "custom": false});
    ada.reveal(5, 5).await;
    assert_has!(ada.request("new_game").await, {"type": "ack"});
    assert_has!(ada.state, {"game": 3, "status": "waiting"});
}

#[tokio::test]
async fn an_empty_room_leaves_memory_and_loads_again() {
    let server = TestServer::with("timeouts.idle_room_s = 1").await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    assert!(server.metric("cosweep_board_bytes").await > 0.0);
    ada.socket.close(None).await.unwrap();
    eventually(async || server.metric("cosweep_rooms").await == 0.0).await;
    assert_eq!(server.metric("cosweep_board_bytes").await, 0.0);
    assert_eq!(server.resume("den", &ada).await.board, ada.board);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_join_while_an_empty_room_closes_never_hangs() {
    let keys =
        "timeouts.idle_room_s = 1\nstorage.in_memory = true\nlimits.new_rooms_per_minute = 99";
    let server = &TestServer::with(keys).await;
    let visits = (0..60).map(|index| async move {
        let room = format!("room{index}");
        drop(server.create(&room, den()).await);
        // The joins fall on both sides of the closing, a millisecond apart.
        tokio::time::sleep(std::time::Duration::from_millis(975 + index)).await;
        let answer = server.knock(&room, json!({})).await;
        assert!(answer["type"] == "state" || answer["code"] == "no_such_room", "{answer}");
    });
    join_all(visits).await;
}
