//! The intake: the newest batches of all rooms, before they are moved into the journal.
//!
//! Storing a batch under its room changes a page of the journal's index, and a page costs far
//! more to write than a move does to play. So a commit adds one row here for all its rooms, and
//! the rows are flushed together once there are enough. A game is its journal and then its pieces.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::{
    game::Payer,
    store::{
        append::Append,
        error::StoreError,
        format::{checksum::Place, decode_all, encode},
        tables::{
            rooms::{Games, put_batches},
            sql::{exists, payer_text},
        },
    },
};

/// The directory is all that a row's rooms share. With a copy, damage reaches one room at most.
pub(super) const SCHEMA: &str = "
    CREATE TABLE intake (
        id INTEGER PRIMARY KEY,
        directory BLOB NOT NULL,
        pieces BLOB NOT NULL,
        directory_copy BLOB NOT NULL
    ) STRICT";

/// Every load of a room reads the whole intake, and this much takes about a millisecond.
pub(super) const MAX_BYTES: usize = 1 << 20;
/// A large board goes straight to the journal: writing it twice would hold up the other rooms twice as long.
const MAX_PIECE_BYTES: usize = MAX_BYTES / 4;
const DIRECTORY: Place = Place { room: "", game: 0 };
/// Stands in for a piece that is cut short, and passes no check.
const DAMAGED_PIECE: &[u8] = &[0; 12];
/// Finds nothing for a game that is neither current nor has a replay.
const IS_KEPT: &str = "SELECT 1 FROM rooms WHERE name = ?1
    AND (game = ?2 OR EXISTS (SELECT 1 FROM replays WHERE room = ?1 AND game = ?2))";

/// Says whose the next piece of a row is. Postcard knows the fields by their order.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Label<'a> {
    room: &'a str,
    game: u64,
    /// The index of its first batch.
    first: u32,
    deals: bool,
    payer: Payer,
    length: usize,
}

/// Sealed batches of some rooms, in a piece for each room and payer.
#[derive(Default)]
pub(super) struct Row {
    labels: Vec<u8>,
    pieces: Vec<u8>,
}

impl Row {
    /// Returns how many bytes went straight to the journal instead.
    pub fn push(
        &mut self,
        transaction: &Connection,
        place: Place,
        append: &Append,
    ) -> Result<usize, StoreError> {
        let (bytes, deals) = (append.changes.entries.len(), append.changes.deals);
        for (first, payer) in append.payers() {
            let start = self.pieces.len();
            append.seal(place, payer, &mut self.pieces);
            if bytes > MAX_PIECE_BYTES {
                put_batches(
                    transaction,
                    place,
                    first,
                    deals,
                    &payer_text(payer),
                    &self.pieces.split_off(start),
                )?;
            } else {
                let (room, game, length) = (place.room, place.game, self.pieces.len() - start);
                self.label(Label { room, game, first, deals, payer, length });
            }
        }
        Ok(if bytes > MAX_PIECE_BYTES { bytes } else { 0 })
    }

    fn label(&mut self, label: Label) {
        self.labels = encode(&label, std::mem::take(&mut self.labels));
    }

    /// Returns the row's size.
    pub fn insert(&self, database: &Connection) -> rusqlite::Result<usize> {
        self.insert_as(database, None)
    }

    fn insert_as(&self, database: &Connection, id: Option<i64>) -> rusqlite::Result<usize> {
        if self.labels.is_empty() {
            return Ok(0);
        }
        let directory = DIRECTORY.sealed(0, &self.labels);
        let mut insert = database.prepare_cached("INSERT INTO intake VALUES (?1, ?2, ?3, ?2)")?;
        insert.execute((id, &directory, &self.pieces))?;
        Ok(2 * directory.len() + self.pieces.len())
    }
}

impl Games for Connection {
    fn pending(&self, place: Place) -> Result<Vec<u8>, StoreError> {
        let mut batches = Vec::new();
        scan(self, |_, label, piece| {
            if (label.game, label.room) == (place.game, place.room) {
                batches.extend(piece);
            }
        })?;
        Ok(batches)
    }
}

/// Visits the pieces, oldest first, each with the id of its row.
fn scan(database: &Connection, mut visit: impl FnMut(i64, Label, &[u8])) -> Result<(), StoreError> {
    let sql = "SELECT id, directory, pieces, directory_copy FROM intake ORDER BY id";
    let mut statement = database.prepare_cached(sql)?;
    let mut rows = statement.query(())?;
    while let Some(row) = rows.next()? {
        let blob = |column| row.get_ref(column).ok().and_then(|value| value.as_blob().ok());
        let directory = |column| DIRECTORY.unseal_one(blob(column).unwrap_or_default());
        let (id, mut rest) = (row.get(0)?, blob(2).unwrap_or_default());
        let Ok((_, labels)) = directory(1).or_else(|_| directory(3)) else {
            tracing::error!(row = id, "a row of the latest moves is damaged, and is skipped");
            continue;
        };
        for label in decode_all::<Label>(labels) {
            let label = label?;
            let piece;
            (piece, rest) = rest.split_at_checked(label.length).unwrap_or((DAMAGED_PIECE, &[]));
            visit(id, label, piece);
        }
    }
    Ok(())
}

/// Empties the intake into the journal, for each game that is current or has a replay.
pub(super) fn flush(transaction: &Connection) -> Result<(), StoreError> {
    /// A row of the journal, with its first batch's index and whether it holds the mines.
    type Rows = BTreeMap<(u64, Payer), (u32, bool, Vec<u8>)>;
    let mut rooms = HashMap::<String, Rows, rustc_hash::FxBuildHasher>::default();
    scan(transaction, |_, label, piece| {
        let rows = match rooms.get_mut(label.room) {
            Some(rows) => rows,
            None => rooms.entry(label.room.into()).or_default(),
        };
        let (_, deals, batches) =
            rows.entry((label.game, label.payer)).or_insert((label.first, false, Vec::new()));
        *deals |= label.deals;
        batches.extend_from_slice(piece);
    })?;
    // First, so that a database near its limit can use the freed pages.
    transaction.execute("DELETE FROM intake", ())?;
    for (room, rows) in &rooms {
        for (&(game, payer), (first, deals, batches)) in rows {
            if exists(transaction, IS_KEPT, (room, game))? {
                put_batches(
                    transaction,
                    Place { room, game },
                    *first,
                    *deals,
                    &payer_text(payer),
                    batches,
                )?;
            }
        }
    }
    Ok(())
}

/// Drops the pieces of rooms that are gone. Unlike a flush, this needs no free space.
pub(super) fn drop_orphans(transaction: &Connection) -> Result<(), StoreError> {
    let mut exists = transaction.prepare_cached("SELECT 1 FROM rooms WHERE name = ?")?;
    let mut rows: BTreeMap<i64, (Row, bool)> = BTreeMap::new();
    let mut failure = None;
    scan(transaction, |id, label, piece| {
        let (row, has_orphans) = rows.entry(id).or_default();
        match exists.exists((label.room,)) {
            Ok(true) => {
                row.pieces.extend_from_slice(piece);
                row.label(Label { length: piece.len(), ..label });
            }
            Ok(false) => *has_orphans = true,
            Err(error) => failure = Some(error),
        }
    })?;
    failure.map_or(Ok(()), Err)?;
    for (id, (row, _)) in rows.into_iter().filter(|(_, (_, has_orphans))| *has_orphans) {
        transaction.prepare_cached("DELETE FROM intake WHERE id = ?")?.execute((id,))?;
        row.insert_as(transaction, Some(id))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rusqlite::StatementStatus;

    use super::*;
    use crate::store::sqlite::open::{Options, open};

    #[test]
    fn a_query_for_many_rooms_is_compiled_once() {
        let directory = tempfile::tempdir().unwrap();
        let options = Options { fsync: false, max_bytes: 1 << 30 };
        let opened = open(directory.path(), &options).unwrap();
        for database in [opened.writer, opened.reader] {
            for (room, game) in [("den", 1), ("hall", 2), ("loft", 3)] {
                assert!(!exists(&database, IS_KEPT, (room, game)).unwrap());
            }
            let statement = database.prepare_cached(IS_KEPT).unwrap();
            assert_eq!(statement.get_status(StatementStatus::RePrepare), 0);
            assert_eq!(statement.get_status(StatementStatus::Run), 3);
        }
    }
}
