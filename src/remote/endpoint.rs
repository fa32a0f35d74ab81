//! A server's address, and the byte stream that leads to it.

use std::{
    fmt, io,
    net::{IpAddr, SocketAddr},
    sync::{Arc, LazyLock},
    time::Duration,
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use hyper::header::{HeaderMap, HeaderName};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpStream, lookup_host},
};
use tokio_rustls::{
    TlsConnector,
    rustls::{self, ClientConfig, RootCertStore, pki_types::ServerName},
};
use url::{Position, Url};

use super::Error;
use crate::protocol::{RoomName, printable};

/// Long enough for a slow link and a password's hash, short enough to wait for.
const EXCHANGE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long one address of a name has before the next is tried too, as RFC 8305 advises.
const HEAD_START: Duration = Duration::from_millis(250);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

/// A server to talk to. Parse a [`Link`](super::Link) to get one that is on the network.
#[derive(Clone)]
pub struct Endpoint {
    route: Route,
    forwarded_for: Option<IpAddr>,
}

#[derive(Clone)]
enum Route {
    /// An `http` or `https` address whose path, the prefix, ends with a slash.
    Network(Arc<Url>),
    InProcess(Arc<dyn Fn() -> Box<dyn Stream> + Send + Sync>),
}

impl Endpoint {
    pub(super) fn at(base: Url) -> Self {
        Self { route: Route::Network(base.into()), forwarded_for: None }
    }

    /// Where a redirect leads.
    pub(super) fn move_to(&mut self, base: Url) {
        self.route = Route::Network(base.into());
    }

    /// A server that is reached through the streams that `connect` makes, with no port.
    pub fn in_process<S>(connect: impl Fn() -> S + Send + Sync + 'static) -> Self
    where
        S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
    {
        Self { route: Route::InProcess(Arc::new(move || Box::new(connect()))), forwarded_for: None }
    }

    /// The same server, for a client that acts for someone at `address`. Each request names them
    /// in `X-Forwarded-For`, which a server heeds from its `trusted_proxies`.
    #[must_use]
    pub fn forwarded_for(self, address: IpAddr) -> Self {
        Self { forwarded_for: Some(address), ..self }
    }

    pub(super) fn add_headers(&self, headers: &mut HeaderMap) {
        let address = self.forwarded_for.and_then(|address| address.to_string().parse().ok());
        headers.extend(address.map(|value| (HeaderName::from_static("x-forwarded-for"), value)));
    }

    /// The link to `room` on this server, for browsers and terminals alike.
    pub fn link_to(&self, room: &RoomName) -> String {
        format!("{self}/r/{room}")
    }

    pub(super) fn url(&self) -> Option<&Url> {
        match &self.route {
            Route::Network(url) => Some(url),
            Route::InProcess(_) => None,
        }
    }

    /// The value of the `Host` header, and the path prefix.
    pub(super) fn authority_and_prefix(&self) -> (&str, &str) {
        match &self.route {
            Route::Network(url) => (&url[Position::BeforeHost..Position::AfterPort], url.path()),
            Route::InProcess(_) => ("localhost", "/"),
        }
    }

    /// Fails where `exchange` takes too long.
    pub(super) async fn in_time<T>(
        &self,
        exchange: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let late = |_| Error::timed_out(self);
        tokio::time::timeout(EXCHANGE_TIMEOUT, exchange).await.map_err(late)?
    }

    pub(super) async fn dial(&self) -> Result<Box<dyn Stream>, Error> {
        let url = match &self.route {
            Route::Network(url) => url,
            Route::InProcess(connect) => return Ok(connect()),
        };
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let unknown = |_| Error::network(format!("cannot find {host}; check its spelling"));
        let port = url.port_or_known_default().unwrap_or_default();
        let addresses: Vec<SocketAddr> =
            lookup_host((host, port)).await.map_err(unknown)?.collect();
        let attempts = addresses.into_iter().map(TcpStream::connect);
        let tcp = first_success(attempts).await.map_err(|cause| self.unreachable(&cause))?;
        tcp.set_nodelay(true).map_err(|cause| self.unreachable(&cause))?;
        if url.scheme() == "http" {
            return Ok(Box::new(tcp));
        }
        secure(host, tcp).await.map_err(|cause| {
            Error::network(format!(
                "no secure connection to {self}: {}; check that it serves TLS, and name a \
                 private certificate in SSL_CERT_FILE",
                printable(&cause.to_string())
            ))
        })
    }

    fn unreachable(&self, cause: &io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::ConnectionRefused => Error::refused(self),
            io::ErrorKind::TimedOut => Error::timed_out(self),
            _ => Error::network(format!("cannot reach {self}: {cause}; check the network")),
        }
    }
}

/// Starts each attempt once the one before has failed or had its head start.
async fn first_success<T>(
    mut attempts: impl Iterator<Item = impl Future<Output = io::Result<T>>>,
) -> io::Result<T> {
    let mut running = FuturesUnordered::new();
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    loop {
        running.extend(attempts.next());
        match tokio::time::timeout(HEAD_START, running.next()).await {
            Ok(Some(Ok(success))) => return Ok(success),
            Ok(Some(Err(cause))) => failure = cause,
            Ok(None) => return Err(failure),
            Err(_) => {}
        }
    }
}

/// Trusts what the system does.
pub(crate) fn system_tls() -> Result<Arc<ClientConfig>, rustls::Error> {
    static CONFIG: LazyLock<Result<Arc<ClientConfig>, rustls::Error>> = LazyLock::new(|| {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        #[expect(deprecated, reason = "for want of post-quantum key exchange, as in the server")]
        let provider = rustls::crypto::ring::default_provider();
        let builder = ClientConfig::builder_with_provider(provider.into());
        let builder = builder.with_safe_default_protocol_versions()?;
        Ok(builder.with_root_certificates(roots).with_no_client_auth().into())
    });
    CONFIG.clone()
}

async fn secure(host: &str, tcp: TcpStream) -> io::Result<Box<dyn Stream>> {
    let connector = TlsConnector::from(system_tls().map_err(io::Error::other)?);
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    Ok(Box::new(connector.connect(name, tcp).await?))
}

impl fmt::Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (authority, prefix) = self.authority_and_prefix();
        let scheme = match &self.route {
            Route::Network(url) => url.scheme(),
            Route::InProcess(_) => "local",
        };
        write!(formatter, "{scheme}://{authority}{}", prefix.trim_end_matches('/'))
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::{Instant, sleep};

    use super::*;

    /// An attempt that ends after `ms`, and succeeds where it has a name.
    async fn attempt((ms, name): (u64, Option<&str>)) -> io::Result<&str> {
        sleep(Duration::from_millis(ms)).await;
        name.ok_or(io::ErrorKind::ConnectionRefused.into())
    }

    #[tokio::test(start_paused = true)]
    async fn a_silent_address_holds_the_next_up_only_for_its_head_start() {
        let start = Instant::now();
        let addresses = [(60_000, None), (0, None), (0, Some("third"))];
        assert_eq!(first_success(addresses.into_iter().map(attempt)).await.unwrap(), "third");
        assert_eq!(start.elapsed(), HEAD_START);
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_address_is_waited_for_where_the_others_fail() {
        let addresses = [(900, Some("first")), (0, None)];
        assert_eq!(first_success(addresses.into_iter().map(attempt)).await.unwrap(), "first");
        let failure = first_success([(0, None), (900, None)].into_iter().map(attempt)).await;
        assert_eq!(failure.unwrap_err().kind(), io::ErrorKind::ConnectionRefused);
    }
}
