//! HTTPS, with a certificate made here.

use std::{fs, sync::Arc};

use futures_util::{SinkExt, StreamExt};
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio_rustls::{
    TlsConnector,
    rustls::{ClientConfig, RootCertStore, crypto::ring},
};
use tokio_tungstenite::{client_async, tungstenite::Message};

use crate::{command_line::failure, support::TestServer};

const FILES: &str = "tls = { certificate = 'chain.pem', key = 'key.pem' }";

#[tokio::test]
async fn a_room_plays_over_tls() {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("chain.pem"), made.cert.pem()).unwrap();
    fs::write(directory.path().join("key.pem"), made.signing_key.serialize_pem()).unwrap();
    let server = TestServer::in_directory(directory, FILES).await;

    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    #[expect(deprecated, reason = "the provider that the server uses")]
    let config = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let stream = TcpStream::connect(server.address).await.unwrap();
    let connector = TlsConnector::from(Arc::new(config));
    let stream = connector.connect("localhost".try_into().unwrap(), stream).await.unwrap();
    let (mut socket, _) = client_async("wss://localhost/ws/den", stream).await.unwrap();

    // The state is larger than what TLS buffers, so it takes several writes.
    let join = r#"{"type":"join","name":"ada","create":{"rows":256,"cols":256}}"#;
    for message in [join, r#"{"type":"reveal","row":0,"col":0}"#] {
        socket.send(Message::text(message)).await.unwrap();
    }
    for kind in ["welcome", "state", "diff"] {
        let text = socket.next().await.unwrap().unwrap().into_text().unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["type"], kind);
    }
}

#[tokio::test]
async fn a_file_that_is_no_certificate_is_named() {
    let directory = TempDir::new().unwrap();
    for (file, text) in [("config.toml", FILES), ("chain.pem", "hello"), ("key.pem", "hello")] {
        fs::write(directory.path().join(file), text).unwrap();
    }
    let (status, message) = failure(directory.path(), &["--check-config"]).await;
    assert!(status == Some(1) && message.contains("chain.pem"), "{message}");
}
