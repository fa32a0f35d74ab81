//! `/api/admin/`: the admin's routes. Each action is logged.

mod backup;
mod bans;
mod context;
mod daily;
mod gate;
mod nodes;
mod rooms;

use std::sync::Arc;

use axum::{
    Router,
    http::StatusCode,
    middleware,
    routing::{get, post},
};

use self::gate::Gate;
pub(super) use self::{bans::refuse_banned, context::Admin};

pub(super) fn routes(admin: Arc<Admin>) -> Router {
    let gate = Gate::new(admin.config.clone());
    actions(admin)
        .fallback(async || (StatusCode::NOT_FOUND, "no such admin route\n"))
        .layer(middleware::from_fn_with_state(gate, gate::check))
}

pub(super) fn actions(admin: Arc<Admin>) -> Router {
    Router::new()
        .route("/rooms/{room}", get(rooms::who))
        .route("/rooms/{room}/close", post(rooms::close))
        .route("/rooms/{room}/mute", post(rooms::mute))
        .route("/rooms/{room}/rename", post(rooms::rename))
        .route_layer(middleware::from_fn_with_state(admin.clone(), nodes::to_owner))
        .route("/rooms", get(rooms::list))
        .route("/top", get(rooms::top))
        .route("/announce", post(rooms::announce))
        .route("/bans", get(bans::list))
        .route("/ban", post(bans::ban))
        .route("/unban", post(bans::unban))
        .route("/strike", post(daily::strike))
        .route("/backup", get(backup::download))
        .with_state(admin)
}
