//! The admin's tools reach every node.

use serde_json::json;

use super::nodes;
use crate::{
    admin::{MALLORY, act, each, read},
    support::{assert_has, den, refused},
};

#[tokio::test]
async fn the_admin_sees_and_acts_on_the_rooms_of_other_nodes() {
    let (_postgres, [a, b, c]) = nodes("").await;
    let mut ada = a.enter("den", json!({"create": den(), "unlisted": true})).await;
    let mut bob = b.forwarded_for(MALLORY).play("den", "bob").await;
    let mut cy = b.forwarded_for(MALLORY).create("nook", den()).await;
    assert_eq!(each(&read(&c, "rooms").await["rooms"], "name"), json!(["den", "nook"]));
    assert_has!(read(&c, "rooms/den").await["people"][1], {"name": "bob", "address": MALLORY});
    let top = read(&c, "top").await;
    let shares = top["shares"].as_array().unwrap();
    let rooms = shares.iter().find(|share| share["name"] == "rooms").unwrap();
    assert!(rooms["users"].as_array().unwrap().contains(&json!({"address": MALLORY, "amount": 1})));

    assert_has!(act(&c, "announce", json!({"text": "hello"})).await, {"rooms": 2});
    assert_has!(bob.next_of("chat").await, {"text": "hello"});
    act(&c, "rooms/den/mute", json!({"person": "bob", "on": true})).await;
    assert_has!(bob.ask(json!({"type": "chat", "text": "hi"})).await, {"type": "error"});

    assert_has!(act(&c, "ban", json!({"address": MALLORY})).await, {"sent_away": 2});
    for client in [&mut bob, &mut cy] {
        refused(client.next_of("error").await, "kicked");
    }
    refused(b.forwarded_for(MALLORY).knock("den", json!({})).await, "kicked");
    act(&b, "unban", json!({"address": MALLORY})).await;
    c.forwarded_for(MALLORY).play("den", "bob").await;

    act(&c, "rooms/den/close", json!({})).await;
    refused(ada.next_of("error").await, "kicked");
    refused(b.knock("den", json!({})).await, "no_such_room");
}

#[tokio::test]
async fn a_node_that_did_not_hear_of_a_ban_finds_it_in_the_database() {
    let (_postgres, [a, b]) = nodes("").await;
    let mut mallory = a.forwarded_for(MALLORY).create("den", den()).await;
    a.from_nodes.cut();
    act(&b, "ban", json!({"address": MALLORY})).await;
    refused(mallory.next_of("error").await, "kicked");
}
