//! What a route needs to read rooms, in memory and stored.

use std::{sync::Arc, time::Duration};

use axum::http::{HeaderMap, StatusCode, header};

use super::error::HttpError;
use crate::{
    protocol::{RoomAccess, RoomName},
    room::{self, AccessRequest, Mail, Services},
    server::{config::Config, rooms::Registry},
    shares::{BlockingPool, JobSize, Payer, Permit},
    store::Part,
};

/// A replay can take 64 MiB to build.
const WORKERS: usize = 2;
const MAX_WAIT_FOR_WORKER: Duration = Duration::from_secs(5);

/// Each route has its own, so that slow replays do not hold up the list of rooms.
pub(super) struct RoomReader {
    pub config: Arc<Config>,
    pub registry: Arc<Registry>,
    pub services: Arc<Services>,
    pub workers: BlockingPool,
}

impl RoomReader {
    pub fn new(config: Arc<Config>, registry: Arc<Registry>, services: Arc<Services>) -> Arc<Self> {
        let workers = BlockingPool::new(WORKERS, MAX_WAIT_FOR_WORKER, &services.worker_time);
        Arc::new(Self { config, registry, services, workers })
    }

    /// Checks that the room exists, and that a locked one knows the request's bearer token. This
    /// opens no room, and does not count as a use of one.
    pub async fn authorize(
        &self,
        room: &RoomName,
        payer: Payer,
        headers: &HeaderMap,
        not_found: impl FnOnce() -> HttpError,
    ) -> Result<(), HttpError> {
        if self.access(room, payer, bearer_token(headers)).await?.ok_or_else(not_found)?.locked {
            let reason =
                "this room is locked; send your token or watch token as `Authorization: Bearer`";
            return Err(HttpError(StatusCode::UNAUTHORIZED, reason.into()));
        }
        Ok(())
    }

    /// What the holder of `token` may know of the room. `None` where there is no such room.
    pub async fn access(
        &self,
        room: &RoomName,
        payer: Payer,
        token: Option<String>,
    ) -> Result<Option<RoomAccess>, HttpError> {
        let question =
            |reply| Mail::Authorize(Box::new(AccessRequest { token: token.clone(), reply }));
        if let Some(Ok(access)) = self.registry.ask_if_open(room, question).await {
            return Ok(Some(access));
        }
        let read = || async { self.services.store.parts(room).await.map(Some) };
        let size =
            |parts: &Vec<Part>| JobSize::of_bytes(parts.iter().map(|part| part.data.len()).sum());
        let found = self.workers.acquire_with_input(payer, read, size);
        let Some((permit, stored)) = self.workers.unless_busy(found).await?? else {
            return Ok(None);
        };
        let now = self.services.clock.now();
        Ok(permit.run(move || room::access(&stored, token.as_deref(), now)).await?)
    }

    /// The journal of an ended game, and a worker to play it again.
    pub async fn ended_game(
        &self,
        room: &RoomName,
        game: u64,
        payer: Payer,
    ) -> Result<Option<(Permit, Vec<u8>)>, HttpError> {
        let read = || self.services.store.ended_game(room, game);
        let size = |journal: &Vec<u8>| room::journal_job_size(journal);
        Ok(self.workers.unless_busy(self.workers.acquire_with_input(payer, read, size)).await??)
    }
}

pub(super) fn bearer_token(headers: &HeaderMap) -> Option<String> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().into())
}
