//! Passwords, unlisted rooms, kicks, origins and proxies.

use serde_json::json;

use crate::support::{TestServer, assert_has, den, refused};

const BEHIND_A_PROXY: &str = "trusted_proxies = ['127.0.0.1']";

#[tokio::test]
async fn a_locked_room_takes_its_password_or_a_seats_token() {
    let server = TestServer::start().await;
    let ada = server.enter("den", json!({"create": den(), "password": "sésame"})).await;
    let mut bob = server.open("den").await;
    for fields in [
        json!({}),
        json!({"password": "sesame"}),
        json!({"role": "spectator"}),
        json!({"token": "made up"}),
        json!({"create": {}, "password": "mine now"}),
    ] {
        refused(bob.join(fields).await, "wrong_password");
    }
    assert_has!(bob.join(json!({"password": "sésame"})).await, {"type": "state"});
    assert_eq!(server.resume("den", &ada).await.you, ada.you);
}

#[tokio::test]
async fn an_address_gets_ten_wrong_passwords_a_minute() {
    let server = TestServer::with(BEHIND_A_PROXY).await;
    let _ada = server.enter("den", json!({"create": den(), "password": "right"})).await;
    let forgetful = server.forwarded_for("192.0.2.1");
    for _ in 0..10 {
        refused(forgetful.knock("den", json!({"password": "wrong"})).await, "wrong_password");
    }
    refused(forgetful.knock("den", json!({"password": "right"})).await, "rate_limited");
    server.forwarded_for("192.0.2.2").enter("den", json!({"password": "right"})).await;
}

#[tokio::test]
async fn a_kick_takes_the_seat_and_keeps_the_address_out() {
    let server = TestServer::with(BEHIND_A_PROXY).await;
    let mut ada = server.create("den", den()).await;
    let (rude, kind) = (server.forwarded_for("192.0.2.1"), server.forwarded_for("192.0.2.2"));
    let mut bob = rude.play("den", "bob").await;
    let sister = rude.play("den", "cy").await;
    refused(bob.ask(json!({"type": "kick", "player": ada.you})).await, "not_allowed");
    assert_has!(ada.ask(json!({"type": "kick", "player": bob.you})).await, {"type": "ack"});
    refused(bob.next_of("error").await, "kicked");
    assert_eq!(bob.closed().await, Some(1000));
    assert_has!(ada.received("left").next().unwrap(), {"id": bob.you});

    refused(rude.knock("den", json!({"token": bob.token})).await, "kicked");
    refused(rude.knock("den", json!({"role": "spectator"})).await, "kicked");
    assert_eq!(rude.resume("den", &sister).await.you, sister.you);

    let mut eve = kind.watch("den").await;
    ada.ask(json!({"type": "kick", "player": eve.you})).await;
    refused(eve.next_of("error").await, "kicked");
}

#[tokio::test]
async fn a_page_must_be_the_servers_own_or_a_configured_one() {
    let keys = "allowed_origins = ['https://games.example']\npublic_url = 'https://my.example/x'";
    let server = TestServer::with(keys).await;
    let status =
        async |origin: &str| server.with_header("origin", origin).try_open("den").await.err();
    let own = format!("http://{}", server.address);
    for origin in [&own, "https://games.example", "https://my.example"] {
        assert_eq!(status(origin).await, None, "{origin}");
    }
    for origin in ["https://other.example", "http://games.example", "http://127.0.0.1", "null"] {
        assert_eq!(status(origin).await, Some(403), "{origin}");
    }
}

#[tokio::test]
async fn a_forwarded_address_counts_only_as_far_as_a_trusted_proxy_wrote_it() {
    let one_each = "limits.connections_per_ip = 1";
    let direct = TestServer::with(one_each).await;
    let _first = direct.forwarded_for("192.0.2.1").open("den").await;
    assert_eq!(direct.forwarded_for("192.0.2.2").try_open("den").await.err(), Some(429));

    let proxied = TestServer::with(&format!("{one_each}\n{BEHIND_A_PROXY}")).await;
    let _first = proxied.forwarded_for("192.0.2.1").open("den").await;
    let _second = proxied.forwarded_for("2001:db8::1").open("den").await;
    for chain in ["192.0.2.9, 192.0.2.1", "2001:db8::2"] {
        assert_eq!(proxied.forwarded_for(chain).try_open("den").await.err(), Some(429), "{chain}");
    }
}
