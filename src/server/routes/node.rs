//! `/api/node/`: what nodes ask of each other. Each request bears the secret from their database.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, Request, State},
    http::{StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::{
    admin::{self, Admin},
    error::HttpError,
    room_list, room_page,
    room_reader::bearer_token,
};
use crate::server::{
    cluster::{Cluster, link::PROTOCOL},
    config::is_same_secret,
    connection,
};

/// `admin` acts on this node alone.
pub(super) fn routes(
    cluster: Arc<Cluster>,
    context: Arc<connection::Context>,
    tasks: TaskTracker,
    admin: Admin,
) -> Router {
    let (registry, rooms) = (admin.registry.clone(), admin.registry.clone());
    let preview = async move |Path(room): Path<String>| {
        Ok::<_, HttpError>(Json(room_page::here(&rooms, &room.parse()?).await))
    };
    Router::new()
        .route("/link/{room}", get(link).with_state((context, tasks)))
        .route("/rooms", get(async move || Json(room_list::in_memory(&registry))))
        .route("/preview/{room}", get(preview))
        .nest("/admin", admin::actions(Arc::new(admin)))
        .layer(middleware::from_fn_with_state(cluster, check_secret))
}

async fn check_secret(
    State(cluster): State<Arc<Cluster>>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    if !bearer_token(request.headers())
        .is_some_and(|guess| is_same_secret(cluster.node.secret(), &guess))
    {
        return Err(HttpError(
            StatusCode::UNAUTHORIZED,
            "this route is for the server's own nodes".into(),
        ));
    }
    // A task of its own, so that a node that stops waiting leaves no action half done.
    let action =
        tokio::spawn(next.run(request).instrument(tracing::info_span!("for another node")));
    action.await.map_err(|error| HttpError(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))
}

async fn link(
    State((context, tasks)): State<(Arc<connection::Context>, TaskTracker)>,
    Path(room): Path<String>,
    mut request: Request,
) -> Result<impl IntoResponse, HttpError> {
    if request.headers().get(header::UPGRADE).is_none_or(|asked| asked != PROTOCOL) {
        return Err(HttpError(StatusCode::BAD_REQUEST, format!("this node speaks {PROTOCOL}")));
    }
    tasks.spawn(connection::serve_link(context, hyper::upgrade::on(&mut request), room.parse()?));
    Ok((
        StatusCode::SWITCHING_PROTOCOLS,
        [(header::CONNECTION, "upgrade"), (header::UPGRADE, PROTOCOL)],
    ))
}
