//! The gateway of a build without the feature `ssh`: it cannot be opened, and says how to get it.

use std::{convert::Infallible, net::SocketAddr, path::PathBuf};

use anyhow::{Result, bail};
use cosweep::{protocol::RoomName, remote::Link, server::Server};

pub struct Listener(Infallible);

impl Listener {
    pub async fn open(_: SocketAddr, _: Option<PathBuf>) -> Result<Self> {
        bail!(
            "this cosweep was built without SSH; add --features ssh to cargo's command, as in \
             cargo install --locked --path . --features ssh"
        )
    }

    pub fn address(&self) -> SocketAddr {
        match self.0 {}
    }

    pub fn fingerprint(&self) -> String {
        match self.0 {}
    }

    pub fn serve_remote(self, _: Link, _: String) -> Self {
        self
    }

    pub fn serve_hosted(self, _: Server, _: RoomName, _: impl Fn() -> String) -> Self {
        self
    }

    pub async fn shut_down(self) {}
}
