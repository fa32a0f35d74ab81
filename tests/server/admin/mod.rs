//! The admin's tools: the routes under `/api/admin/`, and `cosweep-server admin`.

mod bans;
mod command;
mod people;
mod rooms;
mod token;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Door, TestServer};

pub const TOKEN: &str = "0123456789abcdef-admin";
pub const MALLORY: &str = "203.0.113.7";

/// A server with the admin routes on, behind a proxy.
pub async fn kept(keys: &str) -> TestServer {
    kept_in(TempDir::new().unwrap(), keys).await
}

pub async fn kept_in(directory: TempDir, keys: &str) -> TestServer {
    fs::write(directory.path().join("token"), TOKEN).unwrap();
    let keys = format!("admin_token_file = 'token'\ntrusted_proxies = '127.0.0.1'\n{keys}");
    TestServer::in_directory(directory, &keys).await
}

async fn restarted(server: TestServer) -> TestServer {
    kept_in(server.stop().await, "").await
}

pub fn as_admin(door: &Door) -> Door {
    door.with_header("authorization", &format!("Bearer {TOKEN}"))
}

/// Posts an action that must succeed.
pub async fn act(door: &Door, path: &str, body: Value) -> Value {
    as_admin(door).post(&format!("/api/admin/{path}"), body).await.json()
}

pub async fn read(door: &Door, path: &str) -> Value {
    as_admin(door).get(&format!("/api/admin/{path}")).await.json()
}

async fn say(client: &mut Client, text: &str) -> Value {
    client.ask(json!({"type": "chat", "text": text})).await
}

/// The value of `key` in each item of `list`.
pub fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
