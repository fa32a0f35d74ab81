//! One connection, and what the failure of a request on it means.

use std::time::Duration;

use deadpool::managed;
use tokio::time::timeout;
use tokio_postgres::error::{Severity, SqlState};

use super::connector::{Source, causes};
use crate::store::error::StoreError;

pub(super) type Object = managed::Object<Source>;

/// Waits for the answer to a request. After `OutcomeUnknown` the connection is of no more use.
pub(super) async fn answer<T>(
    query_timeout: Duration,
    request: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, StoreError> {
    /// A lost connection, a standby, an unknown commit and a shutdown: another try may do better.
    const PASSING_CLASSES: [&str; 4] = ["08", "25", "40", "57"];
    let unknown = || StoreError::OutcomeUnknown(Box::new(StoreError::Unreachable));
    timeout(query_timeout, request).await.map_err(|_| unknown())?.map_err(|error| {
        match error.as_db_error() {
            Some(refusal)
                if [SqlState::T_R_DEADLOCK_DETECTED, SqlState::T_R_SERIALIZATION_FAILURE]
                    .contains(refusal.code()) =>
            {
                StoreError::Conflict
            }
            Some(refusal)
                if refusal.parsed_severity() == Some(Severity::Error)
                    && !PASSING_CLASSES
                        .iter()
                        .any(|class| refusal.code().code().starts_with(class)) =>
            {
                StoreError::Postgres(refusal.message().into())
            }
            _ => {
                tracing::debug!(error = %causes(&error), "a request to the database failed");
                unknown()
            }
        }
    })
}
