//! A room outlasts its node, and a node outlasts its database.

use futures_util::future::join_all;
use rustix::process::Signal;
use serde_json::{Value, json};

use super::{
    Node,
    network::Network,
    nodes,
    postgres::{Postgres, private_address},
};
use crate::{
    profiles::{me, secret},
    support::{Client, Door, assert_has, den, eventually, refused},
};

/// Tries until the seat is back, as clients do.
async fn come_back(door: &Door, client: &Client) -> Client {
    let mut back = None;
    eventually(async || {
        let Ok(mut socket) = door.try_open("den").await else { return false };
        socket.send(json!({"type": "join", "name": "ada", "token": client.token})).await;
        while let Some(message) = socket.try_next().await.filter(|it| it["type"] != "error") {
            if message["type"] == "state" {
                return back.replace(socket).is_none();
            }
        }
        false
    })
    .await;
    back.unwrap()
}

fn reveal(row: u32, col: u32) -> Value {
    json!({"type": "reveal", "row": row, "col": col})
}

#[tokio::test]
async fn a_node_that_is_told_to_stop_frees_its_rooms_and_their_bots_play_on() {
    let (postgres, [mut a, b]) = nodes("").await;
    let mut ada = a.create("den", json!({"mode": "versus", "preset": "party"})).await;
    let mut bob = b.play("den", "bob").await;
    ada.ask(json!({"type": "add_bot", "level": "hard"})).await;
    a.end(Signal::TERM).await;
    assert_eq!([ada.closed().await, bob.closed().await], [Some(1012); 2]);
    assert_eq!(postgres.query("SELECT count(*) FROM leases"), "0");
    let mut ada = b.resume("den", &ada).await;
    eventually(async || ada.request("start").await["type"] != "error").await;
    assert_ne!(
        ada.until(|message| message["type"] == "diff" && message["by"].is_u64()).await["by"],
        ada.you
    );
}

#[tokio::test]
async fn a_frozen_node_stores_and_tells_nothing_in_a_room_that_it_has_lost() {
    let (_postgres, [a, b]) = nodes("").await;
    let (mut ada, mut bob) = (a.create("den", den()).await, b.play("den", "bob").await);
    ada.reveal(3, 0).await;
    a.signal(Signal::STOP);
    ada.send(reveal(1, 2)).await;
    assert_eq!(bob.closed().await, Some(1012));
    let mut bob = come_back(&b, &bob).await;
    assert_eq!(bob.board, ada.board);
    bob.flag(1, 2, true).await;

    a.signal(Signal::CONT);
    ada.closed().await;
    assert_eq!(ada.received("diff").count(), 1);
    let mut ada = come_back(&a, &ada).await;
    assert_eq!(ada.board, bob.board);
    assert_has!(ada.reveal(0, 2).await, {"status": "won"});
}

#[tokio::test]
async fn a_write_that_arrives_after_its_lease_has_ended_stores_nothing() {
    let (postgres, [a, b]) = nodes("").await;
    let (mut ada, bob) = (a.create("den", den()).await, a.play("den", "bob").await);
    a.to_database.cut();
    ada.send(reveal(1, 2)).await;
    ada.closed().await;
    let mut bob = come_back(&b, &bob).await;
    bob.reveal(3, 0).await;
    let batches = || postgres.query("SELECT count(*) FROM journal");
    let before = batches();
    a.to_database.mend();
    eventually(async || a.get("/readyz").await.status == 200).await;
    assert_eq!((batches(), ada.received("diff").count()), (before, 0));
}

#[tokio::test]
async fn a_move_whose_answer_from_the_database_is_lost_counts_once() {
    let (postgres, [node]) = nodes("").await;
    let mut ada = node.enter("den", json!({"create": den(), "profile": secret("ada")})).await;
    // The commit waits for a standby that never comes. Ending its connection leaves it committed.
    let waiting =
        "FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query !~ '(nodes|disk_use)'";
    for the_move in [reveal(3, 0), reveal(0, 2)] {
        let lose_the_answer = async {
            eventually(async || {
                postgres.query(&format!("SELECT count(pg_terminate_backend(pid)) {waiting}")) != "0"
            })
            .await;
            postgres.set("synchronous_standby_names", "");
        };
        postgres.set("synchronous_standby_names", "absent");
        eventually(async || postgres.query("SHOW synchronous_standby_names") == "absent").await;
        let (answer, ()) = tokio::join!(ada.ask(the_move), lose_the_answer);
        assert_has!(answer, {"type": "diff"});
    }
    assert_eq!(
        node.get("/api/rooms/den/replays/1").await.json()["summary"]["players"][0]["moves"],
        2
    );
    assert_eq!(me(&node, "ada").await["games"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn while_the_database_is_away_moves_are_refused_and_then_play_goes_on() {
    let (postgres, [a, b]) = nodes("").await;
    let (mut ada, mut bob) = (a.create("den", den()).await, b.play("den", "bob").await);
    ada.reveal(3, 0).await;
    postgres.stop();
    eventually(async || a.try_open("den").await.err() == Some(503)).await;
    refused(bob.reveal(0, 2).await, "storage_failed");
    assert_eq!([a.get("/readyz").await.status, a.get("/healthz").await.status], [503, 200]);
    // Past the lease, since the room may be elsewhere by then.
    bob.closed().await;
    postgres.resume();
    assert_has!(come_back(&b, &bob).await.reveal(0, 2).await, {"status": "won"});
}

#[tokio::test]
async fn a_silent_primary_is_left_for_the_next_host_by_open_and_new_connections() {
    let (primary, to_primary) = (Postgres::start(), Network::default());
    let standby = primary.add_standby(private_address());
    let hosts = [to_primary.way_to(primary.address).await, standby.address];
    let node = Node::start(&hosts, "").await;
    let mut ada = node.create("den", den()).await;
    ada.reveal(3, 0).await;
    // At once, so that the node has several connections.
    let ask_at_once = async || {
        let replies = join_all((0..8).map(|n| node.knock(["a", "b", "c", "d"][n % 4], json!({}))));
        replies.await.into_iter().for_each(|reply| _ = refused(reply, "no_such_room"));
    };
    ask_at_once().await;

    to_primary.cut();
    standby.promote();
    let connected = "SELECT count(*) FROM pg_stat_activity WHERE application_name ~ '^cosweep'";
    eventually(async || standby.query(connected) != "0").await;
    let mut ada = come_back(&node, &ada).await;
    ask_at_once().await;
    assert_has!(ada.reveal(0, 2).await, {"status": "won"});
    assert_eq!(standby.query("SELECT count(*) FROM replays"), "1");

    let late = Node::start(&hosts, "").await;
    assert_eq!(late.get("/api/rooms/den/replays/1").await.status, 200);
}
