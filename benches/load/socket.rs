//! A WebSocket that never blocks once it is open.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpStream},
    time::Duration,
};

use anyhow::{Result, anyhow, bail};
use mio::{Interest, Registry, Token};
use tokio_tungstenite::tungstenite::{
    ClientRequestBuilder, Error, Message, Utf8Bytes, WebSocket, client::client_with_config,
    protocol::WebSocketConfig,
};

/// tungstenite zeroes this much before each read, so its default of 128 KiB would be the bottleneck.
const READ_BYTES: usize = 4096;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);

/// `from` is the address to seem to come from, where the server trusts loopback as a proxy.
pub fn upgrade_request(
    server: SocketAddr,
    room: &str,
    from: Option<Ipv4Addr>,
) -> Result<ClientRequestBuilder> {
    let request = ClientRequestBuilder::new(format!("ws://{server}/ws/{room}").parse()?);
    Ok(from.iter().fold(request, |it, from| it.with_header("x-forwarded-for", from.to_string())))
}

pub struct Socket {
    inner: WebSocket<Stream>,
    unflushed: bool,
}

impl Socket {
    pub fn open(
        server: SocketAddr,
        request: ClientRequestBuilder,
        registry: &Registry,
        token: Token,
    ) -> Result<Self> {
        let blocking = TcpStream::connect(server)?;
        blocking.set_nodelay(true)?;
        blocking.set_read_timeout(Some(HANDSHAKE_TIMEOUT))?;
        let stream =
            Stream { tcp: mio::net::TcpStream::from_std(blocking.try_clone()?), dry: None };
        let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
        let (mut inner, _) = client_with_config(request, stream, Some(config))
            .map_err(|error| anyhow!("the upgrade failed: {error}"))?;
        blocking.set_nonblocking(true)?;
        registry.register(&mut inner.get_mut().tcp, token, Interest::READABLE)?;
        Ok(Self { inner, unflushed: false })
    }

    pub fn queue(&mut self, text: String) -> Result<()> {
        self.unflushed = true;
        Ok(self.inner.write(Message::text(text))?)
    }

    pub fn flush(&mut self) -> Result<()> {
        if std::mem::take(&mut self.unflushed) {
            self.inner.flush()?;
        }
        Ok(())
    }

    /// To be called when the poll names this socket.
    pub fn wake(&mut self) {
        self.inner.get_mut().dry = Some(false);
    }

    /// The next message that has arrived. Pings are answered on the way.
    pub fn receive(&mut self) -> Result<Option<Utf8Bytes>> {
        loop {
            match self.inner.read() {
                Ok(Message::Text(text)) => return Ok(Some(text)),
                Ok(Message::Close(reason)) => bail!("the server closed a socket: {reason:?}"),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Saves the system call that would only say "nothing more": a short read has said so already.
struct Stream {
    tcp: mio::net::TcpStream,
    /// `None` while the handshake blocks.
    dry: Option<bool>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.dry == Some(true) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = self.tcp.read(buffer)?;
        self.dry = self.dry.map(|_| count < buffer.len());
        Ok(count)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tcp.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.tcp.flush()
    }
}
