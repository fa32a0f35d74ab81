//! What a room stores in one commit, and what it gets back when it loads.

use serde::{Deserialize, Serialize};

use super::{error::StoreError, format::checksum::Place, profiles::ProfileEvent};
use crate::{
    board::Size,
    game::{Millis, Mode, Payer, Status, is_default},
};

/// What the list of rooms needs to know of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Listing {
    #[serde(default, skip_serializing_if = "is_default")]
    pub unlisted: bool,
    pub mode: Mode,
    pub size: Size,
    pub status: Status,
    pub locked: bool,
    pub no_guess: bool,
}

/// A piece of a room that is stored as it is now, and not as its history: a seat, a person, a
/// line of chat. The store does not look inside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub key: String,
    /// In a change, empty where the part is deleted.
    pub data: Vec<u8>,
    pub payer: Payer,
}

/// Entries in a row that one address has caused.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub payer: Payer,
    /// Where it ends in [`Unstored::entries`].
    pub end: usize,
}

/// What has happened in a room since its last commit. Each byte of it has a payer.
#[derive(Clone, Default)]
pub(crate) struct Unstored {
    /// Of one game's journal.
    pub entries: Vec<u8>,
    pub batches: Vec<Batch>,
    /// The entries begin a new game.
    pub begins: bool,
    /// The entries hold the mines, which a checkpoint leaves out.
    pub deals: bool,
    /// The entries end the game.
    pub ends: bool,
    /// Each key at most once.
    pub parts: Vec<Part>,
    /// In order of the profiles, so that two rooms lock them in the same order.
    pub events: Vec<ProfileEvent>,
}

impl Unstored {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.parts.is_empty() && self.events.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() + self.parts.iter().map(|part| part.data.len()).sum::<usize>()
    }
}

#[derive(Clone)]
pub(crate) struct Append {
    pub game: u64,
    /// How many batches of this game came before.
    pub index: u32,
    pub changes: Unstored,
    /// Given with a game's first batch, the first after loading, and whenever it or the payer changes.
    pub listing: Option<Listing>,
    /// Who began the game. Its replay is theirs to give up.
    pub payer: Payer,
    pub at: Millis,
}

impl Append {
    /// Each payer once, with the index of their first batch.
    pub(super) fn payers(&self) -> impl Iterator<Item = (u32, Payer)> {
        let batches = &self.changes.batches;
        let is_first =
            |at: usize| batches[..at].iter().all(|earlier| earlier.payer != batches[at].payer);
        (0..batches.len())
            .filter(move |&at| is_first(at))
            .map(|at| (self.index + at as u32, batches[at].payer))
    }

    /// Appends the batches of `payer`, each with its checksum.
    pub(super) fn seal(&self, place: Place, payer: Payer, sealed: &mut Vec<u8>) {
        let mut start = 0;
        for (index, batch) in (self.index..).zip(&self.changes.batches) {
            if batch.payer == payer {
                place.seal(index, &self.changes.entries[start..batch.end], sealed);
            }
            start = batch.end;
        }
    }
}

/// A room, with its checksums verified.
#[derive(Default)]
pub(crate) struct StoredRoom {
    /// The number of its current game, and how many batches that has.
    pub game: u64,
    pub batches: u32,
    /// With entries among which are the mines, where they had been dealt by then.
    pub checkpoint: Option<(Vec<u8>, Vec<u8>)>,
    /// The entries after the checkpoint, or all of them.
    pub entries: Vec<u8>,
    pub parts: Vec<Part>,
    /// When the node that last had it went down, or the server that it was imported from stopped.
    pub stopped_at: Option<Millis>,
}

impl StoredRoom {
    pub fn bytes(&self) -> usize {
        let checkpoint = self.checkpoint.as_ref().map_or(0, |(data, deal)| data.len() + deal.len());
        checkpoint
            + self.entries.len()
            + self.parts.iter().map(|part| part.data.len()).sum::<usize>()
    }

    /// Whether `append` is the last that was stored.
    pub fn ends_with(&self, append: &Append) -> bool {
        let has = |change: &Part| {
            let stored = self.parts.iter().find(|part| part.key == change.key);
            stored.map_or(change.data.is_empty(), |part| part.data == change.data)
        };
        (self.game, self.batches)
            == (append.game, append.index + append.changes.batches.len() as u32)
            && append.changes.parts.iter().all(has)
    }

    /// From a game's batches, all of them.
    pub(super) fn of_journal(place: Place, sealed: &[u8]) -> Result<Self, StoreError> {
        let (batches, entries) = place.unseal_from(0, sealed)?;
        Ok(Self { game: place.game, batches, entries, ..Self::default() })
    }

    /// From a checkpoint, batches that hold the mines, and the batches after the checkpoint.
    pub(super) fn of_checkpoint(
        place: Place,
        checkpoint: &[u8],
        deal: &[u8],
        sealed: &[u8],
    ) -> Result<Self, StoreError> {
        let (covered, data) = place.unseal_one(checkpoint)?;
        let deal =
            place.unseal(deal).map(|batch| Ok(batch?.1)).collect::<Result<Vec<_>, StoreError>>()?;
        let (batches, entries) = place.unseal_from(covered, sealed)?;
        let checkpoint = Some((data.to_vec(), deal.concat()));
        Ok(Self { game: place.game, batches, checkpoint, entries, ..Self::default() })
    }
}
