//! What a release has stored opens whole in this version, and what cannot be read is named.

use std::fs;

use tempfile::TempDir;

use crate::{
    command_line::failure,
    support::{TestServer, den},
};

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
