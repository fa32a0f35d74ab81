//! What each URL answers.

use std::{cmp::Reverse, collections::HashSet, sync::Arc};

use axum::{
    Extension, Json, Router,
    body::Body,
    extract::{Path, Request, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::{assets, connection, gate::Full, instance::Shared, metrics, peer::Peer};
use crate::{
    protocol::{Refusal, RoomInfo, RoomList, RoomName},
    room::{self, Declined, Headline, Mail, ReplayError, ReplayRequest, ReplaySource},
    store::{Listing, StoreError},
};

const MAX_LISTED_ROOMS: usize = 200;

/// An HTTP error, with its cause as plain text.
struct Failure(StatusCode, String);

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let challenge =
            (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, self.1 + "\n").into_response()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(StatusCode::SERVICE_UNAVAILABLE, refusal.message)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "could not read the database");
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("could not read the database: {error}"))
    }
}

pub(super) fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/ws/{room}", get(upgrade))
        .route("/api/rooms", get(rooms))
        .route("/api/rooms/{room}/replays/{game}", get(replay))
        .route("/healthz", get(async || "ok\n"))
        .route("/metrics", get(metrics::page))
        .merge(assets::routes())
        .with_state(shared)
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Path(room): Path<String>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
) -> Result<Response, Failure> {
    let response = create_response_with_body(&request, Body::empty).map_err(|error| {
        Failure(StatusCode::BAD_REQUEST, format!("this route takes a WebSocket: {error}"))
    })?;
    if !shared.config.allows_origin(request.headers()) {
        let reason = "pages of that origin may not connect; see allowed_origins and public_url";
        return Err(Failure(StatusCode::FORBIDDEN, reason.into()));
    }
    let address = shared.config.client_address(peer, request.headers());
    let pass = shared.connections.enter(address).map_err(|full| {
        let (status, reason) = match full {
            Full::Address => (StatusCode::TOO_MANY_REQUESTS, "from your address; close some"),
            Full::Server => (StatusCode::SERVICE_UNAVAILABLE, "to this server; try again later"),
        };
        Failure(status, format!("too many connections {reason}"))
    })?;
    // A bad name is refused over the socket, since a browser hides why an upgrade failed.
    let (room, upgrade) = (room.parse().map_err(Box::new), hyper::upgrade::on(&mut request));
    shared.sockets.spawn(connection::serve(shared.clone(), upgrade, room, pass));
    Ok(response)
}

async fn rooms(State(shared): State<Arc<Shared>>) -> Result<Json<RoomList>, Failure> {
    let worker = shared.listers.try_hire().await?;
    Ok(Json(worker.run(move || list_rooms(&shared)).await?))
}

/// The rooms in memory, busiest first, then the stored ones, latest first.
fn list_rooms(shared: &Shared) -> Result<RoomList, StoreError> {
    let headlines = shared.registry.headlines().into_iter();
    let mut listed: Vec<_> =
        headlines.filter_map(|(name, headline)| Some((name.to_string(), headline?))).collect();
    let busyness = |room: &Headline| Reverse((room.players + room.spectators, room.players));
    listed.sort_by(|(a, a_room), (b, b_room)| (busyness(a_room), a).cmp(&(busyness(b_room), b)));

    if let Some(store) = &shared.services.store
        && listed.len() < MAX_LISTED_ROOMS
    {
        let loaded: HashSet<_> = listed.iter().map(|(name, _)| name.clone()).collect();
        let stored = store.listings(MAX_LISTED_ROOMS)?.into_iter();
        let empty = |(name, listing)| (name, Headline { listing, players: 0, spectators: 0 });
        listed.extend(stored.filter(|(name, _)| !loaded.contains(name)).map(empty));
    }
    let info = |(name, Headline { listing, players, spectators })| {
        let Listing { mode, size, status, locked, no_guess } = listing;
        let (rows, cols) = (size.rows, size.cols);
        RoomInfo { name, mode, rows, cols, status, players, spectators, locked, no_guess }
    };
    Ok(RoomList { rooms: listed.into_iter().take(MAX_LISTED_ROOMS).map(info).collect() })
}

async fn replay(
    State(shared): State<Arc<Shared>>,
    Path((room, game)): Path<(String, String)>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let not_found = || {
        let reason = "no such replay: the game has not ended, was abandoned, or has expired";
        Failure(StatusCode::NOT_FOUND, reason.into())
    };
    let (room, game): (RoomName, u64) =
        room.parse().ok().zip(game.parse().ok()).ok_or_else(not_found)?;
    let question = |reply| {
        Mail::Replay(Box::new(ReplayRequest { game, token: bearer_token(&headers), reply }))
    };
    let stopping = || Failure(StatusCode::SERVICE_UNAVAILABLE, StoreError::Closed.to_string());
    let (source, _) = shared.registry.ask(&room, question).await.ok_or_else(stopping)?;
    let source = source.map_err(|declined| match declined {
        Declined::NoSuchRoom => not_found(),
        Declined::Refused(refusal) => refusal.into(),
        Declined::Locked(_) => {
            let reason = "this room is locked; send a seat's token as `Authorization: Bearer`";
            Failure(StatusCode::UNAUTHORIZED, reason.into())
        }
    })?;

    let worker = shared.replayers.try_hire().await?;
    let build = move || {
        let journal = match (source, &shared.services.store) {
            (ReplaySource::Memory(journal), _) => journal,
            (ReplaySource::Store, Some(store)) => store.ended_game(room.as_str(), game)?,
            (ReplaySource::Store, None) => None,
        };
        match room::replay(&room, &journal.ok_or_else(not_found)?) {
            Ok(replay) => Ok(Json(replay).into_response()),
            Err(ReplayError::Store(error)) => Err(error.into()),
            Err(error) => Err(Failure(StatusCode::UNPROCESSABLE_ENTITY, error.to_string())),
        }
    };
    worker.run(build).await
}

fn bearer_token(headers: &HeaderMap) -> Option<String> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().into())
}
