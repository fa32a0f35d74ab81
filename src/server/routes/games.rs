//! `/api/rooms/{room}/games`: the summaries of a room's ended games, a page at a time.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode},
};
use serde::Deserialize;
use tokio::time::Instant;

use super::{error::HttpError, room_reader::RoomReader};
use crate::{
    protocol::GameList,
    room,
    server::http::{Peer, Scope},
};

const USUAL_PAGE: usize = 20;
const LARGEST_PAGE: usize = 100;
/// Each summary is found by reading its game's journal. Where that is slow, the page ends early.
const TIME_PER_PAGE: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
pub(super) struct Page {
    before: Option<u64>,
    limit: Option<usize>,
}

pub(super) async fn list(
    State(reader): State<Arc<RoomReader>>,
    Path(room): Path<String>,
    Query(page): Query<Page>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    headers: HeaderMap,
) -> Result<Json<GameList>, HttpError> {
    let not_found = || HttpError(StatusCode::NOT_FOUND, "no such room".into());
    let room = scope.room(&room).map_err(|_| not_found())?;
    let payer = reader.config.client_address(peer, &headers);
    reader.authorize(&room, payer, &headers, not_found).await?;

    let (store, began) = (&reader.services.store, Instant::now());
    let limit = page.limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
    let numbers = store.ended_games(&room, page.before.unwrap_or(u64::MAX), limit + 1).await?;
    let mut games = Vec::new();
    for (index, &number) in numbers.iter().enumerate() {
        if index == limit || (index > 0 && began.elapsed() > TIME_PER_PAGE) {
            return Ok(Json(GameList { games, next: Some(number + 1) }));
        }
        if let Some((permit, journal)) = reader.ended_game(&room, number, payer).await? {
            games.push(permit.run(move || room::summary_of(&journal)).await?);
        }
    }
    Ok(Json(GameList { games, next: None }))
}
