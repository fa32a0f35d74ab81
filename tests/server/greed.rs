//! One address sends arbitrary legal messages, over reconnects, profiles and restarts, while
//! others play. Sizes are scaled down, and rates are lifted, so that it reaches every limit soon.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    disk_share::TALLY_LESS_TRUTH,
    payers::{WORLD, long_line},
    profiles::{me, secret},
    sanctions::person,
    storage::costly,
    support::{Client, Door, Process, den, eventually, with},
};

const MEMORY_MIB: u64 = 4;

pub fn small_limits() -> String {
    format!(
        "storage.max_mib = 4\nlimits.all_boards_mib = {MEMORY_MIB}\nlimits.board_growth_mib = 1
        limits.rooms = 30\nlimits.players_per_room = 16\nlimits.spectators_per_room = 16
        limits.bots = 10\ntimeouts.silence_s = 3600\nlimits.new_rooms_per_minute = 100000\n{WORLD}"
    )
}

/// A server on either database.
pub trait Site {
    fn process(&self) -> &Process;
    async fn restart(&mut self);
    fn number(&self, query: &str) -> i64;
}

struct OnSqlite(Process, TempDir);

impl OnSqlite {
    async fn start() -> Self {
        let directory = TempDir::new().unwrap();
        let usual = "trusted_proxies = '127.0.0.1'\nlimits.messages_per_second = 100000";
        let keys = format!("{usual}\nstorage.fsync = false\n{}", small_limits());
        std::fs::write(directory.path().join("config.toml"), keys).unwrap();
        Self(Process::start(directory.path()).await, directory)
    }
}

impl Site for OnSqlite {
    fn process(&self) -> &Process {
        &self.0
    }

    async fn restart(&mut self) {
        self.0.child.kill().await.unwrap();
        self.0 = Process::start(self.1.path()).await;
    }

    fn number(&self, query: &str) -> i64 {
        let database = rusqlite::Connection::open(self.1.path().join("data/cosweep.db")).unwrap();
        database.query_one(query, [], |row| row.get(0)).unwrap()
    }
}

struct Greedy {
    rng: ChaCha8Rng,
    sockets: Vec<Client>,
    /// The codes of the refusals that it has met.
    refusals: std::collections::BTreeSet<String>,
}

impl Greedy {
    fn settings(&mut self) -> Value {
        match self.rng.random_range(0..6) {
            0 | 1 => costly(),
            2 => json!({"rows": 512, "cols": 512}),
            3 => json!({"preset": "world"}),
            4 => json!({"mode": "race", "preset": "beginner", "countdown_s": 0}),
            _ => with(den(), json!({"mode": "versus"})),
        }
    }

    async fn join(&mut self, door: &Door) {
        let own = format!("hoard{}", self.rng.random_range(0..200));
        let room = *["world", "den", &own, &own].choose(&mut self.rng).unwrap();
        let role = *["player", "player", "spectator"].choose(&mut self.rng).unwrap();
        let profile = secret(&format!("mallory{}", self.rng.random_range(0..500)));
        let join = json!({"role": role, "profile": profile, "create": self.settings()});
        let mut socket = door.forwarded_for("203.0.113.1").open(room).await;
        let answer = socket.join(join).await;
        match answer["code"].as_str() {
            Some(code) => drop(self.refusals.insert(code.into())),
            None => self.sockets.push(socket),
        }
    }

    fn messages(&mut self) -> Vec<Value> {
        let at = |kind, (row, col)| json!({"type": kind, "row": row, "col": col, "on": true});
        let mut far = || (self.rng.random_range(0..1_000_000), self.rng.random_range(0..400_000));
        let scattered: Vec<_> = (0..40).map(|_| at("flag", far())).collect();
        match self.rng.random_range(0..7) {
            0 => vec![long_line(); 10],
            1 | 2 => scattered,
            3 => vec![json!({"type": "add_bot", "level": "easy"}); 3],
            4 => vec![json!({"type": "new_game", "settings": self.settings()})],
            _ => {
                let [start, again] = ["start", "new_game"].map(|kind| json!({"type": kind}));
                let reveals = [(200, 200), (3, 0), (0, 2)].map(|cell| at("reveal", cell));
                [&[start][..], &reveals, &[again]].concat().into_iter().cycle().take(15).collect()
            }
        }
    }

    async fn step(&mut self, door: &Door) {
        if self.sockets.is_empty() || self.rng.random_bool(0.4) {
            return self.join(door).await;
        }
        let mut socket = self.sockets.swap_remove(self.rng.random_range(0..self.sockets.len()));
        for message in self.messages() {
            let Some(answer) = socket.try_ask(message).await else { return };
            self.refusals.extend(answer["code"].as_str().map(String::from));
        }
        socket.log.clear();
        if self.sockets.len() < 100 && self.rng.random_bool(0.7) {
            self.sockets.push(socket);
        }
    }
}

/// Ada hosts `den`, which all can enter, and plays alone in `nook`. Bob visits the world.
struct Others {
    door: Door,
    ada: Client,
    alone: Client,
    bob: Value,
    games: u64,
}

async fn allowed(client: &mut Client, message: Value) {
    let answer = client.ask(message.clone()).await;
    assert_ne!(answer["type"], "error", "{message}: {answer}");
}

impl Others {
    async fn arrive(door: &Door, bob: Value, games: u64) -> Self {
        let door = door.forwarded_for("203.0.113.2");
        let ada = door.enter("den", with(person("ada"), json!({"create": den()}))).await;
        let solo = json!({"create": {"preset": "expert", "no_guess": true}, "password": "sesame"});
        let alone = door.enter("nook", with(person("ada"), solo)).await;
        assert_eq!((&ada.you, &alone.you), (&json!(1), &json!(1)));
        Self { door, ada, alone, bob, games }
    }

    async fn play(&mut self) {
        allowed(&mut self.ada, json!({"type": "new_game"})).await;
        allowed(&mut self.ada, json!({"type": "chat", "text": "still here"})).await;
        allowed(&mut self.alone, json!({"type": "reveal", "row": 8, "col": 15})).await;
        self.alone.blunder().await;
        allowed(&mut self.alone, json!({"type": "new_game"})).await;
        self.games += 1;

        let mut bob = self.door.enter("world", json!({"token": self.bob["token"]})).await;
        let seat = |state: &Value, id: &Value| {
            let seat = state["players"].as_array().unwrap().iter().find(|it| it["id"] == *id);
            json!([id, seat.unwrap()["score"]])
        };
        assert!(self.bob.is_null() || self.bob["seat"] == seat(&bob.state, &bob.you));
        allowed(&mut bob, json!({"type": "reveal", "row": self.games * 100, "col": 900_000})).await;
        self.bob = json!({"seat": seat(&bob.sync().await, &bob.you), "token": bob.token});
        self.door.watch("den").await;
    }

    async fn assert_nothing_is_lost(&self) {
        assert_eq!(me(&self.door, "ada").await["records"][5]["played"], self.games);
        let asker = self.door.holding(&self.alone);
        let listed = asker.get("/api/rooms/nook/games?limit=100").await.json();
        assert_eq!(listed["games"].as_array().unwrap().len() as u64, self.games.min(100));
    }
}

/// Gives the codes of the refusals that the greedy address met.
pub async fn withstand_greed(site: &mut impl Site, seed: u64, rounds: u64) -> Vec<String> {
    let rng = ChaCha8Rng::seed_from_u64(seed);
    let mut greedy = Greedy { rng, sockets: Vec::new(), refusals: Default::default() };
    let mut others = Others::arrive(site.process(), Value::Null, 0).await;
    for round in 1..=rounds {
        others.play().await;
        for _ in 0..40 {
            greedy.step(site.process()).await;
        }
        let counted = site.process().metric("cosweep_board_bytes").await as u64;
        assert!(counted <= MEMORY_MIB << 20, "{counted} bytes are counted");
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        {
            /// For the server itself, the sockets' backlogs, and what is freed but not yet returned.
            const UNCOUNTED_KIB: u64 = 64 << 10;
            let held = site.process().memory_kib("RssAnon:");
            assert!(held < (counted >> 10) + UNCOUNTED_KIB, "{held} KiB held, {counted} B counted");
        }
        if round % 5 == 0 {
            greedy.sockets.clear();
            site.restart().await;
            others = Others::arrive(site.process(), others.bob, others.games).await;
        }
    }
    others.play().await;
    others.assert_nothing_is_lost().await;
    eventually(async || site.number(TALLY_LESS_TRUTH) == 0).await;
    greedy.refusals.into_iter().collect()
}

#[tokio::test]
async fn others_lose_nothing_to_a_greedy_address_in_a_few_rounds() {
    let refusals = withstand_greed(&mut OnSqlite::start().await, 1, 7).await;
    assert!(refusals.iter().any(|code| code.ends_with("_full")), "{refusals:?}");
}

#[tokio::test]
#[ignore = "slow"]
async fn others_lose_nothing_to_a_greedy_address_in_a_hundred_rounds() {
    let refusals = withstand_greed(&mut OnSqlite::start().await, 2, 100).await;
    println!("the greedy address met {refusals:?}");
    assert!(refusals.iter().any(|code| code == "storage_failed"));
}
