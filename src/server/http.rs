//! Accepting connections, and serving HTTP on them until they are upgraded.

use std::{io::ErrorKind, sync::Arc, time::Duration};

use axum::Router;
use futures_util::FutureExt;
use hyper::{
    Request,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};

use super::{
    config::seconds,
    instance::Shared,
    peer::{Peer, household},
    transport::Transport,
};

/// Far more than any browser sends, and far less than hyper's default of 400 KiB.
const MAX_HEADER_BYTES: usize = 32 << 10;
/// Ends a client that reads its answer too slowly. A WebSocket is no longer HTTP, and is spared.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(300);
/// Out of file descriptors, `accept` fails at once, again and again.
const REST_AFTER_ERROR: Duration = Duration::from_millis(100);

pub(super) async fn accept_forever(shared: &Arc<Shared>, router: &Router, listener: TcpListener) {
    loop {
        let (stream, address) = match listener.accept().await {
            Ok((stream, address)) => (stream, address.ip()),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                tracing::warn!(%error, "could not accept a connection");
                sleep(REST_AFTER_ERROR).await;
                continue;
            }
        };
        // A proxy speaks for many, and who they are is not known before the headers.
        let counted_as = (!shared.config.trusts(address)).then(|| household(address));
        let Ok(pass) = shared.requests.enter(counted_as) else { continue };
        let (shared, router) = (shared.clone(), router.clone());
        tokio::spawn(async move {
            if let Some(transport) = secure(&shared, stream).await {
                serve(&shared, router, transport, Peer(Some(address))).await;
            }
            drop(pass);
        });
    }
}

async fn secure(shared: &Shared, stream: TcpStream) -> Option<Transport> {
    stream.set_nodelay(true).ok()?;
    let Some(tls) = &shared.tls else { return Some(Box::new(stream)) };
    let handshake = timeout(seconds(shared.config.timeouts.headers_s), tls.accept(stream));
    Some(Box::new(Box::pin(handshake).await.ok()?.ok()?))
}

pub(super) async fn serve(shared: &Shared, router: Router, transport: Transport, peer: Peer) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(seconds(shared.config.timeouts.headers_s))
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(transport), service)
        .with_upgrades()
        .boxed();
    let bounded = shared.stopping.run_until_cancelled(timeout(MAX_CONNECTION_TIME, connection));
    if let Some(Ok(Err(error))) = bounded.await {
        tracing::debug!(%error, "an HTTP connection failed");
    }
}
