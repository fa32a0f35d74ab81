//! Finding the host that takes writes, and leaving one that no longer does.

use std::{
    error::Error,
    iter,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use deadpool::managed::{Manager, Metrics, RecycleError, RecycleResult};
use deadpool_postgres::ClientWrapper;
use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};
use rustls_tokio_postgres::MakeRustlsConnect;
use tokio::{net::lookup_host, time::timeout};
use tokio_postgres::NoTls;
use tokio_util::sync::CancellationToken;

use crate::shares::lock;

/// How long one host is tried alone. A frozen one still accepts TCP, and only then is silent.
const HEAD_START: Duration = Duration::from_millis(500);

pub(super) struct Host {
    /// What its certificate must name, or the directory of its Unix socket.
    pub name: String,
    /// Where set, the name is not looked up.
    pub address: Option<IpAddr>,
    pub port: u16,
    pub config: tokio_postgres::Config,
}

impl Host {
    pub fn is_socket(&self) -> bool {
        self.name.starts_with('/') && self.address.is_none()
    }
}

/// Makes the connections of all of a node's pools.
pub(super) struct Connector {
    hosts: Vec<Host>,
    tls: MakeRustlsConnect,
    /// For each address, from the first packet to the first answer.
    timeout: Option<Duration>,
    primary: Mutex<Primary>,
}

/// The server that was connected to last.
#[derive(Default)]
struct Primary {
    host: usize,
    /// Tells it from any other, also where both are behind one name or one proxy.
    started_at: String,
    /// Closes the connections to it.
    replaced: CancellationToken,
}

impl Connector {
    pub fn new(hosts: Vec<Host>, tls: MakeRustlsConnect, timeout: Option<Duration>) -> Self {
        Self { hosts, tls, timeout, primary: Mutex::default() }
    }

    /// Fails with each host's cause.
    async fn connect(&self) -> Result<ClientWrapper, String> {
        let first = lock(&self.primary).host;
        let order = (0..self.hosts.len()).map(|offset| (first + offset) % self.hosts.len());
        first_success(order.map(|index| async move {
            let Host { name, port, .. } = &self.hosts[index];
            self.connect_to_host(index).await.map_err(|cause| format!("{name}:{port}: {cause}"))
        }))
        .await
    }

    async fn connect_to_host(&self, index: usize) -> Result<ClientWrapper, String> {
        let host = &self.hosts[index];
        let addresses: Vec<Option<IpAddr>> = if host.is_socket() || host.address.is_some() {
            vec![host.address]
        } else {
            let found = lookup_host((&*host.name, host.port)).await.map_err(|it| it.to_string())?;
            found.map(|address| Some(address.ip())).collect()
        };
        let limit = self.timeout.unwrap_or(Duration::MAX);
        first_success(addresses.into_iter().map(|address| async move {
            let attempt = timeout(limit, self.connect_to_address(index, address)).await;
            attempt.map_err(|_| "no answer within connect_timeout")?
        }))
        .await
    }

    async fn connect_to_address(
        &self,
        host: usize,
        address: Option<IpAddr>,
    ) -> Result<ClientWrapper, String> {
        let mut config = self.hosts[host].config.clone();
        let describe = |error| causes(&error);
        let (client, mut connection): (_, BoxFuture<_>) = match address {
            Some(address) => {
                let connected = config.hostaddr(address).connect(self.tls.clone()).await;
                connected.map(|(client, connection)| (client, connection.boxed()))
            }
            None => {
                config.connect(NoTls).await.map(|(client, connection)| (client, connection.boxed()))
            }
        }
        .map_err(describe)?;

        let sql = "SELECT current_setting('server_encoding'), pg_postmaster_start_time()::text";
        let row = tokio::select! {
            row = client.query_typed_one(sql, &[]) => row.map_err(describe)?,
            _ = &mut connection => return Err("it closed the connection".into()),
        };
        let encoding: &str = row.try_get(0).map_err(describe)?;
        if encoding != "UTF8" {
            return Err(format!(
                "the database's encoding is {encoding}, and names and chat need UTF8; make one \
                 with `createdb --encoding UTF8 --template template0`"
            ));
        }
        let replaced = self.follow(host, row.try_get(1).map_err(describe)?);
        let task = tokio::spawn(async move {
            if let Some(Err(error)) = replaced.run_until_cancelled(connection).await {
                tracing::warn!(error = %causes(&error), "a connection to the database has failed");
            }
        });
        Ok(ClientWrapper::new(client, task))
    }

    /// Where another server takes the writes now, all connections to the last one are closed.
    /// Each would otherwise have to time out by itself.
    fn follow(&self, host: usize, started_at: String) -> CancellationToken {
        let mut primary = lock(&self.primary);
        if primary.started_at != started_at {
            std::mem::take(&mut primary.replaced).cancel();
        }
        (primary.host, primary.started_at) = (host, started_at);
        primary.replaced.clone()
    }
}

/// The first of `attempts` runs alone until it fails or its head start is over, and then all do.
async fn first_success<T>(
    attempts: impl Iterator<Item = impl Future<Output = Result<T, String>>>,
) -> Result<T, String> {
    let mut waiting: Vec<_> = attempts.collect();
    let mut running: FuturesUnordered<_> = waiting.drain(..waiting.len().min(1)).collect();
    let mut failures = Vec::new();
    match timeout(HEAD_START, running.next()).await {
        Ok(Some(Ok(success))) => return Ok(success),
        Ok(Some(Err(failure))) => failures.push(failure),
        Ok(None) | Err(_) => {}
    }
    running.extend(waiting);
    while let Some(outcome) = running.next().await {
        match outcome {
            Ok(success) => return Ok(success),
            Err(failure) => failures.push(failure),
        }
    }
    failures.dedup();
    Err(failures.join("; "))
}

/// What a pool gets its connections from.
pub(super) struct Source(pub Arc<Connector>);

impl Manager for Source {
    type Type = ClientWrapper;
    type Error = String;

    fn create(&self) -> impl Future<Output = Result<ClientWrapper, String>> + Send {
        self.0.connect().boxed()
    }

    async fn recycle(&self, client: &mut ClientWrapper, _: &Metrics) -> RecycleResult<String> {
        if client.is_closed() { Err(RecycleError::message("closed")) } else { Ok(()) }
    }
}

/// The driver's own messages say little, such as "error connecting to server".
pub(super) fn causes(error: &dyn Error) -> String {
    let causes = iter::successors(Some(error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
