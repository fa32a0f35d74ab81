//! Running SQL that either database understands. Values and `?` marks are as rusqlite has them.

use std::path::Path;

use rusqlite::{
    Connection,
    config::DbConfig,
    params_from_iter,
    types::{FromSql, FromSqlResult, ValueRef},
};

use crate::{
    game::{Millis, Payer},
    store::error::StoreError,
};

pub(in crate::store) type VisitRow<'a> = &'a mut dyn FnMut(&[ValueRef]) -> Result<(), StoreError>;

/// A connection whose calls block.
pub(in crate::store) trait Sql {
    /// Returns how many rows have changed.
    fn change(&self, sql: &str, values: &[ValueRef]) -> Result<usize, StoreError>;

    fn visit(&self, sql: &str, values: &[ValueRef], visit: VisitRow) -> Result<(), StoreError>;
}

pub(in crate::store) fn execute(
    database: &dyn Sql,
    sql: &str,
    parameters: impl Parameters,
) -> Result<usize, StoreError> {
    database.change(sql, &parameters.values())
}

/// A row that has a value of the wrong type is damaged, and is left out.
pub(in crate::store) fn select<T: FromRow>(
    database: &dyn Sql,
    sql: &str,
    parameters: impl Parameters,
) -> Result<Vec<T>, StoreError> {
    let mut rows = Vec::new();
    let mut keep = |row: &[ValueRef]| {
        match T::from_row(row) {
            Some(row) => rows.push(row),
            None => tracing::error!(query = sql, "a stored row is damaged, and is not used"),
        }
        Ok(())
    };
    database.visit(sql, &parameters.values(), &mut keep)?;
    Ok(rows)
}

/// The one value of a query that always has one.
pub(in crate::store) fn select_value<T: FromSql>(
    database: &dyn Sql,
    sql: &str,
    parameters: impl Parameters,
) -> Result<T, StoreError> {
    select(database, sql, parameters)?.pop().map(|(value,)| value).ok_or(StoreError::Damaged)
}

pub(in crate::store) fn exists(
    database: &dyn Sql,
    sql: &str,
    parameters: impl Parameters,
) -> Result<bool, StoreError> {
    let mut is_found = false;
    database.visit(sql, &parameters.values(), &mut |_| {
        is_found = true;
        Ok(())
    })?;
    Ok(is_found)
}

/// An address, or '' for the server itself.
pub(in crate::store) fn payer_text(payer: Payer) -> String {
    payer.map(|address| address.to_string()).unwrap_or_default()
}

pub(in crate::store) trait Parameter {
    fn value(&self) -> ValueRef<'_>;
}

macro_rules! parameters {
    ($($($type:ty),+ => |$it:ident| $value:expr;)+) => {$($(
        impl Parameter for $type {
            fn value(&self) -> ValueRef<'_> {
                let $it = self;
                $value
            }
        }
    )+)+};
}

parameters! {
    bool, i32, u32 => |number| ValueRef::Integer(i64::from(*number));
    i64 => |number| ValueRef::Integer(*number);
    u64 => |number| ValueRef::Integer((*number).try_into().unwrap_or(i64::MAX));
    Millis => |time| time.0.value();
    f64 => |number| ValueRef::Real(*number);
    str, String => |text| ValueRef::Text(text.as_bytes());
    [u8], [u8; 32], Vec<u8> => |bytes| ValueRef::Blob(bytes);
}

impl FromSql for Millis {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(|time| Self(time as u64))
    }
}

impl<T: Parameter + ?Sized> Parameter for &T {
    fn value(&self) -> ValueRef<'_> {
        (*self).value()
    }
}

impl<T: Parameter> Parameter for Option<T> {
    fn value(&self) -> ValueRef<'_> {
        self.as_ref().map_or(ValueRef::Null, T::value)
    }
}

pub(in crate::store) trait Parameters {
    fn values(&self) -> Vec<ValueRef<'_>>;
}

pub(in crate::store) trait FromRow: Sized {
    fn from_row(row: &[ValueRef]) -> Option<Self>;
}

impl Parameters for () {
    fn values(&self) -> Vec<ValueRef<'_>> {
        Vec::new()
    }
}

macro_rules! for_tuples {
    ($(($($index:tt $type:ident),+))+) => {$(
        impl<$($type: Parameter),+> Parameters for ($($type,)+) {
            fn values(&self) -> Vec<ValueRef<'_>> {
                vec![$(self.$index.value()),+]
            }
        }

        impl<$($type: FromSql),+> FromRow for ($($type,)+) {
            fn from_row(row: &[ValueRef]) -> Option<Self> {
                Some(($($type::column_result(*row.get($index)?).ok()?,)+))
            }
        }
    )+};
}

for_tuples! {
    (0 A)
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G)
}

pub(in crate::store) fn connect(path: impl AsRef<Path>) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    // By default SQLite fits many a plan to the values bound, and so compiles it again for each run.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    // On macOS a plain fsync leaves the data in the drive's cache.
    connection.pragma_update(None, "checkpoint_fullfsync", true)?;
    Ok(connection)
}

impl Sql for Connection {
    fn change(&self, sql: &str, values: &[ValueRef]) -> Result<usize, StoreError> {
        Ok(self.prepare_cached(sql)?.execute(params_from_iter(values))?)
    }

    fn visit(&self, sql: &str, values: &[ValueRef], visit: VisitRow) -> Result<(), StoreError> {
        let mut statement = self.prepare_cached(sql)?;
        let columns = statement.column_count();
        let mut rows = statement.query(params_from_iter(values))?;
        while let Some(row) = rows.next()? {
            visit(&(0..columns).map(|column| row.get_ref(column)).collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(())
    }
}

pub(in crate::store) fn in_transaction<T>(
    connection: &mut Connection,
    change: impl FnOnce(&Connection) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    let transaction = connection.transaction()?;
    let outcome = change(&transaction)?;
    transaction.commit()?;
    Ok(outcome)
}
