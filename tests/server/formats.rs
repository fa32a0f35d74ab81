//! What a release has stored opens whole in this version, and what cannot be read is named.

use std::{fs, path::Path};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::{
    command_line::failure,
    profiles::bearing,
    support::{Door, TestServer, assert_has, den, refused, with},
};

pub const FORMAT_1: &str = "tests/fixtures/format-1";
pub const FORMAT_2: &str = "tests/fixtures/format-2";
pub const KEEP_FOR_EVER: &str =
    "storage.room_days = 10000000\nstorage.replay_days = 10000000\nstorage.profile_days = 10000000";

pub fn read_json(folder: &str, name: &str) -> Value {
    let mut then =
        serde_json::from_slice(&fs::read(Path::new(folder).join(name)).unwrap()).unwrap();
    in_todays_words(&mut then);
    then
}

/// Applies the changes to the wire that CHANGELOG.md lists.
fn in_todays_words(then: &mut Value) {
    match then {
        Value::Object(fields) => {
            if fields.contains_key("mode")
                && let Some(kind) = fields.remove("kind")
            {
                fields["mode"] = kind;
            }
            if fields.get("status").is_some_and(|status| status == "playing") {
                let racers =
                    fields.get_mut("racers").and_then(Value::as_array_mut).into_iter().flatten();
                racers
                    .filter(|racer| racer["seconds"].is_null())
                    .for_each(|racer| drop(racer.as_object_mut().unwrap().remove("progress")));
            }
            if let Some((Value::String(share), seconds)) = fields
                .get("seconds")
                .and_then(Value::as_f64)
                .and_then(|seconds| Some((fields.get_mut("share")?, seconds)))
            {
                let time = format!("{seconds:.3}");
                *share = share.replace(&format!("{} s", &time[..time.len() - 2]), &(time + " s"));
            }
            fields.values_mut().for_each(in_todays_words);
        }
        Value::Array(items) => items.iter_mut().for_each(in_todays_words),
        _ => {}
    }
}

/// Asserts that `now` has all that `then` had. Later versions may add fields.
#[track_caller]
pub fn assert_keeps(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => fields
            .iter()
            .for_each(|(key, then)| assert_keeps(&now[key], then, &format!("{path}.{key}"))),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            (now.iter().zip(then).enumerate())
                .for_each(|(at, (now, then))| assert_keeps(now, then, &format!("{path}[{at}]")));
        }
        (Value::Number(now), Value::Number(then)) if then.is_f64() => {
            let difference = now.as_f64().unwrap() - then.as_f64().unwrap();
            assert!(difference.abs() < 1e-12, "{path}: {now} was {then}");
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

pub fn with_database_of(folder: &str) -> TempDir {
    let directory = TempDir::new().unwrap();
    let data = directory.path().join("data");
    fs::create_dir(&data).unwrap();
    fs::copy(Path::new(folder).join("cosweep.db"), data.join("cosweep.db")).unwrap();
    fs::write(directory.path().join("config.toml"), KEEP_FOR_EVER).unwrap();
    directory
}

pub async fn assert_rooms_are_whole(directory: TempDir, folder: &str) -> TestServer {
    let server = TestServer::in_directory(directory, KEEP_FOR_EVER).await;
    assert_serves_the_rooms(&server, folder).await;
    server
}

pub async fn assert_serves_the_rooms(server: &Door, folder: &str) {
    let rooms = read_json(folder, "rooms.json");
    let listed = server.get("/api/rooms").await.json();
    assert_eq!(listed["rooms"].as_array().unwrap().len(), rooms.as_object().unwrap().len());
    for (name, room) in rooms.as_object().unwrap() {
        let mut host = server.enter(name, json!({"token": room["token"]})).await;
        host.ask(with(json!({"type": "view"}), room["state"]["view"].clone())).await;
        assert_keeps(&host.state, &room["state"], name);
    }
    refused(server.knock("locked", json!({"password": "barley"})).await, "wrong_password");
    let mut bob = server.enter("locked", json!({"password": "sesame"})).await;
    assert_has!(bob.reveal(1, 2).await, {"status": "lost"});
    let door =
        server.with_header("authorization", &format!("Bearer {}", bob.token.as_str().unwrap()));
    assert_keeps(
        &door.get("/api/rooms/locked/replays/1").await.json(),
        &read_json(folder, "replay.json"),
        "replay",
    );
}

pub async fn assert_serves_the_profile(server: &Door) {
    for (path, then) in read_json(FORMAT_2, "profile.json").as_object().unwrap() {
        assert_keeps(&bearing(server, "ada").get(path).await.json(), then, path);
    }
}

#[tokio::test]
async fn a_database_of_format_1_opens_whole() {
    assert_rooms_are_whole(with_database_of(FORMAT_1), FORMAT_1).await;
}

#[tokio::test]
async fn a_database_of_format_2_opens_whole() {
    let server = assert_rooms_are_whole(with_database_of(FORMAT_2), FORMAT_2).await;
    assert_serves_the_profile(&server).await;
}

#[test]
fn a_replay_of_format_1_plays() {
    let file = format!("{FORMAT_1}/replay.json");
    let played = assert_cmd::cargo_bin_cmd!("cosweep").args(["replay", "--plain", &file]).unwrap();
    let printed = String::from_utf8(played.stdout).unwrap();
    assert!(printed.contains("B1W1B\nB1X1B\nB111B\nBBBBB\n"), "{printed}");
}

/// A seed that friends pass around must name the same boards in every version.
#[tokio::test]
async fn seeds_give_the_boards_that_they_always_gave() {
    let server = TestServer::start().await;
    let cases = [
        ("expert", json!({"preset": "expert"}), "889b37134c9ca4d5"),
        ("sparse", json!({"rows": 5000, "cols": 5000, "mines": 20_000}), "9b655efc78e6900b"),
        ("world", json!({"preset": "world", "lives": 1}), "1ab08d627766c5b5"),
    ];
    for (name, settings, pinned) in cases {
        let mut ada = server.create(name, with(settings, json!({"seed": 7}))).await;
        ada.request("new_game").await;
        ada.view(0, 0, 200, 200).await;
        ada.reveal(8, 8).await;
        let digest = hex::encode(&Sha256::digest(ada.board.concat())[..8]);
        assert_eq!(digest, pinned, "{name}");
    }
}

#[tokio::test]
async fn a_database_that_cannot_be_read_stops_the_start_and_stays_as_it_is() {
    let server = TestServer::start().await;
    drop(server.create("den", den()).await);
    server.database().pragma_update(None, "user_version", 99).unwrap();
    let newer = server.stop().await;
    let garbage = TempDir::new().unwrap();
    fs::create_dir(garbage.path().join("data")).unwrap();
    fs::write(garbage.path().join("data/cosweep.db"), "a shopping list").unwrap();

    for (directory, cause) in [(newer, "format 99"), (garbage, "not a database")] {
        let file = directory.path().join("data/cosweep.db");
        let before = fs::read(&file).unwrap();
        let flags = ["--bind", "127.0.0.1:0", "--data-dir", "data"];
        let (status, message) = failure(directory.path(), &flags).await;
        assert!(status == Some(1) && message.contains(cause), "{message}");
        assert_eq!(fs::read(&file).unwrap(), before);
    }
}
