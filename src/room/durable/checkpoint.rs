//! Loading a game from its journal, and checkpoints, which spare playing all of it again.

use std::{borrow::Cow, panic::catch_unwind};

use serde::{Deserialize, Serialize};

use super::{
    events::Header,
    game_log::{GameLog, Notes, memory_reserved},
};
use crate::{
    board::{Board, Changes, Layout, stored::Snapshot},
    game::{GameState, Ground, Owners, Side, SideState},
    shares::JobSize,
    store::{
        StoreError, StoredRoom,
        format::{self, Entry, decode_all, encode, from_json, to_json},
    },
};

/// A large board waits longer, so that its checkpoints cost no more than this for each entry.
const CHECKPOINT_BYTES_PER_ENTRY: usize = 256;

/// Postcard knows the fields by their order. Whatever may grow is in one of the JSON texts.
#[derive(Serialize, Deserialize)]
struct Checkpoint<'a> {
    #[serde(borrow)]
    header: format::Header<'a>,
    /// Of the notes, the game's state, and each side's.
    json: &'a [u8],
    sides: Vec<(Snapshot, Cow<'a, Owners>, Option<Cow<'a, Ground>>)>,
}

/// A short journal can be of a huge board.
pub(crate) fn journal_job_size(journal: &[u8]) -> JobSize {
    if JobSize::of_bytes(journal.len()) == JobSize::Small
        && let Some(Ok(Entry::Begin(header))) = decode_all(journal).next()
        && let Ok(Header { rules, .. }) = Header::decode(header)
    {
        // Rules that were damaged before a migration may break any assumption.
        return catch_unwind(|| memory_reserved(&rules)).map_or(JobSize::Big, JobSize::of_bytes);
    }
    JobSize::Big
}

pub(crate) fn loading_job_size(stored: &StoredRoom) -> JobSize {
    match JobSize::of_bytes(stored.bytes()) {
        JobSize::Small if stored.checkpoint.is_none() => journal_job_size(&stored.entries),
        _ => JobSize::Big,
    }
}

impl GameLog {
    pub fn wants_checkpoint(&self, entries_per_checkpoint: usize) -> bool {
        let entries = self.entries_since_checkpoint;
        entries >= entries_per_checkpoint
            && entries >= self.game.memory_bytes() / CHECKPOINT_BYTES_PER_ENTRY
    }

    /// All that has happened must be stored.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        // No real game on a classic board is this long, and a best game is kept whole.
        (self.entries_since_checkpoint, self.ranked) = (0, None);
        let Self { game, notes, .. } = &*self;
        let &Notes { number, seq, previous_game, index_in_series, .. } = notes;
        let header = Header {
            number,
            seq,
            previous_game,
            index_in_series,
            rules: game.rules.clone(),
            players: Vec::new(),
        };
        let json = &to_json(&(
            notes,
            &game.state,
            game.sides.iter().map(|side| &side.state).collect::<Vec<_>>(),
        ));
        let sides = (game.sides.iter())
            .map(|side| {
                (
                    side.board.snapshot(),
                    Cow::Borrowed(&side.owners),
                    side.ground.as_deref().map(Cow::Borrowed),
                )
            })
            .collect();
        header.encode(|header| encode(&Checkpoint { header, json, sides }, Vec::new()))
    }

    /// The game as it began, and the entries that follow.
    pub(super) fn open(
        journal: &[u8],
    ) -> Result<(Self, impl Iterator<Item = Result<Entry<'_>, StoreError>>), StoreError> {
        let mut entries = decode_all(journal);
        match entries.next().transpose()? {
            Some(Entry::Begin(header)) => Ok((Self::from_header(Header::decode(header)?), entries)),
            _ => Err(StoreError::Damaged),
        }
    }

    pub(super) fn restore(stored: &StoredRoom) -> Result<Self, StoreError> {
        let (mut log, read) = match &stored.checkpoint {
            Some((checkpoint, deal)) => (Self::from_checkpoint(checkpoint, deal)?, 0),
            None => (Self::open(&stored.entries)?.0, 1),
        };
        let mut changes = Changes::default();
        for entry in decode_all(&stored.entries).skip(read) {
            log.replay(entry?, &mut changes)?;
        }
        log.summarise_if_owed();
        Ok(log)
    }

    /// `deal` are entries, among which are the mines if they had been dealt.
    fn from_checkpoint(checkpoint: &[u8], deal: &[u8]) -> Result<Self, StoreError> {
        let Checkpoint { header, json, sides } = postcard::from_bytes(checkpoint)?;
        let mut layouts = Vec::new();
        for entry in decode_all(deal) {
            if let Entry::Deal(stored) = entry? {
                layouts = stored.into_iter().map(Layout::from_stored).collect();
            }
        }
        let mut log = Self::from_header(Header::decode(header)?);
        let (notes, state, states): (Notes, GameState, Vec<SideState>) = from_json(json)?;
        (log.notes, log.game.state) = (notes, state);
        let game = &mut log.game;
        game.sides.clear();
        for ((snapshot, owners, ground), state) in sides.into_iter().zip(states) {
            let same_mines = game.sides.iter().find(|side| side.state.deal == state.deal);
            let board = match same_mines.and_then(|side| side.board.with_same_mines()) {
                Some(board) => board.played_as(&snapshot),
                None => Board::restore(game.rules.size, layouts.get(state.deal), &snapshot),
            };
            let (owners, ground) =
                (owners.into_owned(), ground.map(|ground| Box::new(ground.into_owned())));
            game.sides.push(Side {
                board: board.ok_or(StoreError::Damaged)?,
                owners,
                ground,
                state,
            });
        }
        if game.sides.is_empty() { Err(StoreError::Damaged) } else { Ok(log) }
    }
}
