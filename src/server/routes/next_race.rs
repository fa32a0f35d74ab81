//! `/api/race`: the public race that is about to begin.
//!
//! The answer follows from which races are stored as closed, so all nodes give the same one.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
    routing::{MethodRouter, get},
};

use super::{error::HttpError, room_reader::RoomReader};
use crate::{
    protocol::NextRace,
    room::{is_race_closed, public_race},
    server::{
        config::Config,
        http::{Peer, Scope},
    },
    shares::JobSize,
    store::{Store, StoreError},
};

pub(super) fn route(reader: Arc<RoomReader>) -> MethodRouter {
    get(answer).with_state((reader, Arc::default()))
}

pub(super) fn is_offered(config: &Config, scope: &Scope) -> bool {
    config.has_public_races() && matches!(scope, Scope::Everything)
}

async fn answer(
    State((reader, latest)): State<(Arc<RoomReader>, Arc<AtomicU64>)>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, HttpError> {
    if !is_offered(&reader.config, &scope) {
        return Err(HttpError(StatusCode::NOT_FOUND, "this server has no public race".into()));
    }
    let payer = reader.config.client_address(peer, &headers);
    let _turn = reader.workers.try_acquire(payer, JobSize::Small).await?;
    let store = &*reader.services.store;
    // People who have gathered stay together, even if an old race expires and frees its number.
    let mut number = latest.load(Relaxed);
    if is_closed(store, number).await? != Some(false) {
        number = first_open(store).await?;
        latest.store(number, Relaxed);
    }
    let room = public_race::room_name(number, &store.profiles().daily_key()).to_string();
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(NextRace { room })))
}

/// `None` where the race has no room. One that is damaged is passed over.
async fn is_closed(store: &dyn Store, number: u64) -> Result<Option<bool>, StoreError> {
    let room = public_race::room_name(number, &store.profiles().daily_key());
    match store.parts(&room).await.and_then(|parts| is_race_closed(&parts)) {
        Err(StoreError::Damaged) => Ok(Some(true)),
        known => known,
    }
}

/// A race that is not closed, and follows one that is: found by doubling, and then by halving.
async fn first_open(store: &dyn Store) -> Result<u64, StoreError> {
    let (mut closed, mut open) = (0_u64, 1);
    while is_closed(store, open).await? == Some(true) {
        (closed, open) = (open, 2 * open);
    }
    while open - closed > 1 {
        let middle = closed.midpoint(open);
        match is_closed(store, middle).await? {
            Some(true) => closed = middle,
            _ => open = middle,
        }
    }
    Ok(open)
}
