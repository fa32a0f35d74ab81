//! Moving the profiles, rankings and bans of format 2 into the tables of format 3.

use serde_json::json;

use super::{format_2, rooms::of_format_2};
use crate::{
    game::{Day, Millis},
    store::{
        error::StoreError,
        format::checksum::Place,
        interface::Ban,
        profiles::{
            ProfileId,
            attempts::{Attempt, Details},
            people,
        },
        tables::{
            bans,
            sealed::report_damage,
            server::set_daily_key,
            sql::{Parameters, Sql, select},
        },
    },
};

pub fn migrate(transaction: &dyn Sql) -> Result<(), StoreError> {
    for (key,) in select(transaction, "SELECT key FROM old_daily_key", ())? {
        set_daily_key(transaction, key)?;
    }
    let old_bans = select::<(String, Option<Millis>)>(
        transaction,
        "SELECT network, until FROM old_bans ORDER BY rowid",
        (),
    )?;
    for (number, (network, until)) in (0..).zip(old_bans) {
        match network.parse() {
            Ok(network) => bans::put(transaction, number, Ban { network, until })?,
            Err(_) => report_damage("bans", &(network,).values()),
        }
    }
    let sql = "SELECT profile, name, payer, used_at FROM old_profiles";
    for (id, name, payer, used_at) in
        select::<(ProfileId, String, String, Millis)>(transaction, sql, ())?
    {
        people::see(transaction, &id, &name, &payer, used_at)?;
        migrate_games(transaction, &id, &payer)?;
        migrate_attempts(transaction, id, &payer)?;
    }
    Ok(())
}

fn migrate_games(transaction: &dyn Sql, id: &ProfileId, payer: &str) -> Result<(), StoreError> {
    let damaged = |table| report_damage(table, &(id,).values());
    let sql = "SELECT number, ended_at, room, result FROM old_results WHERE profile = ?";
    for (number, ended_at, room, old) in
        select::<(i64, Millis, String, Vec<u8>)>(transaction, sql, (id,))?
    {
        let Ok(old) = postcard::from_bytes::<format_2::GameResult>(&old) else {
            damaged("results");
            continue;
        };
        let mut result = json!(old);
        (result["ended_at"], result["room"]) = (json!(ended_at), json!(room));
        people::put_result(transaction, id, number, payer, &result)?;
    }
    let sql = "SELECT board, record FROM old_records WHERE profile = ?";
    for (board, old) in select::<(String, Vec<u8>)>(transaction, sql, (id,))? {
        match postcard::from_bytes::<format_2::Record>(&old) {
            Ok(record) => people::put_record(transaction, id, &board, payer, &record)?,
            Err(_) => damaged("records"),
        }
    }
    let sql = "SELECT board, room, journal FROM old_best_games WHERE profile = ?";
    for (board, room, old) in select::<(String, String, Vec<u8>)>(transaction, sql, (id,))? {
        match (Place { room: &room, game: 0 })
            .unseal_one(&old)
            .and_then(|(_, entries)| of_format_2(entries))
        {
            Ok(game) => {
                let entries: Vec<u8> =
                    game.batches.into_iter().flat_map(|(entries, _)| entries).collect();
                people::put_best_game(transaction, id, &board, payer, (&room, &entries))?;
            }
            Err(_) => damaged("best_games"),
        }
    }
    Ok(())
}

fn migrate_attempts(
    transaction: &dyn Sql,
    profile: ProfileId,
    payer: &str,
) -> Result<(), StoreError> {
    type Row = (u32, String, Option<i64>, String, i64, Option<String>, i64);
    let sql =
        "SELECT day, preset, ms, room, game, name, mines_hit FROM old_attempts WHERE profile = ?";
    for (day, preset, ms, room, game, name, mines_hit) in
        select::<Row>(transaction, sql, (profile,))?
    {
        let details =
            Details { room, game: game as u64, started: None, name, mines_hit: mines_hit as u64 };
        Attempt { profile, day: Day(day), preset, ms, payer: payer.into(), details }
            .insert(transaction)?;
    }
    Ok(())
}
