//! Moving a SQLite server's data in, and a backup's.

use std::{fs, path::Path};

use cosweep::remote::{Admin, Link};
use futures_util::TryStreamExt;
use tempfile::TempDir;

use super::{Node, nodes, postgres::Postgres};
use crate::{
    admin::{MALLORY, TOKEN, act, kept, read},
    command_line::failure,
    formats::{
        FORMAT_1, FORMAT_2, KEEP_FOR_EVER, assert_serves_the_profile, assert_serves_the_rooms,
        with_database_of,
    },
    support::{TestServer, command, den, sealed},
};

async fn import(directory: &Path, postgres: &Postgres) -> String {
    let output = command(directory)
        .args(["import", "data", "--database", &postgres.url()])
        .output()
        .await
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn each_format_comes_in_whole_and_a_second_import_changes_nothing() {
    for folder in [FORMAT_1, FORMAT_2] {
        let (postgres, old) = (Postgres::start(), with_database_of(folder));
        assert!(import(old.path(), &postgres).await.starts_with("imported"));
        let mut node = Node::start(&[postgres.address], KEEP_FOR_EVER).await;
        assert_serves_the_rooms(&node, folder).await;
        if folder == FORMAT_2 {
            assert_serves_the_profile(&node).await;
        }
        node.end(rustix::process::Signal::TERM).await;
        assert!(import(old.path(), &postgres).await.contains("nothing has changed"));
        // This game was lost after the first import, and so has batches from both stores.
        node.start_again().await;
        let mut ada = node.enter("locked", serde_json::json!({"password": "sesame"})).await;
        assert_eq!(ada.sync().await["status"], "lost");
    }
}

#[tokio::test]
async fn a_backup_is_a_whole_sqlite_database() {
    let (postgres, old) = (Postgres::start(), with_database_of(FORMAT_2));
    import(old.path(), &postgres).await;
    let node = Node::start(&[postgres.address], KEEP_FOR_EVER).await;
    let link: Link = node.address.to_string().parse().unwrap();
    let download = Admin::new(link.server, TOKEN).backup().await.unwrap();
    let directory = TempDir::new().unwrap();
    fs::create_dir(directory.path().join("data")).unwrap();
    let bytes = download.try_collect::<Vec<_>>().await.unwrap().concat();
    fs::write(directory.path().join("data/cosweep.db"), bytes).unwrap();
    let server = TestServer::in_directory(directory, KEEP_FOR_EVER).await;
    assert_serves_the_rooms(&server, FORMAT_2).await;
    assert_serves_the_profile(&server).await;
}

#[tokio::test]
async fn an_import_that_cannot_be_whole_says_why_and_changes_nothing() {
    let (postgres, [node]) = nodes("").await;
    node.create("world", den()).await;
    let (old, url) = (with_database_of(FORMAT_2), postgres.url());
    for (directory, cause) in [("data", "both have a room world"), ("typo", "no cosweep.db")] {
        let (status, message) =
            failure(old.path(), &["import", directory, "--database", &url]).await;
        assert!(status == Some(1) && message.contains(cause), "{message}");
    }
    assert_eq!(
        postgres.query(
            "SELECT count(*) FROM (SELECT 1 FROM rooms UNION ALL SELECT 1 FROM imports) AS rows"
        ),
        "1"
    );
}

#[tokio::test]
async fn an_import_from_a_server_that_was_long_off_keeps_its_rooms_and_bans() {
    let server = kept("").await;
    drop(server.create("den", den()).await);
    act(&server, "ban", serde_json::json!({"address": MALLORY, "seconds": 3600})).await;
    let old = server.stop().await;
    // By the nodes' clock, all of that was 100 days ago.
    let (postgres, [running]) = nodes("").await;
    drop(running.create("nook", den()).await);
    set_back(&old, 100 * 86_400_000);
    import(old.path(), &postgres).await;

    let node = Node::start(&[postgres.address], "").await;
    let left = read(&node, "bans").await["bans"][0]["seconds_left"].as_u64().unwrap();
    assert!((3000..=3600).contains(&left), "{left}");
    let sql = "SELECT max(used_at) - min(used_at) < 3600000, count(*) FROM rooms";
    assert_eq!(postgres.query(sql), "t|2");
    node.play("den", "bob").await;
}

/// Makes every time in this server's database `ms` earlier, as after a stop that did not count.
fn set_back(directory: &TempDir, ms: i64) {
    let database = rusqlite::Connection::open(directory.path().join("data/cosweep.db")).unwrap();
    database
        .execute("UPDATE rooms SET used_at = used_at - ?1, used_copy = used_copy - ?1", [ms])
        .unwrap();
    let reseal = |table: &str, filter: &str, key: &[&[u8]], field: &str| {
        let sql = format!("SELECT data FROM {table} WHERE {filter}");
        let data: Vec<u8> = database.query_one(&sql, [], |row| row.get(0)).unwrap();
        let mut value: serde_json::Value = serde_json::from_slice(&data[..data.len() - 4]).unwrap();
        value[field] = (value[field].as_i64().unwrap() - ms).into();
        let data = sealed(table, key, value.to_string().as_bytes());
        database.execute(&format!("UPDATE {table} SET data = ? WHERE {filter}"), [data]).unwrap();
    };
    reseal("bans", "true", &[format!("{MALLORY}/32").as_bytes()], "until");
    for copy in [0_i64, 1] {
        let filter = format!("(name, copy) = ('clock', {copy})");
        reseal("server", &filter, &[b"clock", &copy.to_le_bytes()], "server");
    }
}
