//! A database of format 2 is brought up to date by the first new node, whatever interrupts that.

use std::{process::Stdio, time::Duration};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};

use super::{Node, postgres::Postgres};
use crate::{formats::KEEP_FOR_EVER, stored_party::assert_serves_the_party, support::command};

const FOLDER: &str = "tests/fixtures/format-2/postgres";

#[tokio::test]
async fn a_migration_that_is_killed_changes_nothing_and_then_shuts_old_nodes_out() {
    let (postgres, directory) = (Postgres::start(), TempDir::new().unwrap());
    postgres.restore(&std::fs::read_to_string(format!("{FOLDER}/dump.sql")).unwrap());
    let before = postgres.dump();
    std::fs::write(directory.path().join("config.toml"), KEEP_FOR_EVER).unwrap();

    for milliseconds in [0, 10, 30, 90] {
        let mut node = command(directory.path());
        node.args(["--bind=127.0.0.1:0", "--database", &postgres.url()]);
        let mut node = node.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(node.stderr.take().unwrap()).lines();
        while !log
            .next_line()
            .await
            .unwrap()
            .expect("no migration was logged")
            .contains("migrating")
        {}
        tokio::time::sleep(Duration::from_millis(milliseconds)).await;
        node.kill().await.unwrap();
        // This waits for the killed node's transaction to end.
        let format = postgres
            .query("SELECT pg_advisory_lock(x'535745500001'::bigint); SELECT format FROM cosweep");
        if format.ends_with('3') {
            break;
        }
        assert_eq!(postgres.dump(), before);
    }
    assert_serves_the_party(&*Node::start(&[postgres.address], KEEP_FOR_EVER).await, FOLDER).await;

    // Like an old node, psql does not say which format it writes.
    for write in ["DELETE FROM journal", "UPDATE rooms SET used_at = 0", "DELETE FROM nodes"] {
        let refusal = postgres.query(&format!(
            "DO $$ BEGIN {write}; EXCEPTION WHEN others THEN
            PERFORM set_config('test.refusal', SQLERRM, false); END $$;
            SELECT current_setting('test.refusal', true)"
        ));
        assert!(refusal.contains("format"), "{write}: {refusal}");
    }
}
