//! Links to open on another device, with their QR codes: a room's, and a profile's.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::{Path, RawQuery, State},
    http::{HeaderMap, StatusCode},
    routing::get,
};
use qrcode::{Color, EcLevel, QrCode};
use serde::Serialize;
use url::{Host, form_urlencoded};

use super::{
    error::HttpError,
    profile,
    room_reader::{RoomReader, bearer_token},
};
use crate::{
    protocol::RoomName,
    server::{
        config::{PublicUrl, WebUrl},
        http::Peer,
    },
    shares::JobSize,
};

/// Longer links make codes too fine for a phone to read off a screen.
const MAX_LINK_BYTES: usize = 512;

#[derive(Serialize)]
struct Invitation {
    link: String,
    /// Only the server's own machine can open the link.
    loopback: bool,
    /// Rows of `#` for dark and `.` for light, with no margin.
    qr: Vec<String>,
}

/// How far away a friend can be and still open an address.
#[derive(PartialEq)]
enum Reach {
    Loopback,
    Lan,
    Internet,
}

pub(super) fn routes(public_url: PublicUrl, reader: Arc<RoomReader>) -> Router {
    let routes = ["/api/rooms/{room}/invitation", "/api/me/code"];
    let router = routes.iter().fold(Router::new(), |router, path| router.route(path, get(invite)));
    router.with_state((public_url, reader))
}

async fn invite(
    State((public_url, reader)): State<(PublicUrl, Arc<RoomReader>)>,
    room: Option<Path<String>>,
    RawQuery(query): RawQuery,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Json<Invitation>, HttpError> {
    let place = match room {
        Some(Path(room)) => {
            format!(
                "r/{}",
                room.parse::<RoomName>().map_err(|_| bad_request("that is no room's name"))?
            )
        }
        // A browser sends no fragment, so the secret stays out of a proxy's log.
        None => format!("#profile={}", bearer_token(&headers).ok_or_else(profile::unknown)?),
    };
    let visited = visited_url(&query.unwrap_or_default())?;
    let base = for_friends(public_url.get().and_then(|url| url.parse().ok()), visited);
    let payer = reader.config.client_address(peer, &headers);
    let permit = reader.workers.try_acquire(payer, JobSize::Small).await?;
    permit.run(move || invitation(&base, &place).map(Json)).await
}

/// Behind a proxy, only the client knows under which scheme and prefix it found the server.
fn visited_url(query: &str) -> Result<WebUrl, HttpError> {
    let via = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "via");
    let url = via.and_then(|(_, url)| url.parse().ok());
    url.ok_or_else(|| bad_request("?via= must give the http or https URL of this server's lobby"))
}

/// A host's LAN address is a guess, so an address that has brought someone from elsewhere beats it.
pub(super) fn for_friends(public: Option<WebUrl>, visited: WebUrl) -> WebUrl {
    let is_better =
        |url: &WebUrl| reach(url) == Reach::Internet || reach(&visited) == Reach::Loopback;
    public.filter(is_better).unwrap_or(visited)
}

fn reach(url: &WebUrl) -> Reach {
    match url.0.host() {
        Some(Host::Domain("localhost")) => Reach::Loopback,
        Some(Host::Ipv4(ip)) if ip.is_loopback() || ip.is_unspecified() => Reach::Loopback,
        Some(Host::Ipv6(ip)) if ip.is_loopback() || ip.is_unspecified() => Reach::Loopback,
        Some(Host::Ipv4(ip)) if ip.is_private() => Reach::Lan,
        Some(Host::Ipv6(ip)) if ip.is_unique_local() => Reach::Lan,
        _ => Reach::Internet,
    }
}

fn invitation(base: &WebUrl, place: &str) -> Result<Invitation, HttpError> {
    let link = format!("{base}/{place}");
    if link.len() > MAX_LINK_BYTES {
        return Err(bad_request("the link is too long for a QR code"));
    }
    let code = QrCode::with_error_correction_level(&link, EcLevel::L)
        .map_err(|error| bad_request(&format!("no QR code for this link: {error}")))?;
    let draw = |row: &[Color]| row.iter().map(|color| color.select('#', '.')).collect();
    let qr = code.to_colors().chunks(code.width()).map(draw).collect();
    Ok(Invitation { link, loopback: reach(base) == Reach::Loopback, qr })
}

fn bad_request(reason: &str) -> HttpError {
    HttpError(StatusCode::BAD_REQUEST, reason.to_owned())
}
