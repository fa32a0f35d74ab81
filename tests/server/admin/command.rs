//! `cosweep-server admin`, as an admin types it.

use std::{fs, path::Path, process::Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{MALLORY, TOKEN, kept, say};
use crate::support::{Door, Process, TestServer, assert_has, command, den, refused};

/// The output of a command that succeeds, or the error of one that fails.
async fn admin(door: &Door, directory: &Path, token: &str, line: &str) -> Result<String, String> {
    let mut admin = command(directory);
    admin.args(["admin", "--server", &format!("http://{}", door.address)]).args(line.split(' '));
    let output = admin.env("COSWEEP_ADMIN_TOKEN", token).output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[tokio::test]
async fn three_commands_lead_from_a_rude_visitor_to_a_ban_and_all_is_logged() {
    let directory = TempDir::new().unwrap();
    let path = directory.path();
    fs::write(path.join("config.toml"), "trusted_proxies = '127.0.0.1'").unwrap();
    let mut server = command(path);
    server.args(["--bind", "127.0.0.1:0", "--data-dir", "data"]).stderr(Stdio::piped());
    let mut server = Process::spawn(server.env("COSWEEP_ADMIN_TOKEN", TOKEN)).await;
    let mut ada = server.create("den", den()).await;
    let mut mallory = server.forwarded_for(MALLORY).play("den", "mallory").await;
    say(&mut mallory, "rude words").await;

    let run = async |line| admin(&server, path, TOKEN, line).await.unwrap();
    let rooms = "ROOM  PLAYERS  SPECTATORS  GAME        NOTES\n\
                 den   2        0           coop 4 x 5\n";
    assert_eq!(run("rooms").await, rooms);
    let who = "ID  ADDRESS      ROLE    NAME     LAST SAID\n\
               1   127.0.0.1    host    ada\n\
               2   203.0.113.7  player  mallory  rude words\n";
    assert_eq!(run("who den").await, who);
    let banned = run("ban 203.0.113.7 --for 1h").await;
    assert!(banned.starts_with("banned 203.0.113.7 for ") && banned.ends_with("1 sent away\n"));
    refused(mallory.next_of("error").await, "kicked");

    let json = async |line| serde_json::from_str::<Value>(&run(line).await).unwrap();
    let left = json("bans --json").await["bans"][0]["seconds_left"].as_u64().unwrap();
    assert!((3000..=3600).contains(&left));
    assert_eq!(run("unban 203.0.113.7").await, "lifted the ban on 203.0.113.7\n");
    assert_has!(json("--json mute den mallory").await["people"][0], {"muted": true});
    assert_has!(json("--json unmute den 2").await["people"][0], {"muted": false});
    assert_has!(json("--json rename den 2 guest").await["people"][0], {"name": "guest"});
    assert_eq!(run("announce back at six").await, "announced in 1 room\n");
    ada.ask(json!({"type": "kick", "player": 2})).await;
    assert_eq!(run("close den --reason spam").await, "closed and deleted den; 1 sent away\n");
    admin(&server, path, "a-near-miss", "rooms").await.unwrap_err();

    server.child.start_kill().unwrap();
    let log = String::from_utf8(server.child.wait_with_output().await.unwrap().stderr).unwrap();
    for event in [
        r#"joined room=den id=2 name="mallory" role=Player address=203.0.113.7"#,
        "admin{from=127.0.0.1}: listed the rooms",
        "listed the people room=den",
        "banned address=203.0.113.7 seconds=3600 purge=false sent_away=1",
        "listed the bans",
        "lifted the ban address=203.0.113.7",
        ": muted room=den id=2",
        "unmuted room=den id=2",
        r#"renamed room=den id=2 name="guest""#,
        r#"announced text="back at six""#,
        "removed by the host room=den id=2",
        r#"closed the room room=den reason="spam""#,
        "wrong token",
    ] {
        assert!(log.contains(event), "no {event} in {log}");
    }
    for secret in [TOKEN, "a-near-miss", ada.token.as_str().unwrap()] {
        assert!(!log.contains(secret), "{secret} in {log}");
    }
}

#[tokio::test]
async fn a_backup_taken_in_mid_game_starts_a_server_with_the_game_and_the_bans() {
    let (server, restored) = (kept("").await, TempDir::new().unwrap());
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    fs::create_dir(restored.path().join("data")).unwrap();
    let run = async |line| admin(&server, restored.path(), TOKEN, line).await;
    run("ban 127.0.0.2").await.unwrap();
    assert!(run("backup data/cosweep.db").await.unwrap().starts_with("saved "));
    assert!(run("backup data/cosweep.db").await.unwrap_err().contains("exists"));
    let mut files = fs::read_dir(server.data_dir()).unwrap();
    assert!(files.all(|file| !file.unwrap().file_name().to_string_lossy().contains("backup")));

    let restored = super::kept_in(restored, "").await;
    assert_eq!(restored.resume("den", &ada).await.board, ada.board);
    refused(restored.forwarded_for("127.0.0.2").knock("den", json!({})).await, "kicked");
}

#[tokio::test]
async fn a_command_that_fails_says_why_and_leaves_no_file() {
    let (on, off) = (kept("storage.in_memory = true").await, TestServer::start().await);
    let directory = TempDir::new().unwrap();
    for (door, token, line, cause) in [
        (&on, "", "rooms", "set COSWEEP_ADMIN_TOKEN"),
        (&on, "guess", "rooms", "the admin token is wrong"),
        (&off, TOKEN, "rooms", "admin routes are off"),
        (&on, TOKEN, "rooms --token-file missing", "cannot use missing"),
        (&on, TOKEN, "who den", "there is no room den"),
        (&on, TOKEN, "ban 203.0.113.7 --for 60", "such as 30m"),
        (&on, TOKEN, "unban 203.0.113.7", "is not banned"),
        (&on, TOKEN, "backup copy.db", "stores nothing"),
        (&on, TOKEN, "backup nowhere/copy.db", "cannot write"),
    ] {
        let error = admin(door, directory.path(), token, line).await.unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
}
