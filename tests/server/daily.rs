//! The daily board.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    admin::{act, as_admin, each, kept},
    profiles::{bearing, me, secret},
    support::{Client, Door, Process, TestServer, assert_has, refused, sealed},
};

fn join(name: &str) -> Value {
    json!({"name": name, "profile": secret(name), "create": {"daily": "expert"}})
}

async fn start(client: &mut Client) {
    client.request("start").await;
    client.until(|message| message["status"] == "playing").await;
}

async fn begin(door: &Door, room: &str, name: &str) -> Client {
    let mut client = door.enter(room, join(name)).await;
    start(&mut client).await;
    client
}

async fn board(door: &Door, name: &str) -> Value {
    bearing(door, name).get("/api/daily").await.json()["boards"]["expert"].take()
}

#[tokio::test]
async fn all_get_one_board_and_first_attempts_are_ranked_until_struck_or_forgotten() {
    let server = kept("").await;
    let (mut ada, mut bob, mut cy) = tokio::join!(
        begin(&server, "a", "ada"),
        begin(&server, "b", "bob"),
        begin(&server, "c", "cy")
    );
    assert_eq!((&ada.board, &ada.board), (&bob.board, &cy.board));
    assert_has!(ada.state["settings"], {"mode": "race", "daily": true, "no_guess": true, "custom": false});
    let summary = ada.solve().await;
    bob.solve().await;
    // To give up spends the attempt.
    for client in [&mut ada, &mut cy] {
        client.request("new_game").await;
    }
    tokio::join!(start(&mut ada), start(&mut cy));
    for client in [&mut ada, &mut cy] {
        client.solve().await;
    }

    let shown = board(&server, "bob").await;
    assert_eq!(each(&shown["ranking"], "name"), json!(["ada", "bob"]));
    assert_has!(shown["ranking"][0], {"seconds": summary["players"][0]["seconds"], "mines_hit": 0});
    assert_has!(shown["you"], {"place": 2, "room": "b", "game": 1});
    assert!(shown["you"]["share"].as_str().unwrap().ends_with("no mine hit, place 2 of 2"));
    assert_has!(board(&server, "cy").await["you"], {"place": null, "seconds": null});
    assert_eq!(each(&me(&server, "ada").await["games"], "ranked"), json!([false, true]));
    assert_eq!(me(&server, "ada").await["records"][5]["played"], 0);

    let strike = json!({"preset": "expert", "name": "ada"});
    assert_has!(act(&server, "strike", strike.clone()).await["struck"], {"name": "ada"});
    assert_eq!(as_admin(&server).post("/api/admin/strike", strike).await.status, 404);
    assert_has!(board(&server, "bob").await["you"], {"place": 1});
    bearing(&server, "bob").delete("/api/me").await;
    assert_has!(board(&server, "ada").await, {"ranking": [], "finishers": 0});
}

#[tokio::test]
async fn only_its_profile_can_enter_or_read_a_daily_room_and_its_terms_are_fixed() {
    let server = TestServer::start().await;
    for create in [json!({"daily": "party"}), json!({"daily": "expert", "seed": 1})] {
        refused(
            server.knock("a", json!({"create": create, "profile": secret("ada")})).await,
            "bad_settings",
        );
    }
    refused(server.knock("a", json!({"create": {"daily": "expert"}})).await, "bad_settings");
    let mut ada = begin(&server, "a", "ada").await;
    for other in [json!({}), join("bob"), json!({"role": "spectator"}), json!({"token": ada.token})]
    {
        refused(server.knock("a", other).await, "not_allowed");
    }
    for request in [
        json!({"type": "pause", "on": true}),
        json!({"type": "hint"}),
        json!({"type": "sit_out"}),
        json!({"type": "add_bot", "level": "hard"}),
        json!({"type": "new_game", "settings": {}}),
    ] {
        refused(ada.ask(request).await, "not_allowed");
    }
    let elsewhere = json!({"type": "new_game", "settings": {"daily": "expert"}});
    refused(server.create("den", json!({})).await.ask(elsewhere).await, "bad_settings");

    ada.solve().await;
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    for path in ["replays/1", "replays/1/review", "replays/1/odds?step=1&player=1", "games"] {
        let path = format!("/api/rooms/a/{path}");
        assert_eq!(server.get(&path).await.status, 401, "{path}");
        assert_eq!(bearing(&server, "bob").get(&path).await.status, 401, "{path}");
        assert_eq!(bearing(&server, "ada").get(&path).await.status, 200, "{path}");
    }
    assert_eq!(each(&server.get("/api/rooms").await.json()["rooms"], "name"), json!(["den"]));
}

#[tokio::test]
async fn an_attempt_goes_on_from_any_device_after_a_crash_and_another_server_has_another_board() {
    let directory = TempDir::new().unwrap();
    let (mut server, other) = (Process::start(directory.path()).await, TestServer::start().await);
    let (mut ada, elsewhere) = tokio::join!(begin(&server, "a", "ada"), begin(&other, "a", "ada"));
    let opening = ada.board.clone();
    let (row, col) = ada.certain(false).unwrap();
    ada.reveal(row, col).await;
    server.child.kill().await.unwrap();

    let server = Process::start(directory.path()).await;
    assert_has!(board(&server, "ada").await["you"], {"room": "a", "seconds": null});
    let mut back = server.enter("a", join("ada")).await;
    assert_eq!((&back.board, &back.state["paused"]), (&ada.board, &json!(false)));
    back.solve().await;
    assert_has!(board(&server, "ada").await["you"], {"place": 1});
    assert_eq!(begin(&server, "b", "bob").await.board, opening);
    let mut elsewhere = elsewhere;
    elsewhere.solve().await;
    assert_ne!(elsewhere.board, back.board);
}

#[tokio::test]
async fn a_streak_counts_the_days_in_a_row_and_a_date_shows_its_own_ranking() {
    let server = TestServer::start().await;
    begin(&server, "a", "ada").await.solve().await;
    let database = server.database();
    let row = "SELECT profile, ms, payer, data FROM attempts";
    let (profile, ms, payer, data): (Vec<u8>, i64, String, Vec<u8>) =
        database.query_one(row, [], |row| row.try_into()).unwrap();
    database.execute("DELETE FROM attempts", []).unwrap();
    for day in [20_000_i64, 19_999, 19_997] {
        let key: [&[u8]; 4] = [&profile, &day.to_le_bytes(), b"expert", &ms.to_le_bytes()];
        let row = (&profile, day, ms, &payer, sealed("attempts", &key, &data[..data.len() - 4]));
        database.execute("INSERT INTO attempts VALUES (?, ?, 'expert', ?, ?, ?)", row).unwrap();
    }
    let on =
        async |date: &str| bearing(&server, "ada").get(&format!("/api/daily?date={date}")).await;
    for (date, streak, finishers) in
        [("2024-10-04", 2, 1), ("2024-10-05", 2, 0), ("2024-10-06", 0, 0)]
    {
        let daily = on(date).await.json();
        assert_has!(daily, {"date": date, "streak": streak});
        assert_eq!(daily["boards"]["expert"]["ranking"].as_array().unwrap().len(), finishers);
    }
    for date in ["today", "2024-02-30", "1969-12-31", "2024-1-1"] {
        assert_eq!(on(date).await.status, 400, "{date}");
    }
}
