//! A fixture of all that people leave behind: evenings, races, sanctions, records, daily attempts
//! and bans. `party.json` has what the server said of it, for later versions to say again.

use std::{fs, path::Path};

use serde_json::{Map, Value, json};

use super::FOLDER;
use crate::{
    admin::{MALLORY, act, kept},
    profiles::secret,
    storage::lasting,
    support::{Client, Door, den, with},
};

fn person(name: &str) -> Value {
    json!({"name": name, "profile": secret(name)})
}

async fn host(door: &Door, room: &str, settings: Value) -> Client {
    door.enter(room, with(person("ada"), json!({"create": settings}))).await
}

fn race(more: Value) -> Value {
    with(with(den(), json!({"mode": "race", "countdown_s": 0, "freeze_s": 0})), more)
}

async fn win(racer: &mut Client) {
    racer.reveal(3, 0).await;
    racer.reveal(0, 2).await;
}

/// Its current game has ended, so its standings depend on that game's moves.
async fn evening(door: &Door, secrets: &mut Map<String, Value>) -> Client {
    let mut ada = host(door, "evening", race(json!({"overtime_s": 1}))).await;
    let mut bob = door.enter("evening", person("bob")).await;
    let mut cy = door.play("evening", "cy").await;
    ada.request("start").await;
    ada.reveal(1, 2).await;
    cy.reveal(3, 0).await;
    win(&mut bob).await;
    ada.next_of("summary").await;

    let versus = with(den(), json!({"mode": "versus"}));
    ada.ask(json!({"type": "new_game", "settings": versus})).await;
    ada.request("start").await;
    cy.flag(1, 2, true).await;
    win(&mut ada).await;

    let dan = door.forwarded_for("192.0.2.1").play("evening", "dan").await;
    let mut eve = door.watch("evening").await;
    eve.ask(json!({"type": "chat", "text": "rude"})).await;
    ada.ask(json!({"type": "kick", "player": dan.you})).await;
    ada.ask(json!({"type": "new_game", "settings": race(json!({"overtime_s": 0}))})).await;
    act(door, "rooms/evening/rename", json!({"person": "eve", "name": "guest"})).await;
    act(door, "rooms/evening/mute", json!({"person": "guest", "on": true})).await;
    bob.ask(json!({"type": "chat", "text": "último 🙂"})).await;
    ada.request("start").await;
    win(&mut cy).await;
    ada.ask(json!({"type": "mute", "player": cy.you, "on": true})).await;
    ada.ask(json!({"type": "bench", "player": bob.you, "on": true})).await;
    cy.ask(json!({"type": "ready", "on": true})).await;
    ada.request("end_evening").await;
    let watch_token = eve.received("welcome").next().unwrap()["watch_token"].clone();
    secrets.extend([("removed".into(), dan.token), ("muted_watcher".into(), watch_token)]);
    ada
}

/// Paused in overtime, with one racer finished, one out and one on the way.
async fn overtime(door: &Door) -> Client {
    let mut ada = host(door, "overtime", race(json!({"lives": 1, "overtime_s": 600}))).await;
    let (mut bob, mut cy) = (door.play("overtime", "bob").await, door.play("overtime", "cy").await);
    ada.request("start").await;
    bob.reveal(1, 2).await;
    cy.reveal(3, 0).await;
    win(&mut ada).await;
    ada.ask(json!({"type": "pause", "on": true})).await;
    ada
}

/// Handed over, locked and reset after its game's end, with a bot.
async fn handed_over(door: &Door) -> Client {
    let mut ada = host(door, "handed", race(json!({"overtime_s": 0}))).await;
    let mut bob = door.play("handed", "bob").await;
    ada.request("start").await;
    win(&mut ada).await;
    ada.ask(json!({"type": "make_host", "player": bob.you})).await;
    bob.request("reset_standings").await;
    bob.ask(json!({"type": "set_password", "password": "sesame"})).await;
    bob.ask(json!({"type": "add_bot", "level": "easy"})).await;
    bob
}

async fn own_lives(door: &Door) -> Client {
    let settings = with(den(), json!({"own_lives": true, "lives": 2, "hold": true}));
    let mut ada = host(door, "lives", settings).await;
    let mut bob = door.play("lives", "bob").await;
    ada.request("start").await;
    bob.reveal(1, 2).await;
    ada.request("hint").await;
    bob.request("sit_out").await;
    ada
}

async fn records(door: &Door) -> Client {
    let mut ada = host(door, "alone", json!({"preset": "beginner", "no_guess": true})).await;
    for _ in 0..3 {
        ada.reveal(4, 4).await;
        ada.solve().await;
        ada.request("new_game").await;
    }
    ada
}

async fn begin_daily(door: &Door, name: &str) -> Client {
    let join = with(person(name), json!({"create": {"daily": "intermediate"}}));
    let mut racer = door.enter(&format!("daily-{name}"), join).await;
    racer.request("start").await;
    racer.until(|message| message["status"] == "playing").await;
    racer
}

async fn daily(door: &Door) {
    let finish = async |name| begin_daily(door, name).await.solve().await;
    tokio::join!(finish("ada"), finish("bob"), finish("cheat"), begin_daily(door, "slow"));
    act(door, "strike", json!({"preset": "intermediate", "name": "cheat"})).await;
}

async fn play_and_describe(door: &Door) -> Value {
    let mut secrets = Map::new();
    let hosts = [
        ("evening", evening(door, &mut secrets).await),
        ("overtime", overtime(door).await),
        ("handed", handed_over(door).await),
        ("lives", own_lives(door).await),
        ("alone", records(door).await),
    ];
    daily(door).await;
    act(door, "ban", json!({"address": MALLORY})).await;
    act(door, "ban", json!({"address": "2001:db8::/64", "seconds": 4_000_000_000_u32})).await;

    let mut rooms = Map::new();
    for (name, mut host) in hosts {
        let state = lasting(host.sync().await);
        rooms.insert(name.into(), json!({"token": host.token, "state": state}));
    }
    let date = door.get("/api/daily").await.json()["date"].take();
    let daily = format!("/api/daily?date={}", date.as_str().unwrap());
    let mut answers = Vec::new();
    for (name, path) in [
        ("ada", "/api/me"),
        ("bob", "/api/me"),
        ("ada", "/api/me/replays/beginner-no-guess"),
        ("ada", &daily),
        ("cheat", &daily),
        ("slow", &daily),
        ("ada", "/api/rooms/daily-ada/replays/1"),
        ("ada", "/api/rooms/evening/games"),
        ("ada", "/api/rooms/evening/replays/1"),
        ("ada", "/api/rooms/evening/replays/2"),
        ("ada", "/api/rooms/evening/replays/3"),
    ] {
        let asker = door.with_header("authorization", &format!("Bearer {}", secret(name)));
        answers
            .push(json!({"profile": name, "path": path, "answer": asker.get(path).await.json()}));
    }
    json!({"rooms": rooms, "answers": answers, "secrets": secrets})
}

fn write(store: &str, description: &Value) -> std::path::PathBuf {
    let folder = Path::new(FOLDER).join(store);
    fs::create_dir(&folder).expect("a released format's files must stay as they are");
    fs::write(folder.join("party.json"), description.to_string()).unwrap();
    folder
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "writes files"]
async fn make_the_party_on_sqlite() {
    let server = kept("").await;
    let copy = write("sqlite", &play_and_describe(&server).await).join("cosweep.db");
    // Taken while the server runs, so that the latest batches are still in the intake.
    server.database().execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
}

#[cfg(all(feature = "postgres", target_os = "linux"))]
#[tokio::test(flavor = "multi_thread")]
#[ignore = "writes files"]
async fn make_the_party_on_postgres() {
    let (postgres, [node]) = crate::cluster::nodes("").await;
    let dump = write("postgres", &play_and_describe(&node).await).join("dump.sql");
    fs::write(dump, postgres.dump()).unwrap();
}
