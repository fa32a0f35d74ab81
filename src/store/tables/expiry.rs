//! Deleting rooms and replays.

use super::sql::{Sql, execute, select};
use crate::{
    game::Millis,
    store::{error::StoreError, interface::Cutoffs},
};

/// Deletions hold up moves, so only this many go into one commit.
pub(in crate::store) const DELETIONS_PER_COMMIT: usize = 64;
pub(in crate::store) const PROFILES_PER_COMMIT: usize = 8;

/// For a room that goes however lately it was used.
pub(in crate::store) const EVER: Millis = Millis(u64::MAX);

/// Something to delete.
pub(in crate::store) enum Expiry {
    /// Spared where it has been used since it was found.
    Room {
        room: String,
        unused_since: Millis,
    },
    Replay {
        room: String,
        game: i64,
    },
}

pub(in crate::store) fn find(
    database: &dyn Sql,
    cutoffs: Cutoffs,
) -> Result<Vec<Expiry>, StoreError> {
    let unused_since = cutoffs.rooms_used_before;
    let sql = "SELECT name FROM rooms WHERE used_at < ?1 AND used_copy < ?1";
    let rooms = select(database, sql, (unused_since,))?;
    let sql = "SELECT room, game FROM replays WHERE ended_at < ?1 AND ended_copy < ?1";
    let replays = select(database, sql, (cutoffs.replays_ended_before,))?;
    let rooms = rooms.into_iter().map(|(room,)| Expiry::Room { room, unused_since });
    Ok(rooms.chain(replays.into_iter().map(|(room, game)| Expiry::Replay { room, game })).collect())
}

pub(in crate::store) fn delete(
    transaction: &dyn Sql,
    expired: &[Expiry],
) -> Result<(), StoreError> {
    for expiry in expired {
        match expiry {
            Expiry::Room { room, unused_since } => {
                delete_room(transaction, room, *unused_since).map(drop)?
            }
            Expiry::Replay { room, game } => delete_replay(transaction, room, *game)?,
        }
    }
    Ok(())
}

/// Says whether it was there, and unused.
pub(in crate::store) fn delete_room(
    transaction: &dyn Sql,
    room: &str,
    unused_since: Millis,
) -> Result<bool, StoreError> {
    let sql = "DELETE FROM rooms WHERE name = ? AND used_at < ?";
    let is_deleted = execute(transaction, sql, (room, unused_since))? > 0;
    for table in ["parts", "journal", "checkpoints", "replays"].iter().filter(|_| is_deleted) {
        execute(transaction, &format!("DELETE FROM {table} WHERE room = ?"), (room,))?;
    }
    Ok(is_deleted)
}

/// A room's current game keeps its journal.
pub(super) fn delete_replay(
    transaction: &dyn Sql,
    room: &str,
    game: i64,
) -> Result<(), StoreError> {
    execute(transaction, "DELETE FROM replays WHERE room = ? AND game = ?", (room, game))?;
    let sql = "DELETE FROM journal WHERE room = ?1 AND game = ?2
        AND NOT EXISTS (SELECT 1 FROM rooms WHERE name = ?1 AND game = ?2)";
    execute(transaction, sql, (room, game)).map(drop)
}
