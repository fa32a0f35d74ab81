//! Deleting old rooms, replays and profiles.

use std::{sync::Arc, time::Duration};

use super::registry::Registry;
use crate::{game::Millis, room::Services, server::config::Storage, store::Cutoffs};

const INTERVAL: Duration = Duration::from_secs(3600);
const SWEEPS_PER_SCRUB: usize = 24;
const DAY_MS: u64 = 86_400_000;

/// Sweeps at the start, and every hour. Once a day it also looks for damage.
pub async fn sweep_forever(storage: Storage, services: Arc<Services>, registry: Arc<Registry>) {
    for sweep in (0..SWEEPS_PER_SCRUB).cycle() {
        // Expiry spares the rooms that are in memory. A node that had these may have gone.
        registry.open_permanent_rooms().await;
        let now = services.clock.now();
        let days_ago = |days: usize| Millis(now.0.saturating_sub(days as u64 * DAY_MS));
        let cutoffs = Cutoffs {
            now,
            rooms_used_before: days_ago(storage.room_days),
            replays_ended_before: days_ago(storage.replay_days),
            profiles_used_before: days_ago(storage.profile_days),
        };
        if let Err(error) = services.store.expire(cutoffs).await {
            tracing::warn!(%error, "could not delete old rooms and replays");
        }
        if sweep == 0
            && let Err(error) = services.store.scrub().await
        {
            tracing::warn!(%error, "could not check the database for damage");
        }
        tokio::time::sleep(INTERVAL).await;
    }
}
