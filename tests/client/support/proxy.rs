//! A reverse proxy that serves a server under `/games/mines`, and keeps its port over a restart.

use std::sync::{Arc, Mutex};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional},
    net::{TcpListener, TcpStream},
    runtime::Runtime,
};

const PREFIX: &str = "/games/mines";

pub struct Proxy {
    /// `HOST:PORT/PREFIX`.
    pub address: String,
    upstream: Arc<Mutex<Option<String>>>,
    _runtime: Runtime,
}

impl Proxy {
    pub fn to(server: &str) -> Self {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = format!("{}{PREFIX}", listener.local_addr().unwrap());
        let upstream = Arc::new(Mutex::new(Some(server.to_owned())));
        let current = upstream.clone();
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, current.lock().unwrap().clone()));
            }
        });
        Self { address, upstream, _runtime: runtime }
    }

    /// New connections go to `server`, or with none are closed.
    pub fn switch_to(&self, server: Option<&str>) {
        *self.upstream.lock().unwrap() = server.map(str::to_owned);
    }
}

async fn relay(client: TcpStream, server: Option<String>) -> Option<()> {
    let (mut client, mut request) = (BufReader::new(client), String::new());
    client.read_line(&mut request).await.ok()?;
    let rest = request.strip_prefix("GET ")?.strip_prefix(PREFIX)?;
    let mut server = TcpStream::connect(server?).await.ok()?;
    server.write_all(format!("GET {rest}").as_bytes()).await.ok()?;
    copy_bidirectional(&mut client, &mut server).await.ok().map(drop)
}
