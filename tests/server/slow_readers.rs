//! A client that stops reading holds nobody up, and is right again once it reads.

use serde_json::json;
use tokio::net::TcpSocket;

use crate::support::{TestServer, assert_has};

/// Each sends 66 KB, and together they overflow the kernel's buffers and the server's backlog.
const GAMES: u64 = 150;

#[tokio::test(flavor = "multi_thread")]
async fn a_backlog_is_dropped_for_a_fresh_state() {
    for role in ["player", "spectator"] {
        let server = TestServer::with("storage.in_memory = true").await;
        let mut ada = server.create("den", json!({"rows": 256, "cols": 256})).await;
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(64 << 10).unwrap();
        let stream = socket.connect(server.address).await.unwrap();
        let mut sleeper = server.upgrade(stream, "den").await.unwrap();
        sleeper.join(json!({"role": role})).await;

        for _ in 0..GAMES {
            assert_has!(ada.request("new_game").await, {"type": "ack"});
            ada.log.clear();
        }
        ada.reveal(100, 100).await;
        sleeper.catch_up_to(ada.seq).await;
        assert_eq!(sleeper.board, ada.board);
        assert!(sleeper.received("state").count() < GAMES as usize);
        assert!(server.metric("cosweep_resyncs_total").await >= 1.0);

        ada.flag(0, 0, true).await;
        sleeper.catch_up_to(ada.seq).await;
        assert_eq!(sleeper.board, ada.board);
    }
}
