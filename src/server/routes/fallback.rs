//! Any other address: a redirect to what it must have meant, or a page that leads on.

use axum::{
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
};

use super::error::HttpError;
use crate::{
    protocol::RoomName,
    server::assets::{self, Tags},
};

pub(super) async fn lead_on(uri: Uri, headers: HeaderMap) -> Response {
    // Relative, since a proxy may have taken a prefix off the path.
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let root = format!("./{}", "../".repeat(depth));
    let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    match intended_path(uri.path()) {
        Some(path) => Redirect::temporary(&(root + &path)).into_response(),
        None if accepted.is_some_and(|types| types.contains("text/html")) => {
            (StatusCode::NOT_FOUND, assets::page(&root, &Tags::default())).into_response()
        }
        None => {
            let reason = "no such address; a room's link ends in /r/ROOM";
            HttpError(StatusCode::NOT_FOUND, reason.into()).into_response()
        }
    }
}

fn intended_path(path: &str) -> Option<String> {
    let path = path.to_ascii_lowercase();
    let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    match segments[..] {
        [] | ["r" | "index.html"] => Some(String::new()),
        ["r", room, ..] | [room] => Some(format!("r/{}", room.parse::<RoomName>().ok()?)),
        _ => None,
    }
}
