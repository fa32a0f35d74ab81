//! A database of an earlier format is brought up to date at the start, whatever interrupts that.

use std::{fs, path::Path, process::Stdio, time::Duration};

use rusqlite::Connection;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::{
    admin::kept_in,
    formats::{FORMAT_1, KEEP_FOR_EVER, assert_rooms_are_whole, with_database_of},
    stored_party::{ON_SQLITE, assert_serves_the_party},
    support::command,
};

fn format_of(file: &Path) -> i64 {
    Connection::open(file).unwrap().pragma_query_value(None, "user_version", |r| r.get(0)).unwrap()
}

/// Starts a server, and kills it `delay` after it has logged that it migrates. Returns that line.
async fn interrupt(directory: &TempDir, delay: Duration) -> String {
    let mut command = command(directory.path());
    command.args(["--bind", "127.0.0.1:0", "--data-dir", "data"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    loop {
        let line = lines.next_line().await.unwrap().expect("no migration was logged");
        if line.contains("migrating") {
            tokio::time::sleep(delay).await;
            child.kill().await.unwrap();
            return line;
        }
    }
}

#[tokio::test]
async fn a_party_survives_a_kill_at_any_moment_of_its_migration() {
    for milliseconds in [0, 2, 10, 40, 160] {
        let directory = with_database_of(ON_SQLITE);
        interrupt(&directory, Duration::from_millis(milliseconds)).await;
        let server = kept_in(directory, KEEP_FOR_EVER).await;
        assert_serves_the_party(&server, ON_SQLITE).await;
        assert_eq!(format_of(&server.data_dir().join("cosweep.format-2.db")), 2);
    }
}

#[tokio::test]
async fn a_migration_that_is_killed_at_any_moment_goes_on_and_keeps_a_copy() {
    for milliseconds in [0, 5, 20, 80] {
        let directory = with_database_of(FORMAT_1);
        let logged = interrupt(&directory, Duration::from_millis(milliseconds)).await;
        assert!(logged.contains("cosweep.format-1.db"), "{logged}");

        let server = assert_rooms_are_whole(directory, FORMAT_1).await;
        let copy = server.data_dir().join("cosweep.format-1.db");
        assert_eq!((format_of(&copy), format_of(&server.data_dir().join("cosweep.db"))), (1, 3));
        if milliseconds == 0 {
            let restored = with_database_of(FORMAT_1);
            fs::copy(copy, restored.path().join("data/cosweep.db")).unwrap();
            assert_rooms_are_whole(restored, FORMAT_1).await;
        }
    }
}
