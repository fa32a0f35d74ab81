//! How friends reach a hosted room, and what the server then shows them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use cosweep::{
    protocol::{DEFAULT_PORT, RoomName},
    server::{Config, Server, WebUrl},
};
use tokio::{net::TcpListener, sync::watch};

use super::{
    invite::Invitation,
    live_link::LinkState,
    tunnel::{Status, Tunnel},
};

pub enum Access {
    /// At this machine's own address.
    Lan,
    /// Through `cloudflared`, which is started here.
    Tunnel,
    /// Through a tunnel or a forwarded port that the user has set up.
    PublicUrl(WebUrl),
}

impl Access {
    pub fn default_bind(&self) -> SocketAddr {
        match self {
            Self::Lan => (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            // Nobody needs to know the port, so no other server can be in the way.
            Self::Tunnel => (Ipv4Addr::LOCALHOST, 0).into(),
            Self::PublicUrl(_) => (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
        }
    }

    /// For a server that listens on `bound`.
    pub fn config(&self, bound: SocketAddr) -> Config {
        let mut config = Config::default();
        // A forwarded port, or `ssh -R`, passes on whatever address a visitor claims.
        let has_proxy = match self {
            Self::Lan => false,
            Self::Tunnel => true,
            Self::PublicUrl(url) => url.is_https(),
        };
        if has_proxy {
            // It connects from this machine, and names the friend that it speaks for.
            for own in [
                Ipv4Addr::LOCALHOST.into(),
                Ipv6Addr::LOCALHOST.into(),
                from_this_machine(bound).ip(),
            ] {
                config.trust_proxy(own);
            }
        }
        config
    }

    /// Lets friends into `room`. Where the tunnel fails, the invitation says why.
    pub async fn open(
        &self,
        server: &Server,
        listener: TcpListener,
        bound: SocketAddr,
        room: &RoomName,
    ) -> (Invitation, Option<Tunnel>) {
        if !matches!(self, Self::Lan) {
            server.restrict_to(room.clone());
        }
        let serving = server.clone();
        tokio::spawn(async move { serving.serve(listener).await });

        let origin = from_this_machine(bound);
        let invitation = match self {
            Self::Lan => Invitation::direct(bound, room),
            Self::PublicUrl(url) => {
                let mut invitation = Invitation::at(url, room);
                invitation.notes.push(match bound.ip().is_loopback() {
                    true => format!(
                        "Point your tunnel at {origin}. A router needs --bind 0.0.0.0:{}.",
                        bound.port()
                    ),
                    false => format!("Point your tunnel or router at port {}.", bound.port()),
                });
                invitation
            }
            Self::Tunnel => return open_tunnel(server.clone(), bound, room.clone()).await,
        };
        server.set_public_url(invitation.public_url.clone());
        (invitation, None)
    }
}

/// Waits until the tunnel works, or has a problem. While there is none, the link is to this machine.
async fn open_tunnel(
    server: Server,
    bound: SocketAddr,
    room: RoomName,
) -> (Invitation, Option<Tunnel>) {
    let (sender, mut states) = watch::channel(LinkState::default());
    let tunnel = Tunnel::start(from_this_machine(bound), move |status| {
        let (invitation, problem) = match status {
            Status::Open(url) => (Invitation::at(&url, &room), None),
            Status::Interrupted { url, cause } => (Invitation::at(&url, &room), Some(cause)),
            Status::Closed { cause } => (Invitation::direct(bound, &room), Some(cause)),
        };
        server.set_public_url(invitation.public_url);
        let state = LinkState { link: invitation.link, problem };
        sender.send_if_modified(|shown| std::mem::replace(shown, state.clone()) != state);
    });
    let _ = states.changed().await;
    let link = states.borrow_and_update().link.clone();
    (
        Invitation { link, notes: Vec::new(), live_link: states.into(), public_url: None },
        Some(tunnel),
    )
}

/// Where a program on this machine finds a server that listens on `bound`.
fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    let address = match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        address => address,
    };
    SocketAddr::new(address, bound.port())
}
