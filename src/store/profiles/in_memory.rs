//! The profiles of a server that writes no file.

use std::{future::ready, sync::Mutex};

use rusqlite::Connection;

use super::{changes::ProfileChange, interface::Tables};
use crate::{
    shares::lock,
    store::{
        error::{Reply, StoreError},
        tables::{
            schema::sqlite_tables,
            sql::{Sql, connect, in_transaction},
        },
    },
};

/// 64 MiB, or some 200,000 results. Past it, games go on and are not recorded.
const MAX_PAGES: u32 = 16_384;

/// Each call takes some microseconds, and so is made where it is asked.
pub(in crate::store) struct InMemory {
    database: Mutex<Connection>,
    daily_key: [u8; 32],
}

impl InMemory {
    pub fn new() -> Self {
        let open = || -> Result<Self, StoreError> {
            let database = connect(":memory:")?;
            database.pragma_update(None, "max_page_count", MAX_PAGES)?;
            database.execute_batch(&sqlite_tables())?;
            Ok(Self { daily_key: rand::random(), database: Mutex::new(database) })
        };
        open().expect("a database in memory needs nothing that can fail")
    }

    pub fn in_transaction(
        &self,
        change: impl FnOnce(&Connection) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        in_transaction(&mut lock(&self.database), change)
    }
}

impl Tables for InMemory {
    fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&dyn Sql) -> Result<T, StoreError> + Send + 'static,
    ) -> Reply<'_, T> {
        Box::pin(ready(query(&*lock(&self.database))))
    }

    fn write(&self, change: ProfileChange) -> Reply<'_, ()> {
        Box::pin(ready(self.in_transaction(|transaction| change.apply(transaction))))
    }

    fn daily_key(&self) -> [u8; 32] {
        self.daily_key
    }
}
