//! Seeded evenings of joins, second tabs, drops, sanctions, games and restarts, beside a plain
//! model of who has which points and which sanction.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{
    admin::{kept, kept_in},
    sanctions::person,
    support::{Client, TestServer, assert_has, den, eventually, refused, with},
};

/// The first is the host. The last has no profile, and so only a token.
const NAMES: [&str; 5] = ["ada", "bob", "cy", "dan", "eve"];
const NO_FSYNC: &str = "storage.fsync = false";

#[derive(Default)]
struct Person {
    tabs: Vec<Client>,
    /// Each seat's id and token.
    seats: Vec<(Value, Value)>,
    points: usize,
    is_muted: bool,
    is_benched: bool,
    /// The id by which they were removed.
    removed: Option<Value>,
}

struct Evening {
    server: TestServer,
    people: [Person; NAMES.len()],
    rng: ChaCha8Rng,
}

impl Evening {
    async fn ask(&mut self, message: Value) {
        let answer = self.people[0].tabs[0].ask(message.clone()).await;
        assert_eq!(answer["type"], "ack", "{message}: {answer}");
    }

    /// In a new tab, which is a new seat unless it has a token. All guests share one address.
    async fn arrive(&mut self, who: usize) {
        let (has_profile, one) = (who < NAMES.len() - 1, &mut self.people[who]);
        let mut join = if has_profile { person(NAMES[who]) } else { json!({"name": NAMES[who]}) };
        let is_free = |(id, _): &&(Value, Value)| one.tabs.iter().all(|tab| tab.you != *id);
        match one.seats.iter().find(is_free) {
            Some((_, token)) if who == 0 || !has_profile || self.rng.random() => {
                join["token"] = token.clone();
            }
            _ if !has_profile && !one.seats.is_empty() => return,
            _ => {}
        }
        let address = if who == 0 { "192.0.2.1" } else { "192.0.2.2" };
        let mut tab = self.server.forwarded_for(address).open("den").await;
        let answer = tab.join(with(join, json!({"create": den()}))).await;
        if one.removed.is_some() {
            return drop(refused(answer, "kicked"));
        }
        assert_has!(answer, {"type": "state"});
        one.seats.retain(|(id, _)| *id != tab.you);
        one.seats.push((tab.you.clone(), tab.token.clone()));
        one.tabs.push(tab);
    }

    async fn drop_a_tab(&mut self, who: usize) {
        let Some(id) = self.people[who].tabs.pop().map(|tab| tab.you) else { return };
        let host = &mut self.people[0].tabs[0];
        let is_there = |seat: &Value| seat["id"] == id && seat["connected"] == true;
        eventually(async || !host.sync().await["players"].as_array().unwrap().iter().any(is_there))
            .await;
    }

    async fn sanction(&mut self, who: usize, kind: &str) {
        let (on, one) = (self.rng.random(), &mut self.people[who]);
        if let Some(id) = one.removed.take() {
            return self.ask(json!({"type": "unkick", "player": id})).await;
        }
        let Some(id) = one.tabs.choose(&mut self.rng).map(|tab| tab.you.clone()) else { return };
        match kind {
            "mute" => one.is_muted = on,
            "bench" => one.is_benched = on,
            _ => one.removed = Some(id.clone()),
        }
        // In a fresh game no seat in use is a spare one, whose removal would only close it.
        if kind == "kick" {
            self.ask(json!({"type": "new_game", "settings": den()})).await;
        }
        self.ask(json!({"type": kind, "player": id, "on": on})).await;
        if kind == "kick" {
            for mut tab in self.people[who].tabs.drain(..) {
                refused(tab.next_of("error").await, "kicked");
            }
        }
    }

    /// Plays a game to its end, and gives each person a point for each person beaten.
    async fn play(&mut self) {
        let mode = *["coop", "versus", "flags", "race"].choose(&mut self.rng).unwrap();
        let more = json!({"mode": mode, "countdown_s": 0});
        self.ask(json!({"type": "new_game", "settings": with(den(), more)})).await;
        let started = self.people[0].tabs[0].request("start").await;
        if mode != "coop" && started["type"] == "error" {
            return;
        }
        let mut tabs: Vec<_> = self.people.iter_mut().flat_map(|one| &mut one.tabs).collect();
        let first = self.rng.random_range(0..tabs.len());
        tabs.rotate_left(first);
        for tab in tabs {
            for (row, col) in [(3, 0), if mode == "flags" { (1, 2) } else { (0, 2) }] {
                tab.reveal(row, col).await;
            }
        }
        let host = &mut self.people[0].tabs[0];
        if host.sync().await["status"] == "playing" {
            // The turn has gone round, and the next game abandons this one.
            return assert_eq!(mode, "flags");
        }
        host.request("ping").await;
        let summary = host.received("summary").last().unwrap().clone();
        let best_place = |one: &Person| {
            let is_theirs = |player: &&Value| one.seats.iter().any(|(id, _)| *id == player["id"]);
            let theirs = summary["players"].as_array().unwrap().iter().filter(is_theirs);
            theirs.filter_map(|player| player["place"].as_u64()).min()
        };
        let places = self.people.each_ref().map(best_place);
        for (one, place) in self.people.iter_mut().zip(places) {
            assert!(!(one.is_benched && place.is_some()), "{summary}");
            one.points += places.iter().filter(|&&other| place.is_some() && other > place).count();
        }
    }

    async fn restart(mut self) -> Self {
        self.people.iter_mut().for_each(|one| one.tabs.clear());
        self.server = kept_in(self.server.stop().await, NO_FSYNC).await;
        self.arrive(0).await;
        self
    }

    async fn check(&mut self) {
        let state = self.people[0].tabs[0].sync().await;
        for (name, one) in NAMES.iter().zip(&mut self.people) {
            let is_theirs = |row: &&Value| one.seats.iter().any(|(id, _)| *id == row["id"]);
            let theirs = |list: &str| state[list].as_array().unwrap().iter().filter(is_theirs);
            let points: Vec<_> = theirs("standings").map(|row| &row["points"]).collect();
            assert!(points.len() == 1 || one.tabs.is_empty(), "{name} in {state}");
            assert!(points.iter().all(|&points| points == one.points), "{name} in {state}");
            for seat in theirs("players") {
                let sanctions = (seat["muted"] == true, seat["sit_out"] == "benched");
                assert_eq!(sanctions, (one.is_muted, one.is_benched), "{name} in {state}");
            }
            for tab in &mut one.tabs {
                let answer = tab.ask(json!({"type": "chat", "text": "hi"})).await;
                assert_eq!(answer["type"] == "error", one.is_muted, "{name}: {answer}");
            }
        }
    }
}

async fn spend_an_evening(seed: u64, steps: usize) -> usize {
    let (server, rng) = (kept(NO_FSYNC).await, ChaCha8Rng::seed_from_u64(seed));
    let mut evening = Evening { server, people: Default::default(), rng };
    for who in 0..NAMES.len() {
        evening.arrive(who).await;
    }
    for _ in 0..steps {
        let who = evening.rng.random_range(1..NAMES.len());
        match evening.rng.random_range(0..20) {
            0..6 if evening.people[who].tabs.len() < 2 => evening.arrive(who).await,
            0..8 => evening.drop_a_tab(who).await,
            8..10 => evening.sanction(who, "mute").await,
            10..12 => evening.sanction(who, "bench").await,
            12..14 => evening.sanction(who, "kick").await,
            14 => evening = evening.restart().await,
            _ => evening.play().await,
        }
        evening.check().await;
    }
    evening.people.iter().map(|one| one.points).sum()
}

#[tokio::test]
async fn each_person_has_their_games_points_and_their_own_sanctions_in_a_few_evenings() {
    for seed in 0..4 {
        assert!(spend_an_evening(seed, 80).await > 0);
    }
}

#[tokio::test]
#[ignore = "slow"]
async fn each_person_has_their_games_points_and_their_own_sanctions_in_a_hundred_evenings() {
    for seed in 4..104 {
        spend_an_evening(seed, 80).await;
    }
}
