//! One address that takes all it can, and newcomers who must be served meanwhile.

use std::{
    net::{Ipv4Addr, SocketAddr, TcpStream},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::socket::upgrade_request;

const GREEDY: Ipv4Addr = Ipv4Addr::new(203, 0, 113, 1);
/// A reveal and a `new_game` count as 5 messages, and 60 are allowed in a second.
const ROUND: Duration = Duration::from_millis(85);
const NEWCOMER_INTERVAL: Duration = Duration::from_millis(250);
const READ_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Greed {
    None,
    /// Makes rooms with the costliest board, and leaves them.
    EmptyRooms,
    /// Wins boards that take 2 MiB to store with one reveal each.
    Rematches,
    /// Asks for no-guess boards that do not exist.
    HopelessDeals,
    /// Says the longest lines, each burst on a new socket.
    Chat,
    /// Flags cells far apart in worlds, each burst on a new socket.
    Ground,
    /// Finishes games under ever new profiles, each on a new socket.
    Results,
}

impl Greed {
    /// Runs `measure` with this going on.
    pub fn beside<T>(self, server: SocketAddr, measure: impl FnOnce() -> Result<T>) -> Result<T> {
        /// As many as one address may make in a minute.
        const ROOMS: usize = 30;
        let is_over = &AtomicBool::new(false);
        thread::scope(|scope| {
            let greedy =
                (0..ROOMS).map(|room| scope.spawn(move || self.take(server, room, is_over)));
            let mut threads: Vec<_> = greedy.collect();
            threads.push(scope.spawn(|| bring_newcomers(server, is_over)));
            let measured = measure();
            is_over.store(true, Relaxed);
            for thread in threads {
                thread.join().map_err(|_| anyhow!("a client panicked"))??;
            }
            measured
        })
    }

    fn take(self, server: SocketAddr, room: usize, is_over: &AtomicBool) -> Result<()> {
        let reveal = json!({"type": "reveal", "row": 0, "col": 0});
        let (settings, round) = match self {
            Self::None => return Ok(()),
            Self::EmptyRooms => {
                (json!({"rows": 30_000_000, "cols": 30_000_000, "mines": 1_000_000}), vec![])
            }
            Self::Rematches => (
                json!({"rows": 4096, "cols": 4096, "mines": 4096 * 4096 - 1}),
                vec![reveal, json!({"type": "new_game"})],
            ),
            Self::HopelessDeals => {
                (json!({"rows": 2, "cols": 200, "mines": 199, "no_guess": true}), vec![reveal; 5])
            }
            Self::Chat => (json!({}), vec![json!({"type": "chat", "text": "💣".repeat(500)}); 10]),
            Self::Ground => (
                json!({"preset": "world"}),
                vec![json!({"type": "flag", "col": 0, "on": true}); 10],
            ),
            Self::Results => (
                json!({"rows": 9, "cols": 9, "mines": 80}),
                vec![reveal, json!({"type": "new_game"})],
            ),
        };
        let enter = |visit: usize| {
            let profile = format!("{room:016}{visit:016}");
            let join =
                json!({"create": settings, "profile": (self == Self::Results).then_some(profile)});
            let mut socket = join_room(server, &format!("greedy-{room}"), GREEDY, join)?;
            let answer = socket.read()?.to_string();
            ensure!(!answer.contains("bad_"), "the greedy address breaks the rules: {answer}");
            socket.get_ref().set_nonblocking(true)?;
            Ok(socket)
        };
        let mut socket = enter(0)?;
        // Refusals are this address's due, and so is a server that stops reading it.
        for visit in (1..).take_while(|_| !round.is_empty() && !is_over.load(Relaxed)) {
            for mut message in round.iter().cloned() {
                if self == Self::Ground {
                    message["row"] = rand::random_range(0..1_000_000).into();
                }
                _ = socket.send(Message::text(message.to_string()));
            }
            thread::sleep(ROUND);
            while socket.read().is_ok() {}
            if matches!(self, Self::Chat | Self::Ground | Self::Results) {
                drop(socket);
                socket = enter(visit)?;
            }
        }
        Ok(())
    }
}

/// Each makes a room, and is dealt a no-guess expert board.
fn bring_newcomers(server: SocketAddr, is_over: &AtomicBool) -> Result<()> {
    for number in (1..=u8::MAX).take_while(|_| !is_over.load(Relaxed)) {
        let (room, from) = (format!("newcomer-{number}"), Ipv4Addr::new(198, 51, 100, number));
        let mut socket = join_room(
            server,
            &room,
            from,
            json!({"create": {"preset": "expert", "no_guess": true}}),
        )?;
        socket.send(Message::text(r#"{"type":"reveal","row":8,"col":15}"#))?;
        loop {
            let message: Value =
                serde_json::from_str(socket.read()?.to_text()?).unwrap_or_default();
            match message["type"].as_str() {
                Some("diff") => break,
                Some("error") => bail!("a newcomer was refused: {message}"),
                _ => {}
            }
        }
        thread::sleep(NEWCOMER_INTERVAL);
    }
    Ok(())
}

fn join_room(
    server: SocketAddr,
    room: &str,
    from: Ipv4Addr,
    mut join: Value,
) -> Result<WebSocket<TcpStream>> {
    let stream = TcpStream::connect(server)?;
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    let (mut socket, _) = tungstenite::client(upgrade_request(server, room, Some(from))?, stream)
        .map_err(|error| anyhow!("the upgrade failed: {error}"))?;
    (join["type"], join["name"]) = ("join".into(), "guest".into());
    socket.send(Message::text(join.to_string()))?;
    Ok(socket)
}
