//! The queries on each person's profile, results and records.

use serde::{Deserialize, Serialize};

use super::result::{GameResult, ProfileId, Record, RecordBoard};
use crate::{
    game::Millis,
    protocol::Profile,
    store::{
        error::StoreError,
        format::encode,
        tables::{
            sealed::{seal, seal_bytes, unseal, unseal_bytes},
            sql::{Parameters, Sql, execute, select, select_value},
        },
    },
};

const GAMES_PER_PAGE: u64 = 100;

#[derive(Default, Serialize, Deserialize)]
struct About {
    name: String,
}

/// Makes the profile, where there is none. `payer` is charged for this row alone.
pub(in crate::store) fn see(
    transaction: &dyn Sql,
    id: &ProfileId,
    name: &str,
    payer: &str,
    at: Millis,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO profiles VALUES (?1, ?2, ?2, ?3, ?4)
        ON CONFLICT (profile) DO UPDATE SET used_at = ?2, used_copy = ?2, data = ?4";
    execute(
        transaction,
        sql,
        (id, at, payer, seal("profiles", (id,), &About { name: name.into() })),
    )
    .map(drop)
}

/// Says whether there is such a profile. In PostgreSQL this locks it.
pub(super) fn mark_used(
    transaction: &dyn Sql,
    id: &ProfileId,
    at: Millis,
) -> Result<bool, StoreError> {
    let sql = "UPDATE profiles SET used_at = ?2, used_copy = ?2 WHERE profile = ?1";
    Ok(execute(transaction, sql, (id, at))? > 0)
}

pub(super) fn forget(transaction: &dyn Sql, id: &ProfileId) -> Result<(), StoreError> {
    ["profiles", "results", "records", "best_games"].iter().try_for_each(|table| {
        execute(transaction, &format!("DELETE FROM {table} WHERE profile = ?"), (id,)).map(drop)
    })
}

/// Up to `most` of the profiles that were last used before then.
pub(in crate::store) fn unused(
    database: &dyn Sql,
    since: Millis,
    most: usize,
) -> Result<Vec<ProfileId>, StoreError> {
    let sql = "SELECT profile FROM profiles WHERE used_at < ?1 AND used_copy < ?1 LIMIT ?2";
    Ok(select(database, sql, (since, most as u64))?.into_iter().map(|(id,)| id).collect())
}

pub(super) fn add_result(
    transaction: &dyn Sql,
    id: &ProfileId,
    payer: &str,
    result: &GameResult,
) -> Result<(), StoreError> {
    let sql = "SELECT 1 + coalesce(max(number), 0) FROM results WHERE profile = ?";
    put_result(transaction, id, select_value(transaction, sql, (id,))?, payer, result)
}

pub(in crate::store) fn put_result(
    transaction: &dyn Sql,
    id: &ProfileId,
    number: i64,
    payer: &str,
    result: &impl Serialize,
) -> Result<(), StoreError> {
    let values = (id, number, payer, seal("results", (id, number), result));
    execute(transaction, "INSERT INTO results VALUES (?, ?, ?, ?)", values).map(drop)
}

/// Up to `most` results below the number `before`, newest first. A damaged one is `None`.
fn results(
    database: &dyn Sql,
    id: &ProfileId,
    before: u64,
    most: u64,
) -> Result<Vec<(i64, Option<GameResult>)>, StoreError> {
    let sql = "SELECT number, data FROM results WHERE profile = ? AND number < ? ORDER BY number DESC LIMIT ?";
    let rows: Vec<(i64, Vec<u8>)> = select(database, sql, (id, before, most))?;
    Ok(rows.iter().map(|(number, data)| (*number, unseal("results", (id, number), data))).collect())
}

/// Counts a game as played, and with a `win` as won. Says whether that is a best time.
pub(super) fn add_to_record(
    transaction: &dyn Sql,
    id: &ProfileId,
    payer: &str,
    board: RecordBoard,
    win: Option<&GameResult>,
) -> Result<bool, StoreError> {
    let mut record = load_record(transaction, id, board)?;
    let is_best = record.count(win);
    put_record(transaction, id, &board.name(), payer, &record).map(|()| is_best)
}

pub(in crate::store) fn put_record(
    transaction: &dyn Sql,
    id: &ProfileId,
    board: &str,
    payer: &str,
    record: &impl Serialize,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO records VALUES (?1, ?2, ?3, ?4) ON CONFLICT (profile, board) DO UPDATE SET payer = ?3, data = ?4";
    execute(transaction, sql, (id, board, payer, seal("records", (id, board), record))).map(drop)
}

/// One that is damaged is added up again from the results.
fn load_record(
    database: &dyn Sql,
    id: &ProfileId,
    board: RecordBoard,
) -> Result<Record, StoreError> {
    let (sql, key) =
        ("SELECT data FROM records WHERE profile = ? AND board = ?", (id, &board.name()));
    let Some((data,)) = select::<(Vec<u8>,)>(database, sql, key)?.pop() else {
        return Ok(Record::default());
    };
    if let Some(record) = unseal("records", key, &data) {
        return Ok(record);
    }
    let mut record = Record::default();
    let games =
        results(database, id, u64::MAX, u64::MAX)?.into_iter().rev().filter_map(|(_, game)| game);
    for game in
        games.filter(|game| game.ranked && game.day.is_none() && game.board() == Some(board))
    {
        record.count(game.won.then_some(&game));
    }
    Ok(record)
}

pub(super) fn read(
    database: &dyn Sql,
    id: &ProfileId,
    before: u64,
) -> Result<Option<Profile>, StoreError> {
    let sql = "SELECT data FROM profiles WHERE profile = ?";
    let Some((data,)) = select::<(Vec<u8>,)>(database, sql, (id,))?.pop() else { return Ok(None) };
    let About { name } = unseal("profiles", (id,), &data).unwrap_or_default();
    let records =
        RecordBoard::all().map(|board| Ok(load_record(database, id, board)?.shown(board)));
    let records = records.collect::<Result<_, StoreError>>()?;
    let rows = results(database, id, before, GAMES_PER_PAGE)?;
    let next =
        rows.get(GAMES_PER_PAGE as usize - 1).map(|row| row.0 as u64).filter(|&number| number > 1);
    let games = rows.into_iter().filter_map(|(_, game)| Some(game?.shown())).collect();
    Ok(Some(Profile { name, records, games, next }))
}

pub(in crate::store) fn put_best_game(
    transaction: &dyn Sql,
    id: &ProfileId,
    board: &str,
    payer: &str,
    room_and_entries: (&str, &[u8]),
) -> Result<(), StoreError> {
    let data =
        seal_bytes("best_games", &(id, board).values(), encode(&room_and_entries, Vec::new()));
    let sql = "INSERT INTO best_games VALUES (?1, ?2, ?3, ?4) ON CONFLICT (profile, board) DO UPDATE SET payer = ?3, data = ?4";
    execute(transaction, sql, (id, board, payer, data)).map(drop)
}

pub(super) fn best_game(
    database: &dyn Sql,
    id: &ProfileId,
    board: &str,
) -> Result<Option<(String, Vec<u8>)>, StoreError> {
    let sql = "SELECT data FROM best_games WHERE profile = ? AND board = ?";
    let Some((data,)) = select::<(Vec<u8>,)>(database, sql, (id, board))?.pop() else {
        return Ok(None);
    };
    let sound =
        unseal_bytes("best_games", &(id, board).values(), &data).ok_or(StoreError::Damaged)?;
    Ok(Some(postcard::from_bytes(sound)?))
}
