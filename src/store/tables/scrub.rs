//! Looking for damage in rows that nobody has asked for, or that a damaged key hides.

use super::{
    schema::TABLES,
    sealed::{report_damage, unseal_bytes},
    sql::Sql,
};
use crate::store::error::StoreError;

const COPIES: [(&str, &str); 3] = [
    ("rooms", "SELECT name FROM rooms WHERE used_at <> used_copy"),
    ("replays", "SELECT room, game FROM replays WHERE ended_at <> ended_copy"),
    ("profiles", "SELECT profile FROM profiles WHERE used_at <> used_copy"),
];

/// Logs each damaged row. Journals are too large for this, and are checked as they are read.
pub(in crate::store) fn scrub(database: &dyn Sql) -> Result<(), StoreError> {
    for (table, key) in TABLES.iter().filter_map(|table| Some((table.name, table.sealed_with?))) {
        database.visit(&format!("SELECT data, {key} FROM {table}"), &[], &mut |row| {
            unseal_bytes(table, &row[1..], row[0].as_blob().unwrap_or_default());
            Ok(())
        })?;
    }
    COPIES.into_iter().try_for_each(|(table, sql)| {
        database.visit(sql, &[], &mut |key| {
            report_damage(table, key);
            Ok(())
        })
    })
}
