//! The clients of one room, and which move they make next.

use std::{collections::VecDeque, time::Instant};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{
    client::{Client, News, Part},
    expert::Script,
    tally::Tally,
    wire::{Move, Recent},
};

/// Each player's moves in flight, in a closed loop.
const DEPTH: usize = 4;

pub struct Room {
    /// The players, then the spectators.
    pub clients: Vec<Client>,
    /// How many more moves to make in a closed loop.
    pub allowance: u64,
    /// What the server's `seq` must be, by this room's own count.
    pub seq: u64,
    index: usize,
    players: usize,
    /// `None` in a world.
    script: Option<Script>,
    game: u64,
    sent_in_game: usize,
    in_flight: usize,
    /// Moves of an open loop that wait for the next game: who makes each, and when it fell due.
    owed: VecDeque<(usize, Instant)>,
    recent: Recent,
}

impl Room {
    pub fn new(index: usize, players: usize, script: Option<Script>) -> Self {
        Self {
            clients: Vec::new(),
            allowance: 0,
            seq: 0,
            index,
            players,
            script,
            game: 1,
            sent_in_game: 0,
            in_flight: 0,
            owed: VecDeque::new(),
            recent: Recent::default(),
        }
    }

    pub fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    /// Whether all has been sent, answered, and heard by everyone.
    pub fn is_settled(&self) -> bool {
        let has_caught_up = |client: &Client| match (client.part, &client.picture) {
            _ if client.states_awaited > 0 => false,
            (Part::RaceWatcher, Some(seen)) => self.expected_cells().as_ref() == Some(&seen.cells),
            (Part::RaceWatcher, None) => true,
            _ => client.seq == self.seq,
        };
        let is_between_games = self.script().is_some_and(|it| self.sent_in_game == it.moves.len());
        (self.allowance, self.in_flight, self.owed.len()) == (0, 0, 0)
            && !is_between_games
            && self.clients.iter().all(has_caught_up)
    }

    pub fn owe_move(&mut self, player: usize, due: Instant) -> Result<()> {
        self.owed.push_back((player, due));
        self.play()
    }

    /// Sends all the moves that may be sent now.
    pub fn play(&mut self) -> Result<()> {
        while let Some(&(player, due)) = self.owed.front()
            && self.try_move(player, due)?
        {
            self.owed.pop_front();
            self.clients[player].socket.flush()?;
        }
        if self.allowance > 0 {
            let now = Instant::now();
            for player in 0..self.players {
                while self.allowance > 0
                    && self.clients[player].moves_in_flight() < DEPTH
                    && self.try_move(player, now)?
                {
                    self.allowance -= 1;
                }
                self.clients[player].socket.flush()?;
            }
        }
        Ok(())
    }

    fn try_move(&mut self, player: usize, due: Instant) -> Result<bool> {
        let Some(chosen) = self.next_move(player) else { return Ok(false) };
        self.clients[player].queue_move(chosen, self.game, due)?;
        self.sent_in_game += 1;
        self.in_flight += 1;
        Ok(true)
    }

    fn next_move(&mut self, player: usize) -> Option<Move> {
        let Some(script) = &self.script else { return self.clients[player].explore() };
        match script.moves[self.sent_in_game..] {
            // The winning move waits for the others, so that none can find the game over.
            [_] if self.in_flight > 0 => None,
            ref rest => rest.first().copied(),
        }
    }

    /// Reads all that has arrived for one client, and plays on.
    pub fn receive(&mut self, member: usize, tally: &mut Tally) -> Result<()> {
        let seq_before = self.clients[member].seq;
        self.clients[member].socket.wake();
        while let Some(text) = self.clients[member].socket.receive()? {
            tally.bytes += text.len();
            let (racer, client) = (self.clients[0].you, &mut self.clients[member]);
            if client.part == Part::RaceWatcher && client.states_awaited == 0 {
                client.hear_of_race(&text, racer)?;
                continue;
            }
            let head = self.recent.parse(self.clients[member].seq, &text)?;
            match self.clients[member].hear(head, &text)? {
                News::Answer { due, seq, won } => {
                    self.in_flight -= 1;
                    match seq {
                        Some(seq) => tally.record_move(self.index, seq, due),
                        None => self.allowance += u64::from(self.allowance > 0),
                    }
                    self.seq += u64::from(seq.is_some());
                    self.ask_for_rematch_if_won(member, won)?;
                }
                News::NewGame if head.game > self.game => {
                    (self.game, self.sent_in_game) = (self.game + 1, 0);
                    self.seq += 1;
                }
                News::NewGame | News::Nothing => {}
            }
        }
        let client = &self.clients[member];
        if client.part == Part::Spectator {
            tally.record_sighting(self.index, seq_before + 1..client.seq + 1);
        }
        self.play()
    }

    fn ask_for_rematch_if_won(&mut self, mover: usize, won: bool) -> Result<()> {
        let should_win = self.script().is_some_and(|it| self.sent_in_game == it.moves.len());
        ensure!(won == should_win, "the game was not won by its last move");
        if won {
            let socket = &mut self.clients[mover].socket;
            socket.queue(json!({ "type": "new_game" }).to_string())?;
            socket.flush()?;
        }
        Ok(())
    }

    /// The board of a settled room by the test's own model, which knows no world's mines.
    pub fn expected_cells(&self) -> Option<Vec<u8>> {
        Some(self.script()?.cells_after(self.sent_in_game))
    }
}
