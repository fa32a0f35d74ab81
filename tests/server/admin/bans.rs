//! Bans from the whole server.

use serde_json::json;

use super::{MALLORY, act, as_admin, each, kept, read, restarted, say};
use crate::support::{assert_has, den, eventually, refused};

#[tokio::test]
async fn a_ban_empties_every_room_of_its_address_at_once_and_outlasts_a_restart() {
    let server = kept("").await;
    let door = server.forwarded_for(MALLORY);
    let mut ada = server.create("den", den()).await;
    let mut mallory = door.play("den", "mallory").await;
    let mut others = [door.watch("den").await, door.create("lair", den()).await];
    let mut waiting = door.open("den").await;
    say(&mut mallory, "rude").await;
    say(&mut ada, "please stop").await;

    let banned = act(&server, "ban", json!({"address": MALLORY})).await;
    assert_has!(banned, {"address": MALLORY, "seconds_left": null, "sent_away": 3});
    for client in others.iter_mut().chain([&mut mallory]) {
        assert!(refused(client.next_of("error").await, "kicked").contains("banned"));
        assert_eq!(client.closed().await, Some(1000));
    }
    refused(waiting.join(json!({})).await, "kicked");
    assert_has!(ada.next_of("chat_removed").await, {"by": mallory.you});
    let state = ada.sync().await;
    assert_eq!(each(&state["chat"], "text"), json!(["please stop"]));
    assert_eq!(each(&state["players"], "connected"), json!([true, false]));

    let server = restarted(server).await;
    let door = server.forwarded_for(MALLORY);
    refused(door.knock("den", json!({"token": mallory.token})).await, "kicked");
    refused(door.knock("new", json!({"create": {}})).await, "kicked");
    assert_eq!(door.get("/api/rooms").await.status, 403);
    assert_eq!(each(&read(&door, "bans").await["bans"], "address"), json!([MALLORY]));

    act(&door, "unban", json!({"address": MALLORY})).await;
    door.watch("den").await;
    let server = restarted(server).await;
    assert_eq!(server.forwarded_for(MALLORY).resume("den", &mallory).await.you, mallory.you);
}

#[tokio::test]
async fn a_ban_for_a_time_says_how_long_and_ends_by_itself() {
    let server = kept("").await;
    let join = async || server.forwarded_for(MALLORY).knock("den", json!({"create": {}})).await;
    act(&server, "ban", json!({"address": MALLORY, "seconds": 3600})).await;
    assert!(refused(join().await, "kicked").ends_with("try again in 1h"));
    act(&server, "ban", json!({"address": MALLORY, "seconds": 1})).await;
    eventually(async || join().await["type"] == "state").await;
    assert_eq!(read(&server, "bans").await, json!({"bans": []}));
}

#[tokio::test]
async fn a_ban_covers_a_range_and_an_ipv6_subscribers_whole_prefix() {
    let server = kept("").await;
    for (typed, meant, inside, outside) in [
        ("2001:db8::7", "2001:db8::/64", "2001:db8::ffff", "2001:db8:0:1::7"),
        (" 198.51.100.9/24", "198.51.100.0/24", "198.51.100.200", "198.51.101.9"),
        ("::ffff:203.0.113.7", MALLORY, MALLORY, "203.0.113.8"),
    ] {
        assert_has!(act(&server, "ban", json!({"address": typed})).await, {"address": meant});
        refused(server.forwarded_for(inside).knock("den", json!({"create": {}})).await, "kicked");
        server.forwarded_for(outside).create("den", den()).await;
    }
    let reply =
        as_admin(&server).post("/api/admin/unban", json!({"address": "198.51.100.9"})).await;
    assert!(reply.status == 404 && reply.body.contains("unban 198.51.100.0/24"), "{}", reply.body);
}

#[tokio::test]
async fn a_ban_that_makes_no_sense_is_refused_with_its_cause() {
    let server = kept("").await;
    for (body, cause) in [
        (json!({"address": "mallory"}), "is no address"),
        (json!({"address": MALLORY, "seconds": 0}), "seconds"),
        (json!({"address": MALLORY, "for": 60}), "unknown field"),
    ] {
        let reply = as_admin(&server).post("/api/admin/ban", body).await;
        assert!((400..500).contains(&reply.status) && reply.body.contains(cause), "{}", reply.body);
    }
    assert_eq!(read(&server, "bans").await, json!({"bans": []}));
}

#[tokio::test]
async fn nobody_who_joins_during_a_ban_stays() {
    let server = kept("").await;
    let _ada = server.enter("den", json!({"create": {}, "password": "sesame"})).await;
    let mut mallory = server.forwarded_for(MALLORY).open("den").await;
    // The password's hash keeps the join between the first look at the bans and the room.
    mallory.send(json!({"type": "join", "name": "mallory", "password": "sesame"})).await;
    act(&server, "ban", json!({"address": MALLORY})).await;
    refused(mallory.next_of("error").await, "kicked");
}
