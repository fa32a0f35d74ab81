//! A wrong clock destroys nothing, and a stop counts in no game. Moving the stored note of the
//! system's clock one way is, to the next start, the system's clock moving the other.

use std::time::Instant;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    races::lane,
    support::{Process, TestServer, assert_has, den, eventually, sealed, with},
};

const HOUR_MS: i64 = 3_600_000;

/// Makes all that is stored seem written `ms` earlier by the system's clock.
fn jump(directory: &TempDir, ms: i64) {
    let database = rusqlite::Connection::open(directory.path().join("data/cosweep.db")).unwrap();
    let data: Vec<u8> = database
        .query_one("SELECT data FROM server WHERE name = 'clock' LIMIT 1", [], |row| row.get(0))
        .unwrap();
    let mut note: Value = serde_json::from_slice(&data[..data.len() - 4]).unwrap();
    note["system"] = json!(note["system"].as_i64().unwrap() - ms);
    for copy in [0_i64, 1] {
        let data = sealed("server", &[b"clock", &copy.to_le_bytes()], note.to_string().as_bytes());
        assert_eq!(
            database.execute(
                "UPDATE server SET data = ? WHERE (name, copy) = ('clock', ?)",
                (data, copy)
            ),
            Ok(1)
        );
    }
}

#[tokio::test]
async fn neither_a_jump_nor_a_stop_counts_for_expiry_or_a_game() {
    for hours in [2400, 1, -1, -2400] {
        let (began, server) = (Instant::now(), TestServer::start().await);
        let mut ada = server.create("den", with(den(), json!({"lives": 1}))).await;
        let bob = server.play("den", "bob").await;
        ada.reveal(1, 2).await;
        ada.request("new_game").await;
        ada.reveal(3, 0).await;
        drop((ada, bob));
        let directory = server.stop().await;
        jump(&directory, hours * HOUR_MS);

        let server = TestServer::in_directory(directory, "").await;
        let mut watcher = server.watch("den").await;
        let elapsed = watcher.state["elapsed_ms"].as_u64().unwrap();
        assert!(u128::from(elapsed) <= began.elapsed().as_millis());
        eventually(async || watcher.sync().await["elapsed_ms"].as_u64() > Some(elapsed)).await;
        assert_eq!(server.get("/api/rooms/den/replays/1").await.status, 200);
    }
}

#[tokio::test]
async fn the_time_after_a_crash_counts_in_no_race_and_no_overtime() {
    let (began, directory) = (Instant::now(), TempDir::new().unwrap());
    let mut server = Process::start(directory.path()).await;
    let [mut ada, bob, _cy] =
        crate::races::started(&server, with(lane(), json!({"overtime_s": 600}))).await;
    crate::races::finish(&mut ada).await;
    server.child.kill().await.unwrap();
    jump(&directory, HOUR_MS);

    let state = TestServer::in_directory(directory, "").await.resume("den", &bob).await.state;
    assert_has!(state, {"status": "playing", "paused": false});
    // The server notes its clock each second, so it cannot know the moment of a crash better.
    let most = began.elapsed().as_millis() as u64 + 2000;
    assert!(
        state["elapsed_ms"].as_u64().unwrap() <= most
            && state["overtime_ms"].as_u64().unwrap() >= 600_000 - most,
        "{state}"
    );
}
