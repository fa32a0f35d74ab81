//! One address cannot fill the database for the others.

use serde_json::json;

use crate::{
    admin::{as_admin, each, kept},
    shares::neighbours,
    storage::costly,
    support::{TestServer, assert_has, den, eventually, refused},
};

/// The tally that shares go by, and the same worked out afresh.
fn tally_and_truth(server: &TestServer) -> (i64, i64) {
    let tables = [
        "parts",
        "journal",
        "checkpoints",
        "profiles",
        "results",
        "records",
        "best_games",
        "attempts",
    ];
    let rows = tables.map(|table| format!("SELECT data FROM {table}")).join(" UNION ALL ");
    let sql = format!(
        "SELECT (SELECT sum(bytes) FROM disk_use), sum(64 + length(data)) FROM ({rows}) AS charged"
    );
    server.database().query_one(&sql, [], |row| row.try_into()).unwrap()
}

#[tokio::test]
async fn the_heaviest_users_oldest_replays_go_before_any_move_is_refused() {
    let (server, greedy, modest) = neighbours("storage.max_mib = 2").await;
    let mut ada = modest.create("den", den()).await;
    ada.reveal(1, 2).await;
    ada.request("new_game").await;
    let mut mallory = greedy.create("hoard", costly()).await;
    for _ in 0..50 {
        assert_has!(mallory.reveal(200, 200).await, {"status": "lost"});
        assert_has!(mallory.request("new_game").await, {"type": "ack"});
    }
    assert_has!(ada.reveal(3, 0).await, {"type": "diff"});
    for (replay, status) in
        [("den/replays/1", 200), ("hoard/replays/1", 404), ("hoard/replays/50", 200)]
    {
        assert_eq!(server.get(&format!("/api/rooms/{replay}")).await.status, status, "{replay}");
    }
    let (tally, truth) = tally_and_truth(&server);
    assert_eq!(tally, truth);
}

#[tokio::test]
async fn an_address_whose_rooms_fill_its_share_is_refused_alone() {
    let (server, greedy, modest) = neighbours("storage.max_mib = 2").await;
    let mut refusal = None;
    for room in 0..25 {
        let answer = greedy.knock(&format!("hoard{room}"), json!({"create": costly()})).await;
        refusal = refusal.or((answer["type"] == "error").then_some(answer));
    }
    assert!(refused(refusal.unwrap(), "storage_failed").contains("share"));
    assert_has!(modest.create("den", den()).await.reveal(3, 0).await, {"type": "diff"});
    assert_eq!(server.get("/readyz").await.status, 200);
}

#[tokio::test]
async fn the_admin_sees_who_uses_most_of_each_share() {
    let server = kept("storage.max_mib = 1").await;
    let _ada = server.forwarded_for("203.0.113.2").create("den", den()).await;
    let _mallory = server.forwarded_for("203.0.113.1").create("hoard", costly()).await;
    let top = async || as_admin(&server).get("/api/admin/top").await.json()["shares"].take();
    assert_eq!(each(&top().await, "name"), json!(["memory", "disk", "rooms", "workers"]));
    let both = json!(["203.0.113.1", "203.0.113.2"]);
    for share in 0..3 {
        eventually(async || each(&top().await[share]["users"], "address") == both).await;
    }
}
