//! Whoever causes a cost pays it: for chat, results, ground, seats, bots and messages.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::{
    admin::{act, each, kept, kept_in, read},
    profiles::secret,
    sanctions::person,
    support::{Client, Door, TestServer, assert_has, den, eventually, refused, with},
};

const GREEDY: &str = "203.0.113.1";
const MODEST: &str = "203.0.113.2";
pub const WORLD: &str = "[[rooms]]\nname = 'world'\npreset = 'world'";

/// What `address` is charged of a share, as `admin top` says.
async fn charged(door: &Door, share: &str, address: &str) -> u64 {
    let shares = read(door, "top").await["shares"].take();
    let share = shares.as_array().unwrap().iter().find(|it| it["name"] == share).unwrap();
    let user = share["users"].as_array().unwrap().iter().find(|it| it["address"] == address);
    user.map_or(0, |user| user["amount"].as_u64().unwrap())
}

pub fn long_line() -> Value {
    json!({"type": "chat", "text": "💣".repeat(500)})
}

#[tokio::test]
async fn a_spectators_chat_is_theirs_to_pay_and_only_the_last_lines_are_kept() {
    let server = kept("storage.max_mib = 1\nstorage.fsync = false").await;
    let mut ada = server.forwarded_for(MODEST).create("den", den()).await;
    ada.reveal(1, 2).await;
    let mut eve = server.forwarded_for(GREEDY).watch("den").await;
    for _ in 0..600 {
        assert_has!(eve.ask(long_line()).await, {"type": "ack"});
    }
    assert_has!(ada.request("new_game").await, {"type": "ack"});
    assert_eq!(server.get("/api/rooms/den/replays/1").await.status, 200);
    for share in ["disk", "memory"] {
        eventually(async || charged(&server, share, GREEDY).await > 50_000).await;
        assert!(charged(&server, share, GREEDY).await < 100_000);
        assert!(charged(&server, share, MODEST).await < 50_000);
    }
    act(&server, "ban", json!({"address": GREEDY, "purge": true})).await;
    eventually(async || charged(&server, "disk", GREEDY).await < 5_000).await;
}

#[tokio::test]
async fn results_are_charged_to_whoever_has_the_games_played() {
    let server = kept("storage.fsync = false").await;
    let create = json!({"create": with(den(), json!({"mode": "versus"}))});
    let names = ["a", "b", "c", "d"];
    let mut players = Vec::new();
    for (address, room) in [(MODEST, "nook"), (GREEDY, "den")] {
        players.clear();
        for name in names {
            let join = with(create.clone(), json!({"profile": secret(name)}));
            players.push(server.forwarded_for(address).enter(room, join).await);
        }
    }
    for _ in 0..20 {
        players[0].request("start").await;
        players[0].reveal(3, 0).await;
        players[0].reveal(0, 2).await;
        players[0].request("new_game").await;
    }
    let sql = "SELECT count(*), min(payer), max(payer) FROM results";
    let results = server.database().query_one(sql, [], |row| row.try_into());
    assert_eq!(results, Ok((80, GREEDY.to_string(), GREEDY.to_string())));
}

#[tokio::test]
async fn ground_that_one_address_has_spoilt_goes_back_to_the_world() {
    let keys = format!("limits.board_growth_mib = 1\nstorage.fsync = false\n{WORLD}");
    let server = kept(&keys).await;
    let mut mallory = server.forwarded_for(GREEDY).play("world", "mallory").await;
    let mut tiles = 0;
    while mallory.flag(tiles * 100, 0, true).await["code"] != "board_full" {
        tiles += 1;
    }
    let mut ada = server.forwarded_for(MODEST).play("world", "ada").await;
    // More than the fifth that one address must leave free.
    for tile in 0..tiles / 3 {
        assert_ne!(ada.flag(tile * 100, 5000, true).await["type"], "error", "{tile} of {tiles}");
    }
    act(&server, "ban", json!({"address": GREEDY, "purge": true})).await;
    assert_has!(ada.sync().await, {"flags": tiles / 3});
    let (server, _) = tokio::join!(server.stop(), ada.closed());
    let server = kept_in(server, &keys).await;
    assert_has!(server.resume("world", &ada).await.state, {"flags": tiles / 3});
}

fn score_of(client: &Client) -> Value {
    let players = client.state["players"].as_array().unwrap();
    players.iter().find(|player| player["id"] == client.you).unwrap()["score"].clone()
}

#[tokio::test]
async fn a_token_has_its_seat_and_score_after_a_crowd_has_come_to_stay_or_passed_through() {
    let server =
        kept(&format!("limits.players_per_room = 16\nstorage.fsync = false\n{WORLD}")).await;
    let (greedy, modest) = (server.forwarded_for(GREEDY), server.forwarded_for(MODEST));
    let create = json!({"create": with(den(), json!({"mode": "versus"}))});
    for (room, stays) in [("world", true), ("den", false)] {
        let owner = modest.enter(room, with(person("owner"), create.clone())).await;
        let mut ada = modest.play(room, "ada").await;
        let mut owner = modest.resume(room, &owner).await;
        owner.request("start").await;
        ada.reveal(3, 0).await;
        ada.reveal(0, 2).await;
        ada.sync().await;
        let (id, token, score) = (ada.you.clone(), ada.token.clone(), score_of(&ada));
        let row = |state: &Value| {
            state["standings"].as_array().unwrap().iter().find(|row| row["id"] == id).cloned()
        };
        let standing = row(&ada.state);
        assert_ne!(score, 0);
        drop((ada, owner));

        let mut crowd = Vec::new();
        for _ in 0..64 {
            let mut guest = greedy.open(room).await;
            guest.join(json!({"name": "guest"})).await;
            crowd.extend(stays.then_some(guest));
        }
        let ada = modest.enter(room, json!({"token": token})).await;
        assert_eq!((&ada.you, score_of(&ada), row(&ada.state)), (&id, score, standing));
        modest.play(room, "newcomer").await;
    }
}

#[tokio::test]
async fn a_restart_lets_no_more_bots_run_than_the_limit() {
    let (keys, mut hosts) = ("limits.bots = 5", Vec::new());
    let mut server = kept(keys).await;
    for room in ["den", "nook"] {
        let mut host = server.create(room, json!({"mode": "race"})).await;
        while host.ask(json!({"type": "add_bot", "level": "easy"})).await["type"] == "ack" {}
        hosts.push((room, host.token.clone()));
        drop(host);
        server = kept_in(server.stop().await, keys).await;
    }
    let mut back =
        join_all(hosts.iter().map(|(room, token)| server.enter(room, json!({"token": token}))))
            .await;
    eventually(async || server.metric("cosweep_connections").await >= 2.0 + 4.0).await;
    let mut running = 0;
    for host in &mut back {
        let connected = each(&host.sync().await["players"], "connected");
        assert_eq!(connected.as_array().unwrap().len(), 1 + 4);
        running += connected.as_array().unwrap().iter().filter(|&it| it == true).count() - 1;
    }
    assert_eq!(running, 4);
}

/// How many of 10 lines are taken.
async fn say_a_burst(client: &mut Client) -> usize {
    let mut taken = 0;
    for _ in 0..10 {
        let answer = client.ask(json!({"type": "chat", "text": "hi"})).await;
        taken += usize::from(answer["type"] == "ack");
    }
    taken
}

#[tokio::test]
async fn a_new_socket_brings_no_new_allowance_and_a_party_of_twelve_has_one_each() {
    let server = TestServer::with("limits.messages_per_second = 60").await;
    let (began, mut taken) = (std::time::Instant::now(), 0);
    for _ in 0..5 {
        taken += say_a_burst(&mut server.create("den", den()).await).await;
        eventually(async || server.metric("cosweep_connections").await == 0.0).await;
    }
    assert!(taken <= 11 + began.elapsed().as_secs() as usize, "{taken}");

    let mut party = join_all((0..12).map(|_| server.create("nook", den()))).await;
    assert_eq!(join_all(party.iter_mut().map(say_a_burst)).await, [10; 12]);
    let mut flooder = server.create("nook", den()).await;
    say_a_burst(&mut flooder).await;
    refused(flooder.ask(json!({"type": "chat", "text": "more"})).await, "rate_limited");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[tokio::test(flavor = "multi_thread")]
#[ignore = "slow"]
async fn the_largest_race_with_everyone_watching_fits_in_a_hundred_mib() {
    use futures_util::StreamExt;

    let directory = tempfile::tempdir().unwrap();
    let server = crate::support::Process::start(directory.path()).await;
    // The mines shut the corner in, so that each racer has one cell to open.
    let board = json!({"rows": 256, "cols": 256, "layout": [[0, 1], [1, 0]], "opening": [99, 99]});
    let race = with(board, json!({"mode": "race", "countdown_s": 0, "overtime_s": 600}));
    let mut racers = Vec::new();
    for _ in 0..64 {
        racers.push(server.create("den", race.clone()).await);
    }
    racers[0].request("start").await;
    join_all(racers.iter_mut().map(async |racer| {
        racer.send(json!({"type": "reveal", "row": 0, "col": 0})).await;
        // Parsing 64 boards for each of 64 racers would take minutes.
        let has_summary = |frame: &[u8]| frame.starts_with(br#"{"type":"summary""#);
        while !has_summary(&racer.socket.next().await.unwrap().unwrap().into_data()) {}
    }))
    .await;
    let peak = server.memory_kib("VmHWM:") - server.memory_kib("RssFile:");
    println!("the server's memory peaked at {} MiB", peak >> 10);
    assert!(peak < 100 << 10, "{peak} KiB");
}
