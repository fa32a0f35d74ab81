//! The server's configuration. The shipped `config.toml` explains every key.

mod admin_token;
mod node;
mod public_url;
mod rooms;
mod values;

use std::{
    env, fs,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    time::Duration,
};

use serde::Deserialize;

use self::values::{MAX_VALUE, Network, address, list, positive};
pub use self::{
    admin_token::AdminToken,
    node::{DatabaseUrl, NodeAddress},
    values::WebUrl,
};
pub(super) use self::{admin_token::is_same_secret, public_url::PublicUrl};
use super::error::StartError;
use crate::{
    game::Rules,
    protocol::{DEFAULT_PORT, RoomName},
};

/// The counts for which a program's 0 makes sense, as "none" or "at once".
const MAY_BE_ZERO: [&str; 5] =
    ["new_rooms_per_minute", "spectators_per_room", "idle_room_s", "room_days", "replay_days"];

/// Where rooms are stored unless the configuration says otherwise.
pub fn default_data_dir() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "cosweep").map(|dirs| dirs.data_local_dir().into())
}

/// All that can be set about a server. The fields are the keys of `config.toml`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The address to listen on.
    #[serde(deserialize_with = "address")]
    pub bind: SocketAddr,
    /// Where other nodes reach this one, where that is not `bind`.
    pub advertise: Option<NodeAddress>,
    /// The address that people reach the server by, where that is not `bind`.
    pub(crate) public_url: Option<WebUrl>,
    #[serde(deserialize_with = "list")]
    pub(crate) allowed_origins: Vec<WebUrl>,
    #[serde(deserialize_with = "list")]
    pub(crate) trusted_proxies: Vec<Network>,
    /// A file with the token that turns on `/api/admin/`.
    pub admin_token_file: Option<PathBuf>,
    /// The token itself, which overrides that file. It is no key of `config.toml`.
    #[serde(skip)]
    pub admin_token: Option<AdminToken>,
    /// Whether a visitor may make a room.
    pub visitors_make_rooms: bool,
    /// Whether there is a public race to join, where visitors may make rooms.
    pub race_now: bool,
    #[serde(deserialize_with = "rooms::permanent_rooms")]
    pub(crate) rooms: Vec<(RoomName, Rules)>,
    /// Where and how long rooms are kept.
    pub storage: Storage,
    /// With these files the server speaks HTTPS.
    pub tls: Option<Tls>,
    /// How much the server takes on.
    pub limits: Limits,
    /// How long the server waits.
    pub timeouts: Timeouts,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            advertise: None,
            public_url: None,
            allowed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            admin_token_file: None,
            admin_token: None,
            visitors_make_rooms: true,
            race_now: true,
            rooms: Vec::new(),
            storage: Storage::default(),
            tls: None,
            limits: Limits::default(),
            timeouts: Timeouts::default(),
        }
    }
}

impl Config {
    /// Reads a TOML file. Paths in it count from the file's own directory.
    pub fn load(path: &Path) -> Result<Self, StartError> {
        let failure = |reason: String| StartError::Config { path: path.into(), reason };
        let bytes = fs::read(path).map_err(|error| failure(error.to_string()))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut config: Self =
            toml::from_str(&text).map_err(|error| failure(error.to_string().trim_end().into()))?;
        let tls_files = config.tls.iter_mut().flat_map(|tls| [&mut tls.certificate, &mut tls.key]);
        for named in
            tls_files.chain(&mut config.storage.data_dir).chain(&mut config.admin_token_file)
        {
            *named = match (named.strip_prefix("~"), env::home_dir()) {
                (Ok(rest), Some(home)) => home.join(rest),
                _ => path.with_file_name("").join(&named),
            };
        }
        let Timeouts { ping_s, silence_s, .. } = config.timeouts;
        if ping_s >= silence_s {
            let cause = "or every quiet client would be dropped";
            return Err(failure(format!("ping_s must be below silence_s ({silence_s}), {cause}")));
        }
        Ok(config)
    }

    /// The start of the links to give to friends, where `public_url` is set.
    pub fn public_url(&self) -> Option<&str> {
        self.public_url.as_ref().map(WebUrl::as_str)
    }

    /// Adds `address` to `trusted_proxies`, whose `X-Forwarded-For` names the client.
    pub fn trust_proxy(&mut self, address: IpAddr) {
        self.trusted_proxies.push(Network(address.to_canonical().into()));
    }

    pub(super) fn has_public_races(&self) -> bool {
        self.race_now && self.visitors_make_rooms
    }

    pub(super) fn read_admin_token(&self) -> Result<Option<AdminToken>, StartError> {
        let from_file = || self.admin_token_file.as_deref().map(AdminToken::read);
        self.admin_token.clone().map(Ok).or_else(from_file).transpose()
    }

    /// A file's counts are checked as they are read. This is for those that a program has set.
    pub(super) fn check_counts(&self) -> Result<(), StartError> {
        match self.clone().counts().find(|(key, count)| **count == 0 && !MAY_BE_ZERO.contains(key))
        {
            Some((key, _)) => Err(StartError::Zero { key }),
            None => Ok(()),
        }
    }

    /// A program may say `usize::MAX` for no limit, which would overflow.
    pub(super) fn cap_counts(&mut self) {
        self.counts().for_each(|(_, count)| *count = (*count).min(MAX_VALUE as usize));
    }

    fn counts(&mut self) -> impl Iterator<Item = (&'static str, &mut usize)> {
        let Storage { room_days, replay_days, profile_days, max_mib, .. } = &mut self.storage;
        let storage = [
            ("room_days", room_days),
            ("replay_days", replay_days),
            ("profile_days", profile_days),
            ("max_mib", max_mib),
        ];
        self.limits.counts().chain(self.timeouts.counts()).chain(storage)
    }
}

/// The `[storage]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Storage {
    /// `None` is [`default_data_dir`].
    pub data_dir: Option<PathBuf>,
    /// PostgreSQL, in place of `data_dir`. All servers that share it serve as one.
    pub database: Option<DatabaseUrl>,
    /// Store nothing.
    pub in_memory: bool,
    /// Wait for the disk before telling of a move, so that it survives a power cut too.
    pub fsync: bool,
    /// Days that a room is kept after its last use.
    #[serde(deserialize_with = "positive")]
    pub room_days: usize,
    /// Days that a replay is kept after its game's end.
    #[serde(deserialize_with = "positive")]
    pub replay_days: usize,
    /// Days that a profile is kept after its last use.
    #[serde(deserialize_with = "positive")]
    pub profile_days: usize,
    /// The size that the database may reach.
    #[serde(deserialize_with = "positive")]
    pub max_mib: usize,
}

impl Storage {
    pub(super) fn shared_database(&self) -> Option<&DatabaseUrl> {
        self.database.as_ref().filter(|_| !self.in_memory)
    }
}

impl Default for Storage {
    fn default() -> Self {
        Self {
            data_dir: None,
            database: None,
            in_memory: false,
            fsync: true,
            room_days: 90,
            replay_days: 30,
            profile_days: 730,
            max_mib: 16_384,
        }
    }
}

/// The `[tls]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tls {
    /// A PEM file with the certificate and its chain.
    pub certificate: PathBuf,
    /// A PEM file with the private key.
    pub key: PathBuf,
}

impl Tls {
    /// TLS from these two PEM files.
    pub fn new(certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self { certificate: certificate.into(), key: key.into() }
    }
}

/// Declares a section whose keys are all counts, each with its default beside its meaning.
macro_rules! section {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $key:ident = $default:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* #[serde(deserialize_with = "positive")] pub $key: usize,)*
        }

        impl $name {
            fn counts(&mut self) -> impl Iterator<Item = (&'static str, &mut usize)> {
                [$((stringify!($key), &mut self.$key),)*].into_iter()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

section! {
    /// The `[limits]` section.
    Limits {
        /// WebSockets in all.
        connections = 20_000,
        /// WebSockets from one address.
        connections_per_ip = 256,
        /// Rooms in memory.
        rooms = 10_000,
        /// Rooms that one address may make in a minute.
        new_rooms_per_minute = 30,
        /// Seats in a room.
        players_per_room = 256,
        /// Spectators in a room.
        spectators_per_room = 10_000,
        /// Bots that the server runs for one room.
        bots_per_room = 7,
        /// Bots in all the rooms in memory.
        bots = 256,
        /// Messages from one connection, with bursts of twice this.
        messages_per_second = 60,
        /// How far one huge board may grow as its ground is touched.
        board_growth_mib = 64,
        /// The memory of all boards together.
        all_boards_mib = 2048,
    }
}

section! {
    /// The `[timeouts]` section, in seconds.
    Timeouts {
        /// To send a request's headers, and for a TLS handshake.
        headers_s = 10,
        /// From the opening of a WebSocket to its `join`.
        join_s = 10,
        /// Between pings.
        ping_s = 20,
        /// Of silence, before a peer is dropped.
        silence_s = 60,
        /// Before an empty room leaves memory.
        idle_room_s = 300,
    }
}

pub(super) const fn seconds(count: usize) -> Duration {
    Duration::from_secs(count as u64)
}
