//! Setting up what rooms share, from the configuration.

use std::{sync::Arc, thread, time::Duration};

use tokio_util::sync::CancellationToken;

use crate::{
    game::Day,
    room::{Clock, IdleRooms, Metrics, RoomConfig, Services},
    server::{
        config::{Config, DatabaseUrl, Storage, default_data_dir, seconds},
        error::StartError,
    },
    shares::{BlockingPool, Budget, Meter},
    store::{MemoryStore, Options, SqliteStore, Store, StoreError},
};

const MIB: usize = 1 << 20;
/// With fewer workers, a couple of hopeless no-guess searches would hold up every other room's.
const MIN_WORKERS: usize = 4;
/// How long work that may be refused waits for a worker.
const WORKER_TIMEOUT: Duration = Duration::from_secs(1);
/// Playing this many again takes some tens of milliseconds.
const ENTRIES_PER_CHECKPOINT: usize = 10_000;

pub fn room_config(config: &Config, services: &Services) -> RoomConfig {
    let limits = &config.limits;
    RoomConfig {
        max_players: limits.players_per_room,
        max_spectators: limits.spectators_per_room,
        max_bots: limits.bots_per_room,
        board_growth_bytes: limits.board_growth_mib.saturating_mul(MIB),
        places: services.places.clone(),
        memory: services.memory.clone(),
        ahead_slices: Default::default(),
        bots: Budget::new(limits.bots),
        server_started: services.clock.now(),
        is_node: services.store.node().is_some(),
        permanent_rooms: config.rooms.clone(),
        daily_key: services.store.profiles().daily_key(),
        today: Day::today,
    }
}

/// Joins the nodes of a database, as the one that they reach at `address`.
#[cfg(feature = "postgres")]
pub async fn open_shared_store(
    url: &DatabaseUrl,
    address: String,
    storage: &Storage,
) -> Result<Box<dyn Store>, StartError> {
    let store = crate::store::PostgresStore::open(
        url.expose(),
        address.clone(),
        storage.max_mib as u64 * MIB as u64,
    );
    let store = store.await.map_err(|error| StartError::Database { reason: error.to_string() })?;
    tracing::info!("rooms are stored in PostgreSQL; other nodes reach this one at {address}");
    Ok(Box::new(store))
}

#[cfg(not(feature = "postgres"))]
pub async fn open_shared_store(
    _: &DatabaseUrl,
    _: String,
    _: &Storage,
) -> Result<Box<dyn Store>, StartError> {
    Err(StartError::NoPostgres)
}

pub fn open_store(storage: &Storage) -> Result<Box<dyn Store>, StartError> {
    if storage.in_memory {
        return Ok(Box::new(MemoryStore::new()));
    }
    let path = storage.data_dir.clone().or_else(default_data_dir).ok_or(StartError::NoDataDir)?;
    let options = Options { fsync: storage.fsync, max_bytes: storage.max_mib as u64 * MIB as u64 };
    match SqliteStore::open(&path, &options) {
        Ok(store) => {
            tracing::info!(directory = %path.display(), "rooms are stored");
            Ok(Box::new(store))
        }
        Err(StoreError::InUse) => Err(StartError::DataDirInUse { path }),
        Err(error) => Err(StartError::Storage { path, reason: error.to_string() }),
    }
}

pub fn services(config: &Config, store: Box<dyn Store>) -> Services {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let worker_time = Arc::default();
    let workers = || BlockingPool::new(cores.max(MIN_WORKERS), WORKER_TIMEOUT, &worker_time);
    let limits = &config.limits;
    Services {
        clock: Clock::starting_at(store.time_at_start()),
        store,
        // A room that is only in memory is never loaded.
        entries_per_checkpoint: if config.storage.in_memory {
            usize::MAX
        } else {
            ENTRIES_PER_CHECKPOINT
        },
        idle_time: seconds(config.timeouts.idle_room_s),
        idle_rooms: IdleRooms::new(!config.storage.in_memory),
        places: Budget::new(limits.rooms),
        memory: Budget::new(limits.all_boards_mib.saturating_mul(MIB)),
        deal_pool: workers(),
        hint_pool: workers(),
        general_pool: workers(),
        worker_time,
        boards_stored: Meter::default(),
        metrics: Metrics::default(),
        stopping: CancellationToken::new(),
    }
}
