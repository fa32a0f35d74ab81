//! Each limit and timeout, with its error.

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_tungstenite::tungstenite::Message;

use crate::support::{TEST_TIMEOUT, TestServer, assert_has, den, eventually, refused};

#[tokio::test]
async fn connections_are_limited_in_all_and_for_each_address() {
    for (key, status) in [("connections", 503), ("connections_per_ip", 429)] {
        let server = TestServer::with(&format!("limits.{key} = 2")).await;
        let (first, _second) = (server.open("a").await, server.open("b").await);
        assert_eq!(server.try_open("c").await.err(), Some(status));
        assert_eq!(server.get("/healthz").await.status, 200);
        drop(first);
        eventually(async || server.try_open("c").await.is_ok()).await;
    }
}

#[tokio::test]
async fn rooms_are_limited_in_all_and_by_the_minute() {
    for (key, code) in [("rooms", "server_full"), ("new_rooms_per_minute", "rate_limited")] {
        let server = TestServer::with(&format!("limits.{key} = 2")).await;
        let _hosts = (server.create("a", den()).await, server.create("b", den()).await);
        refused(server.knock("c", json!({"create": {}})).await, code);
        server.create("a", den()).await;
    }
}

#[tokio::test]
async fn spectators_are_limited() {
    let server = TestServer::with("limits.spectators_per_room = 1").await;
    let _present = (server.create("den", den()).await, server.watch("den").await);
    refused(server.knock("den", json!({"role": "spectator"})).await, "room_full");
}

#[tokio::test]
async fn all_boards_share_a_cap_on_memory() {
    let server = TestServer::with("limits.all_boards_mib = 10").await;
    let large = json!({"rows": 4096, "cols": 4096});
    let mut ada = server.create("a", large.clone()).await;
    refused(server.knock("b", json!({"create": large})).await, "server_full");
    let mut bob = server.create("b", den()).await;
    let grow = json!({"type": "new_game", "settings": large});
    refused(bob.ask(grow.clone()).await, "server_full");
    ada.ask(json!({"type": "new_game", "settings": {}})).await;
    eventually(async || bob.ask(grow.clone()).await["type"] == "ack").await;
}

#[tokio::test]
async fn messages_past_the_rate_are_refused_in_order_and_not_applied() {
    let server = TestServer::with("limits.messages_per_second = 5").await;
    let mut ada = server.create("den", json!({"rows": 1, "cols": 200})).await;
    for col in 0..200 {
        ada.send(json!({"type": "flag", "row": 0, "col": col, "on": true, "id": col})).await;
    }
    let mut flagged = String::new();
    for id in 0..200 {
        let answer = ada.until(|_| true).await;
        assert_eq!(answer["id"], id);
        flagged.push(if answer["code"] == "rate_limited" { 'E' } else { 'F' });
    }
    assert!(flagged.starts_with("FFFFFFFFF") && flagged.contains('E'), "{flagged}");
    assert_eq!(server.watch("den").await.board, [flagged]);
}

#[tokio::test]
async fn costly_messages_count_as_several() {
    let server = TestServer::with("limits.messages_per_second = 2").await;
    let mut ada = server.create("den", den()).await;
    ada.send(json!({"type": "sync"})).await;
    refused(ada.request("sync").await, "rate_limited");
}

#[tokio::test]
async fn a_client_that_floods_on_is_closed_while_the_room_plays() {
    let server = TestServer::with("limits.messages_per_second = 5").await;
    let mut ada = server.create("den", den()).await;
    let mut noisy = server.play("den", "bob").await;
    for _ in 0..5000 {
        noisy.socket.feed(Message::text(r#"{"type":"cursor","row":0,"col":0}"#)).await.unwrap();
    }
    noisy.socket.flush().await.unwrap();
    assert_has!(ada.reveal(3, 0).await, {"type": "diff"});
    assert_eq!(noisy.closed().await, Some(1008));
}

#[tokio::test]
async fn a_socket_that_does_not_join_is_closed() {
    let server = TestServer::with("timeouts.join_s = 1").await;
    assert_eq!(server.open("den").await.closed().await, Some(1008));
}

#[tokio::test]
async fn a_request_that_never_ends_its_headers_is_closed() {
    let server = TestServer::with("timeouts.headers_s = 1").await;
    for start in ["", "GET /healthz HTTP/1.1\r\nHost: x\r\n"] {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();
        let mut response = String::new();
        timeout(TEST_TIMEOUT, stream.read_to_string(&mut response)).await.unwrap().unwrap();
        assert!(!response.contains("200"), "{response}");
    }
}

#[tokio::test]
async fn pings_keep_a_quiet_client_and_find_a_dead_one() {
    let server = TestServer::with("timeouts.ping_s = 1\ntimeouts.silence_s = 3").await;
    let mut ada = server.create("den", den()).await;
    while !matches!(ada.socket.next().await.unwrap().unwrap(), Message::Ping(_)) {}
    // Tungstenite answers pings only while it is read, and Bob is not.
    let bob = server.play("den", "bob").await;
    let gone = ada.until(|message| message["connected"] == false).await;
    assert_eq!(gone["id"], bob.you);
    assert_has!(ada.reveal(3, 0).await, {"type": "diff"});
}
