//! Profiles, their records and their games.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    admin::each,
    support::{Client, Door, Process, TestServer, assert_has, den, eventually, refused, with},
};

pub fn secret(name: &str) -> String {
    format!("{name:-<32}")
}

pub fn bearing(door: &Door, name: &str) -> Door {
    door.with_header("authorization", &format!("Bearer {}", secret(name)))
}

pub async fn me(door: &Door, name: &str) -> Value {
    bearing(door, name).get("/api/me").await.json()
}

async fn expert_record(door: &Door) -> Value {
    me(door, "ada").await["records"][5].take()
}

/// A no-guess expert game of ada's, which no opening can clear, after its first reveal.
async fn begin(door: &Door, room: &str, more: Value) -> Client {
    let create = with(json!({"preset": "expert", "no_guess": true}), more);
    let mut ada = door.enter(room, json!({"create": create, "profile": secret("ada")})).await;
    ada.reveal(8, 15).await;
    ada
}

async fn begin_again(ada: &mut Client) {
    ada.request("new_game").await;
    ada.reveal(8, 15).await;
}

#[tokio::test]
async fn wins_losses_and_abandoned_games_make_a_record_in_both_stores() {
    for keys in ["", "storage.in_memory = true"] {
        let server = TestServer::with(keys).await;
        let mut ada = begin(&server, "den", json!({})).await;
        let first = ada.solve().await;
        begin_again(&mut ada).await;
        let second = ada.solve().await;
        begin_again(&mut ada).await;
        ada.blunder().await;
        begin_again(&mut ada).await;
        // The second of these gives up a game that has not begun.
        for _ in 0..2 {
            ada.request("new_game").await;
        }

        let profile = me(&server, "ada").await;
        let times = [&first, &second].map(|summary| summary["seconds"].as_f64().unwrap());
        let best = if times[1] < times[0] { &second } else { &first };
        let record = &profile["records"][5];
        assert_has!(record, {"preset": "expert", "no_guess": true, "played": 4, "won": 2});
        assert_has!(record, {"best_s": best["seconds"], "streak": 0, "best_streak": 2});
        assert!((record["average_s"].as_f64().unwrap() - (times[0] + times[1]) / 2.0).abs() < 1e-9);
        assert_eq!(each(&profile["records"], "played"), json!([0, 0, 0, 0, 0, 4]));
        assert_eq!(each(&profile["games"], "abandoned"), json!([true, false, false, false]));
        assert_eq!(
            each(&profile["games"], "best"),
            json!([false, false, times[1] < times[0], true])
        );

        let path = format!("/{}", record["replay"].as_str().unwrap());
        assert_eq!(server.get(&path).await.status, 401);
        assert_eq!(
            bearing(&server, "ada").get(&path).await.json()["summary"]["game"],
            best["game"]
        );
        let review = bearing(&server, "ada").get(&format!("{path}/review")).await.json();
        assert!(review["moves"].as_array().unwrap().iter().all(|it| it["verdict"] == "proved"));
    }
}

#[tokio::test]
async fn help_company_a_pause_and_a_known_board_are_listed_and_not_ranked() {
    let server = TestServer::start().await;
    begin(&server, "lives", json!({"lives": 2})).await.request("new_game").await;
    begin(&server, "seed", json!({"seed": 1})).await.blunder().await;
    let mut ada = begin(&server, "den", json!({})).await;
    ada.request("hint").await;
    ada.blunder().await;
    begin_again(&mut ada).await;
    for on in [true, false] {
        ada.ask(json!({"type": "pause", "on": on})).await;
    }
    ada.blunder().await;
    let _bob = server.enter("den", json!({"name": "bob", "profile": secret("bob")})).await;
    begin_again(&mut ada).await;
    ada.blunder().await;

    assert_eq!(each(&me(&server, "ada").await["games"], "ranked"), json!([false; 5].to_vec()));
    assert_has!(expert_record(&server).await, {"played": 2, "won": 0, "best_s": null, "replay": null});
    assert_has!(me(&server, "bob").await, {"name": "bob", "games": []});
}

#[tokio::test]
async fn leaving_is_a_pause_but_no_way_around_a_loss() {
    let server = TestServer::start().await;
    let mut ada = begin(&server, "den", json!({})).await;
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    let mut ada = server.resume("den", &ada).await;
    begin_again(&mut ada).await;
    assert_has!(expert_record(&server).await, {"played": 1, "won": 0});
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    server.resume("den", &ada).await.solve().await;
    assert_has!(expert_record(&server).await, {"played": 2, "won": 0});
}

#[tokio::test]
async fn a_result_is_stored_with_its_last_move_and_once_and_its_replay_outlasts_the_room() {
    let directory = TempDir::new().unwrap();
    let mut server = Process::start(directory.path()).await;
    let mut ada = begin(&server, "den", json!({})).await;
    ada.solve().await;
    server.child.kill().await.unwrap();
    let server = TestServer::in_directory(directory, "").await;
    drop(server.resume("den", &ada).await);
    assert_has!(expert_record(&server).await, {"played": 1, "won": 1});

    let (database, directory) = (server.database(), server.stop().await);
    database.execute_batch("UPDATE rooms SET used_at = 0, used_copy = 0").unwrap();
    let server = TestServer::in_directory(directory, "").await;
    eventually(async || server.get("/api/rooms/den/replays/1").await.status == 404).await;
    let replay = bearing(&server, "ada").get("/api/me/replays/expert-no-guess").await.json();
    assert_has!(replay["summary"], {"status": "won"});
}

#[tokio::test]
async fn a_last_move_whose_result_cannot_be_stored_is_not_made() {
    let server = TestServer::start().await;
    let mut ada = server.enter("den", json!({"create": den(), "profile": secret("ada")})).await;
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON results BEGIN SELECT raise(ABORT, 'broken'); END";
    server.database().execute_batch(fault).unwrap();
    refused(ada.reveal(1, 2).await, "storage_failed");
    assert_has!(ada.sync().await, {"status": "waiting"});
}

#[tokio::test]
async fn games_come_in_pages_and_a_profile_is_forgotten_when_asked_or_long_unused() {
    let server = TestServer::start().await;
    assert_eq!(server.get("/api/me").await.status, 401);
    assert_eq!(bearing(&server, "ada").get("/api/me").await.status, 401);
    let short = server.knock("den", json!({"create": {}, "profile": "short"})).await;
    assert!(refused(short, "bad_message").contains("32 to 128"));

    let mut ada = server.enter("den", json!({"create": den(), "profile": secret("ada")})).await;
    for _ in 0..101 {
        ada.reveal(1, 2).await;
        ada.request("new_game").await;
    }
    let next = me(&server, "ada").await["next"].take();
    let oldest = bearing(&server, "ada").get(&format!("/api/me?before={next}")).await.json();
    assert_eq!((each(&oldest["games"], "game"), &oldest["next"]), (json!([1]), &json!(null)));

    assert_eq!(bearing(&server, "ada").delete("/api/me").await.status, 204);
    assert_has!(ada.reveal(1, 2).await, {"status": "lost"});
    assert_eq!(bearing(&server, "ada").get("/api/me").await.status, 401);
    let database = server.database();
    assert_eq!(database.query_one("SELECT count(*) FROM results", [], |row| row.get(0)), Ok(0));

    for name in ["old", "new"] {
        drop(server.enter("den", json!({"name": name, "profile": secret(name)})).await);
    }
    let (directory, _) = tokio::join!(server.stop(), ada.closed());
    let age =
        "UPDATE profiles SET used_at = used_at - iif(instr(data, '\"old\"'), 731, 729) * 86400000;
        UPDATE profiles SET used_copy = used_at";
    database.execute_batch(age).unwrap();
    let server = TestServer::in_directory(directory, "").await;
    eventually(async || bearing(&server, "old").get("/api/me").await.status == 401).await;
    assert_has!(me(&server, "new").await, {"name": "new"});
}

#[tokio::test]
async fn an_ended_game_has_a_review_and_odds_and_a_running_one_has_none() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    let get = async |part: &str| server.get(&format!("/api/rooms/den/replays/1/{part}")).await;
    assert_eq!((get("review").await.status, get("odds?step=1").await.status), (404, 404));
    ada.reveal(1, 2).await;
    assert_has!(get("review").await.json()["moves"][1], {"verdict": "blunder", "risk": 1.0});
    let odds = get("odds?step=1&row=1&col=2").await.json();
    assert_eq!((&odds["risk"][0][2], &odds["risk"][1][2]), (&json!(0.0), &json!(1.0)));
    assert!(!odds["proof"]["numbers"].as_array().unwrap().is_empty());
    assert_eq!((get("odds?step=9").await.status, get("odds").await.status), (400, 400));
}
