//! Striking an entry from a day's ranking.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;

use super::context::Admin;
use crate::{
    game::Preset,
    protocol::admin::Struck,
    server::routes::{error::HttpError, profile::day_of},
    store::ProfileChange,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Strike {
    preset: Preset,
    name: String,
    date: Option<String>,
}

pub(super) async fn strike(
    State(admin): State<Arc<Admin>>,
    Json(Strike { preset, name, date }): Json<Strike>,
) -> Result<Json<Struck>, HttpError> {
    let (day, profiles) = (day_of(date.as_deref())?, admin.services.store.profiles());
    let absent = || {
        HttpError(StatusCode::NOT_FOUND, format!("the {preset} ranking of {day} has no such name"))
    };
    let (id, struck) = profiles.finisher(day, preset, name).await?.ok_or_else(absent)?;
    profiles.change(ProfileChange::Strike { id, day, preset }).await?;
    tracing::info!(%day, %preset, name = struck.name, seconds = struck.seconds, "struck an entry");
    Ok(Json(Struck { struck }))
}
