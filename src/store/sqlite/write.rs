//! What each kind of write does to the tables.

use std::sync::Arc;

use rusqlite::Connection;

use super::intake;
use crate::{
    game::{Millis, Payer},
    protocol::RoomName,
    store::{
        append::Append,
        error::StoreError,
        format::checksum::Place,
        interface::BanChange,
        profiles::{ProfileChange, attempts::mend_finishes},
        tables::{
            bans,
            expiry::{self, Expiry},
            rooms,
            sql::{execute, payer_text},
            usage,
        },
    },
};

/// More than a page, so that a probe needs free space as moves soon do.
const PROBE_BYTES: usize = 8 << 10;
/// About what one change to a profile adds.
const PROFILE_BYTES: usize = 1 << 10;

pub(super) enum Write {
    Append(RoomName, Arc<Append>),
    Checkpoint {
        room: RoomName,
        game: u64,
        batches: u32,
        data: Vec<u8>,
        payer: Payer,
    },
    Touch {
        rooms: Vec<RoomName>,
        now: Millis,
    },
    Expire(Vec<Expiry>),
    Ban(BanChange),
    Profile(ProfileChange),
    MendTallies,
    /// Goes the way of a move, and leaves nothing.
    Probe,
}

impl Write {
    /// About how much space it needs.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Append(_, append) => append.changes.bytes(),
            Self::Checkpoint { data, .. } => data.len(),
            _ => PROBE_BYTES,
        }
    }

    /// Entries go into `row`. Returns by how much all else may have changed the use of space.
    pub fn apply(
        &self,
        transaction: &Connection,
        row: &mut intake::Row,
    ) -> Result<usize, StoreError> {
        match self {
            Self::Append(room, append) => {
                let (place, changes) =
                    (Place { room: room.as_str(), game: append.game }, &append.changes);
                update_room(transaction, place, append)?;
                for event in &changes.events {
                    let journal =
                        || Ok([&*rooms::entries(transaction, place)?, &changes.entries].concat());
                    event.apply(transaction, place.room, append.at, journal)?;
                }
                let beside_entries =
                    changes.bytes() - changes.entries.len() + changes.events.len() * PROFILE_BYTES;
                return Ok(row.push(transaction, place, append)? + beside_entries);
            }
            Self::Checkpoint { room, game, batches, data, payer } => {
                intake::flush(transaction)?;
                rooms::put_checkpoint(
                    transaction,
                    Place { room: room.as_str(), game: *game },
                    *batches,
                    data,
                    *payer,
                )?;
                return Ok(data.len());
            }
            Self::Touch { rooms, now } => {
                for room in rooms {
                    execute(
                        transaction,
                        "UPDATE rooms SET used_at = ?2, used_copy = ?2 WHERE name = ?1",
                        (room.as_str(), now),
                    )?;
                }
            }
            Self::Ban(change) => bans::change(transaction, *change)?,
            Self::Profile(change) => {
                change.apply(transaction)?;
                return Ok(PROFILE_BYTES);
            }
            Self::Expire(expired) => {
                expiry::delete(transaction, expired)?;
                execute(
                    transaction,
                    "DELETE FROM disk_use WHERE bytes = 0 AND bytes_copy = 0",
                    (),
                )?;
                // Or a new room of the same name would find the old one's pieces.
                intake::drop_orphans(transaction)?;
                return Ok(usize::MAX);
            }
            Self::MendTallies => {
                usage::mend(transaction)?;
                mend_finishes(transaction)?;
            }
            Self::Probe => {
                let sql = "INSERT INTO intake VALUES (-1, x'', zeroblob(?), x'')";
                execute(transaction, sql, (PROBE_BYTES as i64,))?;
                execute(transaction, "DELETE FROM intake WHERE id = -1", ())?;
            }
        }
        Ok(0)
    }
}

/// Most commits of a room change nothing here: they hold only moves in mid-game.
fn update_room(transaction: &Connection, place: Place, append: &Append) -> Result<(), StoreError> {
    let (Place { room, game }, changes) = (place, &append.changes);
    if changes.begins {
        execute(transaction, "DELETE FROM checkpoints WHERE room = ?", (room,))?;
        // Without a replay, the last game's journal is not needed.
        let sql = "DELETE FROM journal WHERE room = ?1 AND game = ?2
            AND NOT EXISTS (SELECT 1 FROM replays WHERE room = ?1 AND game = ?2)";
        execute(transaction, sql, (room, game - 1))?;
    }
    if let Some(listing) = &append.listing {
        rooms::put_room(transaction, place, listing, append.at, &payer_text(append.payer))?;
    }
    if changes.ends {
        let sql = "INSERT INTO replays SELECT ?1, ?2, ?3, ?3, ?4
            WHERE NOT EXISTS (SELECT 1 FROM checkpoints WHERE room = ?1 AND is_base = 1)";
        execute(transaction, sql, (room, game, append.at, payer_text(append.payer)))?;
    }
    changes.parts.iter().try_for_each(|part| rooms::put_part(transaction, room, part))
}
