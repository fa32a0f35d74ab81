//! The ended game that a route is about: one of a room's, or a profile's best.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Extension, RequestPartsExt,
    extract::{FromRequestParts, Path},
    http::{HeaderMap, StatusCode, request::Parts},
};

use super::{error::HttpError, profile, room_reader::RoomReader};
use crate::{
    protocol::{Replay, RoomName},
    room::{self, ReplayError},
    server::http::{Peer, Scope},
    shares::{JobSize, Payer, Permit},
    store::RecordBoard,
};

/// Its journal, which the asker may read, and a worker for it.
pub(super) struct EndedGame {
    pub payer: Payer,
    room: RoomName,
    journal: Vec<u8>,
    permit: Permit,
}

fn not_found() -> HttpError {
    let reason = "no such replay: the game has not ended, was abandoned, or has expired";
    HttpError(StatusCode::NOT_FOUND, reason.into())
}

impl FromRequestParts<Arc<RoomReader>> for EndedGame {
    type Rejection = HttpError;

    async fn from_request_parts(
        parts: &mut Parts,
        reader: &Arc<RoomReader>,
    ) -> Result<Self, HttpError> {
        type Asked = (Path<HashMap<String, String>>, Extension<Peer>, Extension<Scope>);
        let (Path(path), Extension(peer), Extension(scope)) =
            parts.extract::<Asked>().await.map_err(|_| not_found())?;
        let (headers, payer) = (&parts.headers, reader.config.client_address(peer, &parts.headers));
        if let Some(record) = path.get("record") {
            return Self::best(reader, record, payer, headers).await;
        }
        let (room, game) =
            scope.room(&path["room"]).ok().zip(path["game"].parse().ok()).ok_or_else(not_found)?;
        reader.authorize(&room, payer, headers, not_found).await?;
        let (permit, journal) =
            reader.ended_game(&room, game, payer).await?.ok_or_else(not_found)?;
        Ok(Self { payer, room, journal, permit })
    }
}

impl EndedGame {
    async fn best(
        reader: &RoomReader,
        record: &str,
        payer: Payer,
        headers: &HeaderMap,
    ) -> Result<Self, HttpError> {
        let id = profile::bearer(headers).ok_or_else(profile::unknown)?;
        let board =
            RecordBoard::all().find(|board| board.name() == record).ok_or_else(not_found)?;
        let permit = reader.workers.try_acquire(payer, JobSize::Small).await?;
        let best = reader.services.store.profiles().best_game(id, board);
        let (room, journal) = best.await?.ok_or_else(not_found)?;
        Ok(Self { payer, room: room.parse()?, journal, permit })
    }

    /// Makes the replay, and `answer` from it, on the worker.
    pub async fn with_replay<T: Send + 'static>(
        self,
        answer: impl FnOnce(Replay) -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        let Self { room, journal, permit, .. } = self;
        let build = move || match room::replay(&room, &journal) {
            Ok(replay) => answer(replay),
            Err(ReplayError::Store(error)) => Err(error.into()),
            Err(error) => Err(HttpError(StatusCode::UNPROCESSABLE_ENTITY, error.to_string())),
        };
        permit.run(build).await
    }
}
