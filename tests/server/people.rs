//! People are known by their tokens, and a removal hits the one that was meant.

use serde_json::{Value, json};

use crate::support::{Client, TestServer, assert_has, den, eventually, refused};

const BEHIND_A_PROXY: &str = "trusted_proxies = ['127.0.0.1']\n";

async fn kick(host: &mut Client, id: &Value) -> Value {
    host.ask(json!({"type": "kick", "player": id})).await
}

fn watching_again(spectator: &Client) -> Value {
    let welcome = spectator.received("welcome").next().unwrap();
    json!({"role": "spectator", "watch_token": welcome["watch_token"]})
}

#[tokio::test]
async fn a_spectator_is_known_again_after_a_restart_and_no_id_is_used_twice() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut eve = server.watch("den").await;
    for line in 1..=31 {
        eve.ask(json!({"type": "chat", "text": line.to_string()})).await;
    }
    let (server, ..) = tokio::join!(server.restart(), ada.closed(), eve.closed());

    let (mut ada, mut bob) = (server.resume("den", &ada).await, server.play("den", "bob").await);
    assert_eq!(bob.state["chat"].as_array().unwrap().len(), 30);
    assert_has!(bob.state["chat"][29], {"line": 31, "by": eve.you, "text": "31"});
    assert_ne!(bob.you, eve.you);
    let back = server.enter("den", watching_again(&eve)).await;
    assert_eq!((&back.you, &back.token), (&eve.you, &Value::Null));
    assert_has!(kick(&mut ada, &eve.you).await, {"type": "ack"});
    refused(server.knock("den", watching_again(&eve)).await, "kicked");
    assert_has!(bob.reveal(3, 0).await, {"type": "diff"});
}

#[tokio::test]
async fn the_host_can_find_a_silent_spectator_remove_them_and_undo_it() {
    let server = TestServer::with(BEHIND_A_PROXY).await;
    let away = server.forwarded_for("192.0.2.1");
    let mut ada = server.create("den", den()).await;
    let mut eve = away.watch("den").await;
    let listed = json!([{"id": eve.you, "name": "eve", "muted": false}]);
    ada.send(json!({"type": "list_spectators"})).await;
    assert_has!(ada.next_of("spectator_list").await, {"spectators": listed, "removed": []});
    kick(&mut ada, &eve.you).await;
    refused(eve.next_of("error").await, "kicked");
    ada.send(json!({"type": "list_spectators"})).await;
    assert_has!(ada.next_of("spectator_list").await, {"spectators": [], "removed": listed});

    assert_has!(ada.ask(json!({"type": "unkick", "player": eve.you})).await, {"type": "ack"});
    assert_eq!(away.enter("den", watching_again(&eve)).await.you, eve.you);
    assert_has!(away.knock("den", json!({})).await, {"type": "state"});
}

#[tokio::test]
async fn a_removal_spares_the_hosts_address_and_those_who_were_there() {
    let server = TestServer::with(BEHIND_A_PROXY).await;
    let away = server.forwarded_for("192.0.2.1");
    let mut ada = server.create("den", den()).await;
    let guest = server.play("den", "guest").await;
    kick(&mut ada, &guest.you).await;
    refused(server.knock("den", json!({"token": guest.token})).await, "kicked");
    assert_has!(server.knock("den", json!({"role": "spectator"})).await, {"type": "state"});

    let (rude, cy) = (away.play("den", "rude").await, away.play("den", "cy").await);
    let eve = away.watch("den").await;
    kick(&mut ada, &rude.you).await;
    refused(away.knock("den", json!({})).await, "kicked");
    assert_eq!(away.enter("den", watching_again(&eve)).await.you, eve.you);
    assert_eq!(away.resume("den", &cy).await.you, cy.you);
}

#[tokio::test]
async fn a_removal_follows_the_person_to_another_address_or_seat_after_the_room_was_unloaded() {
    let server = TestServer::with(&format!("{BEHIND_A_PROXY}timeouts.idle_room_s = 1")).await;
    let [home, cafe] = ["192.0.2.1", "192.0.2.2"].map(|address| server.forwarded_for(address));
    let mut ada = server.create("den", den()).await;
    let (mut rude, mut second) = (home.play("den", "rude").await, home.play("den", "rude").await);
    for client in [&mut ada, &mut rude, &mut second] {
        client.socket.close(None).await.unwrap();
    }
    eventually(async || server.metric("cosweep_rooms").await == 0.0).await;

    kick(&mut server.resume("den", &ada).await, &rude.you).await;
    refused(home.knock("den", json!({})).await, "kicked");
    refused(cafe.knock("den", json!({"token": rude.token})).await, "kicked");
    let elsewhere = server.forwarded_for("192.0.2.3");
    refused(elsewhere.knock("den", json!({"other_tokens": [rude.token]})).await, "kicked");
    let own_seat = json!({"token": second.token, "other_tokens": [rude.token]});
    assert_eq!(home.enter("den", own_seat).await.you, second.you);
}

#[tokio::test]
async fn a_stand_in_removes_only_those_who_are_there_and_erases_no_score() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut cy = server.play("den", "cy").await;
    let mut leader = server.play("den", "leader").await;
    leader.reveal(3, 0).await;
    for leaver in [&mut ada, &mut leader] {
        leaver.socket.close(None).await.unwrap();
        cy.until(|message| message["id"] == leaver.you && message["connected"] == false).await;
    }
    refused(kick(&mut cy, &leader.you).await, "not_allowed");
    let leader = server.resume("den", &leader).await;
    assert_has!(kick(&mut cy, &leader.you).await, {"type": "ack"});
    assert_has!(cy.sync().await["players"][2], {"score": 1, "connected": false});
}

#[tokio::test]
async fn a_join_that_is_sent_again_takes_one_seat_and_an_exclusive_one_no_strangers_room() {
    let server = TestServer::start().await;
    let join = json!({"create": den(), "exclusive": true, "new_token": "t".repeat(32)});
    let first = server.enter("den", join.clone()).await;
    let again = server.enter("den", join).await;
    assert_eq!((&again.you, &again.token), (&first.you, &json!("t".repeat(32))));
    refused(server.knock("den", json!({"create": den(), "exclusive": true})).await, "room_exists");
    refused(server.knock("den", json!({"new_token": "short"})).await, "bad_message");
}
