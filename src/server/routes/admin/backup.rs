//! A consistent copy of the database, as a download.

use std::{
    fs::File,
    io::{self, Read},
    sync::Arc,
};

use axum::{
    Extension,
    body::Body,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use futures_util::stream::try_unfold;
use tokio::task::spawn_blocking;

use super::context::Admin;
use crate::{
    server::{http::TimeLimit, routes::error::HttpError},
    store::StoreError,
};

const CHUNK_BYTES: u64 = 1 << 20;

pub(super) async fn download(
    State(admin): State<Arc<Admin>>,
    Extension(time_limit): Extension<TimeLimit>,
) -> Result<impl IntoResponse, HttpError> {
    time_limit.lift();
    let Some(copy) = admin.services.store.backup().await.map_err(failed)? else {
        let reason = "this server stores nothing, so there is nothing to back up";
        return Err(HttpError(StatusCode::CONFLICT, reason.into()));
    };
    let bytes = copy.metadata().map_err(|error| failed(error.into()))?.len();
    tracing::info!(bytes, "took a backup");
    let headers = [
        (header::CONTENT_TYPE, "application/vnd.sqlite3".to_owned()),
        (header::CONTENT_LENGTH, bytes.to_string()),
    ];
    let chunks = try_unfold(copy, async |copy| spawn_blocking(|| next_chunk(copy)).await?);
    Ok((headers, Body::from_stream(chunks)))
}

fn next_chunk(file: File) -> io::Result<Option<(Vec<u8>, File)>> {
    let mut chunk = Vec::new();
    (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    Ok((!chunk.is_empty()).then_some((chunk, file)))
}

fn failed(error: StoreError) -> HttpError {
    tracing::error!(%error, "could not take a backup");
    HttpError(StatusCode::INTERNAL_SERVER_ERROR, format!("could not copy the database: {error}"))
}
