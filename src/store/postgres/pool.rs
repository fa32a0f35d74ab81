//! The connections to the database, and transactions on them.

use std::{iter, time::Duration};

use deadpool::managed::{self, PoolError};
use tokio::{task::spawn_blocking, time::timeout};

use super::{connection::Object, connector::Source, session::Session, settings::Settings};
use crate::store::error::StoreError;

/// A client that vanishes in a transaction must not keep its locks.
const BEGIN_WRITING: &str = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'";
const BEGIN_READING: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

/// Each deadlock lets one of its transactions through, so few tries are ever needed.
pub(super) const CONFLICT_RETRIES: usize = 8;

#[derive(Clone)]
pub(super) struct Pool {
    connections: managed::Pool<Source>,
    /// How long the database may be silent before a connection is given up.
    pub query_timeout: Duration,
}

impl Pool {
    pub fn new(settings: &Settings, size: usize, query_timeout: Duration) -> Self {
        let source = Source(settings.connector.clone());
        let connections = managed::Pool::builder(source).max_size(size).build();
        Self { connections: connections.expect("only timeouts need a runtime"), query_timeout }
    }

    /// Fails with the cause, which is for the admin's eyes.
    pub async fn connect(&self) -> Result<Object, StoreError> {
        match timeout(self.query_timeout, self.connections.get()).await {
            Ok(Ok(connection)) => Ok(connection),
            Ok(Err(PoolError::Backend(cause))) => Err(StoreError::Postgres(cause.into())),
            Ok(Err(error)) => Err(StoreError::Postgres(error.to_string().into())),
            Err(_) => Err(StoreError::Unreachable),
        }
    }

    pub async fn connection(&self) -> Result<Object, StoreError> {
        self.connect().await.map_err(|error| {
            tracing::debug!(%error, "could not connect to the database");
            StoreError::Unreachable
        })
    }

    /// Runs `work` off the async threads. Each statement is a transaction of its own.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Session) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let session = Session::new(self.connection().await?, self.query_timeout);
        spawn_blocking(move || session.end_with(work)).await.map_err(std::io::Error::from)?
    }

    /// As `run`, on one consistent picture of the database.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Session) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.run(|session| session.in_transaction(BEGIN_READING, query)).await
    }

    /// As `run`, all or nothing. After a deadlock it is run again.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Session) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let attempt = move |session: &Session| session.in_transaction(BEGIN_WRITING, &change);
        self.run(move |session| {
            let mut outcomes = iter::repeat_with(|| attempt(session)).take(CONFLICT_RETRIES);
            outcomes
                .find(|outcome| !matches!(outcome, Err(StoreError::Conflict)))
                .unwrap_or_else(|| attempt(session))
        })
        .await
    }
}
