//! The rooms that the configuration declares, and a server that takes no others.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{
    admin::{act, each, kept},
    command_line::failure,
    support::{TestServer, assert_has, den, eventually, refused},
};

const WORLD: &str = "[[rooms]]\nname = 'World'\npreset = 'world'\n";
const DEN: &str = "[[rooms]]\nname = 'den'\nrows = 4\ncols = 5\nlayout = [[1, 2]]\n";

#[tokio::test]
async fn permanent_rooms_are_listed_first_in_their_order() {
    let server = TestServer::with(&format!("{WORLD}{DEN}")).await;
    let list = async || server.get("/api/rooms").await.json()["rooms"].clone();
    assert_eq!(each(&list().await, "name"), json!(["world", "den"]));
    let _crowd = (server.create("busy", den()).await, server.play("busy", "bob").await);
    let rooms = list().await;
    assert_eq!(each(&rooms, "name"), json!(["world", "den", "busy"]));
    assert_eq!(each(&rooms, "permanent"), json!([true, true, null]));
}

#[tokio::test]
async fn no_visitor_is_the_host_or_chooses_the_settings() {
    let server = TestServer::with(WORLD).await;
    let mut ada = server.enter("world", json!({"create": den(), "password": "mine"})).await;
    let bob = server.play("world", "bob").await;
    assert_has!(bob.state, {"permanent": true, "locked": false});
    assert_has!(bob.state["settings"], {"rows": 1_000_000, "lives": "unlimited"});
    assert_has!(bob.state["players"][0], {"host": false, "owner": false});
    ada.reveal(500_000, 500_000).await;
    for request in [
        json!({"type": "new_game"}),
        json!({"type": "new_game", "settings": {}}),
        json!({"type": "kick", "player": bob.you}),
        json!({"type": "pause", "on": true}),
        json!({"type": "add_bot", "level": "easy"}),
        json!({"type": "set_password", "password": "mine"}),
    ] {
        refused(ada.ask(request).await, "not_allowed");
    }
}

#[tokio::test]
async fn a_permanent_room_outlasts_idleness_and_expiry() {
    let server = TestServer::with(DEN).await;
    let mut ada = server.play("den", "ada").await;
    ada.reveal(3, 0).await;
    server.create("mortal", den()).await;
    let database = server.database();
    let directory = server.stop().await;
    database.execute("UPDATE rooms SET used_at = 0, used_copy = 0", ()).unwrap();

    let keys = format!("timeouts.idle_room_s = 1\n{DEN}");
    let server = TestServer::in_directory(directory, &keys).await;
    let count = || database.query_row("SELECT count(*) FROM rooms", (), |row| row.get(0));
    eventually(async || count() == Ok(1)).await;
    server.create("passing", den()).await;
    eventually(async || server.metric("cosweep_rooms").await == 1.0).await;
    assert_eq!(server.resume("den", &ada).await.board, ada.board);
}

#[tokio::test]
async fn new_settings_wait_for_the_end_of_a_game_that_is_playing() {
    let server = TestServer::start().await;
    let mut ada = server.enter("den", json!({"create": den(), "password": "mine"})).await;
    ada.reveal(3, 0).await;
    let declared = |preset| format!("[[rooms]]\nname = 'den'\npreset = '{preset}'");

    let server = TestServer::in_directory(server.stop().await, &declared("expert")).await;
    let mut bob = server.play("den", "bob").await;
    assert_eq!(bob.board, ada.board);
    assert_has!(server.resume("den", &ada).await.state["players"][0], {"host": false});
    bob.reveal(0, 2).await;
    bob.request("new_game").await;
    assert_has!(bob.state["settings"], {"cols": 30});

    let server = TestServer::in_directory(server.stop().await, &declared("beginner")).await;
    assert_has!(server.resume("den", &bob).await.state["settings"], {"cols": 9});
}

#[tokio::test]
async fn closing_a_permanent_room_starts_it_afresh() {
    let server = kept(DEN).await;
    server.play("den", "ada").await.reveal(3, 0).await;
    act(&server, "rooms/den/close", json!({})).await;
    let state = server.play("den", "bob").await.state;
    assert_has!(state, {"revealed": 0, "permanent": true});
    assert_eq!(each(&state["players"], "name"), json!(["bob"]));
}

#[tokio::test]
async fn a_contest_starts_once_most_are_ready() {
    let server =
        TestServer::with("[[rooms]]\nname = 'duel'\nmode = 'versus'\ncountdown_s = 0").await;
    let ready = json!({"type": "ready", "on": true});
    let mut ada = server.play("duel", "ada").await;
    let (mut bob, _idler) = (server.play("duel", "bob").await, server.play("duel", "cy").await);
    assert!(refused(ada.request("start").await, "not_allowed").contains("ready"));
    ada.ask(ready.clone()).await;
    assert_has!(ada.sync().await, {"status": "waiting"});
    bob.ask(ready).await;
    assert_has!(ada.sync().await, {"status": "playing"});
}

#[tokio::test]
async fn passers_by_do_not_push_a_leader_out_of_a_full_room() {
    let server = TestServer::with(&format!("limits.players_per_room = 3\n{DEN}")).await;
    let mut stays = server.play("den", "stays").await;
    server.play("den", "leader").await.reveal(3, 0).await;
    for name in ["first", "second", "third"] {
        stays.until(|message| message["type"] == "player" && message["connected"] == false).await;
        server.play("den", name).await;
    }
    assert_eq!(each(&stays.sync().await["players"], "name"), json!(["stays", "leader", "third"]));
}

#[tokio::test]
async fn visitors_can_be_kept_from_making_rooms() {
    let server = TestServer::with(&format!("visitors_make_rooms = false\n{DEN}")).await;
    let message = refused(server.knock("mine", json!({"create": {}})).await, "not_allowed");
    assert!(message.contains("no new ones"), "{message}");
    refused(server.knock("mine", json!({})).await, "no_such_room");
    server.create("den", json!({})).await;
    assert_has!(server.get("/api/rooms").await.json(), {"no_new_rooms": true});
}

#[tokio::test]
async fn a_bad_declaration_stops_the_start_and_names_the_room_and_the_cause() {
    let directory = TempDir::new().unwrap();
    for (table, words) in [
        ("preset = 'world'", ["needs a name", "name ="]),
        ("name = 'my den'", ["\"my den\"", "a-z"]),
        ("name = 'den'\npresett = 'world'", ["\"den\"", "presett"]),
        ("name = 'den'\nrows = 'ten'", ["\"den\"", "rows"]),
        ("name = 'den'\nrows = 0", ["\"den\"", "rows must be"]),
        ("name = 'den'\nvisitors_make_rooms = false", ["\"den\"", "visitors_make_rooms"]),
        ("name = 'WORLD'", ["\"world\"", "two rooms"]),
    ] {
        let text = format!("{WORLD}[[rooms]]\n{table}");
        fs::write(directory.path().join("config.toml"), text).unwrap();
        let (status, message) = failure(directory.path(), &["--check-config"]).await;
        assert!(status == Some(1) && words.iter().all(|word| message.contains(word)), "{message}");
        assert!(message.contains("line 4"), "{message}");
    }
}
