//! Hints and no-guess boards.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{TestServer, assert_has, den, refused};

#[tokio::test]
async fn hints_alone_clear_a_no_guess_board_and_the_others_see_who_took_them() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"no_guess": true, "seed": 3})).await;
    let mut bob = server.play("den", "bob").await;
    assert_has!(bob.state["settings"], {"no_guess": true});
    let mut hints = 0;
    loop {
        let hint = ada.request("hint").await;
        hints += 1;
        assert_has!(hint, {"type": "hint", "risk": 0.0, "exact": true});
        let (row, col) = (hint["row"].as_i64().unwrap(), hint["col"].as_i64().unwrap());
        if ada.reveal(row, col).await["status"] != "playing" {
            break;
        }
    }
    assert_has!(bob.next_of("hinted").await, {"by": ada.you});
    let summary = bob.next_of("summary").await;
    assert_has!(summary, {"status": "won"});
    assert_has!(summary["players"][0], {"hints": hints});
}

#[tokio::test]
async fn a_hint_has_the_numbers_that_prove_it_and_the_mines_that_they_force() {
    let server = TestServer::start().await;
    let settings = json!({"rows": 1, "cols": 6, "layout": [[0, 1], [0, 4]]});
    let mut ada = server.create("den", settings).await;
    ada.reveal(0, 0).await;
    ada.reveal(0, 2).await;
    let proof = json!({"numbers": [[0, 0], [0, 2]], "mines": [[0, 1]], "needs_total": false});
    assert_has!(ada.request("hint").await, {"col": 3, "proof": proof});
}

#[tokio::test]
async fn a_coin_flip_is_hinted_and_judged_as_one() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"rows": 2, "cols": 4, "layout": [[0, 0]]})).await;
    ada.reveal(0, 3).await;
    assert_has!(ada.request("hint").await, {"col": 0, "risk": 0.5, "exact": true});
    ada.reveal(0, 0).await;
    assert_has!(ada.next_of("summary").await["fatal"], {"risk": 0.5, "forced": true});
}

#[tokio::test]
async fn a_mine_is_explained_by_what_was_open_before_it_and_that_is_no_hint() {
    let server = TestServer::start().await;
    let settings = json!({"rows": 1, "cols": 8, "layout": [[0, 1], [0, 4]], "lives": 3});
    let mut ada = server.create("den", settings).await;
    let why = |col| json!({"type": "why", "row": 0, "col": col});
    ada.reveal(0, 0).await;
    let [on_a_mine, on_no_mine] = [ada.ask(why(4)).await, ada.ask(why(5)).await];
    assert_eq!(refused(on_a_mine, "not_allowed"), refused(on_no_mine, "not_allowed"));

    ada.reveal(0, 4).await;
    // These would have proved it.
    ada.reveal(0, 7).await;
    let because = "Bad luck: no cell was sure. The risk was 17%.";
    assert_has!(ada.ask(why(4)).await, {"type": "why", "proof": null, "because": because});

    ada.reveal(0, 1).await;
    let proof = json!({"numbers": [[0, 0]], "mines": [[0, 1]], "needs_total": false});
    let because = "The 1 on its left has no other place for its mine.";
    assert_has!(ada.ask(why(1)).await, {"risk": 1.0, "proof": proof, "because": because});
    ada.reveal(0, 2).await;
    ada.reveal(0, 3).await;
    assert_has!(ada.next_of("summary").await["players"][0], {"hints": 0});
}

#[tokio::test]
async fn a_contest_explains_no_mine() {
    let server = TestServer::start().await;
    let settings = json!({"mode": "versus", "rows": 1, "cols": 4, "layout": [[0, 1]]});
    let mut ada = server.create("den", settings).await;
    let _bob = server.play("den", "bob").await;
    ada.request("start").await;
    ada.reveal(0, 1).await;
    refused(ada.ask(json!({"type": "why", "row": 0, "col": 1})).await, "not_allowed");
}

#[tokio::test]
async fn a_fatal_chord_is_weighed_as_the_review_weighs_it() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", json!({"rows": 2, "cols": 2, "layout": [[0, 1]]})).await;
    ada.reveal(0, 0).await;
    ada.flag(1, 1, true).await;
    ada.chord(0, 0).await;
    let fatal = ada.next_of("summary").await["fatal"].take();
    let chord = server.get("/api/rooms/den/replays/1/review").await.json()["moves"][1].take();
    assert_has!(chord, {"risk": 0.6667, "least_risk": 0.3333, "verdict": "forced"});
    for figure in ["risk", "least_risk"] {
        assert!((fatal[figure].as_f64().unwrap() - chord[figure].as_f64().unwrap()).abs() < 1e-4);
    }
    let why = ada.ask(json!({"type": "why", "row": 0, "col": 1})).await;
    assert!(why["because"].as_str().unwrap().starts_with("The chord trusted a wrong flag. Bad"));
}

#[tokio::test(flavor = "multi_thread")]
async fn hopeless_no_guess_searches_fail_or_are_refused_while_other_rooms_play() {
    let rooms = 3 * std::thread::available_parallelism().unwrap().get().max(4);
    let server = TestServer::with("limits.new_rooms_per_minute = 9999").await;
    let mut calm = server.create("calm", den()).await;
    let mut searchers = Vec::new();
    for index in 0..rooms {
        // On a board two cells high, a column with one mine is a coin flip, and an odd count
        // leaves such a column.
        let settings = json!({"rows": 2, "cols": 200, "mines": 199, "no_guess": true});
        let mut searcher = server.create(&format!("room{index}"), settings).await;
        searcher.send(json!({"type": "reveal", "row": 0, "col": 0})).await;
        searchers.push(searcher);
    }
    assert_has!(calm.reveal(3, 0).await, {"type": "diff"});
    let answers = join_all(searchers.iter_mut().map(|searcher| searcher.next_of("error"))).await;
    let (failed, busy): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|answer| answer["code"] == "no_guess_failed");
    assert!(!failed.is_empty());
    busy.into_iter().for_each(|answer| drop(refused(answer, "rate_limited")));
    assert_has!(searchers[0].sync().await, {"status": "waiting", "seq": 0});
}
