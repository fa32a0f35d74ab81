//! Who may use the admin's routes.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::Response,
};
use tracing::Instrument;

use crate::server::{
    config::Config,
    http::{Peer, Scope},
    limits::PerMinute,
    routes::{error::HttpError, room_reader::bearer_token},
};

const WRONG_PER_MINUTE: usize = 10;
/// Random letters and digits are out of reach of guessing from about here.
const SAFE_TOKEN_CHARS: usize = 16;

pub(super) struct Gate {
    config: Arc<Config>,
    wrong: PerMinute,
}

impl Gate {
    pub fn new(config: Arc<Config>) -> Arc<Self> {
        match &config.admin_token {
            Some(token) if token.expose().len() < SAFE_TOKEN_CHARS => tracing::warn!(
                "the admin token is short enough to guess; `openssl rand -hex 24` makes a better one"
            ),
            Some(_) => tracing::info!("the admin routes are on"),
            None => {}
        }
        Arc::new(Self { config, wrong: PerMinute::new(WRONG_PER_MINUTE) })
    }
}

pub(super) async fn check(
    State(gate): State<Arc<Gate>>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    let (Some(token), Scope::Everything) = (&gate.config.admin_token, scope) else {
        let reason = "this server's admin routes are off; start it with COSWEEP_ADMIN_TOKEN, or \
            with admin_token_file in its configuration";
        return Err(HttpError(StatusCode::NOT_FOUND, reason.into()));
    };
    let Some(guess) = bearer_token(request.headers()) else {
        let reason = "send the admin token as `Authorization: Bearer`";
        return Err(HttpError(StatusCode::UNAUTHORIZED, reason.into()));
    };
    let address = gate.config.client_address(peer, request.headers());
    let span = tracing::info_span!("admin", from = address.map(tracing::field::display));
    // The right token is refused too, or the limit would not slow a search for it.
    if gate.wrong.is_spent(address) {
        let reason = "too many wrong admin tokens from your address; wait a minute";
        return Err(HttpError(StatusCode::TOO_MANY_REQUESTS, reason.into()));
    } else if !token.matches(&guess) {
        gate.wrong.spend(address);
        tracing::warn!(parent: &span, "wrong token");
        return Err(HttpError(StatusCode::UNAUTHORIZED, "the admin token is wrong".into()));
    }
    // A task of its own, so that an admin who hangs up leaves no action half done.
    let action = tokio::spawn(next.run(request).instrument(span)).await;
    let mut response =
        action.map_err(|error| HttpError(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}
