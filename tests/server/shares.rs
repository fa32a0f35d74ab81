//! One address, within every limit, leaves the others their share.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Client, Door, TestServer, assert_has, den, eventually, refused};

/// A server, and the doors of a greedy address and of its neighbour.
pub async fn neighbours(keys: &str) -> (TestServer, Door, Door) {
    let server = TestServer::with(&format!("trusted_proxies = ['127.0.0.1']\n{keys}")).await;
    let [greedy, modest] = ["203.0.113.1", "203.0.113.2"].map(|from| server.forwarded_for(from));
    (server, greedy, modest)
}

/// About 6.5 MiB.
fn large() -> Value {
    json!({"rows": 4096, "cols": 4096})
}

/// No board like this needs no guess, so each search takes all its time.
pub fn hopeless() -> Value {
    json!({"rows": 2, "cols": 200, "mines": 199, "no_guess": true})
}

pub async fn reveal_often(client: &mut Client, times: i64) {
    for id in 0..times {
        client.send(json!({"type": "reveal", "row": 0, "col": 0, "id": 100 + id})).await;
    }
}

/// Makes rooms, and stays in them, until it is refused.
async fn take_all(door: &Door, name: &str, settings: Value) -> Vec<Client> {
    let mut hosts = Vec::new();
    loop {
        let mut host = door.open(&format!("{name}{}", hosts.len())).await;
        let answer = host.join(json!({"create": settings})).await;
        if answer["type"] == "error" {
            refused(answer, "server_full");
            return hosts;
        }
        hosts.push(host);
    }
}

/// Returns once the room knows that its only player has left.
async fn leave(door: &Door, room: &str, client: Client) {
    drop(client);
    eventually(async || {
        let list = door.get("/api/rooms").await.json();
        list["rooms"].as_array().unwrap().iter().any(|it| it["name"] == room && it["players"] == 0)
    })
    .await;
}

#[tokio::test]
async fn one_address_gets_four_fifths_of_the_places_and_of_the_memory() {
    for (keys, settings, most) in
        [("limits.rooms = 20", den(), 16), ("limits.all_boards_mib = 70", large(), 8)]
    {
        let (_server, greedy, modest) = neighbours(keys).await;
        let hosts = take_all(&greedy, "room", settings.clone()).await;
        assert_eq!(hosts.len(), most, "{keys}");
        modest.create("den", settings).await;
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[tokio::test]
async fn a_flooded_board_holds_no_more_memory_than_it_is_charged() {
    const ROOMS: u64 = 12;
    const MOST_KIB_EACH: u64 = 7680;
    let directory = tempfile::tempdir().unwrap();
    let server = crate::support::Process::start(directory.path()).await;
    let resident_kib = || server.memory_kib("RssAnon:");
    let (before, mut hosts) = (resident_kib(), Vec::new());
    // The two mines shut a safe cell in, so that the game goes on.
    let settings = json!({"rows": 4096, "cols": 4096, "layout": [[0, 1], [1, 0]]});
    for room in 0..ROOMS {
        let mut host = server.create(&format!("room{room}"), settings.clone()).await;
        assert_has!(host.reveal(2048, 2048).await, {"status": "playing"});
        hosts.push(host);
    }
    let each = (resident_kib() - before) / ROOMS;
    assert!(each < MOST_KIB_EACH, "{each} KiB");
}

#[tokio::test]
async fn empty_rooms_give_way_and_lose_nothing() {
    for keys in ["limits.rooms = 1", "limits.all_boards_mib = 10"] {
        let (server, greedy, modest) = neighbours(keys).await;
        let mut ada = greedy.create("first", large()).await;
        ada.flag(2048, 2048, true).await;
        let token = ada.token.clone();
        leave(&server, "first", ada).await;

        let bob = modest.create("second", large()).await;
        refused(greedy.knock("first", json!({"token": token})).await, "server_full");
        leave(&server, "second", bob).await;
        assert_has!(greedy.enter("first", json!({"token": token})).await.state, {"flags": 1});
    }
}

#[tokio::test]
async fn an_empty_room_gives_way_to_a_larger_game() {
    let (server, greedy, modest) = neighbours("limits.all_boards_mib = 10").await;
    let mut bob = modest.create("den", den()).await;
    leave(&server, "left", greedy.create("left", large()).await).await;
    assert_has!(bob.ask(json!({"type": "new_game", "settings": large()})).await, {"type": "ack"});
}

#[tokio::test]
async fn a_room_that_is_not_stored_gives_way_to_no_heavier_user() {
    let (server, greedy, modest) = neighbours("limits.rooms = 3\nstorage.in_memory = true").await;
    let bob = modest.create("den", den()).await;
    let _hosts = (greedy.create("a", den()).await, greedy.create("b", den()).await);
    leave(&server, "den", bob).await;
    refused(greedy.knock("c", json!({"create": {}})).await, "server_full");
    modest.watch("den").await;
}

#[tokio::test]
async fn hopeless_searches_hold_up_no_other_deal() {
    let (_server, greedy, modest) = neighbours("").await;
    let mut hosts = Vec::new();
    for room in 0..16 {
        hosts.push(greedy.create(&format!("room{room}"), hopeless()).await);
    }
    let mut bob = modest.create("big", json!({"rows": 1000, "cols": 1000})).await;
    let mut ada = greedy.create("world", json!({"preset": "world"})).await;
    for host in &mut hosts {
        reveal_often(host, 1).await;
    }
    assert_has!(bob.reveal(500, 500).await, {"type": "diff"});
    assert_has!(ada.reveal(500_000, 500_000).await, {"type": "diff"});
}

#[tokio::test]
async fn a_join_passes_the_searches_that_wait() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", hopeless()).await;
    for _ in 0..100 {
        ada.send(json!({"type": "new_game"})).await;
        reveal_often(&mut ada, 1).await;
    }
    refused(ada.next_of("error").await, "no_guess_failed");
    assert!(server.watch("den").await.state["game"].as_u64().unwrap() < 100);
}

#[tokio::test]
async fn one_search_answers_all_who_asked_while_it_ran() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", hopeless()).await;
    // A search for each would outlast the client's patience.
    reveal_often(&mut ada, 100).await;
    let all_answered = ada.until(|message| message["id"] == 199);
    tokio::time::timeout(crate::support::TEST_TIMEOUT, all_answered).await.unwrap();
    assert!(ada.received("error").all(|error| error["code"] == "no_guess_failed"));
    assert_eq!(ada.received("error").count(), 100);
}

#[tokio::test]
async fn a_shutdown_begins_no_more_searches() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", hopeless()).await;
    for _ in 0..20 {
        ada.send(json!({"type": "new_game"})).await;
        reveal_often(&mut ada, 1).await;
    }
    ada.next_of("error").await;
    assert_eq!(tokio::join!(server.stop(), ada.closed()).1, Some(1012));
    assert!(ada.received("error").count() < 20);
}

#[tokio::test]
async fn reading_replays_opens_no_room_and_renews_none() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(1, 2).await;
    ada.ask(json!({"type": "set_password", "password": "pw"})).await;
    let (server, _) = tokio::join!(server.restart(), ada.closed());
    let sql = "SELECT used_at FROM rooms";
    let used_at = || server.database().query_one(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let before = used_at();

    let hers =
        server.with_header("authorization", &format!("Bearer {}", ada.token.as_str().unwrap()));
    for (path, status) in [("replays/1", 200), ("replays/2", 404), ("games", 200)] {
        assert_eq!(hers.get(&format!("/api/rooms/den/{path}")).await.status, status);
        assert_eq!(server.get(&format!("/api/rooms/den/{path}")).await.status, 401);
    }
    assert_eq!((server.metric("cosweep_rooms").await, used_at()), (0.0, before));
}

#[tokio::test]
async fn a_crowd_comes_back_to_a_locked_room_with_its_password() {
    let server = TestServer::start().await;
    let _ada = server.enter("den", json!({"create": den(), "password": "pw"})).await;
    let spectator = json!({"role": "spectator", "password": "pw"});
    let mut sockets = Vec::new();
    for _ in 0..200 {
        sockets.push(server.open("den").await);
    }
    for answer in join_all(sockets.iter_mut().map(|socket| socket.join(spectator.clone()))).await {
        assert_has!(answer, {"type": "state"});
    }
    refused(server.knock("den", json!({"password": "pW"})).await, "wrong_password");
}

#[tokio::test]
async fn chat_has_a_rate_of_its_own() {
    let server = TestServer::with("limits.messages_per_second = 60").await;
    let _ada = server.create("den", den()).await;
    let mut eve = server.watch("den").await;
    for id in 100..150 {
        eve.send(json!({"type": "chat", "text": "boo", "id": id})).await;
    }
    let lines = eve.sync().await["chat"].as_array().unwrap().len();
    assert!((10..40).contains(&lines), "{lines}");
    assert_eq!(eve.received("error").filter(|it| it["code"] == "rate_limited").count(), 50 - lines);
}
