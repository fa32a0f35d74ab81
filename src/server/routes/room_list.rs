//! `/api/rooms`: the list of rooms.

use std::{cmp::Reverse, collections::HashSet, sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    extract::State,
    http::HeaderMap,
    routing::{MethodRouter, get},
};
use tokio::{sync::Mutex, time::Instant};

use super::{error::HttpError, next_race, room_reader::RoomReader};
use crate::{
    protocol::{RoomInfo, RoomList},
    room::RoomStatus,
    server::{
        cluster::Cluster,
        http::{Peer, Scope},
        rooms::Registry,
    },
    shares::JobSize,
    store::Listing,
};

const MAX_LISTED_ROOMS: usize = 200;
/// Anyone may ask, and each asking goes to every node, so their answers serve for this long.
const FRESH_FOR: Duration = Duration::from_millis(100);

struct OtherNodes {
    cluster: Arc<Cluster>,
    latest: Mutex<Option<(Instant, Vec<RoomInfo>)>>,
}

pub(super) fn route(reader: Arc<RoomReader>, cluster: Option<Arc<Cluster>>) -> MethodRouter {
    let others = cluster.map(|cluster| Arc::new(OtherNodes { cluster, latest: Mutex::default() }));
    get(list).with_state((reader, others))
}

async fn list(
    State((reader, others)): State<(Arc<RoomReader>, Option<Arc<OtherNodes>>)>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    headers: HeaderMap,
) -> Result<Json<RoomList>, HttpError> {
    let elsewhere = match others {
        // In a task of its own, so that an asker who hangs up does not throw the answers away.
        Some(others) => tokio::spawn(others.rooms()).await.unwrap_or_default(),
        None => Vec::new(),
    };
    let payer = reader.config.client_address(peer, &headers);
    let permit = reader.workers.try_acquire(payer, JobSize::Small).await?;
    let stored = reader.services.store.listings(MAX_LISTED_ROOMS).await?;
    let no_new_rooms = !reader.config.visitors_make_rooms;
    let no_public_race = !next_race::is_offered(&reader.config, &scope);
    let mut rooms = permit.run(move || merge(&reader.registry, elsewhere, stored)).await;
    rooms.retain(|room| scope.includes(&room.name));
    Ok(Json(RoomList { rooms, no_new_rooms, no_public_race }))
}

impl OtherNodes {
    async fn rooms(self: Arc<Self>) -> Vec<RoomInfo> {
        let (asked, mut latest) = (Instant::now(), self.latest.lock().await);
        if let Some((_, rooms)) = latest.as_ref().filter(|(at, _)| asked < *at + FRESH_FOR) {
            return rooms.clone();
        }
        let rooms = self.cluster.ask_others::<Vec<RoomInfo>>("rooms", None).await.concat();
        latest.insert((Instant::now(), rooms)).1.clone()
    }
}

/// This node's listed rooms: the permanent ones, and the busiest others.
pub(super) fn in_memory(registry: &Registry) -> Vec<RoomInfo> {
    let listed = registry.statuses().into_iter().filter(|(_, room)| !room.listing.unlisted);
    let mut rooms: Vec<_> = listed.map(|(name, room)| room.info(name)).collect();
    rooms.sort_by(|a, b| (!a.permanent, busiest_first(a)).cmp(&(!b.permanent, busiest_first(b))));
    rooms.truncate(MAX_LISTED_ROOMS);
    rooms
}

/// The permanent rooms, then the others in memory, then the stored ones, latest first.
fn merge(
    registry: &Registry,
    elsewhere: Vec<RoomInfo>,
    stored: Vec<(String, Listing)>,
) -> Vec<RoomInfo> {
    let mut loaded = [in_memory(registry), elsewhere].concat();
    loaded.sort_by(|a, b| busiest_first(a).cmp(&busiest_first(b)));
    let permanent = registry.permanent_rooms().iter().map(|(name, rules)| {
        let found = loaded.iter().find(|room| room.name == name.as_str()).cloned();
        found.unwrap_or_else(|| RoomStatus::declared(rules).info(name.to_string()))
    });
    let stored = stored.into_iter().map(|(name, listing)| RoomStatus::stored(listing).info(name));
    let mut seen = HashSet::new();
    (permanent.chain(loaded.iter().cloned()).chain(stored))
        .filter(|room| seen.insert(room.name.clone()))
        .take(MAX_LISTED_ROOMS)
        .collect()
}

pub(super) fn busiest_first(room: &RoomInfo) -> impl Ord {
    (Reverse((room.players + room.spectators, room.players)), &room.name)
}
