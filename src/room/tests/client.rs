//! A sink that plays the client: it reads the room's frames, and rebuilds its view from them.

use std::{
    collections::BTreeMap,
    io::Cursor,
    mem,
    sync::{Mutex, MutexGuard},
};

use bytes::Bytes;
use tokio_tungstenite::tungstenite::{WebSocket, protocol::Role};

use crate::{
    game::PlayerId,
    protocol::{OwnedRun, Run, ServerMessage, State},
    room::{CloseCode, FrameSink},
};

#[derive(Default)]
pub struct FakeClient(Mutex<Seen>);

#[derive(Default)]
pub struct Seen {
    /// The last `state`, with all since applied to it.
    pub state: Option<Box<State>>,
    pub token: Option<String>,
    pub watch_token: Option<String>,
    pub messages: Vec<ServerMessage>,
    /// What `ahead` has told since the last `state`.
    pub ahead: BTreeMap<(u32, u32), char>,
    /// Frames are dropped, as for a client whose backlog has overflowed.
    pub is_behind: bool,
    pub is_closed: bool,
    queued: Vec<u8>,
}

impl FakeClient {
    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl Seen {
    fn read(&mut self, frames: &[u8]) {
        if self.is_behind || self.is_closed {
            return;
        }
        let mut socket =
            WebSocket::from_raw_socket(Cursor::new(frames.to_vec()), Role::Client, None);
        while let Ok(frame) = socket.read() {
            let text = frame.into_text().unwrap();
            let message = serde_json::from_str(&text).unwrap();
            if let ServerMessage::Diff(_) = message {
                assert_eq!(serde_json::to_string(&message).unwrap(), text.as_str());
            }
            self.apply(&message);
            self.messages.push(message);
        }
    }

    fn apply(&mut self, message: &ServerMessage) {
        let seq_before = self.state.as_ref().map(|state| state.seq);
        match (message, &mut self.state) {
            (ServerMessage::Welcome(welcome), _) => {
                (self.token, self.watch_token) =
                    (welcome.token.clone(), welcome.watch_token.clone())
            }
            (ServerMessage::State(state), known) => {
                *known = Some(state.clone());
                self.ahead.clear();
            }
            (ServerMessage::Ahead { cells }, Some(state)) => {
                assert!(self.token.is_some() && !state.paused && !state.status.has_ended());
                for ((row, col), cell) in each_cell(cells) {
                    let (view, board) = (state.view, &state.board);
                    let now =
                        board[(row - view.row) as usize].as_bytes()[(col - view.col) as usize];
                    assert!(b"EF".contains(&now), "an open cell was told");
                    self.ahead.insert((row, col), cell);
                }
            }
            (ServerMessage::Diff(diff), Some(state)) => {
                (state.seq, state.status, state.lives) = (diff.seq, diff.status, diff.lives);
                (state.revealed, state.flags, state.turn) = (diff.revealed, diff.flags, diff.turn);
                set_scores(state, diff.by.zip(diff.score).iter().chain(&diff.scores));
                state.owners.extend(&diff.owners);
                for (pos, cell) in each_cell(&diff.cells).filter(|it| !"EFW".contains(it.1)) {
                    assert_eq!(self.ahead.get(&pos).unwrap_or(&cell), &cell, "told wrongly");
                }
                for (row, col, cells) in &diff.cells {
                    let col = (col - state.view.col) as usize;
                    let row = &mut state.board[(row - state.view.row) as usize];
                    row.replace_range(col..col + cells.len(), cells);
                }
            }
            (ServerMessage::Progress(progress), Some(state)) => {
                (state.seq, state.lives) = (progress.seq, progress.lives);
                (state.revealed, state.flags) = (progress.revealed, progress.flags);
                set_scores(state, &progress.scores);
            }
            (ServerMessage::Player(player), Some(state)) => {
                state.players.retain(|other| other.id != player.id);
                state.players.push(player.clone());
                state.players.sort_by_key(|player| player.id);
            }
            (ServerMessage::Race(race), Some(state)) => state.racers.clone_from(&race.racers),
            (ServerMessage::Standings(news), Some(state)) => {
                (state.coop, state.podium) = (news.coop, news.podium);
            }
            (ServerMessage::Left { id }, Some(state)) => state.players.retain(|p| p.id != *id),
            (ServerMessage::Spectators { count }, Some(state)) => state.spectators = *count,
            (ServerMessage::Chat(line), Some(state)) => state.chat.push(line.clone()),
            _ => {}
        }
        assert!(seq_before <= self.state.as_ref().map(|state| state.seq), "seq went back");
    }
}

fn each_cell(runs: &[Run]) -> impl Iterator<Item = ((u32, u32), char)> {
    runs.iter().flat_map(|(row, col, cells)| (*col..).map(|col| (*row, col)).zip(cells.chars()))
}

fn set_scores<'a>(state: &mut State, scores: impl IntoIterator<Item = &'a (PlayerId, i64)>) {
    for &(id, score) in scores {
        state.players.iter_mut().filter(|player| player.id == id).for_each(|p| p.score = score);
    }
}

/// The owner of each cell that has one, however the runs were cut.
pub fn owned_cells(runs: &[OwnedRun]) -> Vec<((u32, u32), PlayerId)> {
    let cells =
        |&(row, col, length, id): &OwnedRun| (col..col + length).map(move |col| ((row, col), id));
    runs.iter().flat_map(cells).collect::<BTreeMap<_, _>>().into_iter().collect()
}

impl FrameSink for FakeClient {
    fn send(&self, frames: &[u8]) {
        self.flush();
        self.seen().read(frames);
    }

    fn queue(&self, pieces: &[Bytes]) -> bool {
        let mut seen = self.seen();
        let is_first = seen.queued.is_empty();
        if !seen.is_behind {
            seen.queued.extend(pieces.concat());
        }
        is_first
    }

    fn flush(&self) {
        let mut seen = self.seen();
        let queued = mem::take(&mut seen.queued);
        seen.read(&queued);
    }

    fn resume(&self) {
        self.flush();
        self.seen().is_behind = false;
    }

    fn close(&self, _: &[u8], _: CloseCode) {
        self.seen().is_closed = true;
    }
}
