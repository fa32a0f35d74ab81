//! What the admin's routes act on.

use std::sync::Arc;

use crate::{
    room::Services,
    server::{cluster::Cluster, config::Config, limits::Bans, rooms::Registry},
};

pub(crate) struct Admin {
    pub config: Arc<Config>,
    pub registry: Arc<Registry>,
    pub services: Arc<Services>,
    pub bans: Arc<Bans>,
    /// The other nodes, where an action is to reach them too.
    pub cluster: Option<Arc<Cluster>>,
}
