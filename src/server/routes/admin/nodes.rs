//! The admin's actions, where a server has several nodes. Each node has the same routes under
//! `/api/node/admin/`, where they act on it alone.

use std::sync::Arc;

use axum::{
    Json, RequestExt,
    body::Body,
    extract::{Path, Request, State},
    http::{Method, StatusCode},
    middleware::Next,
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Duration, timeout};

use super::context::Admin;
use crate::{remote::OtherNode, server::routes::error::HttpError};

/// Enough to load a room.
const ANSWER_TIME: Duration = Duration::from_secs(5);

impl Admin {
    pub(super) async fn ask_others<T: DeserializeOwned>(
        &self,
        route: &str,
        body: Option<Value>,
    ) -> Vec<T> {
        match &self.cluster {
            Some(cluster) => cluster.ask_others(&format!("admin/{route}"), body).await,
            None => Vec::new(),
        }
    }
}

/// Passes a request about a room on to its owner.
pub(super) async fn to_owner(
    State(admin): State<Arc<Admin>>,
    Path(room): Path<String>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    let (Some(cluster), Ok(room)) = (&admin.cluster, room.parse()) else {
        return Ok(next.run(request).await);
    };
    let Some(owner) = cluster.node.owner(&room).await? else { return Ok(next.run(request).await) };
    let path = format!("admin{}", request.uri().path());
    let body = match request.method() == Method::POST {
        true => match request.extract::<Json<Value>, _>().await {
            Ok(Json(body)) => Some(body),
            Err(rejection) => return Ok(rejection.into_response()),
        },
        false => None,
    };
    tracing::info!(path, owner, "passed on to the room's owner");
    let answer = async {
        let node = OtherNode::new(&owner, cluster.node.secret())?;
        anyhow::Ok(timeout(ANSWER_TIME, node.request(&path, body.as_ref())).await??)
    };
    answer.await.map(|answer| answer.map(Body::from)).map_err(|error| {
        let reason = format!(
            "the room's node, {owner}, did not answer ({error}); try again in some seconds"
        );
        HttpError(StatusCode::SERVICE_UNAVAILABLE, reason)
    })
}
