//! A server inside the test's process, on a port and in a directory of its own.

use std::{fs, ops::Deref, path::PathBuf};

use cosweep::server::{Config, Server, listen};
use tempfile::TempDir;

use super::Door;

/// Most tests send faster than people do.
const NO_RATE_LIMIT: &str = "limits.messages_per_second = 1000000\n";

pub struct TestServer {
    door: Door,
    server: Server,
    directory: TempDir,
}

impl TestServer {
    pub async fn start() -> Self {
        Self::with("").await
    }

    /// `keys` are lines of configuration, with dotted keys.
    pub async fn with(keys: &str) -> Self {
        Self::in_directory(TempDir::new().unwrap(), keys).await
    }

    /// The data is in `directory`'s `data`.
    pub async fn in_directory(directory: TempDir, keys: &str) -> Self {
        let file = directory.path().join("config.toml");
        let rate = if keys.contains("messages_per_second") { "" } else { NO_RATE_LIMIT };
        fs::write(&file, format!("storage.data_dir = 'data'\n{rate}{keys}")).unwrap();
        let listener = listen(([127, 0, 0, 1], 0).into()).await.unwrap();
        let door = Door::new(listener.local_addr().unwrap());
        let server = Server::open(Config::load(&file).unwrap()).unwrap();
        let serving = server.clone();
        tokio::spawn(async move { serving.serve(listener).await });
        Self { door, server, directory }
    }

    pub fn data_dir(&self) -> PathBuf {
        self.directory.path().join("data")
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data_dir().join("cosweep.db")).unwrap()
    }

    pub async fn stop(self) -> TempDir {
        self.server.shut_down().await;
        self.directory
    }

    pub async fn restart(self) -> Self {
        Self::in_directory(self.stop().await, "").await
    }
}

impl Deref for TestServer {
    type Target = Door;

    fn deref(&self) -> &Door {
        &self.door
    }
}
