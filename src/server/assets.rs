//! The browser client, embedded in the binary.
//!
//! The page is never cached, and names its files under a hash of them all. So they can be cached
//! for good, and an upgrade can never mix old modules with new ones.

use std::sync::LazyLock;

use axum::{
    Router,
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use include_dir::{Dir, File, include_dir};
use sha2::{Digest, Sha256};

const PAGE: &str = include_str!("../../client/web/index.html");
/// Cargo rebuilds when one of these changes, and a new file comes with an edit that imports it.
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/client/web/assets");

/// Nothing inline, nothing from another host, and no way from a string to markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    for file in files_under(&FILES) {
        hash.update(file.path().as_os_str().as_encoded_bytes());
        hash.update(file.contents());
    }
    hex::encode(&hash.finalize()[..6])
});

/// The lobby, each room's link, and the files that they load.
pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || page("./")))
        .route("/r/{room}", get(async || page("../")))
        .route("/r/{room}/", get(async || page("../../")))
        .route("/assets/{version}/{*path}", get(file))
}

/// `root` leads from the page's address to the server's, wherever a proxy has put that.
fn page(root: &str) -> Response {
    let assets = format!("{root}assets/{}", *VERSION);
    // Announced up front, the modules load side by side instead of import by import.
    let preloads: String = files_under(&FILES)
        .iter()
        .filter_map(|file| file.path().to_str().filter(|path| path.ends_with(".js")))
        .map(|path| format!(r#"<link rel="modulepreload" href="{assets}/{path}" />"#))
        .collect();
    let html = PAGE.replace("{assets}", &assets).replace("<!-- preloads -->", &preloads);
    respond("text/html; charset=utf-8", "no-cache", html)
}

async fn file(Path((version, path)): Path<(String, String)>) -> Response {
    match (FILES.get_file(&path), content_type(&path)) {
        (Some(file), Some(content_type)) if version == *VERSION => {
            respond(content_type, "public, max-age=31536000, immutable", file.contents())
        }
        _ => (StatusCode::NOT_FOUND, "no such file; reload the page\n").into_response(),
    }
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

fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

fn files_under(dir: &'static Dir) -> Vec<&'static File<'static>> {
    dir.files().chain(dir.dirs().flat_map(files_under)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_file_is_one_that_a_browser_loads() {
        for file in files_under(&FILES) {
            let path = file.path().to_str().unwrap();
            assert!(content_type(path).is_some(), "{path} is embedded but cannot be served");
        }
    }

    #[tokio::test]
    async fn a_file_is_served_under_this_builds_version_only() {
        let status = async |version: &str| {
            file(Path((version.to_owned(), "main.js".to_owned()))).await.status()
        };
        assert_eq!(status(&VERSION).await, StatusCode::OK);
        assert_eq!(status("0123456789ab").await, StatusCode::NOT_FOUND);
    }
}
