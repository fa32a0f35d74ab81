//! The browser client, as `build.rs` bundles it, embedded in the binary.
//!
//! The page is never cached, and names its files under a hash of them all. So they can be cached
//! for good, and an upgrade can never mix an old script with new styles.

use std::sync::LazyLock;

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use sha2::{Digest, Sha256};

const PAGE: &str = include_str!("../../client/web/index.html");

struct File {
    path: &'static str,
    plain: &'static [u8],
    gzipped: &'static [u8],
}

macro_rules! built {
    ($path:literal) => {
        File {
            path: $path,
            plain: include_bytes!(concat!(env!("OUT_DIR"), "/", $path)),
            gzipped: include_bytes!(concat!(env!("OUT_DIR"), "/", $path, ".gz")),
        }
    };
}

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

impl File {
    fn content_type(&self) -> &'static str {
        match self.path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            _ => "text/javascript; charset=utf-8",
        }
    }
}

/// Nothing inline, nothing from another host, and no way from a string to markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    for file in FILES {
        hash.update(file.path);
        hash.update(file.gzipped);
    }
    hex::encode(&hash.finalize()[..6])
});

/// What a link to the page unfolds into, in a chat.
pub(super) struct Tags {
    pub title: String,
    pub description: String,
    /// The server's absolute address, with a slash at its end.
    pub base: Option<String>,
}

impl Default for Tags {
    fn default() -> Self {
        let description = "Minesweeper with friends. Open the link and play.".to_owned();
        Self { title: "cosweep".to_owned(), description, base: None }
    }
}

/// The lobby, and the files that the page loads.
pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || page("./", &Tags::default())))
        .route("/assets/{version}/{*path}", get(file))
}

/// `root` leads from the page's address to the server's, wherever a proxy has put that.
pub(super) fn page(root: &str, Tags { title, description, base }: &Tags) -> Response {
    let assets = format!("assets/{}", *VERSION);
    let picture = format!("{}{assets}/preview.png", base.as_deref().unwrap_or(root));
    let html = (PAGE.replace("{assets}", &format!("{root}{assets}")))
        .replace("{picture}", &escaped(&picture))
        .replace("{title}", &escaped(title))
        .replace("{description}", &escaped(description));
    respond("text/html; charset=utf-8", "no-cache", html)
}

/// For an attribute's value. With `{` escaped too, no text can pass for a place to fill in.
fn escaped(text: &str) -> String {
    text.chars().fold(String::new(), |mut out, character| {
        match character {
            '&' | '<' | '>' | '"' | '\'' | '{' => out += &format!("&#{};", u32::from(character)),
            _ => out.push(character),
        }
        out
    })
}

async fn file(Path((version, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    let Some(file) = FILES.iter().find(|file| file.path == path && version == *VERSION) else {
        return (StatusCode::NOT_FOUND, "no such file; reload the page\n").into_response();
    };
    let (encoding, bytes) = if accepts_gzip(&request) {
        (Some([(header::CONTENT_ENCODING, "gzip")]), file.gzipped)
    } else {
        (None, file.plain)
    };
    let body = (encoding, [(header::VARY, "accept-encoding")], bytes);
    respond(file.content_type(), "public, max-age=31536000, immutable", body)
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter().flat_map(|list| list.to_str());
    lists.flat_map(|list| list.split(',')).any(|entry| {
        let entry = entry.to_ascii_lowercase();
        let (coding, weight) = entry.split_once(';').unwrap_or((&entry, "q=1"));
        let weight = weight.trim().strip_prefix("q=").and_then(|it| it.parse::<f32>().ok());
        coding.trim() == "gzip" && weight.is_some_and(|weight| weight > 0.0)
    })
}

fn respond(content_type: &'static str, caching: &'static str, body: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // An unlisted room's link is its secret.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, body).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn script(version: &str, accepted: &str) -> Response {
        let request = HeaderMap::from_iter([(header::ACCEPT_ENCODING, accepted.parse().unwrap())]);
        file(Path((version.to_owned(), "main.js".to_owned())), request).await
    }

    #[tokio::test]
    async fn a_file_is_served_under_this_builds_version_only() {
        assert_eq!(script(&VERSION, "").await.status(), StatusCode::OK);
        assert_eq!(script("0123456789ab", "").await.status(), StatusCode::NOT_FOUND);
    }

    #[tokio::test]
    async fn a_file_is_gzipped_only_for_those_who_accept_that() {
        for (accepted, gzipped) in [
            ("gzip, deflate", true),
            ("br, GZIP ; q=0.5", true),
            ("gzip;q=0", false),
            ("br", false),
            ("", false),
        ] {
            let (head, body) = script(&VERSION, accepted).await.into_parts();
            let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
            assert_eq!(head.headers[header::VARY], "accept-encoding");
            assert_eq!(head.headers.contains_key(header::CONTENT_ENCODING), gzipped, "{accepted}");
            assert_eq!(body.starts_with(&[0x1f, 0x8b]), gzipped, "{accepted}");
        }
    }
}
