//! Values that a server has one of. Each is stored twice, so that damage to a row loses nothing.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    sealed::{seal, unseal},
    sql::{Sql, execute, select},
};
use crate::store::error::StoreError;

const DAILY_KEY: &str = "daily_key";

pub(in crate::store) fn read<T: DeserializeOwned>(
    database: &dyn Sql,
    name: &str,
) -> Result<Option<T>, StoreError> {
    let copies: Vec<(i64, Vec<u8>)> =
        select(database, "SELECT copy, data FROM server WHERE name = ?", (name,))?;
    // Both are read, so that damage to either is logged.
    Ok(copies
        .iter()
        .map(|(copy, data)| unseal("server", (name, copy), data))
        .fold(None, Option::or))
}

pub(in crate::store) fn write(
    transaction: &dyn Sql,
    name: &str,
    value: &impl Serialize,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO server VALUES (?1, 0, ?2), (?1, 1, ?3)
        ON CONFLICT (name, copy) DO UPDATE SET data = excluded.data";
    let [first, second] = [0, 1].map(|copy| seal("server", (name, copy), value));
    execute(transaction, sql, (name, first, second)).map(drop)
}

/// The secret behind the daily boards, which is made where there is none.
pub(in crate::store) fn daily_key(transaction: &dyn Sql) -> Result<[u8; 32], StoreError> {
    match read(transaction, DAILY_KEY)? {
        Some(key) => Ok(key),
        None => set_daily_key(transaction, rand::random()),
    }
}

pub(in crate::store) fn set_daily_key(
    transaction: &dyn Sql,
    key: [u8; 32],
) -> Result<[u8; 32], StoreError> {
    write(transaction, DAILY_KEY, &key).map(|()| key)
}
