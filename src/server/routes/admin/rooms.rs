//! Looking into rooms, and acting on them and their people.

use std::{collections::HashSet, sync::Arc};

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::Deserialize;
use serde_json::json;

use super::context::Admin;
use crate::{
    protocol::{
        ErrorCode, Refusal, RoomName,
        admin::{Announced, Closed, People, Room, Rooms, Top},
        clean_chat, clean_name,
    },
    room::{AdminCommand, Declined, RoomStatus},
    server::routes::{error::HttpError, room_list::busiest_first},
    store::StoreError,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Close {
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mute {
    person: String,
    on: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rename {
    person: String,
    name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Announce {
    text: String,
}

pub(super) async fn list(State(admin): State<Arc<Admin>>) -> Result<Json<Rooms>, HttpError> {
    let stored = admin.services.store.rooms().await?;
    let entry = |name: String, status: Option<RoomStatus>, in_memory| Room {
        unlisted: status.is_none_or(|status| status.listing.unlisted),
        listing: status.map(|status| status.info(name.clone())),
        name,
        in_memory,
    };
    let here =
        admin.registry.statuses().into_iter().map(|(name, status)| entry(name, Some(status), true));
    let others = admin.ask_others::<Rooms>("rooms", None).await;
    let elsewhere = others.into_iter().flat_map(|node| node.rooms).filter(|room| room.in_memory);
    let mut loaded: Vec<_> = here.chain(elsewhere).collect();
    loaded.sort_by(|a, b| {
        a.listing.as_ref().map(busiest_first).cmp(&b.listing.as_ref().map(busiest_first))
    });
    let names: HashSet<_> = loaded.iter().map(|room| room.name.clone()).collect();
    let stored = stored.into_iter().filter(|(name, _)| !names.contains(name));
    let stored = stored.map(|(name, listing)| entry(name, listing.map(RoomStatus::stored), false));
    tracing::info!("listed the rooms");
    Ok(Json(Rooms { rooms: loaded.into_iter().chain(stored).collect() }))
}

pub(super) async fn who(
    State(admin): State<Arc<Admin>>,
    Path(room): Path<String>,
) -> Result<Json<People>, HttpError> {
    let people = admin.command(&room, AdminCommand::Who).await?;
    tracing::info!(%room, "listed the people");
    Ok(Json(people))
}

pub(super) async fn top(State(admin): State<Arc<Admin>>) -> Result<Json<Top>, HttpError> {
    const USERS_SHOWN: usize = 5;
    let others = admin.ask_others::<Top>("top", None).await;
    let elsewhere: Vec<_> = others.into_iter().flat_map(|node| node.shares).collect();
    let shares = admin.services.heaviest_users(USERS_SHOWN, &elsewhere).await?;
    tracing::info!("listed the heaviest users");
    Ok(Json(Top { shares }))
}

pub(super) async fn close(
    State(admin): State<Arc<Admin>>,
    Path(room): Path<String>,
    Json(Close { reason }): Json<Close>,
) -> Result<Json<Closed>, HttpError> {
    let room: RoomName = room.parse().map_err(bad_request)?;
    let reason = reason.as_deref().map(clean_chat).transpose().map_err(bad_request)?;
    let detail = reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    let why =
        Refusal::new(ErrorCode::Kicked, format!("the server's admin closed the room{detail}"));
    let sent_away = admin.registry.delete(&room, &why).await.map_err(|error| {
        tracing::error!(%room, %error, "could not delete the room");
        HttpError(StatusCode::INTERNAL_SERVER_ERROR, format!("could not delete the room: {error}"))
    })?;
    let sent_away = sent_away.ok_or_else(|| no_such_room(&room))?;
    tracing::info!(%room, reason, sent_away, "closed the room");
    admin.registry.open_permanent_rooms().await;
    Ok(Json(Closed { sent_away }))
}

pub(super) async fn mute(
    State(admin): State<Arc<Admin>>,
    Path(room): Path<String>,
    Json(Mute { person, on }): Json<Mute>,
) -> Result<Json<People>, HttpError> {
    let muted = admin.command(&room, AdminCommand::Mute { person, on }).await?;
    for person in &muted.people {
        let deed = if on { "muted" } else { "unmuted" };
        tracing::info!(%room, id = %person.id, name = person.name, "{deed}");
    }
    Ok(Json(muted))
}

pub(super) async fn rename(
    State(admin): State<Arc<Admin>>,
    Path(room): Path<String>,
    Json(Rename { person, name }): Json<Rename>,
) -> Result<Json<People>, HttpError> {
    let name = clean_name(&name).map_err(bad_request)?;
    let renamed = admin.command(&room, AdminCommand::Rename { person, name }).await?;
    for person in &renamed.people {
        tracing::info!(%room, id = %person.id, name = person.name, "renamed");
    }
    Ok(Json(renamed))
}

pub(super) async fn announce(
    State(admin): State<Arc<Admin>>,
    Json(Announce { text }): Json<Announce>,
) -> Result<Json<Announced>, HttpError> {
    let text = clean_chat(&text).map_err(bad_request)?;
    let here = admin.registry.command_all(&AdminCommand::Announce(text.clone())).await.len();
    let others = admin.ask_others::<Announced>("announce", Some(json!({"text": text}))).await;
    let rooms = here + others.iter().map(|node| node.rooms).sum::<usize>();
    tracing::info!(text, rooms, "announced");
    Ok(Json(Announced { rooms }))
}

impl Admin {
    async fn command(&self, room: &str, command: AdminCommand) -> Result<People, HttpError> {
        let room = room.parse().map_err(bad_request)?;
        match self.registry.command(&room, &command).await {
            Some(Ok(people)) => Ok(People { people }),
            Some(Err(Declined::Refused(refusal))) if refusal.code == ErrorCode::NotAllowed => {
                Err(bad_request(refusal))
            }
            Some(Err(Declined::Refused(refusal))) => Err(refusal.into()),
            Some(Err(Declined::Elsewhere)) => Err(HttpError(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("{}; try again", StoreError::NotOwner),
            )),
            Some(Err(_)) => Err(no_such_room(&room)),
            None => Err(HttpError(StatusCode::SERVICE_UNAVAILABLE, StoreError::Closed.to_string())),
        }
    }
}

fn bad_request(refusal: Refusal) -> HttpError {
    HttpError(StatusCode::BAD_REQUEST, refusal.message)
}

fn no_such_room(room: &RoomName) -> HttpError {
    HttpError(StatusCode::NOT_FOUND, format!("there is no room {room}"))
}
