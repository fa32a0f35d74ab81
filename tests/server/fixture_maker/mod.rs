//! Makes the files that `formats` opens: run it once for a new format, and keep the old files.

mod party;

use std::{fs, path::Path, time::Duration};

use serde_json::{Map, Value, json};

use crate::{
    profiles::{bearing, secret},
    storage::lasting,
    support::{Client, TestServer, den, with},
};

const FOLDER: &str = "tests/fixtures/format-3";

/// Enough moves for a checkpoint.
async fn fidget(player: &mut Client) -> (i64, i64) {
    let hidden = player.board.concat().find('E').unwrap();
    let (row, col) = (hidden / player.board[0].len(), hidden % player.board[0].len());
    for _ in 0..20 {
        let goal = player.seq + 500;
        for on in [true, false].repeat(250) {
            player.send(json!({"type": "flag", "row": row, "col": col, "on": on})).await;
        }
        player.catch_up_to(goal).await;
    }
    (row as i64, col as i64)
}

/// A room with a password, a kick, a hint, a lost game and its rematch.
async fn locked(server: &TestServer) -> Client {
    let fields = json!({"create": den(), "password": "sesame"});
    let mut ada = server.enter("locked", fields.clone()).await;
    let rude = server.forwarded_for("192.0.2.1").enter("locked", fields).await;
    ada.ask(json!({"type": "kick", "player": rude.you})).await;
    ada.reveal(3, 0).await;
    ada.request("hint").await;
    ada.flag(0, 2, true).await;
    ada.chord(1, 1).await;
    ada.request("new_game").await;
    ada.reveal(0, 1).await;
    ada
}

async fn long_game(server: &TestServer, room: &str, settings: Value) -> Client {
    let mut ada = server.create(room, with(settings, json!({"lives": "unlimited"}))).await;
    ada.view(0, 0, 12, 70).await;
    ada.flag(11, 0, true).await;
    for (row, col) in [(5, 62), (1, 1), (1, 0), (9, 9), (5, 30)] {
        ada.reveal(row, col).await;
    }
    let (row, col) = fidget(&mut ada).await;
    ada.reveal(row, col).await;
    ada
}

async fn contest(server: &TestServer, mode: &str) -> Client {
    let settings =
        json!({"mode": mode, "rows": 9, "cols": 9, "mines": 25, "freeze_s": 0, "seed": 1});
    let mut ada = server.create(mode, settings).await;
    let mut bob = server.play(mode, "bob").await;
    ada.request("start").await;
    for col in 0..5 {
        ada.reveal(0, col).await;
        bob.reveal(8, col).await;
        bob.flag(7, col, true).await;
    }
    if mode == "flags" {
        let seq = ada.sync().await["seq"].as_u64().unwrap();
        tokio::time::sleep(Duration::from_secs(30)).await;
        ada.catch_up_to(seq + 1).await;
    }
    ada
}

/// Standings from a race that has ended, chat, and a paused race with a latecomer.
async fn evening(server: &TestServer) -> Client {
    let race = json!({"mode": "race", "countdown_s": 0, "overtime_s": 0});
    let mut ada = server.create("race", with(den(), race)).await;
    let bob = server.play("race", "bob").await;
    ada.request("start").await;
    ada.reveal(3, 0).await;
    ada.reveal(0, 2).await;
    ada.ask(json!({"type": "chat", "text": "again"})).await;
    ada.request("new_game").await;
    ada.request("start").await;
    ada.reveal(3, 0).await;
    ada.ask(json!({"type": "mute", "player": bob.you, "on": true})).await;
    ada.ask(json!({"type": "pause", "on": true})).await;
    drop(server.play("race", "cy").await);
    ada
}

/// What the routes say of someone with a best time and a daily place, by path.
async fn keen_player(server: &TestServer) -> Value {
    let join = |create| json!({"profile": secret("ada"), "create": create, "unlisted": true});
    let mut ada = server.enter("alone", join(json!({"no_guess": true}))).await;
    ada.reveal(8, 8).await;
    ada.solve().await;
    let mut ada = server.enter("daily", join(json!({"daily": "expert"}))).await;
    ada.request("start").await;
    ada.until(|message| message["status"] == "playing").await;
    ada.solve().await;
    let date = server.get("/api/daily").await.json()["date"].take();
    let daily = format!("/api/daily?date={}", date.as_str().unwrap());
    let mut answers = Map::new();
    for path in ["/api/me", "/api/me/replays/intermediate-no-guess", &daily] {
        answers.insert(path.into(), bearing(server, "ada").get(path).await.json());
    }
    answers.into()
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "writes files"]
async fn make_the_fixtures_of_the_current_format() {
    let folder = Path::new(FOLDER);
    fs::create_dir(folder).expect("a released format's files must stay as they are");
    let server = TestServer::with("trusted_proxies = ['127.0.0.1']").await;
    let wall = [[0, 1], [1, 0], [1, 1], [70_000, 70_000]];
    let sparse = json!({"rows": 100_000, "cols": 100_000, "layout": wall});
    let turned = json!({"rows": 300, "cols": 3, "seed": 1});
    let mut hosts = vec![
        ("tiles", long_game(&server, "tiles", json!({"rows": 99, "cols": 99, "seed": 1})).await),
        ("sparse", long_game(&server, "sparse", sparse).await),
        ("world", long_game(&server, "world", json!({"preset": "world", "seed": 1})).await),
        ("locked", locked(&server).await),
        ("narrow", server.create("narrow", turned).await),
        ("versus", contest(&server, "versus").await),
        ("flags", contest(&server, "flags").await),
        ("race", evening(&server).await),
    ];
    hosts[4].1.reveal(150, 1).await;
    let profile = keen_player(&server).await;
    fs::write(folder.join("profile.json"), profile.to_string()).unwrap();

    let mut rooms = Map::new();
    for (name, host) in &mut hosts {
        let state = lasting(host.sync().await);
        rooms.insert(name.to_string(), json!({"token": host.token, "state": state}));
    }
    let bearer = format!("Bearer {}", rooms["locked"]["token"].as_str().unwrap());
    let replay =
        server.with_header("authorization", &bearer).get("/api/rooms/locked/replays/1").await;
    fs::write(folder.join("replay.json"), replay.body).unwrap();
    fs::write(folder.join("rooms.json"), Value::from(rooms).to_string()).unwrap();
    let copy = folder.join("cosweep.db");
    server.database().execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
}
