//! One player or spectator: what it has been told, checked as it arrives.

use std::{collections::VecDeque, time::Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::{
    picture::Picture,
    socket::Socket,
    wire::{Head, Kind, Move, Status},
};

/// Odd, so that its multiples visit every cell of a view, and far from any row's length.
const SCATTER: usize = 7919;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// A player who sees the whole board, and so every `seq`.
    Player,
    /// A player who sees a view of a world.
    Explorer,
    Spectator,
    /// A spectator of a race, whose picture is of one racer's board.
    RaceWatcher,
}

/// What a message means to the room.
pub enum News {
    /// The answer to this client's move, with its `seq` where it changed the board.
    Answer {
        due: Instant,
        seq: Option<u64>,
        won: bool,
    },
    NewGame,
    Nothing,
}

pub struct Client {
    pub socket: Socket,
    pub part: Part,
    pub seq: u64,
    pub game: u64,
    /// Kept by some clients only, to spare the generator.
    pub picture: Option<Picture>,
    pub states_awaited: usize,
    keeps_picture: bool,
    pub you: Option<u64>,
    moves_sent: u64,
    /// When each move in flight fell due, oldest first.
    in_flight: VecDeque<Instant>,
    cells_tried: usize,
}

impl Client {
    pub fn new(socket: Socket, part: Part, keeps_picture: bool) -> Self {
        Self {
            socket,
            part,
            seq: 0,
            game: 0,
            picture: None,
            states_awaited: 0,
            keeps_picture,
            you: None,
            moves_sent: 0,
            in_flight: VecDeque::new(),
            cells_tried: 0,
        }
    }

    pub fn moves_in_flight(&self) -> usize {
        self.in_flight.len()
    }

    /// Sends a `join`, `view` or `sync`.
    pub fn ask_for_state(&mut self, request: &Value) -> Result<()> {
        self.states_awaited += 1;
        self.socket.queue(request.to_string())?;
        self.socket.flush()
    }

    /// A race's start comes as a `state`, which is taken as a first one.
    pub fn await_start(&mut self) {
        (self.game, self.states_awaited) = (0, self.states_awaited + 1);
    }

    pub fn queue_move(&mut self, chosen: Move, game: u64, due: Instant) -> Result<()> {
        self.moves_sent += 1;
        self.in_flight.push_back(due);
        self.socket.queue(chosen.encode(self.moves_sent, game))
    }

    /// A reveal of a hidden cell in the view, mine or not, for as long as there is one.
    pub fn explore(&mut self) -> Option<Move> {
        let picture = self.picture.as_ref()?;
        let count = picture.cells.len();
        while self.cells_tried < count {
            let index = self.cells_tried * SCATTER % count;
            self.cells_tried += 1;
            if picture.cells[index] == b'E' {
                return Some(Move::Reveal(picture.position(index)));
            }
        }
        None
    }

    pub fn hear(&mut self, head: Head, text: &str) -> Result<News> {
        match head.kind {
            Kind::Welcome => self.you = head.you,
            Kind::State => return self.hear_state(head, text),
            Kind::Diff => return self.hear_diff(head, text),
            Kind::Progress => self.advance(head.seq, 0)?,
            // Another move's flood can reach a cell first.
            Kind::Ack if self.part == Part::Explorer => return self.answer(head, None),
            Kind::Ack => bail!("a move that should change the board did not: {text}"),
            Kind::Error => bail!("the server refused: {text}"),
            Kind::Other => {}
        }
        Ok(News::Nothing)
    }

    /// A race's spectators have no `seq` to check, so only those with a picture read its news.
    pub fn hear_of_race(&mut self, text: &str, racer: Option<u64>) -> Result<()> {
        ensure!(!text.contains(r#""type":"state""#), "the server dropped a spectator's backlog");
        self.picture.iter_mut().try_for_each(|picture| picture.apply_boards(text, racer))
    }

    fn hear_state(&mut self, head: Head, text: &str) -> Result<News> {
        let is_new_game = self.game != 0 && head.game != self.game;
        let was_awaited = !is_new_game && self.states_awaited > 0;
        ensure!(
            is_new_game || was_awaited || self.part == Part::Spectator,
            "the server dropped a player's backlog"
        );
        self.states_awaited -= usize::from(was_awaited);
        if self.game == 0 {
            self.seq = head.seq;
        }
        self.advance(head.seq, is_new_game.into())?;
        self.game = head.game;
        self.picture = self.keeps_picture.then(|| Picture::of_state(text)).transpose()?;
        Ok(if is_new_game { News::NewGame } else { News::Nothing })
    }

    fn hear_diff(&mut self, head: Head, text: &str) -> Result<News> {
        self.advance(head.seq, 1)?;
        if let Some(picture) = &mut self.picture {
            picture.apply_diff(text)?;
        }
        if head.by == self.you { self.answer(head, Some(head.seq)) } else { Ok(News::Nothing) }
    }

    /// `step` is how far this message takes a client that misses nothing.
    fn advance(&mut self, seq: u64, step: u64) -> Result<()> {
        let is_in_order =
            if self.part == Part::Player { seq == self.seq + step } else { seq >= self.seq };
        ensure!(is_in_order, "seq {seq} came after {}", self.seq);
        self.seq = seq;
        Ok(())
    }

    fn answer(&mut self, head: Head, seq: Option<u64>) -> Result<News> {
        let due = self.in_flight.pop_front().context("an answer came for no move")?;
        let id = self.moves_sent - self.in_flight.len() as u64;
        ensure!(head.id == Some(id), "move {id} was answered as {:?}", head.id);
        Ok(News::Answer { due, seq, won: head.status == Some(Status::Won) })
    }
}
