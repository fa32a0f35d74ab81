//! Damage in the database is kept to its own row or room, and never shown as something else.

use std::{process::Stdio, time::Duration};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    time::timeout,
};

use crate::{
    formats::{KEEP_FOR_EVER, with_database_of},
    profiles::bearing,
    stored_party::ON_SQLITE,
    support::{Process, TestServer, assert_has, command, den, eventually, refused},
};

const FAILURES: &str = "cosweep_storage_failures_total";

fn blob(database: &Connection, sql: &str) -> (i64, Vec<u8>) {
    database.query_row(sql, [], |row| row.try_into()).unwrap()
}

#[tokio::test]
async fn a_flipped_bit_in_any_byte_of_a_journal_is_refused_and_counted() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.flag(1, 2, true).await;
    ada.reveal(3, 0).await;
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    let mut bob = server.create("nook", den()).await;
    // The first commit after a start flushes what the last run left.
    bob.flag(1, 2, true).await;

    let database = server.database();
    let (id, sound) = blob(&database, "SELECT rowid, data FROM journal WHERE room = 'den'");
    let store = |entries: &[u8]| {
        database.execute("UPDATE journal SET data = ?2 WHERE rowid = ?1", (id, entries)).unwrap()
    };
    for index in 0..sound.len() {
        let mut damaged = sound.clone();
        damaged[index] ^= 1 << (index % 8);
        store(&damaged);
        let answer = server.knock("den", json!({"token": ada.token})).await;
        assert!(refused(answer, "storage_failed").contains("damaged"), "byte {index}");
    }
    assert_eq!(server.metric(FAILURES).await, sound.len() as f64);
    assert_has!(bob.reveal(3, 0).await, {"type": "diff"});
    store(&sound);
    assert_eq!(server.resume("den", &ada).await.board, ada.board);
}

#[tokio::test]
async fn a_shortened_row_of_the_intake_fails_its_room_alone() {
    let server = TestServer::start().await;
    let mut bob = server.create("nook", den()).await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    let database = server.database();
    let (id, mut pieces) = blob(&database, "SELECT id, pieces FROM intake ORDER BY id DESC");
    bob.reveal(3, 0).await;
    pieces.pop();
    database.execute("UPDATE intake SET pieces = ?2 WHERE id = ?1", (id, pieces)).unwrap();

    let (server, ..) = tokio::join!(server.restart(), ada.closed(), bob.closed());
    refused(server.knock("den", json!({})).await, "storage_failed");
    assert_has!(server.resume("nook", &bob).await.reveal(0, 2).await, {"status": "won"});
    refused(server.knock("den", json!({})).await, "storage_failed");
    assert_eq!(server.metric(FAILURES).await, 2.0);
}

#[tokio::test]
async fn expiry_empties_a_database_that_is_full() {
    let keys = "storage.max_mib = 1\nlimits.new_rooms_per_minute = 999";
    let server = TestServer::with(keys).await;
    let layout: Vec<_> = (0..20_000).map(|cell| [200 + cell / 200, 200 + cell % 200]).collect();
    let create = json!({"create": {"rows": 400, "cols": 400, "layout": layout}});
    let mut rooms = 0;
    while server.knock(&format!("room{rooms}"), create.clone()).await["type"] == "state" {
        rooms += 1;
    }
    let database = server.database();
    let directory = server.stop().await;
    database.execute_batch("UPDATE rooms SET used_at = used_at - 91 * 86400000, used_copy = used_at - 91 * 86400000").unwrap();

    let server = TestServer::in_directory(directory, keys).await;
    let count = || database.query_one("SELECT count(*) FROM rooms", [], |row| row.get(0));
    eventually(async || count() == Ok(0)).await;
    assert!(rooms > 1);
    assert_has!(server.knock("den", create).await, {"type": "state"});
}

/// What the routes say of the party in the fixture, as far as it does not depend on the time.
async fn figures(server: &TestServer) -> Vec<Value> {
    let mut figures = Vec::new();
    for name in ["ada", "bob"] {
        let mine = bearing(server, name).get("/api/me").await;
        let mine: Value = serde_json::from_str(&mine.body).unwrap_or_default();
        let lists = ["games", "records"].map(|list| mine[list].as_array().cloned());
        figures.extend(lists.into_iter().flatten().flatten().filter(|it| it["played"] != 0));
    }
    let daily = server.get("/api/daily?date=2026-12-31").await.json();
    figures.extend(daily["boards"]["intermediate"]["ranking"].as_array().unwrap().clone());
    figures.extend(server.get("/api/rooms").await.json()["rooms"].as_array().unwrap().clone());
    let best = bearing(server, "ada").get("/api/me/replays/beginner-no-guess").await;
    figures.extend((best.status == 200).then(|| best.json()));
    figures
}

#[tokio::test]
async fn a_flipped_bit_in_any_table_changes_no_figure_and_hides_little() {
    let server = TestServer::in_directory(with_database_of(ON_SQLITE), KEEP_FOR_EVER).await;
    let (sound, database) = (figures(&server).await, server.database());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for table in ["results", "records", "best_games", "attempts", "rooms"] {
        let sql = format!("SELECT data FROM {table}");
        let mut rows = database.prepare(&sql).unwrap();
        let rows: Vec<Vec<u8>> = rows.query_map([], |row| row.get(0)).unwrap().flatten().collect();
        let replace = |from: &[u8], to: &[u8]| {
            let sql = format!("UPDATE {table} SET data = ?2 WHERE data = ?1");
            assert_eq!(database.execute(&sql, (from, to)), Ok(1));
        };
        let mut hidden = 0;
        for row in &rows {
            let mut damaged = row.clone();
            damaged[rng.random_range(0..row.len())] ^= 1 << rng.random_range(0..8);
            replace(row, &damaged);
            let shown = figures(&server).await;
            assert_eq!(shown.iter().find(|it| !sound.contains(it)), None, "{table}");
            assert!(shown.len() + 1 >= sound.len(), "{table}");
            hidden += sound.len() - shown.len();
            replace(&damaged, row);
        }
        // A damaged record is added up again from its games.
        assert_eq!(hidden == 0, table == "records", "{table}");
    }
}

#[tokio::test]
async fn damage_to_a_time_is_logged_and_makes_the_sweep_delete_nothing() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(1, 2).await;
    ada.request("new_game").await;
    let (database, (directory, _)) = (server.database(), tokio::join!(server.stop(), ada.closed()));
    let damage = "UPDATE server SET data = CAST(replace(CAST(data AS TEXT), ':1', ':9') AS BLOB)
            WHERE (name, copy) = ('clock', 0);
        UPDATE rooms SET used_at = used_at - (1 << 40);
        UPDATE replays SET ended_at = ended_at - (1 << 40)";
    database.execute_batch(damage).unwrap();

    let mut start = command(directory.path());
    start.args(["--bind", "127.0.0.1:0"]).stderr(Stdio::piped());
    let mut server = Process::spawn(&mut start).await;
    let mut log = BufReader::new(server.child.stderr.take().unwrap()).lines();
    let mut untold = vec!["\"server\"", "\"rooms\""];
    while !untold.is_empty() {
        let line =
            timeout(Duration::from_secs(60), log.next_line()).await.unwrap().unwrap().unwrap();
        untold.retain(|table| !(line.contains("damaged") && line.contains(table)));
    }
    assert_has!(server.resume("den", &ada).await.state, {"game": 2});
    assert_eq!(server.get("/api/rooms/den/replays/1").await.status, 200);
}
