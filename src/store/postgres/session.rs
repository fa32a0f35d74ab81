//! A connection that blocks, so that it runs the queries that are shared with SQLite.

use std::{error::Error, pin::pin, time::Duration};

use bytes::BytesMut;
use futures_util::TryStreamExt;
use rusqlite::types::ValueRef;
use tokio::runtime::Handle;
use tokio_postgres::{
    Statement,
    types::{FromSql, IsNull, ToSql, Type, to_sql_checked},
};

use super::connection::{Object, answer};
use crate::{
    game::Millis,
    store::{
        error::StoreError,
        format::checksum::Place,
        tables::{
            rooms::Games,
            sql::{Sql, VisitRow, select_value},
        },
    },
};

type Conversion<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(super) struct Session {
    pub connection: Object,
    runtime: Handle,
    query_timeout: Duration,
}

impl Session {
    pub fn new(connection: Object, query_timeout: Duration) -> Self {
        Self { connection, runtime: Handle::current(), query_timeout }
    }

    /// Gives the connection back to its pool after `work`, unless that has left it in doubt.
    pub fn end_with<T>(
        self,
        work: impl FnOnce(&Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let outcome = work(&self);
        if let Err(StoreError::OutcomeUnknown(_)) = outcome {
            drop(Object::take(self.connection));
        }
        outcome
    }

    pub fn in_transaction<T>(
        &self,
        begin: &str,
        work: impl FnOnce(&Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.script(begin)?;
        let outcome = work(self);
        match outcome {
            Ok(_) => self.script("COMMIT")?,
            Err(StoreError::OutcomeUnknown(_)) => {}
            Err(_) => self.script("ROLLBACK")?,
        }
        outcome
    }

    pub fn script(&self, sql: &str) -> Result<(), StoreError> {
        self.wait(self.connection.batch_execute(sql))
    }

    pub fn wait<T>(
        &self,
        request: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> Result<T, StoreError> {
        self.runtime.block_on(answer(self.query_timeout, request))
    }

    /// By the database's clock.
    pub fn now(&self) -> Result<Millis, StoreError> {
        let sql = "SELECT (1000 * extract(epoch FROM clock_timestamp()))::bigint";
        Ok(Millis(select_value::<i64>(self, sql, ())? as u64))
    }

    fn prepare(&self, sql: &str) -> Result<Statement, StoreError> {
        self.wait(self.connection.prepare_cached(&with_dollars(sql)))
    }
}

impl Sql for Session {
    fn change(&self, sql: &str, values: &[ValueRef]) -> Result<usize, StoreError> {
        let (statement, values) = (self.prepare(sql)?, values.iter().copied().map(Value));
        Ok(self.wait(self.connection.execute_raw(&statement, values))? as usize)
    }

    fn visit(&self, sql: &str, values: &[ValueRef], visit: VisitRow) -> Result<(), StoreError> {
        let (statement, values) = (self.prepare(sql)?, values.iter().copied().map(Value));
        let mut rows = pin!(self.wait(self.connection.query_raw(&statement, values))?);
        while let Some(row) = self.wait(rows.try_next())? {
            let columns = (0..row.len()).map(|index| row.try_get(index).map(|Value(value)| value));
            visit(&columns.collect::<Result<Vec<_>, _>>().map_err(|_| StoreError::Damaged)?)?;
        }
        Ok(())
    }
}

impl Games for Session {
    fn pending(&self, _: Place) -> Result<Vec<u8>, StoreError> {
        Ok(Vec::new())
    }
}

/// Turns `?1` into `$1`, and each bare `?` into the next number.
fn with_dollars(sql: &str) -> String {
    let mark = |(index, rest): (usize, &str)| {
        let is_numbered = rest.starts_with(|first: char| first.is_ascii_digit());
        match index {
            0 => rest.to_owned(),
            _ if is_numbered => format!("${rest}"),
            _ => format!("${index}{rest}"),
        }
    };
    sql.split('?').enumerate().map(mark).collect()
}

/// The tables have three types: `BIGINT`, `TEXT` and `BYTEA`.
#[derive(Debug)]
struct Value<'a>(ValueRef<'a>);

impl ToSql for Value<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Conversion<IsNull> {
        match self.0 {
            ValueRef::Null => Ok(IsNull::Yes),
            ValueRef::Integer(number) => number.to_sql_checked(kind, out),
            ValueRef::Real(number) => number.to_sql_checked(kind, out),
            ValueRef::Text(text) => str::from_utf8(text)?.to_sql_checked(kind, out),
            ValueRef::Blob(bytes) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Value<'a> {
    fn from_sql(kind: &Type, raw: &'a [u8]) -> Conversion<Self> {
        Ok(Self(match *kind {
            Type::INT8 => ValueRef::Integer(i64::from_sql(kind, raw)?),
            Type::TEXT => ValueRef::Text(raw),
            _ => ValueRef::Blob(raw),
        }))
    }

    fn from_sql_null(_: &Type) -> Conversion<Self> {
        Ok(Self(ValueRef::Null))
    }

    fn accepts(kind: &Type) -> bool {
        matches!(*kind, Type::INT8 | Type::TEXT | Type::BYTEA)
    }
}
