//! Where a user's records are: on a server, or with the games on this machine.

use anyhow::{Context, Result, ensure};
use cosweep::remote::{Endpoint, Link};

use crate::{
    local::{LocalServer, private_config},
    profiles, seats,
};

/// The folder of the games, and the name of their profile.
pub const LOCAL: &str = "play";

pub struct Home {
    pub server: Endpoint,
    pub secret: String,
    local: Option<LocalServer>,
}

impl Home {
    /// Runs `work` with the server that `link` names, or else with this machine's.
    pub async fn visit<T>(
        link: Option<Link>,
        work: impl AsyncFnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let (server, name, local) = match link {
            Some(Link { server, .. }) => (server.clone(), server.to_string(), None),
            None => {
                let local =
                    LocalServer::open(private_config(), seats::data_dir().as_deref(), LOCAL)?;
                (local.endpoint(), LOCAL.to_owned(), Some(local))
            }
        };
        let secret = profiles::secret(&name).context("cannot keep a profile on this machine")?;
        let home = Self { server, secret, local };
        let outcome = async {
            let is_busy = home.local.iter().any(|local| local.notice.is_some());
            ensure!(!is_busy, "another cosweep is playing on this machine; quit it first");
            work(&home).await
        };
        let outcome = outcome.await;
        if let Some(local) = home.local {
            local.server.shut_down().await;
        }
        outcome
    }

    /// As [`visit`](Self::visit), but on this machine for each place where games are stored.
    /// One that a running cosweep holds gives `None`.
    pub async fn visit_each<T>(
        link: Option<Link>,
        work: impl AsyncFn(&Self) -> Result<T>,
    ) -> Result<Vec<Option<T>>> {
        let (None, Some(data_dir)) = (&link, seats::data_dir()) else {
            return Ok(vec![Some(Self::visit(link, work).await?)]);
        };
        let secret = profiles::secret(LOCAL).context("cannot keep a profile on this machine")?;
        let mut outcomes = Vec::new();
        for local in LocalServer::each_stored(&data_dir) {
            let Some(local) = local? else {
                outcomes.push(None);
                continue;
            };
            let home = Self { server: local.endpoint(), secret: secret.clone(), local: None };
            let outcome = work(&home).await;
            local.server.shut_down().await;
            outcomes.push(Some(outcome?));
        }
        Ok(outcomes)
    }

    pub fn is_local(&self) -> bool {
        self.local.is_some()
    }
}
