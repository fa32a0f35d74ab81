//! A server to test, and clients to test it with.

mod client;
mod door;
mod process;
mod server;
mod solving;

use std::time::Duration;

pub use client::Client;
pub use door::Door;
pub use process::{Process, command};
use serde_json::{Value, json};
pub use server::TestServer;

/// Only a test that is failing waits this long.
pub const TEST_TIMEOUT: Duration = Duration::from_secs(60);

/// 4 x 5 with one mine at (1, 2). A reveal at (3, 0) leaves only (0, 2) to open.
pub fn den() -> Value {
    json!({"rows": 4, "cols": 5, "layout": [[1, 2]]})
}

/// `base` with the fields of `more` put in.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// Asserts that `actual` has every field of the JSON object that follows.
macro_rules! assert_has {
    ($actual:expr, $($fields:tt)+) => {{
        let (actual, expected) = (&$actual, serde_json::json!($($fields)+));
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(actual.get(key), Some(value), "`{key}` in {actual}");
        }
    }};
}
pub(crate) use assert_has;

/// Asserts that `answer` is the error `code`, and returns its message.
#[track_caller]
pub fn refused(answer: Value, code: &str) -> String {
    assert_has!(answer, {"type": "error", "code": code});
    answer["message"].as_str().unwrap().into()
}

/// Waits for something that the server does in its own time.
pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(TEST_TIMEOUT, poll).await.expect("the condition never came to hold");
}

/// A row's `data` as the store seals it, for tests that move a row to another day or time.
pub fn sealed(table: &str, key: &[&[u8]], payload: &[u8]) -> Vec<u8> {
    let key: Vec<u8> = key.iter().flat_map(|value| value.iter().copied().chain([0])).collect();
    [payload, &crc32fast::hash(&[table.as_bytes(), &key, payload].concat()).to_le_bytes()].concat()
}
