//! One address cannot fill the database for the others.

use serde_json::json;

use crate::{
    admin::{as_admin, each, kept},
    shares::neighbours,
    storage::costly,
    support::{assert_has, den, eventually, refused},
};

/// The tally that shares go by, less the same worked out afresh.
pub const TALLY_LESS_TRUTH: &str =
    "SELECT (SELECT sum(bytes) FROM disk_use) - sum(64 + length(data))
    FROM (SELECT data FROM parts UNION ALL SELECT data FROM journal
        UNION ALL SELECT data FROM checkpoints UNION ALL SELECT data FROM profiles
        UNION ALL SELECT data FROM results UNION ALL SELECT data FROM records
        UNION ALL SELECT data FROM best_games UNION ALL SELECT data FROM attempts) AS charged";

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
    assert_eq!(server.database().query_one(TALLY_LESS_TRUTH, [], |row| row.get(0)), Ok(0));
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

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs the right to mount a file system of its own"]
async fn a_full_disk_gives_up_replays_and_refuses_no_move_in_a_hundred_games() {
    let directory = tempfile::tempdir().unwrap();
    let keys = "limits.messages_per_second = 100000";
    std::fs::write(directory.path().join("config.toml"), keys).unwrap();
    let on_a_small_disk = "mkdir data && mount -t tmpfs -o size=12m small data &&
        exec \"$0\" --bind 127.0.0.1:0 --data-dir data";
    let mut start = tokio::process::Command::new("unshare");
    start.args(["--map-root-user", "--mount", "sh", "-c", on_a_small_disk]);
    start.arg(env!("CARGO_BIN_EXE_cosweep-server")).current_dir(&directory).kill_on_drop(true);
    let server = crate::support::Process::spawn(start.env("RUST_LOG", "off")).await;

    let mut ada = server.create("den", costly()).await;
    for game in 1..=100 {
        assert_has!(ada.reveal(200, 200).await, {"status": "lost"});
        assert_has!(ada.request("new_game").await, {"type": "ack"});
        if game == 20 {
            // Another program takes all that is left.
            let disk = format!("/proc/{}/cwd/data", server.child.id().unwrap());
            std::fs::write(format!("{disk}/other"), vec![1; 12 << 20]).unwrap_err();
        }
    }
    for (game, status) in [(1, 404), (100, 200)] {
        assert_eq!(server.get(&format!("/api/rooms/den/replays/{game}")).await.status, status);
    }
}
