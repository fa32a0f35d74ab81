//! Listing and closing rooms, and announcing to them.

use serde_json::json;

use super::{act, as_admin, each, kept, read, restarted};
use crate::support::{assert_has, den, eventually, refused};

#[tokio::test]
async fn the_admin_sees_unlisted_rooms_in_memory_and_stored() {
    let server = kept("").await;
    server.enter("old", json!({"create": {}, "unlisted": true})).await;
    let server = restarted(server).await;
    let _ada = server.enter("new", json!({"create": den(), "unlisted": true})).await;
    eventually(async || read(&server, "rooms").await["rooms"][0]["in_memory"] == true).await;
    let rooms = &read(&server, "rooms").await["rooms"];
    assert_eq!(each(rooms, "name"), json!(["new", "old"]));
    assert_has!(rooms[0]["listing"], {"players": 1, "rows": 4});
    assert_has!(rooms[1], {"unlisted": true, "in_memory": false});
}

#[tokio::test]
async fn closing_gives_everyone_the_reason_and_leaves_nothing_of_the_room() {
    for storage in ["", "storage.in_memory = true"] {
        let server = kept(storage).await;
        let mut spared = server.create("other", den()).await;
        let mut ada = server.create("den", den()).await;
        let mut eve = server.watch("den").await;
        ada.reveal(1, 2).await;
        let closed = act(&server, "rooms/den/close", json!({"reason": "spam"})).await;
        assert_has!(closed, {"sent_away": 2});
        for client in [&mut ada, &mut eve] {
            assert!(refused(client.next_of("error").await, "kicked").ends_with("the room: spam"));
            assert_eq!(client.closed().await, Some(1000));
        }
        refused(server.knock("den", json!({"token": ada.token})).await, "no_such_room");
        assert_eq!(
            as_admin(&server).post("/api/admin/rooms/den/close", json!({})).await.status,
            404
        );
        assert_has!(server.create("den", json!({})).await.state, {"game": 1, "status": "waiting"});
        assert_eq!(server.get("/api/rooms/den/replays/1").await.status, 404);
        assert_has!(spared.reveal(3, 0).await, {"type": "diff"});
    }
}

#[tokio::test]
async fn a_room_that_is_too_damaged_to_load_can_be_closed() {
    let server = kept("").await;
    server.create("den", den()).await;
    let server = restarted(server).await;
    let damage = "DELETE FROM intake; UPDATE journal SET data = x'00';
        INSERT INTO journal VALUES ('den', 1, 99, 0, '', x'00')";
    server.database().execute_batch(damage).unwrap();
    refused(server.knock("den", json!({})).await, "storage_failed");
    assert_has!(act(&server, "rooms/den/close", json!({})).await, {"sent_away": 0});
    server.create("den", den()).await;
}

#[tokio::test]
async fn an_announcement_is_a_line_of_chat_that_no_visitor_can_imitate() {
    let server = kept("").await;
    let impostor = server.enter("den", json!({"name": "[server]", "create": {}})).await;
    assert_has!(impostor.state["players"][0], {"name": "[server]2"});
    let mut clients = [impostor, server.create("lair", den()).await, server.watch("lair").await];
    assert_has!(act(&server, "announce", json!({"text": "back at\u{1b} six"})).await, {"rooms": 2});
    for client in &mut clients {
        assert_has!(client.next_of("chat").await, {"by": 0, "name": "[server]", "text": "back at six"});
    }
    refused(clients[0].ask(json!({"type": "kick", "player": 0})).await, "not_allowed");
    assert_eq!(
        as_admin(&server).post("/api/admin/announce", json!({"text": " "})).await.status,
        400
    );
}
