//! Accepting SSH connections until the gateway is shut down.

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use cosweep::{
    protocol::RoomName,
    remote::{Endpoint, Link},
    server::{Server, listen},
};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    connection::{self, Shared},
    host_key::HostKey,
    limits::OpenConnections,
    visit::Destination,
};

const HOST_KEY_FILE: &str = "ssh_host_ed25519_key";
/// Out of file descriptors, `accept` fails at once, again and again.
const REST_AFTER_ERROR: Duration = Duration::from_millis(100);
/// How long visitors' terminals may take to be given back at a shutdown.
const SHUTDOWN_TIME: Duration = Duration::from_secs(5);

/// A port and a host key. Visitors wait until it is given somewhere to lead them.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    key: HostKey,
}

impl Listener {
    pub async fn open(address: SocketAddr, data_dir: Option<PathBuf>) -> Result<Self> {
        let socket = listen(address).await?;
        let data_dir = data_dir.context("the SSH host key needs a directory; give --data-dir")?;
        let key = HostKey::open(&data_dir.join(HOST_KEY_FILE))?;
        Ok(Self { address: socket.local_addr()?, socket, key })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn fingerprint(&self) -> String {
        self.key.fingerprint()
    }

    /// Leads to the server that `link` names, which browsers know as `public_url`. Where the link
    /// names a room, only to that.
    pub fn serve_remote(self, link: Link, public_url: String) -> Gateway {
        self.serve(Destination {
            endpoint: Box::new(move |visitor| link.server.clone().forwarded_for(visitor)),
            only_room: link.room,
            link: Box::new(move |room| format!("{public_url}/r/{room}")),
            farewell: "the gateway has shut down",
        })
    }

    /// Leads only to `room`, in this process, which browsers reach by `link`.
    pub fn serve_hosted(
        self,
        server: Server,
        room: RoomName,
        link: impl Fn() -> String + Send + Sync + 'static,
    ) -> Gateway {
        self.serve(Destination {
            endpoint: Box::new(move |visitor| {
                let server = server.clone();
                Endpoint::in_process(move || server.connect_from(visitor))
            }),
            only_room: Some(room),
            link: Box::new(move |_| link()),
            farewell: "the host closed the room",
        })
    }

    fn serve(self, destination: Destination) -> Gateway {
        let (stopping, connections) = (CancellationToken::new(), TaskTracker::new());
        let shared = Shared::new(self.key, destination, stopping.clone());
        let accepting = accept_forever(self.socket, shared.into(), connections.clone());
        tokio::spawn(stopping.clone().run_until_cancelled_owned(accepting));
        Gateway { stopping, connections }
    }
}

pub struct Gateway {
    stopping: CancellationToken,
    connections: TaskTracker,
}

impl Gateway {
    /// Tells each visitor, and gives their terminals back.
    pub async fn shut_down(self) {
        self.stopping.cancel();
        self.connections.close();
        let _ = timeout(SHUTDOWN_TIME, self.connections.wait()).await;
    }
}

async fn accept_forever(listener: TcpListener, shared: Arc<Shared>, connections: TaskTracker) {
    let mut open = OpenConnections::default();
    loop {
        let Ok((stream, address)) = listener.accept().await else {
            sleep(REST_AFTER_ERROR).await;
            continue;
        };
        let (shared, address) = (shared.clone(), address.ip().to_canonical());
        match open.admit(address) {
            Some(permit) => connections.spawn(async move {
                connection::serve(shared, stream, address).await;
                drop(permit);
            }),
            None => connections.spawn(turn_away(stream)),
        };
    }
}

/// A line may come before SSH's own greeting, and `ssh -v` shows it.
async fn turn_away(mut stream: TcpStream) {
    let _ = stream.write_all(b"cosweep: too many connections; try again later\r\n").await;
}
