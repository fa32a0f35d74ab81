//! Bad input gets an error that names the cause, and changes nothing.

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use crate::support::{TestServer, assert_has, den, refused};

#[tokio::test]
async fn a_malformed_message_is_explained_and_the_socket_stays_open() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let deep = "[".repeat(10_000);
    let cases = [
        ("", "JSON"),
        ("reveal 1 1", "JSON"),
        (r#"["reveal", 1, 1, null, null, null]"#, "JSON object"),
        (&deep, "JSON"),
        (r#"{"row": 1, "col": 1}"#, "`type`"),
        (r#"{"type": "dig"}"#, "dig"),
        (r#"{"type": "reveal", "row": 1}"#, "`col`"),
        (r#"{"type": "reveal", "row": "1", "col": 1}"#, "`row`"),
        (r#"{"type": "reveal", "row": 1, "col": 1.5}"#, "`col`"),
        (r#"{"type": "reveal", "row": 1, "col": 1, "id": "x"}"#, "`id`"),
        (r#"{"type": "flag", "row": 1, "col": 1}"#, "`on`"),
        (r#"{"type": "chat", "text": 5}"#, "`text`"),
    ];
    for (text, cause) in cases {
        ada.socket.send(Message::text(text)).await.unwrap();
        let message = refused(ada.next_of("error").await, "bad_message");
        assert!(message.contains(cause), "{text:.50}: {message}");
    }
    ada.socket.send(Message::binary(b"{}".as_slice())).await.unwrap();
    refused(ada.next_of("error").await, "bad_message");
    refused(ada.ask(json!({"type": "reveal"})).await, "bad_message");
    refused(ada.ask(json!({"type": "join", "name": "ada"})).await, "bad_message");
    refused(ada.ask(json!({"type": "chat", "text": "é".repeat(501)})).await, "bad_message");
    assert_has!(ada.sync().await, {"seq": 0, "chat": []});
}

#[tokio::test]
async fn unknown_fields_and_spacing_are_ignored() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let text =
        "\n{ \"col\": 0, \"on\": [7], \"mood\": {}, \"row\": 3, \"type\": \"re\\u0076eal\" } ";
    ada.socket.send(Message::text(text)).await.unwrap();
    assert_has!(ada.next_of("diff").await, {"revealed": 18});
}

#[tokio::test]
async fn a_cell_off_the_board_is_refused() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    for (row, col) in [(4, 0), (0, 5), (-1, 0), (1 << 32, 0), (i64::MAX, i64::MIN)] {
        let message = refused(ada.reveal(row, col).await, "out_of_bounds");
        assert!(message.contains("0 to 3") && message.contains("0 to 4"), "{message}");
        refused(ada.flag(row, col, true).await, "out_of_bounds");
        refused(ada.view(row, col, 1, 1).await, "out_of_bounds");
    }
    assert_has!(ada.sync().await, {"seq": 0});
}

#[tokio::test]
async fn impossible_settings_are_refused_with_the_reason() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let mut bob = server.open("new").await;
    let cases = [
        (json!({"rows": 3, "cols": 3, "mines": 9}), "0 to 8"),
        (json!({"rows": 0}), "1 to"),
        (json!({"rows": -1}), "rows"),
        (json!({"rows": 1_000_000_000, "cols": 1_000_000_000}), "cells"),
        (json!({"rows": 100_000, "cols": 100_000, "mines": 2_000_000}), "12%"),
        (json!({"lives": 0}), "1 to 99"),
        (json!({"lives": "many"}), "unlimited"),
        (json!({"freeze_s": 61}), "0 to 60"),
        (json!({"preset": "huge"}), "beginner"),
        (json!({"mode": "versus", "rows": 257}), "256"),
        (json!({"no_guess": true, "rows": 257}), "256"),
        (json!({"no_guess": true, "mode": "flags"}), "no_guess"),
        (json!({"no_guess": true, "layout": [[0, 0]]}), "layout"),
        (json!({"layout": [[16, 0]]}), "16"),
        (json!({"rows": 1, "cols": 1, "layout": [[0, 0]]}), "0 to 0"),
        (json!({"colour": "red"}), "colour"),
        (json!("expert"), "object"),
    ];
    for (settings, cause) in cases {
        let message = refused(bob.join(json!({"create": settings})).await, "bad_settings");
        assert!(message.contains(cause), "{settings}: {message}");
        refused(ada.ask(json!({"type": "new_game", "settings": settings})).await, "bad_settings");
    }
    assert_has!(ada.sync().await, {"game": 1});
    refused(bob.join(json!({})).await, "no_such_room");
    assert_has!(server.knock("den", json!({"create": {"rows": 0}})).await, {"type": "state"});
}

#[tokio::test]
async fn nothing_comes_before_join() {
    let server = TestServer::start().await;
    let mut ada = server.open("den").await;
    refused(ada.reveal(0, 0).await, "bad_message");
    assert_has!(ada.join(json!({"create": {}})).await, {"type": "state"});
}

#[tokio::test]
async fn bad_names_of_rooms_and_people_are_refused() {
    let server = TestServer::start().await;
    for room in ["a.b", "caf%C3%A9", "a%20b", &"a".repeat(33)] {
        refused(server.knock(room, json!({"create": {}})).await, "bad_name");
    }
    for name in ["", "   ", "\u{7}\n", "\u{3164}", &"語".repeat(33)] {
        refused(server.knock("den", json!({"name": name, "create": {}})).await, "bad_name");
    }
    assert_eq!(server.get("/api/rooms").await.json(), json!({"rooms": []}));
}

#[tokio::test]
async fn names_and_chat_lose_their_control_characters_and_nothing_else() {
    let server = TestServer::start().await;
    let name = "\u{1b}[2J'語\u{202e}<b>";
    let mut ada = server.enter("den", json!({"name": name, "create": {}})).await;
    ada.send(json!({"type": "chat", "text": "a\r\n\u{9b}b'); DROP TABLE rooms;"})).await;
    let chat = ada.next_of("chat").await;
    assert_has!(chat, {"name": "[2J'語<b>", "text": "ab'); DROP TABLE rooms;"});
}

#[tokio::test]
async fn a_message_over_256_kib_closes_the_socket() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let padded = |bytes| json!({"type": "sync", "padding": "x".repeat(bytes)});
    assert_has!(ada.ask(padded(255 << 10)).await, {"type": "ack"});
    ada.send(padded(256 << 10)).await;
    assert_eq!(ada.closed().await, Some(1009));
}

#[tokio::test]
async fn a_message_may_come_in_fragments_but_not_in_endless_empty_ones() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    let fragment = |text: &'static str, kind, is_last| {
        Message::Frame(Frame::message(text, OpCode::Data(kind), is_last))
    };
    ada.socket.send(fragment(r#"{"type":"#, Data::Text, false)).await.unwrap();
    ada.socket.send(Message::Ping("still there?".into())).await.unwrap();
    ada.socket.send(fragment(r#""sync"}"#, Data::Continue, true)).await.unwrap();
    assert_eq!(ada.socket.next().await.unwrap().unwrap(), Message::Pong("still there?".into()));
    ada.next_of("state").await;

    ada.socket.feed(fragment("{", Data::Text, false)).await.unwrap();
    for _ in 0..90_000 {
        ada.socket.feed(fragment("", Data::Continue, false)).await.unwrap();
    }
    ada.socket.flush().await.unwrap();
    assert_eq!(ada.closed().await, Some(1009));
}

#[tokio::test]
async fn long_and_short_messages_sent_together_all_arrive() {
    let server = TestServer::start().await;
    let mut ada = server.create("den", den()).await;
    for id in 0..300 {
        let message = json!({"type": "cursor", "row": 0, "col": 0, "id": id, "note": "x".repeat(id * 7 % 600)});
        ada.socket.feed(Message::text(message.to_string())).await.unwrap();
    }
    ada.socket.flush().await.unwrap();
    for id in 0..300 {
        assert_eq!(ada.next_of("ack").await["id"], id);
    }
}
