//! The replay of an ended game.

use serde_json::{Value, json};

use crate::support::{TestServer, assert_has, den, with};

/// The board that a replay's steps lead to.
pub fn last_board(replay: &Value) -> Vec<String> {
    let side = |key| replay["settings"][key].as_u64().unwrap() as usize;
    let mut board = vec!["E".repeat(side("cols")); side("rows")];
    for step in replay["steps"].as_array().unwrap() {
        let runs: Vec<(usize, usize, String)> =
            serde_json::from_value(step["cells"].clone()).unwrap();
        for (row, col, cells) in runs {
            board[row].replace_range(col..col + cells.len(), &cells);
        }
    }
    board
}

#[tokio::test]
async fn a_replay_appears_when_the_game_ends_and_outlasts_the_rematch() {
    for keys in ["", "storage.in_memory = true"] {
        let server = TestServer::with(keys).await;
        let mut ada = server.create("den", den()).await;
        ada.reveal(3, 0).await;
        assert_eq!(server.get("/api/rooms/den/replays/1").await.status, 404);
        ada.flag(0, 2, true).await;
        ada.chord(1, 1).await;
        let (mut summary, board) = (ada.next_of("summary").await, ada.board.clone());
        summary.as_object_mut().unwrap().remove("type");
        ada.request("new_game").await;

        let replay = server.get("/api/rooms/DEN/replays/1").await.json();
        assert_has!(replay, {"format": 1, "room": "den", "mines": [[1, 2]], "summary": summary});
        assert_has!(replay["steps"][2], {"kind": "chord", "by": ada.you, "status": "lost"});
        assert_eq!(last_board(&replay), board);
        for path in ["den/replays/2", "den/replays/0", "den/replays/x", "nook/replays/1"] {
            assert_eq!(server.get(&format!("/api/rooms/{path}")).await.status, 404, "{path}");
        }
    }
}

#[tokio::test]
async fn an_abandoned_game_has_no_replay_since_its_layout_may_be_in_play() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    ada.reveal(3, 0).await;
    ada.request("new_game").await;
    assert_eq!(server.get("/api/rooms/den/replays/1").await.status, 404);
}

#[tokio::test]
async fn a_contest_replays_from_its_start() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", with(den(), json!({"mode": "versus"}))).await;
    ada.request("start").await;
    ada.reveal(3, 0).await;
    ada.reveal(0, 2).await;
    let replay = server.restart().await.get("/api/rooms/den/replays/1").await.json();
    assert_has!(replay["steps"][0], {"kind": "start", "by": null});
    assert_has!(replay["steps"][2], {"owners": [[0, 2, 1, ada.you]]});
    assert_eq!(last_board(&replay), ada.board);
}

#[tokio::test]
async fn a_locked_rooms_replay_wants_a_seats_token() {
    let server = TestServer::start().await;
    let mut ada = server.enter("den", json!({"create": den(), "password": "pw"})).await;
    ada.reveal(1, 2).await;
    let path = "/api/rooms/den/replays/1";
    let bearing = |token| server.with_header("authorization", &format!("Bearer {token}"));
    assert_eq!(server.get(path).await.status, 401);
    assert_eq!(bearing("pw").get(path).await.status, 401);
    assert_eq!(bearing(ada.token.as_str().unwrap()).get(path).await.status, 200);
}
