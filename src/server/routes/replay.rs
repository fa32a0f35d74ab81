//! The replay of an ended game, its review, and the odds at one of its steps.

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::Query,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{ended_game::EndedGame, error::HttpError, room_reader::RoomReader};
use crate::{
    board::Pos,
    game::PlayerId,
    protocol::Replay,
    review::{self, ReviewError},
    shares::{Budget, Reservation, charged_bytes},
};

/// Of answers that are built and not yet read. One address's share holds the largest.
const UNREAD_BYTES: usize = 96 << 20;
/// A body up to this size is part of what a connection costs, so an ordinary game's always fits.
const UNCOUNTED_BYTES: usize = 256 << 10;

type Unread = Extension<Arc<Budget>>;

#[derive(Deserialize)]
struct Moment {
    step: usize,
    player: Option<PlayerId>,
    row: Option<u32>,
    col: Option<u32>,
}

/// Reviews have workers of their own, so that a slow one holds up no replay.
pub(super) fn routes(replays: Arc<RoomReader>, reviews: Arc<RoomReader>) -> Router {
    let mut router = Router::new();
    for game in ["/api/rooms/{room}/replays/{game}", "/api/me/replays/{record}"] {
        router = router
            .route(game, get(replay).with_state(replays.clone()))
            .route(&format!("{game}/review"), get(review).with_state(reviews.clone()))
            .route(&format!("{game}/odds"), get(odds).with_state(reviews.clone()));
    }
    router.layer(Extension(Budget::new(UNREAD_BYTES)))
}

async fn replay(unread: Unread, game: EndedGame) -> Result<Response, HttpError> {
    answer(unread, game, Ok).await
}

async fn review(unread: Unread, game: EndedGame) -> Result<Response, HttpError> {
    answer(unread, game, |replay| review::review(&replay)).await
}

async fn odds(
    unread: Unread,
    Query(at): Query<Moment>,
    game: EndedGame,
) -> Result<Response, HttpError> {
    let cell = at.row.zip(at.col).map(|(row, col)| Pos::new(row, col));
    answer(unread, game, move |replay| review::odds(&replay, at.step, at.player, cell)).await
}

async fn answer<T: Serialize>(
    Extension(unread): Unread,
    game: EndedGame,
    make: impl FnOnce(Replay) -> Result<T, ReviewError> + Send + 'static,
) -> Result<Response, HttpError> {
    let charge = Reservation::empty(&unread, game.payer);
    let body = game.with_replay(|replay| charged_json(&make(replay)?, charge)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], body).into_response())
}

fn charged_json(answer: &impl Serialize, mut charge: Reservation) -> Result<Bytes, HttpError> {
    let json = serde_json::to_vec(answer).expect("these answers have no maps, so they serialise");
    if !charge.try_resize(json.len().saturating_sub(UNCOUNTED_BYTES)) {
        let reason = "too many large replays are being sent; try again shortly";
        return Err(HttpError(StatusCode::SERVICE_UNAVAILABLE, reason.into()));
    }
    Ok(charged_bytes(json, charge))
}
