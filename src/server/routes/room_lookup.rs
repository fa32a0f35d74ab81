//! `/api/rooms/{room}`: whether a room exists, and whether it is locked. A `join` tells as much.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
};

use super::{
    error::HttpError,
    room_reader::{RoomReader, bearer_token},
};
use crate::{
    protocol::RoomAccess,
    server::http::{Peer, Scope},
};

pub(super) async fn look_up(
    State(reader): State<Arc<RoomReader>>,
    Path(room): Path<String>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    headers: HeaderMap,
) -> Result<Json<RoomAccess>, HttpError> {
    let not_found = || HttpError(StatusCode::NOT_FOUND, "no such room".into());
    let room = scope.room(&room).map_err(|_| not_found())?;
    let payer = reader.config.client_address(peer, &headers);
    reader.access(&room, payer, bearer_token(&headers)).await?.map(Json).ok_or_else(not_found)
}
