//! Writes that get in each other's way, in the database or in its space.

use futures_util::future::join_all;
use serde_json::json;

use super::{Node, nodes, postgres::Postgres};
use crate::{
    greed::{Site, small_limits, withstand_greed},
    profiles::{me, secret},
    support::{Client, Door, Process, assert_has, den, eventually, with},
};

/// The same eight people, in another order for each room.
async fn versus(door: &Door, room: usize) -> Vec<Client> {
    let (name, create) = (format!("room{room}"), with(den(), json!({"mode": "versus"})));
    let mut players = Vec::new();
    for place in 0..8 {
        let profile = secret(&format!("person{}", (place * (2 * room + 1) + room) % 8));
        let door = door.forwarded_for(&format!("192.0.2.{room}"));
        players.push(door.enter(&name, json!({"create": create, "profile": profile})).await);
    }
    players
}

#[tokio::test]
async fn results_that_share_profiles_are_stored_together_by_two_nodes() {
    let (postgres, nodes) = nodes::<2>("").await;
    let mut rooms = join_all((0..12).map(|room| versus(&nodes[room % 2], room))).await;
    for _ in 0..3 {
        for host in rooms.iter_mut().map(|players| &mut players[0]) {
            host.request("start").await;
            host.reveal(3, 0).await;
        }
        for last in join_all(rooms.iter_mut().map(|players| players[0].reveal(0, 2))).await {
            assert_has!(last, {"status": "won"});
        }
        join_all(rooms.iter_mut().map(|players| players[0].request("new_game"))).await;
    }
    assert_eq!(me(&nodes[0], "person0").await["games"].as_array().unwrap().len(), 36);
    assert_eq!(postgres.query("SELECT sum(deadlocks) FROM pg_stat_database"), "0");
}

#[tokio::test]
async fn a_deadlock_or_a_serialisation_failure_is_tried_again_under_the_same_lease() {
    let (postgres, [node]) = nodes("").await;
    let mut ada = node.enter("den", json!({"create": den(), "profile": secret("ada")})).await;
    let leases = postgres.query("SELECT id FROM nodes");
    // A sequence is not rolled back, so two of every three writes fail.
    postgres.query(
        "CREATE SEQUENCE tries; CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            CASE nextval('tries') % 3 WHEN 1 THEN RAISE deadlock_detected;
                WHEN 2 THEN RAISE serialization_failure; ELSE RETURN NULL; END CASE;
        END $$;
        CREATE TRIGGER fail AFTER INSERT ON journal FOR EACH ROW EXECUTE FUNCTION fail()",
    );
    assert_has!(ada.reveal(3, 0).await, {"status": "playing"});
    assert_has!(ada.reveal(0, 2).await, {"status": "won"});
    assert!(postgres.query("SELECT last_value FROM tries").parse::<u32>().unwrap() >= 6);
    assert_eq!(postgres.query("SELECT id FROM nodes"), leases);
    assert_eq!(me(&node, "ada").await["games"].as_array().unwrap().len(), 1);

    postgres.query("DROP SEQUENCE tries");
    let refusal = ada.request("new_game").await;
    assert_has!(refusal, {"code": "storage_failed"});
    assert!(!refusal.to_string().contains("tries"), "{refusal}");
}

#[tokio::test]
async fn upkeep_goes_on_under_a_publication_of_all_tables() {
    let postgres = Postgres::start();
    postgres.query("CREATE PUBLICATION everything FOR ALL TABLES");
    let node = Node::start(&[postgres.address], "").await;
    let mut ada = node.create("den", den()).await;
    for on in [true, false, true] {
        assert_has!(ada.flag(0, 0, on).await, {"type": "diff"});
    }
    // Upkeep sums each payer's charges into one row.
    let is_summed = "SELECT count(*) = count(DISTINCT payer) FROM disk_use";
    eventually(async || postgres.query(is_summed) == "t").await;
}

impl Site for (Postgres, [Node; 1]) {
    fn process(&self) -> &Process {
        &self.1[0].process
    }

    async fn restart(&mut self) {
        self.1[0].end(rustix::process::Signal::TERM).await;
        self.1[0].start_again().await;
    }

    fn number(&self, query: &str) -> i64 {
        self.0.query(query).parse().unwrap()
    }
}

#[tokio::test]
#[ignore = "slow"]
async fn others_lose_nothing_to_a_greedy_address_in_a_hundred_rounds() {
    let refusals = withstand_greed(&mut nodes::<1>(&small_limits()).await, 3, 100).await;
    println!("the greedy address met {refusals:?}");
    assert!(refusals.iter().any(|code| code == "storage_failed"));
}
