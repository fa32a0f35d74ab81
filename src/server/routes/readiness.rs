//! `/readyz`: whether moves can be stored.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::State,
    http::StatusCode,
    routing::{MethodRouter, get},
};
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

use super::error::HttpError;
use crate::room::Services;

/// Anyone may ask, and each check is a commit, so an answer serves for this long.
const FRESH_FOR: Duration = Duration::from_millis(250);
const MAX_WAIT: Duration = Duration::from_secs(2);

/// When the store was last tried, and what was wrong.
type LatestCheck = Arc<Mutex<Option<(Instant, Option<String>)>>>;

pub(super) fn route(services: Arc<Services>) -> MethodRouter {
    get(answer).with_state((services, LatestCheck::default()))
}

async fn answer(
    State((services, latest)): State<(Arc<Services>, LatestCheck)>,
) -> Result<&'static str, HttpError> {
    // In a task of its own, so that an asker who hangs up does not throw the answer away.
    let check = tokio::spawn(async move {
        let mut latest = latest.lock().await;
        if latest.as_ref().is_none_or(|(at, _)| at.elapsed() > FRESH_FOR) {
            let fault = match timeout(MAX_WAIT, services.store.check_writable()).await {
                Ok(outcome) => outcome
                    .inspect_err(|error| tracing::warn!(%error, "not ready"))
                    .err()
                    .map(|error| error.for_visitors()),
                Err(_) => Some("the database does not answer".into()),
            };
            *latest = Some((Instant::now(), fault));
        }
        latest.as_ref()?.1.clone()
    });
    match check.await.unwrap_or_else(|error| Some(error.to_string())) {
        None => Ok("ok\n"),
        Some(fault) => Err(HttpError(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("moves cannot be stored: {fault}"),
        )),
    }
}
