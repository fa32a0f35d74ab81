//! Seeing, muting and renaming the people of a room.

use serde_json::json;

use super::{MALLORY, act, as_admin, each, kept, read, restarted, say};
use crate::support::{assert_has, den, eventually, refused};

#[tokio::test]
async fn who_shows_addresses_and_lines_even_of_a_spectator_who_has_left() {
    let server = kept("").await;
    let _ada = server.enter("den", json!({"create": {}, "password": "sesame"})).await;
    let watch = json!({"name": "eve", "role": "spectator", "password": "sesame"});
    let mut eve = server.forwarded_for(MALLORY).enter("den", watch).await;
    say(&mut eve, "rude").await;
    drop(eve);
    eventually(async || read(&server, "rooms/den").await["people"][1]["connected"] == false).await;
    let people = &read(&server, "rooms/DEN").await["people"];
    assert_has!(people[0], {"name": "ada", "role": "host", "address": "127.0.0.1", "said": []});
    assert_has!(people[1], {"name": "eve", "role": "spectator", "address": MALLORY, "said": ["rude"]});
    assert_eq!(as_admin(&server).get("/api/admin/rooms/nowhere").await.status, 404);
}

#[tokio::test]
async fn a_mute_removes_the_lines_and_not_even_the_owner_undoes_it() {
    let server = kept("").await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.play("den", "bob").await;
    say(&mut bob, "hello").await;
    say(&mut ada, "rude").await;
    act(&server, "rooms/den/mute", json!({"person": "ada", "on": true})).await;
    assert_has!(bob.next_of("chat_removed").await, {"by": ada.you});
    assert_has!(bob.next_of("player").await, {"id": ada.you, "muted": true});

    let server = restarted(server).await;
    let (mut ada, mut bob) = (server.resume("den", &ada).await, server.resume("den", &bob).await);
    refused(ada.ask(json!({"type": "mute", "player": ada.you, "on": false})).await, "not_allowed");
    ada.request("new_game").await;
    assert!(refused(say(&mut ada, "ruder").await, "not_allowed").contains("admin"));
    say(&mut bob, "better").await;
    let chat = &bob.sync().await["chat"];
    assert_eq!(
        (each(chat, "text"), each(chat, "line")),
        (json!(["hello", "better"]), json!([1, 3]))
    );

    act(&server, "rooms/den/mute", json!({"person": "1", "on": false})).await;
    assert_has!(say(&mut ada, "sorry").await, {"type": "ack"});
}

#[tokio::test]
async fn a_new_name_replaces_the_old_everywhere_and_sticks() {
    let server = kept("").await;
    let mut ada = server.create("den", den()).await;
    let mut player = server.play("den", "rude").await;
    let mut watcher = server.enter("den", json!({"name": "ruder", "role": "spectator"})).await;
    say(&mut player, "rude words").await;
    say(&mut watcher, "ruder words").await;
    ada.reveal(3, 0).await;
    ada.reveal(0, 2).await;
    for (old, new) in [("rude", "guest"), ("ruder", "guest2")] {
        let renamed =
            act(&server, "rooms/den/rename", json!({"person": old, "name": "guest"})).await;
        assert_has!(renamed["people"][0], {"name": new, "said": []});
    }
    ada.until(|message| message["players"][1]["name"] == "guest").await;

    let server = restarted(server).await;
    let mut player = server.enter("den", json!({"name": "rude", "token": player.token})).await;
    let token = &watcher.log[0]["watch_token"];
    let again = json!({"name": "ruder", "role": "spectator", "watch_token": token});
    say(&mut server.enter("den", again).await, "hello").await;
    assert_has!(player.next_of("chat").await, {"name": "guest2"});
    assert!(
        player.received("summary").count() == 1 && !json!(player.log).to_string().contains("rude")
    );
}

#[tokio::test]
async fn a_number_is_an_id_whatever_names_visitors_take() {
    let server = kept("").await;
    let _both = (
        server.enter("den", json!({"name": "2", "create": {}})).await,
        server.play("den", "1").await,
    );
    let muted = act(&server, "rooms/den/mute", json!({"person": "2", "on": true})).await;
    assert_has!(muted["people"][0], {"id": 2, "name": "1", "muted": true});
    for (body, cause) in [
        (json!({"person": "eve", "name": "guest"}), "nobody in den has the name \"eve\""),
        (json!({"person": "1", "name": " "}), "1 to 32"),
    ] {
        let reply = as_admin(&server).post("/api/admin/rooms/den/rename", body).await;
        assert!(reply.status == 400 && reply.body.contains(cause), "{}", reply.body);
    }
}
