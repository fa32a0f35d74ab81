//! What each URL answers.

mod admin;
mod ended_game;
mod error;
mod fallback;
mod games;
mod invitation;
mod metrics;
mod next_race;
mod node;
mod profile;
mod readiness;
mod replay;
mod room_list;
mod room_lookup;
mod room_page;
mod room_reader;
mod websocket;

use std::sync::Arc;

use axum::{
    Json, Router, middleware,
    routing::{get, put},
};

pub(super) use self::websocket::WebSockets;
use self::{admin::Admin, metrics::Sources, room_reader::RoomReader};
use super::{assets, rooms::Registry};
use crate::room::Services;

pub(super) fn router(
    sockets: WebSockets,
    registry: &Arc<Registry>,
    services: &Arc<Services>,
) -> Router {
    let config = sockets.config.clone();
    let reader = || RoomReader::new(config.clone(), registry.clone(), services.clone());
    let sources = Sources { services: services.clone(), connections: sockets.limit.clone() };
    let cluster = sockets.context.cluster.clone();
    let admin = |cluster| Admin {
        config: config.clone(),
        registry: registry.clone(),
        services: services.clone(),
        bans: sockets.context.bans.clone(),
        cluster,
    };
    let for_nodes = cluster.clone().map(|cluster| {
        let routes =
            node::routes(cluster, sockets.context.clone(), sockets.tasks.clone(), admin(None));
        Router::new().nest_service("/api/node", routes)
    });
    let admin = Arc::new(admin(cluster.clone()));
    Router::new()
        .merge(invitation::routes(sockets.public_url.clone(), reader()))
        .route("/api/rooms", room_list::route(reader(), cluster))
        .route("/api/race", next_race::route(reader()))
        .route("/api/rooms/{room}", get(room_lookup::look_up).with_state(reader()))
        .merge(replay::routes(reader(), reader()))
        .route("/api/me", get(profile::show).delete(profile::forget).with_state(reader()))
        .route("/api/me/cookie", put(profile::set_cookie))
        .route("/api/daily", get(profile::daily).with_state(reader()))
        .route("/api/rooms/{room}/games", get(games::list).with_state(reader()))
        // This holds for the routes above it.
        .route_layer(middleware::from_fn_with_state(admin.clone(), admin::refuse_banned))
        .merge(room_page::routes(admin.clone(), sockets.public_url.clone()))
        .route("/api/lesson", get(async || Json(crate::lesson::lesson())))
        .nest_service("/api/admin", admin::routes(admin))
        .merge(for_nodes.unwrap_or_default())
        .route("/ws/{room}", websocket::route(sockets))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", readiness::route(services.clone()))
        .route("/metrics", get(metrics::page).with_state(sources))
        .merge(assets::routes())
        .fallback(fallback::lead_on)
}
