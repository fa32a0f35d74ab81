//! What every connection is given.

use std::sync::{Arc, atomic::AtomicBool};

use tokio_util::sync::CancellationToken;

use crate::{
    room::Services,
    server::{
        cluster::Cluster,
        config::{Config, Timeouts},
        limits::{Allowances, Bans, Passwords, PerMinute},
        rooms::Registry,
    },
};

pub struct Context {
    pub(super) timeouts: Timeouts,
    pub(super) messages_per_second: u32,
    pub(super) allowances: Allowances,
    pub(super) visitors_make_rooms: bool,
    pub(super) has_public_races: bool,
    pub bans: Arc<Bans>,
    /// Where this server is one of several nodes.
    pub cluster: Option<Arc<Cluster>>,
    pub(super) new_rooms: PerMinute,
    /// Each is a write. Twice the connections of an address, so that all of them can come back.
    pub(super) profile_joins: PerMinute,
    pub(super) passwords: Passwords,
    pub(super) registry: Arc<Registry>,
    pub services: Arc<Services>,
    pub(super) stopping: CancellationToken,
    /// Whether stopping is the end of a hosted game, and not a restart.
    pub closed_by_host: AtomicBool,
}

impl Context {
    pub fn new(
        config: &Config,
        registry: Arc<Registry>,
        services: Arc<Services>,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Self {
            timeouts: config.timeouts.clone(),
            messages_per_second: config.limits.messages_per_second as u32,
            allowances: Allowances::new(config.limits.connections_per_ip),
            visitors_make_rooms: config.visitors_make_rooms,
            has_public_races: config.has_public_races(),
            bans: Bans::new(services.clone()),
            cluster: services.store.node().map(|node| Cluster::new(node, stopping.clone())),
            new_rooms: PerMinute::new(config.limits.new_rooms_per_minute),
            profile_joins: PerMinute::new(2 * config.limits.connections_per_ip.max(100)),
            passwords: Passwords::new(&services.worker_time),
            registry,
            services,
            stopping,
            closed_by_host: AtomicBool::new(false),
        })
    }
}
