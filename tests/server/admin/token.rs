//! Who gets to the admin routes.

use std::fs;

use cosweep::server::AdminToken;
use serde_json::json;
use tempfile::TempDir;

use super::{MALLORY, TOKEN, as_admin, kept};
use crate::{
    command_line::failure,
    support::{Process, TestServer, command, den},
};

const READS: [&str; 6] = ["", "rooms", "rooms/den", "bans", "backup", "nothing"];
const ACTIONS: [&str; 6] =
    ["rooms/den/close", "rooms/den/mute", "rooms/den/rename", "announce", "ban", "unban"];

#[tokio::test]
async fn every_route_is_404_with_no_token_set_and_401_without_the_right_one() {
    let (off, on) = (TestServer::start().await, kept("").await);
    let mut ada = on.create("den", den()).await;
    let guesser = |n: usize| {
        on.forwarded_for(&format!("10.0.0.{n}")).with_header("authorization", "Bearer guess")
    };
    for (n, path) in READS.into_iter().chain(ACTIONS).enumerate() {
        let (is_read, path) = (n < READS.len(), format!("/api/admin/{path}"));
        for (door, status) in [(as_admin(&off), 404), (on.clone(), 401), (guesser(n), 401)] {
            let reply =
                if is_read { door.get(&path).await } else { door.post(&path, json!({})).await };
            assert_eq!(reply.status, status, "{path}");
        }
    }
    ada.sync().await;
}

#[tokio::test]
async fn guesses_are_limited_for_their_address_alone() {
    let server = kept("").await;
    let mallory = server.forwarded_for(MALLORY);
    for status in [401; 10].into_iter().chain([429]) {
        let guess = mallory.with_header("authorization", "Bearer guess");
        assert_eq!(guess.get("/api/admin/rooms").await.status, status);
    }
    assert_eq!(as_admin(&mallory).get("/api/admin/rooms").await.status, 429);
    assert_eq!(as_admin(&server).get("/api/admin/rooms").await.status, 200);
}

#[test]
fn a_token_file_reads_the_same_however_it_was_saved() {
    let directory = TempDir::new().unwrap();
    let file = directory.path().join("token");
    let text = format!("\u{feff}\r\n {TOKEN}\t\r\n\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        fs::write(&file, bytes).unwrap();
        let token = AdminToken::read(&file).unwrap();
        assert_eq!(token.expose(), TOKEN);
        assert!(!format!("{token:?}").contains(TOKEN));
    }
}

#[tokio::test]
async fn a_bad_token_file_stops_the_start_and_is_not_quoted() {
    let directory = TempDir::new().unwrap();
    let path = directory.path();
    fs::write(path.join("config.toml"), "admin_token_file = 'token'").unwrap();
    for (text, cause) in
        [(None, "os error"), (Some(" \n"), "empty"), (Some("sesame\nb"), "one line")]
    {
        text.iter().for_each(|text| fs::write(path.join("token"), text).unwrap());
        let (status, message) = failure(path, &["--check-config"]).await;
        assert!(status == Some(1) && message.contains(cause), "{message}");
        assert!(message.contains("admin token") && !message.contains("sesame"), "{message}");
    }
}

#[tokio::test]
async fn the_variable_overrides_the_file_unless_it_is_empty() {
    let directory = TempDir::new().unwrap();
    let path = directory.path();
    fs::write(path.join("config.toml"), "admin_token_file = 'token'").unwrap();
    fs::write(path.join("token"), TOKEN).unwrap();
    for (variable, status) in [("another", 401), ("", 200)] {
        let mut server = command(path);
        server.args(["--bind", "127.0.0.1:0", "--in-memory"]).env("RUST_LOG", "error");
        let server = Process::spawn(server.env("COSWEEP_ADMIN_TOKEN", variable)).await;
        assert_eq!(as_admin(&server).get("/api/admin/rooms").await.status, status);
    }
}
