//! `/r/{room}`: the page, with the tags by which a chat unfolds its link. The page's form for
//! joining shows the same description.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    extract::{Path, State},
    http::{HeaderMap, Uri, header},
    response::Response,
    routing::get,
};
use tokio::time::timeout;

use super::{admin::Admin, invitation};
use crate::{
    game::Mode,
    protocol::RoomName,
    room::{Mail, Preview},
    server::{
        assets::{self, Tags},
        config::PublicUrl,
        http::{Peer, Scope},
        rooms::Registry,
    },
};

/// The page does not wait longer for a busy room, and then says less.
const PREVIEW_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) fn routes(admin: Arc<Admin>, public_url: PublicUrl) -> Router {
    let router = Router::new().route("/r/{room}", get(page)).route("/r/{room}/", get(page));
    router.with_state((admin, public_url))
}

async fn page(
    State((server, public_url)): State<(Arc<Admin>, PublicUrl)>,
    room: Result<Path<String>, axum::extract::rejection::PathRejection>,
    Extension(peer): Extension<Peer>,
    Extension(scope): Extension<Scope>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let root = if uri.path().ends_with('/') { "../../" } else { "../" };
    let Some(room) = room.ok().and_then(|Path(room)| scope.room(&room).ok()) else {
        return assets::page(root, &Tags::default());
    };
    let preview = match server.bans.on(server.config.client_address(peer, &headers)) {
        None => timeout(PREVIEW_TIMEOUT, anywhere(&server, &room)).await.ok().flatten(),
        Some(_) => None,
    };

    // Chats take only an absolute address for the picture.
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let is_https = server.config.tls.is_some() || header("x-forwarded-proto") == Some("https");
    let scheme = if is_https { "https" } else { "http" };
    let visited = header(header::HOST.as_str()).map(|host| format!("{scheme}://{host}").parse());
    let public = public_url.get().and_then(|url| url.parse().ok());
    let base = match visited {
        Some(Ok(visited)) => Some(invitation::for_friends(public, visited)),
        _ => public,
    };
    let tags = Tags {
        title: format!("Minesweeper with friends: {room}"),
        description: describe(preview.unwrap_or_default()),
        base: base.map(|url| format!("{url}/")),
    };
    assets::page(root, &tags)
}

/// Of a room that this node has in memory.
pub(super) async fn here(registry: &Registry, room: &RoomName) -> Option<Preview> {
    registry.ask_if_open(room, Mail::Preview).await
}

/// A room that is only stored has nobody in it, and is not read for this.
async fn anywhere(server: &Admin, room: &RoomName) -> Option<Preview> {
    let mut found = here(&server.registry, room).await;
    if let (None, Some(cluster)) = (&found, &server.cluster) {
        let answers = cluster.ask_others::<Option<Preview>>(&format!("preview/{room}"), None).await;
        found = answers.into_iter().flatten().next();
    }
    found.or_else(|| {
        let (_, rules) = server.registry.permanent_rooms().iter().find(|(name, _)| name == room)?;
        Some(Preview { mode: Some(rules.mode), ..Preview::default() })
    })
}

fn describe(Preview { mode, names, others }: Preview) -> String {
    // Isolated, so that a name written from right to left does not turn its neighbours around.
    let isolated =
        |name: String| if name.is_ascii() { name } else { format!("\u{2068}{name}\u{2069}") };
    let mut names: Vec<String> = names.into_iter().map(isolated).collect();
    names.extend((others > 0).then(|| format!("{others} more")));
    let who = match &names[..] {
        [] => String::new(),
        [only] => format!("{only} is in. "),
        [first @ .., last] => format!("{} and {last} are in. ", first.join(", ")),
    };
    who + match mode {
        Some(Mode::Coop) => "Together, open every cell that hides no mine.",
        Some(Mode::Race) => "It is a race: be the first to open every safe cell of your own board.",
        Some(Mode::Versus) => {
            "Outscore the others on one board, by opening safe cells and flagging mines."
        }
        Some(Mode::Flags) => "Take turns to find the mines, and find the most.",
        None => "Use the numbers to work out where the mines are.",
    }
}
