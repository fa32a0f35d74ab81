//! All the processes of one contender: a server, or nodes and their database.

use std::{fs, net::SocketAddr, path::Path};

use anyhow::Result;

use crate::{
    contender::{Contender, Shape},
    postgres::Postgres,
    process::{Cpu, Process, cpu_of},
};

pub struct Deployment {
    /// Where clients connect.
    pub address: SocketAddr,
    servers: Vec<Process>,
    /// It shares the generator's core.
    database: Option<Postgres>,
}

impl Deployment {
    pub fn start(
        contender: &Contender,
        rooms: usize,
        keys: &str,
        core: usize,
        scratch: &Path,
    ) -> Result<Self> {
        let database = (contender.shape != Shape::Single).then(Postgres::start);
        let url = database.as_ref().map(Postgres::url).unwrap_or_default();
        let start = || Process::start(contender, keys, &url, core, scratch);
        let mut servers = Vec::new();
        if let (Shape::Relay, Some(database)) = (contender.shape, &database) {
            servers.push(start()?.0);
            // The first node owns every room, so that the second relays every socket.
            database.query(&format!(
                "SELECT set_config('cosweep.format', format::text, false) FROM cosweep;
                INSERT INTO leases (room, node) SELECT 'load-' || index, id FROM nodes, generate_series(0, {rooms}) AS index"
            ));
        }
        let (server, address) = start()?;
        servers.push(server);
        Ok(Self { address, servers, database })
    }

    pub fn cpu(&self) -> Result<Cpu> {
        self.servers.iter().try_fold(Cpu { total: 0.0, kernel: 0.0 }, |sum, server| {
            let Cpu { total, kernel } = server.cpu()?;
            Ok(Cpu { total: sum.total + total, kernel: sum.kernel + kernel })
        })
    }

    /// Seconds, of the processes that it has now.
    pub fn database_cpu(&self) -> Result<Option<f64>> {
        let Some(pid) = self.database.as_ref().map(Postgres::pid) else { return Ok(None) };
        let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children"))?;
        let used = children.split_whitespace().filter_map(|child| cpu_of(child.parse().ok()?).ok());
        Ok(Some(used.map(|cpu| cpu.total).sum()))
    }

    pub fn resident_bytes(&self) -> Result<f64> {
        self.servers.iter().map(Process::resident_bytes).sum()
    }
}
