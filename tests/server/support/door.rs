//! The ways into a server: WebSockets and plain requests.

use std::net::SocketAddr;

use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{
    client_async,
    tungstenite::{ClientRequestBuilder, Error},
};

use super::{Client, assert_has};

#[derive(Clone)]
pub struct Door {
    pub address: SocketAddr,
    headers: Vec<(String, String)>,
}

pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Door {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, headers: Vec::new() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut door = self.clone();
        door.headers.push((name.into(), value.into()));
        door
    }

    /// With the token of `client`'s seat.
    pub fn holding(&self, client: &Client) -> Self {
        self.with_header("authorization", &format!("Bearer {}", client.token.as_str().unwrap()))
    }

    /// As a proxy would pass on a client at `address`.
    pub fn forwarded_for(&self, address: &str) -> Self {
        self.with_header("x-forwarded-for", address)
    }

    /// A socket that has not joined, or the status with which the upgrade was refused.
    pub async fn try_open(&self, room: &str) -> Result<Client, u16> {
        self.upgrade(TcpStream::connect(self.address).await.unwrap(), room).await
    }

    pub async fn upgrade(&self, stream: TcpStream, room: &str) -> Result<Client, u16> {
        stream.set_nodelay(true).unwrap();
        let url = format!("ws://{}/ws/{room}", self.address).parse().unwrap();
        let request = (self.headers.iter())
            .fold(ClientRequestBuilder::new(url), |request, (k, v)| request.with_header(k, v));
        match client_async(request, stream).await {
            Ok((socket, _)) => Ok(Client::new(socket)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn open(&self, room: &str) -> Client {
        self.try_open(room).await.unwrap()
    }

    /// What a `join` with these fields is answered with.
    pub async fn knock(&self, room: &str, fields: Value) -> Value {
        self.open(room).await.join(fields).await
    }

    pub async fn enter(&self, room: &str, fields: Value) -> Client {
        let mut client = self.open(room).await;
        assert_has!(client.join(fields).await, {"type": "state"});
        client
    }

    /// Ada makes a room.
    pub async fn create(&self, room: &str, settings: Value) -> Client {
        self.enter(room, json!({"create": settings})).await
    }

    pub async fn play(&self, room: &str, name: &str) -> Client {
        self.enter(room, json!({"name": name})).await
    }

    pub async fn watch(&self, room: &str) -> Client {
        self.enter(room, json!({"name": "eve", "role": "spectator"})).await
    }

    /// Takes the seat that `client` had.
    pub async fn resume(&self, room: &str, client: &Client) -> Client {
        self.enter(room, json!({"token": client.token})).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.request("GET", path, "").await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.request("DELETE", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        let body = body.to_string();
        let door = self.with_header("content-length", &body.len().to_string());
        door.with_header("content-type", "application/json").request("POST", path, &body).await
    }

    async fn request(&self, method: &str, path: &str, body: &str) -> Reply {
        let headers: String = self.headers.iter().map(|(k, v)| format!("{k}: {v}\r\n")).collect();
        let request =
            format!("{method} {path} HTTP/1.0\r\nHost: {}\r\n{headers}\r\n{body}", self.address);
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).await.unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), body: body.into() }
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let page = self.get("/metrics").await.body;
        let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {page}")).parse().unwrap()
    }
}
