//! Damage in the database is an error for one room, and never another board.

use rusqlite::Connection;
use serde_json::json;

use crate::support::{TestServer, assert_has, den, eventually, refused};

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
