//! A running server: its start, its parts and its shutdown.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, thread, time::Duration};

use axum::Router;
use tokio::{
    io::DuplexStream,
    net::{TcpListener, TcpSocket},
    sync::Semaphore,
};
use tokio_rustls::TlsAcceptor;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Config, StartError, Storage, config::seconds, default_data_dir, expiry, gate::Gate, http,
    passwords::Passwords, peer::Peer, rate::PerMinute, registry::Registry, routes, tls,
};
use crate::{
    room::{Clock, MemoryBudget, Meters, RoomLimits, Services, Workers},
    store::{Options, Store, StoreError},
};

const MIB: usize = 1 << 20;
/// After a restart every client comes back at once. The system may cap this lower.
const LISTEN_BACKLOG: u32 = 4096;
/// Each direction of an in-process connection holds about what a TCP socket does.
const PIPE_BYTES: usize = 256 << 10;
/// HTTP connections allowed on top of the limits on WebSockets, so that one past those limits
/// can still be told so, and a page can still load.
const SPARE_REQUESTS: usize = 1024;
const SPARE_REQUESTS_PER_ADDRESS: usize = 128;
/// With fewer workers, a couple of hopeless no-guess searches would hold up every other room's.
const MIN_WORKERS: usize = 4;
/// How long work that may be refused waits for a worker.
const WORKER_PATIENCE: Duration = Duration::from_secs(1);
const READER_PATIENCE: Duration = Duration::from_secs(5);
/// A replay can take 64 MiB to build.
const READERS: usize = 2;

/// A cosweep server. Clones share it.
#[derive(Clone)]
pub struct Server {
    shared: Arc<Shared>,
    router: Router,
}

/// What the server's tasks have in common.
pub(super) struct Shared {
    pub config: Config,
    pub services: Arc<Services>,
    pub registry: Arc<Registry>,
    pub tls: Option<TlsAcceptor>,
    /// WebSockets.
    pub connections: Arc<Gate>,
    /// Connections that still speak HTTP.
    pub requests: Arc<Gate>,
    pub new_rooms: PerMinute,
    pub passwords: Passwords,
    pub listers: Workers,
    pub replayers: Workers,
    pub sockets: TaskTracker,
    pub stopping: CancellationToken,
}

/// Listens on `address`, with an error that says what to do where that fails.
pub async fn listen(address: SocketAddr) -> Result<TcpListener, StartError> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Unix this lets a restart take the port back; on Windows it would let anyone take it.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(LISTEN_BACKLOG)
    };
    bind().map_err(|reason| match reason.kind() {
        ErrorKind::AddrInUse => StartError::PortTaken { address },
        _ => StartError::Listen { address, reason },
    })
}

impl Config {
    /// Checks the files that the configuration names, short of opening the database.
    pub fn check(&self) -> Result<(), StartError> {
        if let Some(path) = self.storage.data_dir.clone().filter(|path| path.is_file()) {
            return Err(StartError::Storage {
                path,
                reason: "it is a file, not a directory".into(),
            });
        }
        self.tls.iter().try_for_each(|files| tls::acceptor(files).map(drop))
    }
}

impl Server {
    /// Opens the storage and makes the server ready. Must be called inside a tokio runtime.
    pub fn open(config: Config) -> Result<Self, StartError> {
        config.check()?;
        let tls = config.tls.as_ref().map(tls::acceptor).transpose()?;
        let store = open_store(&config.storage)?;
        let services = Arc::new(services(&config, store.clone()));
        let limits = &config.limits;
        let shared = Arc::new(Shared {
            registry: Registry::new(services.clone()),
            services,
            tls,
            connections: Gate::new(limits.connections, limits.connections_per_ip),
            requests: Gate::new(
                limits.connections + SPARE_REQUESTS,
                limits.connections_per_ip + SPARE_REQUESTS_PER_ADDRESS,
            ),
            new_rooms: PerMinute::new(limits.new_rooms_per_minute),
            passwords: Passwords::new(),
            listers: Workers::new(READERS, READER_PATIENCE),
            replayers: Workers::new(READERS, READER_PATIENCE),
            sockets: TaskTracker::new(),
            stopping: CancellationToken::new(),
            config,
        });
        if let Some(store) = store {
            let sweeper = expiry::sweep_forever(shared.clone(), store);
            tokio::spawn(shared.stopping.clone().run_until_cancelled_owned(sweeper));
        }
        Ok(Self { router: routes::router(shared.clone()), shared })
    }

    /// Accepts connections until the server is shut down.
    pub async fn serve(&self, listener: TcpListener) {
        let accepting = http::accept_forever(&self.shared, &self.router, listener);
        self.shared.stopping.run_until_cancelled(accepting).await;
    }

    /// A connection from inside this process. It speaks plain HTTP and WebSocket as any other
    /// does, needs no port, and is free of the limits on an address.
    pub fn connect(&self) -> DuplexStream {
        let (near, far) = tokio::io::duplex(PIPE_BYTES);
        let Self { shared, router } = self.clone();
        tokio::spawn(async move { http::serve(&shared, router, Box::new(far), Peer(None)).await });
        near
    }

    /// Finishes the moves in hand, closes every socket with 1012, and closes the database.
    pub async fn shut_down(&self) {
        let shared = &self.shared;
        shared.stopping.cancel();
        shared.registry.shut_down().await;
        if let Some(store) = &shared.services.store {
            store.close().await;
        }
        shared.sockets.close();
        shared.sockets.wait().await;
    }
}

fn open_store(storage: &Storage) -> Result<Option<Store>, StartError> {
    if storage.in_memory {
        return Ok(None);
    }
    let path = storage.data_dir.clone().or_else(default_data_dir).ok_or(StartError::NoDataDir)?;
    let options = Options { fsync: storage.fsync, max_bytes: storage.max_mib as u64 * MIB as u64 };
    match Store::open(&path, &options) {
        Ok(store) => {
            tracing::info!(directory = %path.display(), "rooms are stored");
            Ok(Some(store))
        }
        Err(StoreError::InUse) => Err(StartError::DataDirInUse { path }),
        Err(error) => Err(StartError::Storage { path, reason: error.to_string() }),
    }
}

fn services(config: &Config, store: Option<Store>) -> Services {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let workers = || Workers::new(cores.max(MIN_WORKERS), WORKER_PATIENCE);
    let limits = &config.limits;
    Services {
        store,
        clock: Clock::start(),
        limits: RoomLimits {
            players: limits.players_per_room,
            spectators: limits.spectators_per_room,
            board_growth_bytes: limits.board_growth_mib.saturating_mul(MIB),
        },
        idle_time: seconds(config.timeouts.idle_room_s),
        places: Arc::new(Semaphore::new(limits.rooms)),
        memory: MemoryBudget::new(limits.all_boards_mib.saturating_mul(MIB)),
        dealers: workers(),
        advisers: workers(),
        labourers: workers(),
        meters: Meters::default(),
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{SinkExt, StreamExt};
    use tokio_tungstenite::{WebSocketStream, client_async, tungstenite::Message};

    use super::*;
    use crate::room::Mail;

    async fn enter(server: &Server, room: &str) -> WebSocketStream<DuplexStream> {
        let url = format!("ws://localhost/ws/{room}");
        let (mut socket, _) = client_async(url, server.connect()).await.unwrap();
        socket.send(Message::text(r#"{"type":"join","name":"ada","create":{}}"#)).await.unwrap();
        for kind in ["welcome", "state"] {
            assert!(socket.next().await.unwrap().unwrap().to_string().contains(kind));
        }
        socket
    }

    #[tokio::test]
    async fn a_panic_ends_its_room_alone() {
        let mut config = Config::default();
        config.storage.in_memory = true;
        let server = Server::open(config).unwrap();
        let (mut doomed, mut spared) = (enter(&server, "a").await, enter(&server, "b").await);
        server.shared.registry.mailbox("a").send(Mail::Panic).await.unwrap();

        let Message::Close(Some(close)) = doomed.next().await.unwrap().unwrap() else { panic!() };
        assert_eq!(u16::from(close.code), 1011);
        spared.send(Message::text(r#"{"type":"reveal","row":0,"col":0}"#)).await.unwrap();
        assert!(spared.next().await.unwrap().unwrap().to_string().contains("diff"));
        enter(&server, "a").await;
    }
}
