//! Three nodes under load, through seeded faults: no answered move is lost, and all clients see
//! the same board under each `seq`. `--nocapture` shows how long each kind of fault stopped play.

use std::{
    collections::{BTreeMap, HashMap},
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    task::{JoinSet, block_in_place},
    time::{Instant, sleep, timeout},
};
use tokio_tungstenite::client_async;

use super::{
    Node,
    postgres::{Postgres, private_address},
};
use crate::support::{Client, eventually};

const ROOMS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const SIDE: u32 = 24;
/// After this much silence a client tries another node.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(3);
const FAULTS: [Fault; 7] = [
    Fault::Kill,
    Fault::Freeze,
    Fault::Terminate,
    Fault::CutFromDatabase,
    Fault::CutFromEachOther,
    Fault::RestartDatabase,
    Fault::PromoteStandby,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Kill,
    Freeze,
    Terminate,
    CutFromDatabase,
    CutFromEachOther,
    RestartDatabase,
    PromoteStandby,
}

/// All that the clients of one room have been told.
#[derive(Default)]
struct Told {
    boards: HashMap<u64, Vec<String>>,
    movers: HashMap<u64, Value>,
    seq: u64,
    answered: u64,
    last_answer: Option<Instant>,
    longest_gap: Duration,
}

impl Told {
    fn note(&mut self, client: &Client, message: &Value) {
        if message["type"] == "diff" {
            assert_eq!(
                self.movers.entry(client.seq).or_insert(message["by"].clone()),
                &message["by"]
            );
        } else if message["type"] != "state" {
            return;
        }
        let board = self.boards.entry(client.seq).or_insert_with(|| client.board.clone());
        assert_eq!(board, &client.board, "two boards under seq {}", client.seq);
        self.seq = self.seq.max(client.seq);
    }

    fn note_answer(&mut self) {
        let gap = self.last_answer.replace(Instant::now()).map(|last| last.elapsed());
        self.longest_gap = self.longest_gap.max(gap.unwrap_or_default());
        self.answered += 1;
    }
}

struct Player {
    room: &'static str,
    token: Value,
    told: Arc<Mutex<Told>>,
    random: ChaCha8Rng,
}

impl Player {
    async fn play_for_ever(mut self, nodes: Vec<SocketAddr>) {
        loop {
            let node = nodes[self.random.random_range(0..nodes.len())];
            if let Ok(Some(mut client)) = timeout(CLIENT_TIMEOUT, self.join(node)).await {
                while let Ok(Some(())) = timeout(CLIENT_TIMEOUT, self.play(&mut client)).await {}
            }
            sleep(Duration::from_millis(100)).await;
        }
    }

    async fn join(&mut self, node: SocketAddr) -> Option<Client> {
        let (told_before, url) =
            (self.told.lock().unwrap().seq, format!("ws://{node}/ws/{}", self.room));
        let mut client =
            Client::new(client_async(url, TcpStream::connect(node).await.ok()?).await.ok()?.0);
        client.try_send(json!({"type": "join", "name": "ada", "token": self.token})).await?;
        self.read_until(&mut client, |_, message| message["type"] == "state").await?;
        assert!(client.seq >= told_before, "{}: {told_before} became {}", self.room, client.seq);
        assert_eq!(client.token, self.token);
        Some(client)
    }

    async fn play(&mut self, client: &mut Client) -> Option<()> {
        sleep(Duration::from_millis(20)).await;
        let (row, col) = (self.random.random_range(0..SIDE), self.random.random_range(0..SIDE));
        let (kind, on) =
            (["reveal", "flag"][self.random.random_range(0..2)], self.random.random::<bool>());
        client.try_send(json!({"type": kind, "row": row, "col": col, "on": on, "id": 1})).await?;
        let answer = self
            .read_until(client, |client, message| message["id"] == 1 && client.is_answer(message))
            .await?;
        if answer["type"] == "diff" {
            self.told.lock().unwrap().note_answer();
        } else if answer["code"] == "game_over" {
            client.try_send(json!({"type": "new_game"})).await?;
        }
        Some(())
    }

    async fn read_until(
        &self,
        client: &mut Client,
        wanted: impl Fn(&Client, &Value) -> bool,
    ) -> Option<Value> {
        loop {
            let message = client.try_next().await?;
            client.log.clear();
            self.told.lock().unwrap().note(client, &message);
            if wanted(client, &message) {
                return Some(message);
            } else if message["type"] == "error" && client.state.is_null() {
                assert_eq!(message["code"], "storage_failed", "{message}");
                return None;
            }
        }
    }
}

struct Site {
    nodes: Vec<Node>,
    primary: Postgres,
    standby: Postgres,
}

impl Site {
    /// The node that owns the first room.
    fn victim(&self) -> usize {
        let sql = "SELECT address FROM nodes JOIN leases ON id = node WHERE room = 'a'";
        let owner = block_in_place(|| self.primary.query(sql));
        let advertised =
            |node: &Node| format!("http://{}/", node.flags[1].split_once('=').unwrap().1);
        self.nodes.iter().position(|node| advertised(node) == owner).unwrap_or(0)
    }

    async fn suffer(mut self, fault: Fault, length: Duration) -> Self {
        let victim = self.victim();
        let node = &mut self.nodes[victim];
        match fault {
            Fault::Kill | Fault::Terminate => {
                node.end(if fault == Fault::Kill { Signal::KILL } else { Signal::TERM }).await;
                node.start_again().await;
            }
            Fault::Freeze => {
                node.signal(Signal::STOP);
                sleep(length).await;
                node.signal(Signal::CONT);
            }
            Fault::CutFromDatabase => {
                node.to_database.cut();
                sleep(length).await;
                node.to_database.mend();
            }
            Fault::CutFromEachOther => {
                self.nodes.iter().for_each(|node| node.from_nodes.cut());
                sleep(length).await;
                self.nodes.iter().for_each(|node| node.from_nodes.mend());
            }
            Fault::RestartDatabase => block_in_place(|| {
                self.primary.stop();
                self.primary.resume();
            }),
            Fault::PromoteStandby => block_in_place(|| {
                let address = self.primary.address;
                self.primary.stop();
                self.standby.promote();
                let new_standby = self.standby.add_standby(address);
                self.primary = std::mem::replace(&mut self.standby, new_standby);
            }),
        }
        self
    }
}

async fn withstand(count: usize) {
    let primary = Postgres::start();
    let standby = primary.add_standby(private_address());
    // A standby that is promoted then waits for one of its own.
    standby.set("synchronous_standby_names", "*");
    let databases = [primary.address, standby.address];
    let nodes = join_all((0..3).map(|_| Node::start(&databases, ""))).await;
    let addresses: Vec<_> = nodes.iter().map(|node| node.address).collect();

    let (mut players, mut rooms) = (JoinSet::new(), Vec::new());
    for (index, room) in ROOMS.into_iter().enumerate() {
        let told = Arc::<Mutex<Told>>::default();
        for seat in 0..3 {
            let settings = json!({"rows": SIDE, "cols": SIDE, "mines": 100, "lives": 25});
            let token = nodes[(index + seat) % 3].create(room, settings).await.token;
            let random = ChaCha8Rng::seed_from_u64((3 * index + seat) as u64);
            players.spawn(
                Player { room, token, told: told.clone(), random }.play_for_ever(addresses.clone()),
            );
        }
        rooms.push(told);
    }
    let mut play_goes_on = async || {
        for told in &rooms {
            let goal = told.lock().unwrap().answered + 20;
            eventually(async || {
                assert!(players.try_join_next().is_none(), "a player has found a fault");
                told.lock().unwrap().answered >= goal
            })
            .await;
        }
        rooms
            .iter()
            .map(|told| std::mem::take(&mut told.lock().unwrap().longest_gap))
            .max()
            .unwrap()
    };

    play_goes_on().await;
    let (mut site, mut random) = (Site { nodes, primary, standby }, ChaCha8Rng::seed_from_u64(16));
    let mut gaps = BTreeMap::<_, Vec<_>>::new();
    for fault in FAULTS.into_iter().cycle().take(count) {
        // On both sides of the lease's 5 s.
        site = site.suffer(fault, Duration::from_millis(random.random_range(500..9000))).await;
        gaps.entry(fault).or_default().push(play_goes_on().await);
    }
    for (fault, gaps) in &mut gaps {
        gaps.sort();
        println!(
            "{fault:?}: median {:.1?}, longest {:.1?}",
            gaps[gaps.len() / 2],
            gaps[gaps.len() - 1]
        );
    }
    println!("{} moves", rooms.iter().map(|told| told.lock().unwrap().answered).sum::<u64>());
}

#[tokio::test(flavor = "multi_thread")]
async fn no_answered_move_is_lost_in_a_fault_of_each_kind() {
    withstand(FAULTS.len()).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes ten minutes; .ci/full runs it"]
async fn no_answered_move_is_lost_in_a_hundred_faults() {
    withstand(100).await;
}
