//! Every client of a run, on one thread.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use mio::{Events, Poll, Token};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{
    cases::{Case, Ground},
    client::{Client, Part},
    expert::Script,
    room::Room,
    socket::{Socket, upgrade_request},
    tally::Tally,
};

/// How long the server may go without finishing anything.
const STALL_TIMEOUT: Duration = Duration::from_secs(30);
/// Spectators are read this many at a time, so that no player's answer waits for a whole crowd.
const SPECTATORS_PER_TURN: usize = 16;
const PLAYERS_PER_TURN: usize = 256;
/// On expert boards, one client in this many rebuilds the board, as do the first room's players
/// and its first spectator.
const PICTURE_EVERY: usize = 49;
const WORLD_SEED: u64 = 1;
const VIEW_SIDE: usize = 128;
const VIEW_SPACING: usize = 4001;

pub struct Swarm {
    pub rooms: Vec<Room>,
    pub tally: Tally,
    case: Case,
    /// For players, then for spectators.
    polls: [(Poll, Events); 2],
    /// The room and the place in it, by token.
    members: Vec<(usize, usize)>,
    random: ChaCha8Rng,
}

impl Swarm {
    fn new(case: &Case) -> Result<Self> {
        let script = |index| match case.ground {
            Ground::Expert => Some(Script::new(index as u64)),
            Ground::Race => Some(Script::new(0)),
            Ground::World { .. } => None,
        };
        let poll = |batch| Poll::new().map(|poll| (poll, Events::with_capacity(batch)));
        Ok(Self {
            rooms: (0..case.rooms).map(|at| Room::new(at, case.players, script(at))).collect(),
            tally: Tally::default(),
            case: *case,
            polls: [poll(PLAYERS_PER_TURN)?, poll(SPECTATORS_PER_TURN)?],
            members: Vec::new(),
            random: ChaCha8Rng::seed_from_u64(0),
        })
    }

    /// A swarm with no clients yet, which expects each room at the `seq` where this one left it.
    pub fn successor(&self) -> Result<Self> {
        let mut swarm = Self::new(&self.case)?;
        swarm.rooms.iter_mut().zip(&self.rooms).for_each(|(new, old)| new.seq = old.seq);
        Ok(swarm)
    }

    /// Makes the rooms of a new server, and fills them.
    pub fn gather(case: &Case, server: SocketAddr) -> Result<Self> {
        let mut swarm = Self::new(case)?;
        // The founders come first, so that the others find their rooms.
        for count in [1, case.players + case.spectators - 1] {
            for room in 0..case.rooms {
                (0..count).try_for_each(|_| swarm.join(room, server))?;
                if case.ground == Ground::Race {
                    swarm.settle()?;
                }
            }
            swarm.settle()?;
        }
        if case.ground == Ground::Race {
            swarm.start_race()?;
        }
        Ok(swarm)
    }

    fn start_race(&mut self) -> Result<()> {
        for room in &mut self.rooms {
            room.seq += 1;
            room.clients.iter_mut().for_each(Client::await_start);
        }
        let host = &mut self.rooms[0].clients[0].socket;
        host.queue(json!({ "type": "start" }).to_string())?;
        host.flush()?;
        self.settle()
    }

    /// Adds one client to a room, without waiting for its welcome.
    pub fn join(&mut self, index: usize, server: SocketAddr) -> Result<()> {
        let (token, room) = (self.members.len(), &mut self.rooms[index]);
        let place = room.clients.len();
        let part = match self.case.ground {
            Ground::Race if place >= self.case.players => Part::RaceWatcher,
            _ if place >= self.case.players => Part::Spectator,
            Ground::Expert | Ground::Race => Part::Player,
            Ground::World { .. } => Part::Explorer,
        };
        let is_watching = place >= self.case.players;
        let registry = self.polls[usize::from(is_watching)].0.registry();
        let is_race = self.case.ground == Ground::Race;
        let name = format!("load-{}", if is_race { 0 } else { index });
        let from = self.case.greed.map(|_| Ipv4Addr::from_bits(0x0a00_0000 + index as u32));
        let request = upgrade_request(server, &name, from)?;
        let socket = Socket::open(server, request, registry, Token(token))?;
        let keeps_picture = part == Part::Explorer
            || token.is_multiple_of(PICTURE_EVERY)
            || (index == 0 && place <= self.case.players);
        let mut client = Client::new(socket, part, keeps_picture);

        let role = if is_watching { "spectator" } else { "player" };
        let mut join = json!({ "type": "join", "name": format!("guest{place}"), "role": role });
        if self.case.asks_ahead {
            join["ahead"] = true.into();
        }
        if place == 0 && (index == 0 || !is_race) {
            let world = || json!({ "preset": "world", "seed": WORLD_SEED });
            join["create"] = room.script().map_or_else(world, Script::settings);
            if is_race {
                join["create"]["mode"] = "race".into();
                join["create"]["countdown_s"] = 0.into();
                // A script needs known mines. Spectators are sent the same as with a board each.
                join["create"]["show_boards"] = true.into();
            }
        }
        client.ask_for_state(&join)?;
        if part == Part::Explorer {
            let (at, side) = (token * VIEW_SPACING, VIEW_SIDE);
            let view = json!({ "type": "view", "row": at, "col": at, "rows": side, "cols": side });
            client.ask_for_state(&view)?;
        }
        room.clients.push(client);
        self.members.push((index, place));
        self.turn(Duration::ZERO)
    }

    /// Plays what comes before the measuring: a world's past, or some part of each expert game,
    /// so that games go on to end at their steady rate and not all at once.
    pub fn play_prelude(&mut self) -> Result<()> {
        for room in &mut self.rooms {
            room.allowance = match self.case.ground {
                Ground::World { played } => played,
                // One race must last the run, and the default limits allow no such burst.
                Ground::Race => 0,
                Ground::Expert if self.case.greed.is_some() => 0,
                Ground::Expert => {
                    self.random.random_range(0..room.script().map_or(1, |it| it.moves.len() as u64))
                }
            };
            room.play()?;
        }
        self.settle()
    }

    /// Starts the closed loop.
    pub fn open_throttle(&mut self) -> Result<()> {
        self.rooms.iter_mut().try_for_each(|room| {
            room.allowance = u64::MAX / 2;
            room.play()
        })
    }

    /// Plays until `end`, with Poisson arrivals where there is a rate. It spins, so that the
    /// server never pays for waking it.
    pub fn play_until(&mut self, end: Instant, per_second: Option<u32>) -> Result<()> {
        let mut due = Instant::now();
        loop {
            let now = Instant::now();
            while let Some(rate) = per_second
                && due <= now.min(end)
            {
                let room = self.random.random_range(0..self.case.rooms);
                self.rooms[room].owe_move(self.random.random_range(0..self.case.players), due)?;
                let gap = -(1.0 - self.random.random::<f64>()).ln() / f64::from(rate);
                due += Duration::from_secs_f64(gap);
            }
            self.tally.busy += now.elapsed();
            if now >= end {
                return Ok(());
            }
            self.turn(Duration::ZERO)?;
        }
    }

    /// Waits until every move is answered and every client has the last `seq`.
    pub fn settle(&mut self) -> Result<()> {
        for index in 0..self.rooms.len() {
            let (mut moves, mut since) = (self.tally.moves, Instant::now());
            while !self.rooms[index].is_settled() {
                self.turn(Duration::from_millis(1))?;
                if self.tally.moves > moves {
                    (moves, since) = (self.tally.moves, Instant::now());
                }
                ensure!(
                    since.elapsed() < STALL_TIMEOUT,
                    "room {index} still lacks an answer or a seq"
                );
            }
        }
        Ok(())
    }

    /// Stops playing, and holds each rebuilt board against a fresh `sync` and the model.
    pub fn verify(&mut self) -> Result<()> {
        self.rooms.iter_mut().for_each(|room| room.allowance = 0);
        self.settle()?;
        let mut rebuilt = Vec::new();
        for &(room, place) in &self.members {
            let client = &mut self.rooms[room].clients[place];
            // Those who watch a race have settled on the model's board.
            if let Some(picture) = client.picture.take_if(|_| client.part != Part::RaceWatcher) {
                client.ask_for_state(&json!({ "type": "sync" }))?;
                rebuilt.push((room, place, picture));
            }
        }
        self.settle()?;
        for (index, place, picture) in rebuilt {
            let room = &self.rooms[index];
            let is_synced = room.clients[place].picture.as_ref() == Some(&picture);
            ensure!(is_synced, "in room {index}, the diffs do not add up to the state");
            let is_right = room.expected_cells().is_none_or(|cells| cells == picture.cells);
            ensure!(is_right, "in room {index}, the board is not what the moves make");
        }
        Ok(())
    }

    /// Reads one batch of players and one of spectators.
    fn turn(&mut self, timeout: Duration) -> Result<()> {
        let kinds = if self.case.spectators > 0 { 2 } else { 1 };
        for (poll, events) in &mut self.polls[..kinds] {
            poll.poll(events, Some(if kinds == 1 { timeout } else { Duration::ZERO }))?;
            let started = Instant::now();
            for event in &*events {
                let (room, place) = self.members[event.token().0];
                let received = self.rooms[room].receive(place, &mut self.tally);
                received.with_context(|| format!("client {place} of room {room}"))?;
            }
            if !events.is_empty() {
                self.tally.busy += started.elapsed();
            }
        }
        Ok(())
    }
}
