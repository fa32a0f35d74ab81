//! The journal of a room on a server that stores nothing, kept for its replays alone.

use std::{collections::VecDeque, mem};

use super::Batch;

/// A game past this, about a million moves, gets no replay.
const MAX_GAME_BYTES: usize = 16 << 20;
/// About a hundred expert games. The latest game is kept whatever its size.
const MAX_EARLIER_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct MemoryJournal {
    /// Empty once the game has ended or grown too long.
    current: Vec<u8>,
    ended: VecDeque<(u64, Vec<u8>)>,
    ended_bytes: usize,
}

impl MemoryJournal {
    pub fn append(&mut self, game: u64, batch: Batch) {
        if batch.opens {
            self.current = batch.entries;
        } else if self.current.len() > MAX_GAME_BYTES {
            self.current = Vec::new();
        } else if !self.current.is_empty() {
            self.current.extend(batch.entries);
        }
        if batch.ends && !self.current.is_empty() {
            while self.ended_bytes > MAX_EARLIER_BYTES
                && let Some((_, oldest)) = self.ended.pop_front()
            {
                self.ended_bytes -= oldest.len();
            }
            self.current.shrink_to_fit();
            self.ended_bytes += self.current.len();
            self.ended.push_back((game, mem::take(&mut self.current)));
        }
    }

    pub fn ended_game(&self, game: u64) -> Option<Vec<u8>> {
        self.ended.iter().find(|(number, _)| *number == game).map(|(_, entries)| entries.clone())
    }

    pub fn memory_bytes(&self) -> usize {
        self.current.capacity() + self.ended_bytes
    }
}
