//! Points and sanctions belong to a person, through all their seats and tabs.

use serde_json::{Value, json};

use crate::{
    admin::{each, kept, kept_in},
    profiles::secret,
    support::{Client, Door, assert_has, den, eventually, refused, with},
};

pub fn person(name: &str) -> Value {
    json!({"name": name, "profile": secret(name)})
}

/// Ada hosts a locked race, and Bob comes from another address.
async fn party(door: &Door) -> (Client, Client, Door) {
    let race = json!({"mode": "race", "countdown_s": 0, "freeze_s": 0, "overtime_s": 600});
    let create = json!({"create": with(den(), race), "password": "sesame"});
    let ada = door.enter("den", with(person("ada"), create)).await;
    let away = door.forwarded_for("192.0.2.1");
    (ada, away.enter("den", with(person("bob"), json!({"password": "sesame"}))).await, away)
}

async fn finish(racer: &mut Client) {
    racer.reveal(3, 0).await;
    assert_has!(racer.reveal(0, 2).await, {"type": "diff"});
}

async fn act(host: &mut Client, kind: &str, whom: &Client) {
    let answer = host.ask(json!({"type": kind, "player": whom.you, "on": true})).await;
    assert_has!(answer, {"type": "ack"});
}

async fn chat(client: &mut Client) -> Value {
    client.ask(json!({"type": "chat", "text": "hello"})).await
}

#[tokio::test]
async fn undoing_a_removal_gives_back_the_seat_with_its_points() {
    let server = kept("").await;
    let (mut ada, mut bob, away) = party(&server).await;
    ada.request("start").await;
    finish(&mut bob).await;
    ada.request("new_game").await;
    let standings = ada.sync().await["standings"].take();
    assert_has!(standings[0], {"name": "bob", "points": 1, "wins": 1});

    act(&mut ada, "kick", &bob).await;
    let asker = away.holding(&bob);
    assert_has!(asker.get("/api/rooms/den").await.json(), {"removed": true});
    refused(server.forwarded_for("192.0.2.9").knock("den", person("bob")).await, "kicked");
    act(&mut ada, "unkick", &bob).await;
    assert_ne!(asker.get("/api/rooms/den").await.json()["removed"], true);

    let mut back = away.resume("den", &bob).await;
    assert_eq!((&back.you, &back.state["standings"]), (&bob.you, &standings));
    assert_has!(back.next_of("notice").await, {"what": "let_back_in", "by": "ada"});
}

#[tokio::test]
async fn a_second_tab_is_as_muted_and_benched_until_the_room_is_handed_to_its_person() {
    let server = kept("").await;
    let (mut ada, mut bob, away) = party(&server).await;
    for (kind, what) in [("mute", "muted"), ("bench", "benched")] {
        act(&mut ada, kind, &bob).await;
        assert_has!(bob.next_of("notice").await, {"what": what, "by": "ada"});
    }
    let mut tab = away.enter("den", person("bob")).await;
    assert_has!(tab.state["players"][2], {"muted": true, "sitting_out": true, "sit_out": "benched"});
    assert_eq!(each(&tab.state["standings"], "name"), json!(["ada", "bob"]));
    refused(chat(&mut tab).await, "not_allowed");
    refused(tab.request("take_seat").await, "not_allowed");
    assert!(!json!(ada.sync().await).to_string().contains(&secret("bob")));

    act(&mut ada, "make_host", &bob).await;
    assert_has!(chat(&mut tab).await, {"type": "ack"});
    assert_has!(bob.sync().await["players"][1], {"host": true, "muted": false, "sitting_out": false});
}

#[tokio::test]
async fn removing_a_spare_seat_leaves_its_person_playing_after_a_restart() {
    let server = kept("").await;
    let (mut ada, bob, away) = party(&server).await;
    let spare = away.enter("den", person("bob")).await;
    let id = spare.you.clone();
    drop(spare);
    eventually(async || ada.sync().await["players"][2]["connected"] == false).await;
    assert_has!(ada.ask(json!({"type": "kick", "player": id})).await, {"type": "ack"});

    let (token, _) = (bob.token.clone(), drop((ada, bob)));
    let server = kept_in(server.stop().await, "").await;
    let join = with(person("bob"), json!({"token": token}));
    let back = server.forwarded_for("192.0.2.1").enter("den", join).await;
    assert_eq!(each(&back.state["players"], "name"), json!(["ada", "bob"]));
}

#[tokio::test]
async fn a_watcher_is_told_of_a_mute_and_pays_for_no_housemates_removal() {
    let server = kept("").await;
    let (mut ada, bob, away) = party(&server).await;
    let watch = json!({"name": "cy", "role": "spectator"});
    let mut cy = away.enter("den", with(watch.clone(), json!({"password": "sesame"}))).await;
    act(&mut ada, "kick", &bob).await;
    act(&mut ada, "mute", &cy).await;
    assert_has!(cy.next_of("notice").await, {"what": "muted", "by": "ada"});

    let token = cy.received("welcome").next().unwrap()["watch_token"].clone();
    let mut cy = away.enter("den", with(watch, json!({"watch_token": token}))).await;
    assert_has!(cy.request("take_seat").await, {"type": "ack"});
    assert_has!(cy.sync().await["players"][1], {"name": "cy", "muted": true});
    refused(away.knock("den", json!({"password": "sesame"})).await, "kicked");
}

#[tokio::test]
async fn one_who_was_away_is_told_on_return_and_only_once() {
    let server = kept("").await;
    let (mut ada, bob, away) = party(&server).await;
    let (id, token, ()) = (bob.you.clone(), bob.token.clone(), drop(bob));
    eventually(async || ada.sync().await["players"][1]["connected"] == false).await;
    ada.ask(json!({"type": "make_host", "player": id})).await;
    for told in [json!(["made_host"]), json!([])] {
        let mut bob = away.enter("den", json!({"token": token})).await;
        bob.sync().await;
        assert_eq!(each(&bob.received("notice").cloned().collect(), "what"), told);
    }
}

#[tokio::test]
async fn a_finish_goes_and_returns_with_its_racer_and_counts_when_the_host_deals_again() {
    let server = kept("").await;
    let (mut ada, mut bob, away) = party(&server).await;
    ada.request("start").await;
    finish(&mut bob).await;
    act(&mut ada, "kick", &bob).await;
    let state = ada.sync().await;
    assert_eq!(
        (each(&state["racers"], "seconds"), &state["overtime_ms"]),
        (json!([null]), &json!(null))
    );
    act(&mut ada, "unkick", &bob).await;
    let _back = away.resume("den", &bob).await;
    ada.request("new_game").await;

    let summary = ada.received("summary").next().unwrap();
    assert_has!(summary, {"winners": [bob.you]});
    let asker = server.holding(&ada);
    let listed = asker.get("/api/rooms/den/games").await.json()["games"][0].take();
    let replayed = asker.get("/api/rooms/den/replays/1").await.json()["summary"].take();
    for field in ["seconds", "players", "winners"] {
        assert_eq!((&listed[field], &replayed[field]), (&summary[field], &summary[field]));
    }
}

#[tokio::test]
async fn a_party_comes_back_to_its_own_room_and_to_no_strangers() {
    let server = kept("").await;
    let (mut ada, bob, away) = party(&server).await;
    let (id, token, ()) = (bob.you.clone(), bob.token.clone(), drop(bob));
    let _stranger = server.create("nook", den()).await;
    refused(away.knock("nook", json!({"token": token, "returning": true})).await, "other_room");

    // At a new origin a browser has neither its token nor its profile.
    eventually(async || ada.sync().await["players"][1]["connected"] == false).await;
    ada.request("reopen_seats").await;
    refused(away.knock("den", json!({"name": "bob"})).await, "wrong_password");
    let join = json!({"name": "bob", "password": "sesame"});
    let back = away.enter("den", join.clone()).await;
    assert_eq!(back.you, id);
    assert_ne!(away.enter("den", join).await.you, id);
}

#[tokio::test]
async fn those_who_must_sit_out_take_turns_at_it() {
    let server = kept("").await;
    let mut players = vec![server.create("den", json!({"mode": "flags"})).await];
    for _ in 1..12 {
        players.push(server.play("den", "guest").await);
    }
    let mut left_out = Vec::new();
    for _ in 0..3 {
        players[0].request("start").await;
        let seats = players[0].sync().await["players"].take();
        let benched = seats.as_array().unwrap().iter().filter(|seat| seat["benched"] == true);
        left_out.extend(benched.map(|seat| seat["id"].as_u64().unwrap()));
        players[0].request("new_game").await;
    }
    left_out.sort_unstable();
    assert_eq!(left_out, Vec::from_iter(1..=12));
    assert_has!(players[11].next_of("notice").await, {"what": "left_out"});
}

#[tokio::test]
async fn watchers_lines_reach_the_players_at_the_end_and_play_takes_the_podium_down() {
    let server = kept("").await;
    let mut ada = server.create("den", with(den(), json!({"mode": "versus"}))).await;
    let (mut bob, mut eve) = (server.play("den", "bob").await, server.watch("den").await);
    ada.request("end_evening").await;
    ada.request("start").await;
    chat(&mut eve).await;
    assert_has!(ada.sync().await, {"podium": false, "chat": []});
    finish(&mut ada).await;
    assert_has!(ada.next_of("chat").await, {"name": "eve", "text": "hello"});

    ada.request("end_evening").await;
    bob.request("new_game").await;
    assert_has!(ada.sync().await, {"podium": true, "game": 2});
}

#[tokio::test]
async fn racers_who_all_go_out_at_once_share_no_win() {
    let server = kept("").await;
    let race = json!({"mode": "race", "countdown_s": 0, "lives": 1});
    let mut ada = server.create("den", with(den(), race)).await;
    let mut bob = server.play("den", "bob").await;
    ada.request("start").await;
    ada.reveal(1, 2).await;
    bob.reveal(1, 2).await;
    assert_has!(ada.next_of("summary").await, {"winners": []});
    assert_eq!(each(&ada.sync().await["standings"], "wins"), json!([0, 0]));
}
