//! The addresses that are kept off the server.

use serde::{Deserialize, Serialize};

use super::{
    sealed::{seal, unseal},
    sql::{Sql, execute, select},
};
use crate::store::{
    error::StoreError,
    interface::{Ban, BanChange},
};

#[derive(Serialize, Deserialize)]
struct Row {
    /// Rises from ban to ban.
    number: u64,
    #[serde(flatten)]
    ban: Ban,
}

/// Oldest first.
pub(in crate::store) fn read(database: &dyn Sql) -> Result<Vec<Ban>, StoreError> {
    Ok(rows(database)?.into_iter().map(|row| row.ban).collect())
}

fn rows(database: &dyn Sql) -> Result<Vec<Row>, StoreError> {
    let stored: Vec<(String, Vec<u8>)> = select(database, "SELECT network, data FROM bans", ())?;
    let mut rows: Vec<Row> =
        stored.iter().filter_map(|(network, data)| unseal("bans", (network,), data)).collect();
    rows.sort_by_key(|row| row.number);
    Ok(rows)
}

pub(in crate::store) fn change(transaction: &dyn Sql, change: BanChange) -> Result<(), StoreError> {
    let earlier = rows(transaction)?;
    let ended = earlier.iter().filter(|row| row.ban.until.is_some_and(|until| until <= change.now));
    for network in ended.map(|row| row.ban.network).chain([change.network]) {
        execute(transaction, "DELETE FROM bans WHERE network = ?", (network.to_string(),))?;
    }
    let number = earlier.last().map_or(0, |row| row.number + 1);
    change.ban.into_iter().try_for_each(|ban| put(transaction, number, ban))
}

pub(in crate::store) fn put(
    transaction: &dyn Sql,
    number: u64,
    ban: Ban,
) -> Result<(), StoreError> {
    let network = ban.network.to_string();
    let data = seal("bans", (&network,), &Row { number, ban });
    let sql = "INSERT INTO bans VALUES (?1, ?2) ON CONFLICT (network) DO UPDATE SET data = ?2";
    execute(transaction, sql, (network, data)).map(drop)
}
