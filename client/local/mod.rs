//! A server inside this process, for `play`, `host` and `demo`.

mod access;
mod bots;
mod history;
mod invite;
mod live_link;
mod records;
mod rooms;
mod tunnel;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use cosweep::{
    remote::Endpoint,
    server::{Config, Server, StartError},
};

pub use access::Access;
pub use bots::{add_bots, resume_old_bots};
pub use history::History;
pub use invite::{room_name, short_room_name, ssh_command};
pub use live_link::LiveLink;
pub use records::merge_profiles;
pub use rooms::{GameFilter, Unfinished};

/// This many copies of one command can store their games at once.
const SLOTS: u32 = 8;

pub struct LocalServer {
    pub server: Server,
    pub history: History,
    /// What the user should know about where games are kept.
    pub notice: Option<String>,
}

impl LocalServer {
    /// Stores in a folder of `data_dir` named after `command`, or with no `data_dir` nowhere.
    pub fn open(mut config: Config, data_dir: Option<&Path>, command: &str) -> Result<Self> {
        for (slot, data_dir) in (1..=SLOTS).zip(data_dir.into_iter().cycle()) {
            let folder = folder(data_dir, command, slot);
            config.storage.data_dir = Some(folder.clone());
            let server = match Server::open(config.clone()) {
                Err(StartError::DataDirInUse { .. }) => continue,
                opened => opened.map_err(|error| anyhow!("{error}"))?,
            };
            let notice = (slot > 1).then(|| {
                format!(
                    "another cosweep {command} is running, so this one saves in {}",
                    folder.display()
                )
            });
            return Ok(Self {
                server,
                history: History { file: Some(folder.join("rooms.json")) },
                notice,
            });
        }
        (config.storage.data_dir, config.storage.in_memory) = (None, true);
        let notice = data_dir
            .map(|_| format!("{SLOTS} other copies are running, so this game is not saved"));
        Ok(Self { server: Server::open(config)?, history: History::default(), notice })
    }

    /// The server of each folder that `play` or `host` has stored games in, or `None` for one that
    /// is in use. Each is opened only when its turn comes.
    pub fn each_stored(data_dir: &Path) -> impl Iterator<Item = Result<Option<Self>>> {
        let slots = (1..=SLOTS).flat_map(|slot| ["play", "host"].map(|command| (command, slot)));
        let folders = slots.map(|(command, slot)| folder(data_dir, command, slot));
        folders.filter(|folder| folder.exists()).map(|folder| {
            let mut config = private_config();
            config.storage.data_dir = Some(folder);
            match Server::open(config) {
                Ok(server) => Ok(Some(Self { server, history: History::default(), notice: None })),
                Err(StartError::DataDirInUse { .. }) => Ok(None),
                Err(error) => Err(anyhow!("{error}")),
            }
        })
    }

    pub fn endpoint(&self) -> Endpoint {
        let server = self.server.clone();
        Endpoint::in_process(move || server.connect())
    }
}

fn folder(data_dir: &Path, command: &str, slot: u32) -> PathBuf {
    data_dir.join(if slot == 1 { command.into() } else { format!("{command}-{slot}") })
}

/// For a server that nobody else can reach, and so has nobody to hold back.
pub fn private_config() -> Config {
    let mut config = Config::default();
    config.limits.messages_per_second = 1_000_000;
    config
}
