//! `/api/me` and `/api/daily`: what is known of the bearer of a profile, and of the day's boards.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{Query, State},
    http::{HeaderMap, HeaderName, StatusCode, header},
};
use serde::Deserialize;

use super::{
    error::HttpError,
    room_reader::{RoomReader, bearer_token},
};
use crate::{
    game::Day,
    protocol::{Daily, Profile},
    room::TokenHash,
    server::http::{Peer, Scope},
    shares::{JobSize, Permit},
    store::{ProfileChange, ProfileId},
};

/// Browsers keep no cookie for longer than 400 days.
const COOKIE_AGE_S: u32 = 400 * 24 * 3600;

/// Ends the cookie's name, to tell apart the servers of one host.
#[derive(Deserialize)]
pub(super) struct Site {
    site: String,
}

#[derive(Deserialize)]
pub(super) struct Page {
    before: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Date {
    date: Option<String>,
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<ProfileId> {
    bearer_token(headers).map(|secret| TokenHash::of(&secret).0)
}

pub(super) fn unknown() -> HttpError {
    let reason = "no such profile; send the `profile` of a `join` as `Authorization: Bearer`";
    HttpError(StatusCode::UNAUTHORIZED, reason.into())
}

/// Rooms load through the same connection to the database, so only a few ask at a time.
async fn turn(reader: &RoomReader, peer: Peer, headers: &HeaderMap) -> Result<Permit, HttpError> {
    Ok(reader
        .workers
        .try_acquire(reader.config.client_address(peer, headers), JobSize::Small)
        .await?)
}

pub(super) async fn show(
    State(reader): State<Arc<RoomReader>>,
    Query(Page { before }): Query<Page>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Json<Profile>, HttpError> {
    let (id, _turn) = (bearer(&headers).ok_or_else(unknown)?, turn(&reader, peer, &headers).await?);
    let profile = reader.services.store.profiles().profile(id, before.unwrap_or(u64::MAX)).await?;
    profile.map(Json).ok_or_else(unknown)
}

pub(super) async fn forget(
    State(reader): State<Arc<RoomReader>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<StatusCode, HttpError> {
    let (id, _turn) = (bearer(&headers).ok_or_else(unknown)?, turn(&reader, peer, &headers).await?);
    let profiles = reader.services.store.profiles();
    profiles.profile(id, 0).await?.ok_or_else(unknown)?;
    profiles.change(ProfileChange::Forget(vec![id])).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Hands a page its own secret back as a cookie, which Safari spares when it clears what scripts
/// have stored. No route reads cookies, so this one lets no other site act as the person. No other
/// site can have it set either, since a browser sends no `Authorization` across sites unasked.
pub(super) async fn set_cookie(
    Query(Site { site }): Query<Site>,
    headers: HeaderMap,
) -> Result<(StatusCode, [(HeaderName, String); 1]), HttpError> {
    let is_plain = |text: &str| {
        text.len() <= 128
            && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
    };
    let secret = bearer_token(&headers).ok_or_else(unknown)?;
    if !is_plain(&secret) || !is_plain(&site) {
        let reason = "the profile and `site` must each be up to 128 of a-z, A-Z, 0-9, - and _";
        return Err(HttpError(StatusCode::BAD_REQUEST, reason.into()));
    }
    let cookie = format!(
        "__Host-cosweep{site}={secret}; Max-Age={COOKIE_AGE_S}; Path=/; Secure; SameSite=Lax"
    );
    Ok((StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)]))
}

pub(super) async fn daily(
    State(reader): State<Arc<RoomReader>>,
    Query(Date { date }): Query<Date>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    headers: HeaderMap,
) -> Result<Json<Daily>, HttpError> {
    if let Scope::Room(_) = scope {
        return Err(HttpError(
            StatusCode::NOT_FOUND,
            "this server has one room, and no daily board".into(),
        ));
    }
    let (day, _turn) = (day_of(date.as_deref())?, turn(&reader, peer, &headers).await?);
    Ok(Json(reader.services.store.profiles().daily(day, bearer(&headers)).await?))
}

/// Today, unless `date` names another.
pub(super) fn day_of(date: Option<&str>) -> Result<Day, HttpError> {
    let day = date.map_or(Ok(Day::today()), str::parse);
    day.map_err(|reason: &str| HttpError(StatusCode::BAD_REQUEST, reason.into()))
}
