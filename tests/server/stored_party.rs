//! All that a party left in a release's database is there in this version: evenings, races,
//! sanctions, records, daily attempts and bans. `fixture_maker::party` played it.

use serde_json::json;

use crate::{
    admin::{MALLORY, each, kept_in, read},
    formats::{KEEP_FOR_EVER, assert_keeps, read_json, with_database_of},
    profiles::bearing,
    support::{Door, assert_has, refused},
};

pub const ON_SQLITE: &str = "tests/fixtures/format-2/sqlite";

pub async fn assert_serves_the_party(door: &Door, folder: &str) {
    let mut party = read_json(folder, "party.json");
    for asked in party["answers"].as_array_mut().unwrap() {
        // A daily streak depends on today's date.
        asked["answer"].as_object_mut().unwrap().remove("streak");
        let (profile, path) = (asked["profile"].as_str().unwrap(), asked["path"].as_str().unwrap());
        assert_keeps(&bearing(door, profile).get(path).await.json(), &asked["answer"], path);
    }
    for (name, room) in party["rooms"].as_object().unwrap() {
        let host = door.enter(name, json!({"token": room["token"]})).await;
        assert_keeps(&host.state, &room["state"], name);
    }

    let watch_token = &party["secrets"]["muted_watcher"];
    let mut muted =
        door.enter("evening", json!({"role": "spectator", "watch_token": watch_token})).await;
    assert_has!(muted.next_of("notice").await, {"what": "muted", "by": null});
    refused(muted.ask(json!({"type": "chat", "text": "again"})).await, "not_allowed");
    refused(door.knock("handed", json!({"password": "barley"})).await, "wrong_password");
    door.enter("handed", json!({"role": "spectator", "password": "sesame"})).await;

    let banned = each(&read(door, "bans").await["bans"], "address");
    assert_eq!(banned, json!([MALLORY, "2001:db8::/64"]));
    assert_eq!(door.forwarded_for(MALLORY).get("/api/rooms").await.status, 403);
}

#[tokio::test]
async fn a_party_in_format_2_opens_whole_with_its_unfiled_intake() {
    let directory = with_database_of(ON_SQLITE);
    let old = rusqlite::Connection::open(directory.path().join("data/cosweep.db")).unwrap();
    assert!(
        old.query_one("SELECT count(*) > 0 FROM intake", [], |row| row.get(0)).unwrap_or(false)
    );
    drop(old);
    let server = kept_in(directory, KEEP_FOR_EVER).await;
    assert_serves_the_party(&server, ON_SQLITE).await;
    assert_serves_the_party(&*kept_in(server.stop().await, KEEP_FOR_EVER).await, ON_SQLITE).await;
}
