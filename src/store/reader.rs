//! Reading rooms and replays. These calls block, so they belong on a worker thread.

use rusqlite::{Connection, OptionalExtension, Row};

use super::{Entry, Expiry, Listing, Store, StoreError, Stored, entries, intake};
use crate::{board::Layout, game::Millis};

impl Store {
    /// The current game of a room, if there is such a room.
    pub fn load(&self, room: &str) -> Result<Option<Stored>, StoreError> {
        self.read(|database| {
            let sql = "SELECT game, after, data FROM rooms
                LEFT JOIN checkpoints ON room = name WHERE name = ?";
            let columns = |row: &Row| <(i64, Option<i64>, Option<Vec<u8>>)>::try_from(row);
            let found = database.prepare_cached(sql)?.query_row((room,), columns).optional()?;
            let Some((game, after, data)) = found else { return Ok(None) };
            let after = after.unwrap_or(0);
            let checkpoint = match data {
                Some(data) => {
                    Some((postcard::from_bytes(&data)?, layout(database, room, game, after)?))
                }
                None => None,
            };
            Ok(Some(Stored { checkpoint, entries: journal(database, room, game, after)? }))
        })
    }

    /// The whole journal of an ended game whose replay has not expired.
    pub fn ended_game(&self, room: &str, game: u64) -> Result<Option<Vec<u8>>, StoreError> {
        self.read(|database| {
            let sql = "SELECT 1 FROM replays WHERE room = ? AND game = ?";
            let exists = database.prepare_cached(sql)?.exists((room, game as i64))?;
            exists.then(|| journal(database, room, game as i64, 0)).transpose()
        })
    }

    /// The listed rooms that were used last.
    pub fn listings(&self, most: usize) -> Result<Vec<(String, Listing)>, StoreError> {
        self.read(|database| {
            let sql = "SELECT name, listing FROM rooms
                WHERE listing NOT NULL ORDER BY used_at DESC LIMIT ?";
            let decode = |row: &Row| {
                let (name, listing): (String, Vec<u8>) = row.try_into()?;
                Ok((name, postcard::from_bytes(&listing)?))
            };
            database.prepare_cached(sql)?.query_and_then((most as i64,), decode)?.collect()
        })
    }

    /// The rooms last used, and the replays that ended, before these times.
    pub fn expired(&self, rooms: Millis, replays: Millis) -> Result<Vec<Expiry>, StoreError> {
        self.read(|database| {
            let room = |row: &Row| Ok(Expiry::Room { room: row.get(0)?, unused_since: rooms });
            let replay = |row: &Row| Ok(Expiry::Replay { room: row.get(0)?, game: row.get(1)? });
            let mut old_rooms = database.prepare("SELECT name FROM rooms WHERE used_at < ?")?;
            let mut old_replays =
                database.prepare("SELECT room, game FROM replays WHERE ended_at < ?")?;
            let found = old_rooms.query_and_then((rooms.0 as i64,), room)?;
            found.chain(old_replays.query_and_then((replays.0 as i64,), replay)?).collect()
        })
    }

    /// Runs `query` on one consistent picture of the database.
    fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut reader = self.reader.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        query(&*reader.as_mut().ok_or(StoreError::Closed)?.transaction()?)
    }
}

fn journal(
    database: &Connection,
    room: &str,
    game: i64,
    after: i64,
) -> Result<Vec<u8>, StoreError> {
    let sql = "SELECT entries FROM journal WHERE room = ? AND game = ? AND id > ? ORDER BY id";
    let mut statement = database.prepare_cached(sql)?;
    let mut rows = statement.query((room, game, after))?;
    let mut journal = Vec::new();
    while let Some(row) = rows.next()? {
        journal.extend(row.get_ref(0)?.as_blob().map_err(|_| StoreError::Damaged)?);
    }
    intake::scan(database, |piece| {
        if (piece.game, piece.room) == (game, room) {
            journal.extend(piece.entries);
        }
    })?;
    Ok(journal)
}

/// The mines, where they were dealt no later than the journal row `until`.
fn layout(
    database: &Connection,
    room: &str,
    game: i64,
    until: i64,
) -> Result<Option<Layout>, StoreError> {
    let sql = "SELECT entries FROM journal WHERE room = ? AND game = ? AND id <= ? AND deals";
    let row = database.query_row(sql, (room, game, until), |row| row.get::<_, Vec<u8>>(0));
    for entry in entries(&row.optional()?.unwrap_or_default()) {
        if let Entry::Deal(layout) = entry? {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}
