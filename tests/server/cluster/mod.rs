//! Several nodes as one server, on a real PostgreSQL.

mod admin;
mod certificates;
mod contention;
mod database;
mod failover;
mod faults;
mod import;
mod migration;
mod network;
#[expect(dead_code, reason = "the load test uses the rest")]
#[path = "../../postgres/mod.rs"]
mod postgres;
mod relays;

use std::{fs, net::SocketAddr, ops::Deref};

use futures_util::future::join_all;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use self::{
    network::Network,
    postgres::{Postgres, private_address},
};
use crate::{
    admin::TOKEN,
    support::{Door, Process, command},
};

pub struct Node {
    process: Process,
    flags: Vec<String>,
    directory: TempDir,
    to_database: Network,
    from_nodes: Network,
}

impl Node {
    /// `databases` are tried in turn. `keys` are lines of configuration.
    async fn start(databases: &[SocketAddr], keys: &str) -> Self {
        let (directory, bind) = (TempDir::new().unwrap(), private_address());
        let usual = "trusted_proxies = '127.0.0.1'\nlimits.messages_per_second = 100000";
        fs::write(directory.path().join("config.toml"), format!("{usual}\n{keys}")).unwrap();
        let (to_database, from_nodes) = (Network::default(), Network::default());
        let hosts = join_all(
            databases.iter().map(async |&host| to_database.way_to(host).await.to_string()),
        );
        let flags = vec![
            format!("--bind={bind}"),
            format!("--advertise={}", from_nodes.way_to(bind).await),
            format!("--database=postgres://cosweep@{}/postgres", hosts.await.join(",")),
        ];
        Self {
            process: Self::spawn(&directory, &flags).await,
            flags,
            directory,
            to_database,
            from_nodes,
        }
    }

    async fn spawn(directory: &TempDir, flags: &[String]) -> Process {
        let log = std::env::var("RUST_LOG").unwrap_or("off".into());
        let variables = [("RUST_LOG", log.as_str()), ("COSWEEP_ADMIN_TOKEN", TOKEN)];
        Process::spawn(command(directory.path()).args(flags).envs(variables)).await
    }

    fn signal(&self, signal: Signal) {
        let pid = Pid::from_raw(self.process.child.id().unwrap() as i32).unwrap();
        kill_process(pid, signal).unwrap();
    }

    async fn end(&mut self, signal: Signal) {
        self.signal(signal);
        self.process.child.wait().await.unwrap();
    }

    async fn start_again(&mut self) {
        self.process = Self::spawn(&self.directory, &self.flags).await;
    }
}

impl Deref for Node {
    type Target = Door;

    fn deref(&self) -> &Door {
        &self.process
    }
}

/// They start at once, on an empty database.
pub async fn nodes<const N: usize>(keys: &str) -> (Postgres, [Node; N]) {
    let postgres = Postgres::start();
    let nodes =
        join_all([[postgres.address]; N].iter().map(|database| Node::start(database, keys))).await;
    (postgres, nodes.try_into().ok().unwrap())
}
