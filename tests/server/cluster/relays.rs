//! Any node takes any request.

use futures_util::future::join_all;
use serde_json::json;

use super::nodes;
use crate::{
    admin::each,
    profiles::{bearing, me, secret},
    public_races::{next_race, start},
    support::{assert_has, den, eventually, refused},
};

#[tokio::test]
async fn people_on_three_nodes_play_one_game_and_find_it_everywhere() {
    let (_postgres, [a, b, c]) = nodes("").await;
    let locked = json!({"create": den(), "password": "sesame"});
    let mut ada = a.enter("den", locked.clone()).await;
    let mut door = b.open("den").await;
    refused(door.join(json!({"name": "bob", "password": "barley"})).await, "wrong_password");
    assert_has!(door.join(json!({"name": "bob", "password": "sesame"})).await, {"type": "state"});
    let (mut bob, mut eve) =
        (door, c.enter("den", json!({"role": "spectator", "password": "sesame"})).await);
    for node in [&a, &b, &c] {
        assert_has!(node.get("/api/rooms").await.json()["rooms"][0], {"players": 2, "spectators": 1});
    }

    refused(bob.ask(json!({"type": "reveal", "row": "one", "col": 0})).await, "bad_message");
    bob.reveal(3, 0).await;
    assert_has!(ada.reveal(0, 2).await, {"status": "won"});
    eve.next_of("summary").await;
    assert_eq!(eve.board, ada.board);
    let replay = "/api/rooms/den/replays/1";
    assert_eq!(c.get(replay).await.status, 401);
    let as_bob = c.with_header("authorization", &format!("Bearer {}", bob.token.as_str().unwrap()));
    assert_eq!(as_bob.get(replay).await.json()["summary"]["game"], 1);

    // A seat moves from node to node, and what a relayed owner asks is done.
    let mut moved = c.resume("den", &ada).await;
    refused(ada.next_of("error").await, "replaced");
    moved.ask(json!({"type": "set_password", "password": "barley"})).await;
    b.enter("den", json!({"password": "barley"})).await;
    let mines: Vec<_> = (0..900).map(|at| [at / 30, at % 30]).collect();
    moved
        .ask(json!({"type": "new_game", "settings": {"rows": 40, "cols": 40, "layout": mines}}))
        .await;
    assert_eq!(bob.sync().await["settings"]["mines"], 900);
    drop(moved);
    bob.until(|message| {
        message["type"] == "player" && message["id"] == ada.you && message["connected"] == false
    })
    .await;
}

#[tokio::test]
async fn of_those_who_make_one_room_at_once_on_different_nodes_one_does() {
    let (_postgres, nodes) = nodes::<3>("").await;
    for room in ["a", "b", "c", "d", "e"] {
        let exclusive = || json!({"create": den(), "exclusive": true});
        let answers = join_all(nodes.iter().map(|node| node.knock(room, exclusive()))).await;
        let codes: Vec<_> = answers.iter().filter_map(|answer| answer["code"].as_str()).collect();
        assert_eq!(codes, ["room_exists"; 2]);
    }
}

#[tokio::test]
async fn a_crowd_costs_the_owner_what_one_spectator_does() {
    let (_postgres, [owner, other]) = nodes("").await;
    let mut ada =
        owner.create("den", json!({"rows": 200, "cols": 200, "mines": 400, "seed": 1})).await;
    let mut crowd = join_all((0..50).map(|_| other.watch("den"))).await;
    let sent_before = owner.from_nodes.answer_bytes();
    let diff = ada.reveal(100, 100).await.to_string();
    for spectator in &mut crowd {
        spectator.catch_up_to(ada.seq).await;
        assert_eq!(spectator.board, ada.board);
    }
    let sent = owner.from_nodes.answer_bytes() - sent_before;
    assert!(diff.len() > 500 && sent < 2 * diff.len(), "{sent} bytes for a diff of {}", diff.len());
}

#[tokio::test]
async fn a_relayed_client_that_falls_behind_gets_a_state_and_holds_nobody_up() {
    let (_postgres, [owner, other]) = nodes("").await;
    let mut ada = other.enter("den", json!({"create": {"rows": 256, "cols": 256}})).await;
    let (mut slow, mut bob) = (owner.play("den", "slow").await, owner.play("den", "bob").await);
    const GAMES: usize = 300;
    for _ in 0..GAMES {
        ada.request("new_game").await;
        bob.catch_up_to(ada.seq).await;
        ada.log.clear();
        bob.log.clear();
    }
    slow.catch_up_to(ada.seq).await;
    assert!(slow.received("state").count() < GAMES);
}

#[tokio::test]
async fn a_visitor_cannot_pose_as_a_node() {
    let (postgres, [node]) = nodes("").await;
    let bearer = |token: &str| node.with_header("authorization", &format!("Bearer {token}"));
    for path in ["/api/node/link/den", "/api/node/rooms", "/api/node/admin/rooms"] {
        for door in [node.clone(), bearer(crate::admin::TOKEN), bearer("")] {
            assert_eq!(door.get(path).await.status, 401, "{path}");
        }
    }
    let secret = postgres.query("SELECT node_secret FROM cosweep");
    assert_eq!(bearer(&secret).get("/api/node/rooms").await.json(), json!([]));
}

#[tokio::test]
async fn records_and_the_daily_board_are_the_same_on_every_node() {
    let (_postgres, [a, b]) = nodes("").await;
    let join = |name, create| json!({"name": name, "profile": secret(name), "create": create});
    let mut ada =
        a.enter("alone", join("ada", json!({"preset": "expert", "no_guess": true}))).await;
    ada.reveal(8, 15).await;
    let summary = ada.solve().await;
    let record = me(&b, "ada").await["records"][5].take();
    assert_has!(record, {"played": 1, "won": 1, "best_s": summary["seconds"]});
    let best = bearing(&b, "ada").get(&format!("/{}", record["replay"].as_str().unwrap())).await;
    assert_eq!(best.json()["summary"]["seconds"], summary["seconds"]);

    let mut boards = Vec::new();
    for (node, name) in [(&a, "ada"), (&b, "bob")] {
        let mut player = node.enter(name, join(name, json!({"daily": "expert"}))).await;
        player.request("start").await;
        player.until(|message| message["status"] == "playing").await;
        boards.push(player.board.clone());
        player.solve().await;
    }
    assert_eq!(boards[0], boards[1]);
    let daily = bearing(&a, "bob").get("/api/daily").await.json();
    assert_eq!((&daily["boards"]["expert"]["finishers"], &daily["streak"]), (&json!(2), &json!(1)));
    assert_eq!(bearing(&b, "ada").delete("/api/me").await.status, 204);
    let board = bearing(&a, "bob").get("/api/daily").await.json()["boards"]["expert"].take();
    assert_eq!(
        (each(&board["ranking"], "name"), &board["you"]["place"]),
        (json!(["bob"]), &json!(1))
    );
}

#[tokio::test]
async fn the_heaviest_users_replays_give_way_on_every_node() {
    let (_postgres, [a, b]) = nodes("storage.max_mib = 1").await;
    let mut ada = a.forwarded_for("192.0.2.1").create("den", den()).await;
    ada.reveal(1, 2).await;
    ada.request("new_game").await;
    let mut hog = b
        .forwarded_for("192.0.2.2")
        .create("big", json!({"rows": 1000, "cols": 1000, "lives": 1}))
        .await;
    for _ in 0..9 {
        for col in 0.. {
            if hog.reveal(0, col).await["status"] == "lost" {
                break;
            }
        }
        hog.request("new_game").await;
    }
    eventually(async || a.get("/api/rooms/big/replays/1").await.status == 404).await;
    assert_eq!(b.get("/api/rooms/den/replays/1").await.status, 200);
}

#[tokio::test]
async fn every_node_names_the_same_public_race() {
    let (_postgres, [a, b]) = nodes("").await;
    let room = next_race(&a).await;
    assert_eq!(next_race(&b).await, room);
    let mut ada = b.play(&room, "ada").await;
    assert_eq!(next_race(&a).await, room);
    start(&mut ada).await;
    let next = next_race(&a).await;
    assert_ne!(next, room);
    assert_eq!(next_race(&b).await, next);
}
