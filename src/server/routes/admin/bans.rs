//! Banning addresses from the whole server.

use std::{net::IpAddr, num::NonZeroU32, sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::Response,
};
use ipnet::IpNet;
use serde::Deserialize;
use serde_json::json;

use super::context::Admin;
use crate::{
    protocol::admin::{self, Banned, Bans},
    room::AdminCommand,
    server::{http::Peer, routes::error::HttpError},
    store::{Ban, ProfileChange, StoreError},
};

/// Limits, kicks and bans count a subscriber's whole IPv6 prefix as one address.
const IPV6_PREFIX: u8 = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewBan {
    address: String,
    seconds: Option<NonZeroU32>,
    /// Also deletes what these addresses have stored.
    #[serde(default)]
    purge: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Unban {
    address: String,
}

pub(super) async fn list(State(admin): State<Arc<Admin>>) -> Json<Bans> {
    tracing::info!("listed the bans");
    Json(Bans { bans: admin.bans.in_force().into_iter().map(|ban| admin.describe(ban)).collect() })
}

pub(super) async fn ban(
    State(admin): State<Arc<Admin>>,
    Json(NewBan { address, seconds, purge }): Json<NewBan>,
) -> Result<Json<Banned>, HttpError> {
    let (network, now) = (network(&address)?, admin.services.clock.now());
    let until = seconds.map(|seconds| now + Duration::from_secs(seconds.get().into()));
    let ban = Ban { network, until };
    let stored = admin.bans.add(ban).await;
    let expel = AdminCommand::Expel { network, why: admin.bans.refusal(ban), purge };
    let here: usize = admin.registry.command_all(&expel).await.iter().map(Vec::len).sum();
    let others = admin.ask_others::<Banned>(
        "ban",
        Some(json!({"address": address, "seconds": seconds, "purge": purge})),
    );
    let sent_away = here + others.await.iter().map(|banned| banned.sent_away).sum::<usize>();
    tracing::info!(address = %shown(network), seconds, purge, sent_away, "banned");
    stored.map_err(not_stored)?;
    let store = &admin.services.store;
    store.profiles().change(ProfileChange::HideNames(network)).await.map_err(not_stored)?;
    if purge {
        admin.services.close_idle_rooms_of(network).await;
        store.purge(network).await.map_err(not_stored)?;
    }
    Ok(Json(Banned { ban: admin.describe(ban), sent_away }))
}

pub(super) async fn unban(
    State(admin): State<Arc<Admin>>,
    Json(Unban { address }): Json<Unban>,
) -> Result<Json<Bans>, HttpError> {
    let (network, bans) = (network(&address)?, admin.bans.in_force());
    let Some(&ban) = bans.iter().find(|ban| ban.network == network) else {
        let wider = bans.iter().find(|ban| ban.network.contains(&network));
        let advice = wider.map(|ban| format!(" by itself; unban {}", shown(ban.network)));
        let reason = format!("{} is not banned{}", shown(network), advice.unwrap_or_default());
        return Err(HttpError(StatusCode::NOT_FOUND, reason));
    };
    tracing::info!(address = %shown(network), "lifted the ban");
    admin.bans.lift(network).await.map_err(not_stored)?;
    admin.ask_others::<Bans>("unban", Some(json!({"address": address}))).await;
    Ok(Json(Bans { bans: vec![admin.describe(ban)] }))
}

/// For the public routes that read rooms. A socket is refused at its `join`, where a browser can
/// learn why.
pub(crate) async fn refuse_banned(
    State(admin): State<Arc<Admin>>,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    match admin.bans.on(admin.config.client_address(peer, request.headers())) {
        Some(ban) => Err(HttpError(StatusCode::FORBIDDEN, admin.bans.refusal(ban).message)),
        None => Ok(next.run(request).await),
    }
}

impl Admin {
    fn describe(&self, ban: Ban) -> admin::Ban {
        admin::Ban { address: shown(ban.network), seconds_left: self.bans.seconds_left(ban) }
    }
}

fn network(text: &str) -> Result<IpNet, HttpError> {
    let address = |_| text.trim().parse().map(|address: IpAddr| address.to_canonical().into());
    match text.trim().parse().or_else(address) {
        Ok(IpNet::V6(narrow)) if narrow.prefix_len() > IPV6_PREFIX => {
            Ok(IpNet::new_assert(narrow.addr().into(), IPV6_PREFIX).trunc())
        }
        Ok(network) => Ok(network.trunc()),
        Err(_) => Err(HttpError(
            StatusCode::BAD_REQUEST,
            format!(
                "{text:?} is no address, such as 203.0.113.7, or range, such as 203.0.113.0/24"
            ),
        )),
    }
}

fn shown(network: IpNet) -> String {
    if network.prefix_len() == network.max_prefix_len() {
        network.addr().to_string()
    } else {
        network.to_string()
    }
}

fn not_stored(error: StoreError) -> HttpError {
    tracing::error!(%error, "could not store the bans");
    let reason = format!("that may not last, as it was not stored: {error}");
    HttpError(StatusCode::INTERNAL_SERVER_ERROR, reason)
}
