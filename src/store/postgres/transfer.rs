//! Copying all that is stored: from SQLite, as an import, and to it, as a backup.

use std::{fs::File, mem, path::Path, time::Duration};

use rusqlite::{
    Connection,
    types::{Value, ValueRef},
};
use tokio::task::spawn_blocking;

use super::{pool::Pool, schema, session::Session, settings::Settings, upkeep::CLOCK_SLACK};
use crate::{
    game::Millis,
    store::{
        error::StoreError,
        interface::Ban,
        profiles::attempts::count_finishes,
        sqlite::{self, FILE},
        tables::{
            bans,
            clock::{self, StoredClock},
            schema::{TABLES, Table},
            server,
            sql::{Sql, execute, exists, in_transaction, select},
        },
    },
};

const ROWS_PER_INSERT: usize = 100;
pub(super) const TRANSFER_TIMEOUT: Duration = Duration::from_secs(3600);
/// The columns that hold times by the server's clock, other than when a room was stopped.
const TIMES: [&str; 4] = ["used_at", "used_copy", "ended_at", "ended_copy"];

/// Moves the data of `directory` in, in one transaction. Returns how many rooms that was, or `None`
/// where it had been imported before.
pub(crate) async fn import(directory: &Path, url: &str) -> Result<Option<u64>, StoreError> {
    let pool = Pool::new(&Settings::read(url)?, 1, TRANSFER_TIMEOUT);
    drop(pool.connect().await?);
    let directory = directory.to_owned();
    let opened = spawn_blocking(move || match directory.join(FILE).exists() {
        true => sqlite::open_whole(&directory),
        false => Err(StoreError::Postgres(format!("there is no {FILE} in it").into())),
    });
    let (_lock, source) = opened.await.map_err(std::io::Error::from)??;
    pool.write(schema::prepare).await?;
    pool.write(move |transaction| copy_in(&source, transaction)).await
}

fn copy_in(source: &Connection, target: &Session) -> Result<Option<u64>, StoreError> {
    let key = server::daily_key(source)?;
    if execute(target, "INSERT INTO imports VALUES (?) ON CONFLICT DO NOTHING", (key,))? == 0 {
        return Ok(None);
    }
    let names = select::<(String,)>(source, "SELECT name FROM rooms", ())?;
    for (name,) in &names {
        if exists(target, "SELECT game FROM rooms WHERE name = ?", (name,))? {
            let advice = "close it there, or import into an empty database";
            return Err(StoreError::Postgres(format!("both have a room {name}; {advice}").into()));
        }
    }
    // Nodes that run, or have dealt a daily board, keep their own key.
    let sql = "SELECT id FROM nodes WHERE expires > clock_timestamp() UNION ALL SELECT day FROM attempts LIMIT 1";
    if !exists(target, sql, ())? {
        server::set_daily_key(target, key)?;
    }
    let system = target.now()?;
    let (from, to) =
        (StoredClock::resume(source, system)?.now(), StoredClock::resume(target, system)?.now());
    clock::set(target, to, system, CLOCK_SLACK)?;
    copy_all(source, target, Some((from, to)))?;
    Ok(Some(names.len() as u64))
}

/// An SQLite file that takes its space only until it is closed.
pub(super) fn backup(source: &Session) -> Result<File, StoreError> {
    let directory = tempfile::tempdir()?;
    let (_lock, mut copy) = sqlite::open_whole(directory.path())?;
    copy.pragma_update(None, "journal_mode", "OFF")?;
    in_transaction(&mut copy, |target| {
        let system = source.now()?;
        server::set_daily_key(target, server::daily_key(source)?)?;
        clock::set(target, StoredClock::resume(source, system)?.now(), system, Duration::ZERO)?;
        copy_all(source, target, None)
    })?;
    drop(copy);
    Ok(File::open(directory.path().join(FILE))?)
}

/// `clocks` are what the source's and the target's read now, where they differ. The times inside a
/// room are left to the room, which is told when it was stopped. Triggers fill `disk_use`.
fn copy_all(
    source: &dyn Sql,
    target: &dyn Sql,
    clocks: Option<(Millis, Millis)>,
) -> Result<(), StoreError> {
    for table in TABLES.iter().filter(|table| !["server", "bans"].contains(&table.name)) {
        copy_table(source, target, table, clocks)?;
    }
    let (from, to) = clocks.unwrap_or_default();
    for (number, ban) in (bans::read(target)?.len() as u64..).zip(bans::read(source)?) {
        bans::put(
            target,
            number,
            Ban { until: ban.until.map(|until| until.shifted(from, to)), ..ban },
        )?;
    }
    count_finishes(target)
}

fn copy_table(
    source: &dyn Sql,
    target: &dyn Sql,
    table: &Table,
    clocks: Option<(Millis, Millis)>,
) -> Result<(), StoreError> {
    let value = |column: &str| match clocks {
        Some((from, to)) if TIMES.contains(&column) => format!("{column} - {} + {}", from.0, to.0),
        Some((from, _)) if column.starts_with("stopped_") => {
            format!("coalesce({column}, {})", from.0)
        }
        _ => column.into(),
    };
    let columns: Vec<_> = table
        .columns
        .split(',')
        .filter_map(|column| column.split_whitespace().next())
        .map(value)
        .collect();
    let (name, width) = (table.name, columns.len());
    let marks = format!("({})", vec!["?"; width].join(", "));
    let insert = |values: &[Value]| {
        let rows = vec![marks.as_str(); values.len() / width].join(", ");
        let values: Vec<_> = values.iter().map(ValueRef::from).collect();
        target.change(&format!("INSERT INTO {name} VALUES {rows}"), &values).map(drop)
    };
    let mut values = Vec::new();
    source.visit(
        &format!("SELECT {} FROM {name}", columns.join(", ")),
        &[],
        &mut |row: &[ValueRef]| {
            for &value in row {
                values.push(value.try_into().map_err(|_| StoreError::Damaged)?);
            }
            if values.len() == width * ROWS_PER_INSERT {
                insert(&mem::take(&mut values))?;
            }
            Ok(())
        },
    )?;
    if values.is_empty() { Ok(()) } else { insert(&values) }
}
