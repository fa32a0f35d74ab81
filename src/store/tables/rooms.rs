//! The queries on rooms, their parts, their journals and their checkpoints.

use super::{
    sealed::{report_damage, seal, seal_bytes, unseal, unseal_bytes},
    sql::{Parameters, Sql, execute, exists, payer_text, select, select_value},
};
use crate::{
    game::{Millis, Payer},
    store::{
        append::{Listing, Part, StoredRoom},
        error::StoreError,
        format::checksum::Place,
    },
};

/// A database's games.
pub(in crate::store) trait Games: Sql + Sized {
    /// The sealed batches that are stored, and not in the table `journal` yet.
    fn pending(&self, place: Place) -> Result<Vec<u8>, StoreError>;
}

pub(in crate::store) fn load(
    database: &impl Games,
    room: &str,
) -> Result<Option<StoredRoom>, StoreError> {
    type Row = (i64, Vec<u8>, Option<Millis>, Option<Millis>);
    let sql = "SELECT game, data, stopped_at, stopped_copy FROM rooms WHERE name = ?";
    let Some((mut game, data, stopped_at, copy)): Option<Row> =
        select(database, sql, (room,))?.pop()
    else {
        return Ok(None);
    };
    if unseal::<Listing>("rooms", (room, game), &data).is_none() {
        game = select_value(database, "SELECT max(game) FROM journal WHERE room = ?", (room,))?;
    }
    if stopped_at != copy {
        report_damage("rooms", &(room,).values());
    }
    let stored = load_game(database, Place { room, game: game as u64 })?;
    let stopped_at = stopped_at.filter(|_| stopped_at == copy);
    Ok(Some(StoredRoom { parts: parts(database, room)?, stopped_at, ..stored }))
}

fn load_game(database: &impl Games, place: Place) -> Result<StoredRoom, StoreError> {
    let from_checkpoint = |checkpoint: &[u8]| {
        let (covered, _) = place.unseal_one(checkpoint)?;
        let sql =
            "SELECT data FROM journal WHERE room = ? AND game = ? AND first < ? AND deals = 1";
        let deal = concatenated(database, sql, place, covered)?;
        StoredRoom::of_checkpoint(place, checkpoint, &deal, &batches(database, place, covered)?)
    };
    match checkpoint(database, place.room)?.as_deref().map(from_checkpoint) {
        Some(Err(StoreError::Damaged)) => {
            tracing::error!(place.room, "a checkpoint is damaged; loading without it")
        }
        Some(loaded) => return loaded,
        None => {}
    }
    StoredRoom::of_journal(place, &batches(database, place, 0)?)
}

fn checkpoint(database: &dyn Sql, room: &str) -> Result<Option<Vec<u8>>, StoreError> {
    Ok(select(database, "SELECT data FROM checkpoints WHERE room = ?", (room,))?
        .pop()
        .map(|(data,)| data))
}

pub(in crate::store) fn parts(database: &dyn Sql, room: &str) -> Result<Vec<Part>, StoreError> {
    let part = |(key, payer, data): (String, String, Vec<u8>)| {
        let data = unseal_bytes("parts", &(room, &key).values(), &data)?.to_vec();
        Some(Part { key, data, payer: payer.parse().ok() })
    };
    let rows = select(database, "SELECT part, payer, data FROM parts WHERE room = ?", (room,))?;
    Ok(rows.into_iter().filter_map(part).collect())
}

/// `None` for a part that is deleted.
pub(in crate::store) fn sealed_part(room: &str, part: &Part) -> Option<Vec<u8>> {
    (!part.data.is_empty())
        .then(|| seal_bytes("parts", &(room, &part.key).values(), part.data.clone()))
}

pub(in crate::store) fn put_part(
    transaction: &dyn Sql,
    room: &str,
    part: &Part,
) -> Result<(), StoreError> {
    let put = "INSERT INTO parts VALUES (?1, ?2, ?3, ?4) ON CONFLICT (room, part) DO UPDATE SET payer = ?3, data = ?4";
    match sealed_part(room, part) {
        Some(data) => execute(transaction, put, (room, &part.key, payer_text(part.payer), data)),
        None => {
            execute(transaction, "DELETE FROM parts WHERE room = ? AND part = ?", (room, &part.key))
        }
    }
    .map(drop)
}

pub(in crate::store) fn sealed_listing(place: Place, listing: &Listing) -> Vec<u8> {
    seal("rooms", (place.room, place.game), listing)
}

pub(in crate::store) fn put_room(
    transaction: &dyn Sql,
    place: Place,
    listing: &Listing,
    at: Millis,
    payer: &str,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?4, NULL, NULL, ?5, ?6) ON CONFLICT (name) DO UPDATE
        SET (game, listed, used_at, used_copy, stopped_at, stopped_copy, payer, data) = (?2, ?3, ?4, ?4, NULL, NULL, ?5, ?6)";
    let values =
        (place.room, place.game, !listing.unlisted, at, payer, sealed_listing(place, listing));
    execute(transaction, sql, values).map(drop)
}

pub(in crate::store) fn put_batches(
    transaction: &dyn Sql,
    place: Place,
    first: u32,
    deals: bool,
    payer: &str,
    sealed: &[u8],
) -> Result<(), StoreError> {
    let values = (place.room, place.game, first, deals, payer, sealed);
    execute(transaction, "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
}

/// All of the game's batches must be in the table `journal`.
pub(in crate::store) fn put_checkpoint(
    transaction: &dyn Sql,
    place: Place,
    batches: u32,
    data: &[u8],
    payer: Payer,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO checkpoints VALUES (?1, 0, ?2, ?3)
        ON CONFLICT (room) DO UPDATE SET payer = ?2, data = ?3 RETURNING is_base";
    match select_value::<i64>(
        transaction,
        sql,
        (place.room, payer_text(payer), place.sealed(batches, data)),
    )? {
        0 => Ok(()),
        _ => delete_covered(transaction, place, batches),
    }
}

/// Deletes the batches that the room's checkpoint stands in for, and with them the game's replay.
pub(super) fn give_up_history(transaction: &dyn Sql, place: Place) -> Result<(), StoreError> {
    let checkpoint = checkpoint(transaction, place.room)?.unwrap_or_default();
    let Ok((covered, _)) = place.unseal_one(&checkpoint) else {
        report_damage("checkpoints", &(place.room,).values());
        return execute(transaction, "DELETE FROM checkpoints WHERE room = ?", (place.room,))
            .map(drop);
    };
    execute(transaction, "UPDATE checkpoints SET is_base = 1 WHERE room = ?", (place.room,))?;
    execute(
        transaction,
        "DELETE FROM replays WHERE room = ? AND game = ?",
        (place.room, place.game),
    )?;
    delete_covered(transaction, place, covered)
}

fn delete_covered(transaction: &dyn Sql, place: Place, covered: u32) -> Result<(), StoreError> {
    let sql = "DELETE FROM journal WHERE room = ? AND game = ? AND first < ? AND deals = 0";
    execute(transaction, sql, (place.room, place.game, covered)).map(drop)
}

pub(in crate::store) fn ended_game(
    database: &impl Games,
    place: Place,
) -> Result<Option<Vec<u8>>, StoreError> {
    let sql = "SELECT game FROM replays WHERE room = ? AND game = ?";
    exists(database, sql, (place.room, place.game))?.then(|| entries(database, place)).transpose()
}

pub(in crate::store) fn entries(
    database: &impl Games,
    place: Place,
) -> Result<Vec<u8>, StoreError> {
    Ok(place.unseal_from(0, &batches(database, place, 0)?)?.1)
}

pub(in crate::store) fn ended_games(
    database: &dyn Sql,
    room: &str,
    before: u64,
    most: usize,
) -> Result<Vec<u64>, StoreError> {
    let sql = "SELECT game FROM replays WHERE room = ? AND game < ? ORDER BY game DESC LIMIT ?";
    let games = select::<(i64,)>(database, sql, (room, before, most as u64))?;
    Ok(games.into_iter().map(|(game,)| game as u64).collect())
}

pub(in crate::store) fn listings(
    database: &dyn Sql,
    most: usize,
) -> Result<Vec<(String, Listing)>, StoreError> {
    let sql = "SELECT name, game, data FROM rooms WHERE listed = 1 ORDER BY used_at DESC LIMIT ?";
    let rooms = select(database, sql, (most as u64,))?.into_iter().map(unseal_listing);
    Ok(rooms.filter_map(|(room, listing)| Some((room, listing?))).collect())
}

pub(in crate::store) fn all(
    database: &dyn Sql,
) -> Result<Vec<(String, Option<Listing>)>, StoreError> {
    let sql = "SELECT name, game, data FROM rooms ORDER BY used_at DESC";
    Ok(select(database, sql, ())?.into_iter().map(unseal_listing).collect())
}

fn unseal_listing((room, game, data): (String, i64, Vec<u8>)) -> (String, Option<Listing>) {
    let listing = unseal::<Listing>("rooms", (&room, game), &data);
    (room, listing.filter(|listing| !listing.unlisted))
}

/// A game's sealed batches, from the index `first`.
fn batches(database: &impl Games, place: Place, first: u32) -> Result<Vec<u8>, StoreError> {
    let sql = "SELECT data FROM journal WHERE room = ? AND game = ? AND first >= ?";
    let mut batches = concatenated(database, sql, place, first)?;
    batches.extend(database.pending(place)?);
    Ok(batches)
}

fn concatenated(
    database: &dyn Sql,
    sql: &str,
    place: Place,
    index: u32,
) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    database.visit(sql, &(place.room, place.game, index).values(), &mut |row| {
        bytes.extend(row[0].as_blob().map_err(|_| StoreError::Damaged)?);
        Ok(())
    })?;
    Ok(bytes)
}
