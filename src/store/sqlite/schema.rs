//! Making the tables, and bringing a database of an earlier format up to date.

use std::{fs, path::Path};

use rusqlite::Connection;

use super::{backup, intake};
use crate::{
    game::Millis,
    store::{
        error::StoreError,
        format::FORMAT,
        migration,
        tables::{
            schema::{ROW_BYTES, charged, for_sqlite, sqlite_tables},
            sql::{in_transaction, select},
            usage,
        },
    },
};

/// "SWEP", so that `file` and we can tell the database from another program's.
const APPLICATION_ID: i32 = 0x5357_4550;

pub(super) fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}

pub(super) fn bring_up_to_date(
    connection: &mut Connection,
    directory: &Path,
) -> Result<(), StoreError> {
    match (pragma(connection, "application_id")? as i32, pragma(connection, "user_version")? as i32)
    {
        (APPLICATION_ID, FORMAT) => Ok(()),
        (APPLICATION_ID, old @ 1..FORMAT) => migrate(connection, old, directory),
        (APPLICATION_ID, found @ FORMAT..) => Err(StoreError::NewerFormat { found, known: FORMAT }),
        (0, 0) if pragma(connection, "page_count")? == 0 => in_transaction(connection, create),
        _ => Err(StoreError::Foreign),
    }
}

fn create(transaction: &Connection) -> Result<(), StoreError> {
    let disk_use = format!(
        "CREATE TABLE disk_use ({}, PRIMARY KEY (payer)) STRICT, WITHOUT ROWID",
        usage::COLUMNS
    );
    for statements in [sqlite_tables(), for_sqlite(&disk_use), intake::SCHEMA.into()] {
        transaction.execute_batch(&statements)?;
    }
    let charge = |row: &str, sign: &str| {
        let bytes = format!("{sign}({ROW_BYTES} + length({row}.data))");
        format!("INSERT INTO disk_use VALUES ({row}.payer, {bytes}, {row}.payer, {bytes})
            ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes, bytes_copy = bytes_copy + excluded.bytes;")
    };
    let (charge, refund) = (charge("new", "+"), charge("old", "-"));
    for table in charged() {
        transaction.execute_batch(&format!(
            "CREATE TRIGGER {table}_inserted AFTER INSERT ON {table} BEGIN {charge} END;
            CREATE TRIGGER {table}_deleted AFTER DELETE ON {table} BEGIN {refund} END;
            CREATE TRIGGER {table}_updated AFTER UPDATE OF data ON {table}
                WHEN (old.payer, length(old.data)) <> (new.payer, length(new.data)) BEGIN {refund} {charge} END"
        ))?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(transaction.pragma_update(None, "user_version", FORMAT)?)
}

/// The copy gets its name only once it is whole, and all changes are one transaction. So a crash
/// at any moment leaves a database of one format or the other, and the next start goes on.
fn migrate(connection: &mut Connection, format: i32, directory: &Path) -> Result<(), StoreError> {
    let copy = directory.join(format!("cosweep.format-{format}.db"));
    tracing::info!(copy = %copy.display(), "migrating the database from format {format}, after a copy");
    let unfinished = copy.with_extension("unfinished");
    backup::copy_to(connection, &unfinished)?.sync_all()?;
    fs::rename(unfinished, &copy)?;

    in_transaction(connection, |transaction| {
        let names = |kind| {
            select::<(String,)>(
                transaction,
                "SELECT name FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite%'",
                (kind,),
            )
        };
        let each = |names: &[(String,)], statement: &str| {
            names
                .iter()
                .try_for_each(|(name,)| transaction.execute_batch(&statement.replace("{}", name)))
        };
        let tables = names("table")?;
        each(&names("trigger")?, "DROP TRIGGER {}")?;
        each(&tables, "ALTER TABLE {} RENAME TO old_{}")?;
        create(transaction)?;
        migration::migrate(transaction, format, true, Millis::system_time())?;
        Ok(each(&tables, "DROP TABLE old_{}")?)
    })?;
    tracing::info!(copy = %copy.display(), "the database is in format {FORMAT}; the copy may be deleted");
    Ok(())
}
