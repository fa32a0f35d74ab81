//! The newest entries of all rooms, before they are filed in the journal.
//!
//! Filing an entry under its room changes a page of the journal's index, and a page costs far
//! more to write than a move does to play. So a commit adds one row here for all its rooms, and
//! the rows are filed together once there are enough. A game is its journal and then its pieces.

use std::collections::BTreeMap;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{StoreError, format::encode};

/// Every load of a room reads the whole intake, and this much takes about a millisecond.
pub(super) const MAX_BYTES: usize = 1 << 20;

/// One batch of one room. A row of the intake is any number of these, end to end.
#[derive(Serialize, Deserialize)]
pub(super) struct Piece<'a> {
    pub room: &'a str,
    pub game: i64,
    pub deals: bool,
    #[serde(serialize_with = "as_bytes")]
    pub entries: &'a [u8],
}

/// The same encoding as a list's, but copied whole.
fn as_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// Adds one row, and returns its size.
pub(super) fn add<'a>(
    database: &Connection,
    pieces: impl Iterator<Item = Piece<'a>>,
) -> rusqlite::Result<usize> {
    let row = pieces.fold(Vec::new(), |row, piece| encode(&piece, row));
    if !row.is_empty() {
        database.prepare_cached("INSERT INTO intake (pieces) VALUES (?)")?.execute((&row,))?;
    }
    Ok(row.len())
}

/// Visits the pieces, oldest first.
pub(super) fn scan(database: &Connection, mut visit: impl FnMut(Piece)) -> Result<(), StoreError> {
    let mut statement = database.prepare_cached("SELECT pieces FROM intake ORDER BY id")?;
    let mut rows = statement.query(())?;
    while let Some(row) = rows.next()? {
        let mut rest = row.get_ref(0)?.as_blob().map_err(|_| StoreError::Damaged)?;
        while !rest.is_empty() {
            let piece;
            (piece, rest) = postcard::take_from_bytes(rest)?;
            visit(piece);
        }
    }
    Ok(())
}

/// Empties the intake into the journal, one row for each game that is current or has a replay.
pub(super) fn file(transaction: &Connection) -> Result<(), StoreError> {
    let mut rooms: BTreeMap<String, BTreeMap<i64, (bool, Vec<u8>)>> = BTreeMap::new();
    scan(transaction, |piece| {
        let games = match rooms.get_mut(piece.room) {
            Some(games) => games,
            None => rooms.entry(piece.room.into()).or_default(),
        };
        let (deals, entries) = games.entry(piece.game).or_default();
        *deals |= piece.deals;
        entries.extend_from_slice(piece.entries);
    })?;
    // First, so that a database near its limit can use the freed pages.
    transaction.execute("DELETE FROM intake", ())?;
    let mut insert = transaction.prepare_cached(
        "INSERT INTO journal (room, game, deals, entries) SELECT ?1, ?2, ?3, ?4
        WHERE EXISTS (SELECT 1 FROM rooms WHERE name = ?1 AND game = ?2)
        OR EXISTS (SELECT 1 FROM replays WHERE room = ?1 AND game = ?2)",
    )?;
    for (room, games) in &rooms {
        for (game, (deals, entries)) in games {
            insert.execute((room, game, deals, entries))?;
        }
    }
    Ok(())
}
