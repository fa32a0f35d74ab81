//! What a server does beside serving where it is one of several nodes, and moving data in for them.

use std::{path::Path, sync::Arc, time::Duration};

use super::{config::DatabaseUrl, error::StartError, limits::Bans, rooms::Registry};
use crate::{room::AdminCommand, store::Node};

const BANS_INTERVAL: Duration = Duration::from_secs(2);

/// Copies the SQLite data in `directory` into a database, all or nothing. Returns how many rooms
/// that was, or `None` where this data had been imported before.
#[cfg_attr(not(feature = "postgres"), expect(unused_variables))]
pub async fn import(directory: &Path, database: &DatabaseUrl) -> Result<Option<u64>, StartError> {
    #[cfg(not(feature = "postgres"))]
    return Err(StartError::NoPostgres);
    #[cfg(feature = "postgres")]
    (crate::store::import(directory, database.expose()).await)
        .map_err(|error| StartError::Import { path: directory.into(), reason: error.to_string() })
}

pub(super) async fn follow_the_database(
    node: Arc<dyn Node>,
    registry: Arc<Registry>,
    bans: Arc<Bans>,
) {
    tokio::join!(close_lost_rooms(&*node, &registry), follow_bans(&*node, &registry, &bans));
}

/// Another node may have them by now, and their people should find it.
async fn close_lost_rooms(node: &dyn Node, registry: &Registry) {
    loop {
        node.lease_lost().await;
        registry.close_all();
    }
}

/// A node is told of each ban at once. This is for one that did not hear.
async fn follow_bans(node: &dyn Node, registry: &Registry, bans: &Bans) {
    loop {
        tokio::time::sleep(BANS_INTERVAL).await;
        // The lease reports a database that is away.
        for ban in bans.reload(node).await.unwrap_or_default() {
            registry
                .command_all(&AdminCommand::Expel {
                    network: ban.network,
                    why: bans.refusal(ban),
                    purge: false,
                })
                .await;
        }
    }
}
