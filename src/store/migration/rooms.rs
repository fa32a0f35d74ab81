//! Moving the rooms of format 1 or 2, with their games, into the tables of format 3.

use std::collections::HashMap;

use super::{format_1, format_2, journal::Game, parts};
use crate::{
    game::Millis,
    store::{
        error::StoreError,
        format::{checksum::Place, decode_all},
        tables::{
            rooms::{put_batches, put_part},
            sealed::seal,
            sql::{Sql, execute, select},
        },
    },
};

/// The batches that SQLite had yet to move into the journal, by room and game.
pub type Intake = HashMap<(String, u64), Vec<u8>>;

pub fn read_intake(database: &dyn Sql, format: i32) -> Result<Intake, StoreError> {
    let mut intake = Intake::new();
    let mut add = |room: &str, game, bytes: &[u8]| {
        intake.entry((room.into(), game)).or_default().extend(bytes)
    };
    let damaged = || tracing::error!("a row of the latest moves is damaged, and is skipped");
    if format == 1 {
        for (row,) in
            select::<(Vec<u8>,)>(database, "SELECT pieces FROM old_intake ORDER BY id", ())?
        {
            for piece in decode_all::<format_1::Piece>(&row) {
                piece.map_or_else(
                    |_| damaged(),
                    |piece| add(piece.room, piece.game as u64, piece.entries),
                );
            }
        }
        return Ok(intake);
    }
    let sql = "SELECT directory, directory_copy, pieces FROM old_intake ORDER BY id";
    for (directory, copy, pieces) in select::<(Vec<u8>, Vec<u8>, Vec<u8>)>(database, sql, ())? {
        let (place, mut rest) = (Place { room: "", game: 0 }, &pieces[..]);
        let labels = place.unseal_one(&directory).or_else(|_| place.unseal_one(&copy));
        for label in
            decode_all::<format_2::Label>(labels.inspect_err(|_| damaged()).unwrap_or_default().1)
        {
            let label = label?;
            // A piece that is cut short must pass no check.
            let (piece, after) = rest.split_at_checked(label.length).unwrap_or((&[0], &[]));
            add(label.room, label.game, piece);
            rest = after;
        }
    }
    Ok(intake)
}

/// Checkpoints are left behind: a room loads without one, and then takes another.
pub fn migrate(transaction: &dyn Sql, format: i32, intake: &Intake) -> Result<(), StoreError> {
    let payer = if format == 1 { "''" } else { "payer" };
    let sql = format!("SELECT name, game, listing, used_at, {payer} FROM old_rooms");
    for (room, current, listing, used_at, room_payer) in
        select::<(String, i64, Option<Vec<u8>>, Millis, String)>(transaction, &sql, ())?
    {
        let place = |game: i64| Place { room: &room, game: game as u64 };
        let listing = listing.and_then(|bytes| match format {
            1 => postcard::from_bytes::<format_1::Listing>(&bytes).ok().map(Into::into),
            _ => postcard::from_bytes(place(current).unseal_one(&bytes).ok()?.1).ok(),
        });
        let listing = listing.unwrap_or(format_2::Listing { unlisted: true, ..Default::default() });
        let row = (
            &room,
            current,
            !listing.unlisted,
            used_at,
            &room_payer,
            seal("rooms", (&room, current), &listing),
        );
        execute(
            transaction,
            "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?4, NULL, NULL, ?5, ?6)",
            row,
        )?;

        let sql =
            format!("SELECT game, ended_at, {payer} FROM old_replays WHERE room = ? ORDER BY game");
        let replays: Vec<(i64, Millis, Option<String>)> = select(transaction, &sql, (&room,))?;
        let mut previous = None;
        let earlier = replays
            .iter()
            .filter(|replay| replay.0 < current)
            .map(|(game, _, payer)| (*game, payer.as_ref()));
        for (game, payer) in earlier.chain([(current, None)]) {
            let (payer, ended) =
                (payer.unwrap_or(&room_payer), replays.iter().find(|replay| replay.0 == game));
            if let Some((_, ended_at, _)) = ended {
                execute(
                    transaction,
                    "INSERT INTO replays VALUES (?1, ?2, ?3, ?3, ?4)",
                    (&room, game, ended_at, payer),
                )?;
            }
            let old =
                old_game(transaction, format, place(game), intake, previous.replace(game as u64))?;
            let Some(old) = old else {
                // It passes no check, so the game goes on reading as damaged.
                put_batches(transaction, place(game), 0, false, payer, &[0])?;
                continue;
            };
            for (index, (entries, deals)) in (0..).zip(&old.batches) {
                put_batches(
                    transaction,
                    place(game),
                    index,
                    *deals,
                    payer,
                    &place(game).sealed(index, entries),
                )?;
            }
            if game == current {
                let parts = parts::of(old, ended.is_some(), payer.parse().ok());
                parts.iter().try_for_each(|part| put_part(transaction, &room, part))?;
            }
        }
        // SQLite can then use these pages again.
        execute(transaction, "DELETE FROM old_journal WHERE room = ?", (&room,))?;
    }
    Ok(())
}

/// `None` for one that is damaged.
fn old_game(
    database: &dyn Sql,
    format: i32,
    place: Place,
    intake: &Intake,
    previous: Option<u64>,
) -> Result<Option<Game>, StoreError> {
    let sql = "SELECT entries FROM old_journal WHERE room = ? AND game = ? ORDER BY id";
    let rows = select::<(Vec<u8>,)>(database, sql, (place.room, place.game))?;
    let mut bytes: Vec<u8> = rows.into_iter().flat_map(|(row,)| row).collect();
    bytes.extend(intake.get(&(place.room.into(), place.game)).into_iter().flatten());
    let game = match format {
        1 => Game::read::<format_1::Header, format_1::Seat>(&bytes, previous),
        _ => place.unseal_from(0, &bytes).and_then(|(_, entries)| of_format_2(&entries)),
    };
    Ok(game
        .inspect_err(|_| tracing::error!(place.room, place.game, "a stored game is damaged"))
        .ok())
}

pub fn of_format_2(entries: &[u8]) -> Result<Game, StoreError> {
    Game::read::<format_2::Header, format_2::Seat>(entries, None)
}
