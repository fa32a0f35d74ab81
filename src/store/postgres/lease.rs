//! A node's lease, and the rooms that it owns under it.
//!
//! A node is a row of `nodes`, which it renews. Once that has run out, any node may delete it, and
//! its rooms' rows of `leases` go with it. Every append updates its room's row, so it either
//! commits before that deletion, or stores nothing.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use futures_util::future::BoxFuture;
use tokio::{
    sync::Notify,
    time::{Instant, sleep, timeout_at},
};
use tokio_util::sync::CancellationToken;

use super::{pool::Pool, session::Session, settings::Settings};
use crate::{
    game::Millis,
    protocol::RoomName,
    shares::lock,
    store::{
        error::{Reply, StoreError},
        interface::{Ban, Node},
        tables::{
            bans,
            clock::StoredClock,
            sql::{Parameters, execute, select, select_value},
        },
    },
};

/// A dead node's rooms are free after this, and a live one outlasts a shorter outage.
pub(super) const LEASE_TIME: Duration = Duration::from_secs(5);
const RENEWAL_INTERVAL: Duration = Duration::from_secs(1);
/// Short enough to try another connection before the lease ends.
pub(super) const URGENT_TIMEOUT: Duration = Duration::from_secs(2);
pub(super) const RETRY_PAUSE: Duration = Duration::from_millis(100);

pub(super) struct Lease {
    /// With one connection, so that a renewal waits for no other work.
    renewals: Pool,
    queries: Pool,
    session: String,
    address: String,
    secret: String,
    clock: StoredClock,
    term: Mutex<Term>,
    renewal_failed: AtomicBool,
    loss: Notify,
}

/// The life of one row of `nodes`. After a loss the node starts another, with no rooms.
#[derive(Clone, Default)]
pub(super) struct Term {
    node: i64,
    pub lost: CancellationToken,
}

/// The ownership of one room.
#[derive(Clone)]
pub(super) struct Claim {
    pub room: RoomName,
    pub number: i64,
    pub term: Term,
}

impl Lease {
    /// Takes a lease, and keeps one until `closing`.
    pub async fn take(
        settings: &Settings,
        queries: Pool,
        address: String,
        clock: StoredClock,
        closing: CancellationToken,
    ) -> Result<Arc<Self>, StoreError> {
        let secret =
            queries.run(|session| select_value(session, "SELECT node_secret FROM cosweep", ()));
        let lease = Arc::new(Self {
            secret: secret.await?,
            renewals: Pool::new(settings, 1, URGENT_TIMEOUT),
            queries,
            session: settings.session.clone(),
            address,
            clock,
            term: Mutex::default(),
            renewal_failed: AtomicBool::new(false),
            loss: Notify::new(),
        });
        let ends = lease.begin_term().await?;
        let keeping = lease.clone().keep(ends);
        tokio::spawn(async move {
            tokio::select! {
                // First, so that a lease that is given up is not taken for lost, and begun again.
                biased;
                () = closing.cancelled() => {}
                () = keeping => {}
            }
        });
        Ok(lease)
    }

    /// Returns when the term ends, by a clock that was started before the database's.
    async fn begin_term(&self) -> Result<Instant, StoreError> {
        let (session, address, asked) =
            (self.session.clone(), self.address.clone(), Instant::now());
        let sql = "INSERT INTO nodes (session, address, expires, alive_until)
            VALUES (?, ?, clock_timestamp() + make_interval(secs => ?), ?) RETURNING id";
        let values =
            (session, address, LEASE_TIME.as_secs_f64(), self.clock.now() + RENEWAL_INTERVAL);
        let begin = move |session: &Session| {
            remove_nodes(session, "session = ?", (&values.0,))?;
            select_value(session, sql, values)
        };
        let node = self.renewals.run(begin).await?;
        *lock(&self.term) = Term { node, lost: CancellationToken::new() };
        self.renewal_failed.store(false, Relaxed);
        Ok(asked + LEASE_TIME)
    }

    async fn keep(self: Arc<Self>, mut ends: Instant) {
        loop {
            let term = self.term();
            term.lost.run_until_cancelled(self.renew_until_lost(term.node, ends)).await;
            term.lost.cancel();
            self.loss.notify_one();
            tracing::error!(
                "this node has lost its lease; its rooms close, and open again on demand"
            );
            ends = loop {
                match self.begin_term().await {
                    Ok(ends) => break ends,
                    Err(_) => sleep(2 * RETRY_PAUSE).await,
                }
            };
            tracing::info!("this node has a lease again");
        }
    }

    async fn renew_until_lost(&self, node: i64, mut ends: Instant) {
        let sql = "UPDATE nodes SET expires = clock_timestamp() + make_interval(secs => ?2), alive_until = ?3
            WHERE id = ?1 AND expires > clock_timestamp()";
        loop {
            let asked = Instant::now();
            let values = (node, LEASE_TIME.as_secs_f64(), self.clock.now() + RENEWAL_INTERVAL);
            let renew = move |session: &Session| execute(session, sql, values);
            let Ok(renewed) = timeout_at(ends, self.renewals.run(renew)).await else { return };
            let had_failed = self.renewal_failed.swap(renewed.is_err(), Relaxed);
            match renewed {
                Ok(0) => return,
                Ok(_) => ends = asked + LEASE_TIME,
                Err(ref error) if !had_failed => {
                    tracing::warn!(%error, "could not renew the lease")
                }
                Err(_) => {}
            }
            sleep(if renewed.is_ok() { RENEWAL_INTERVAL } else { RETRY_PAUSE }).await;
        }
    }

    fn term(&self) -> Term {
        lock(&self.term).clone()
    }

    pub fn is_in_doubt(&self) -> bool {
        self.renewal_failed.load(Relaxed) || lock(&self.term).lost.is_cancelled()
    }

    /// Frees all of this node's rooms at once.
    pub async fn give_up(&self) -> Result<(), StoreError> {
        self.term().lost.cancel();
        let (sql, name) = ("DELETE FROM nodes WHERE session = ?", self.session.clone());
        self.renewals.run(move |session| execute(session, sql, (name,))).await.map(drop)
    }

    pub async fn claim(&self, room: &RoomName, now: Millis) -> Result<Claim, StoreError> {
        if self.is_in_doubt() {
            return Err(StoreError::Unreachable);
        }
        let (room, term) = (room.clone(), self.term());
        let claim = move |session: &Session| {
            let sql = "WITH used AS (UPDATE rooms SET used_at = ?3, used_copy = ?3 WHERE name = ?1)
                INSERT INTO leases (room, node) VALUES (?1, ?2)
                ON CONFLICT (room) DO UPDATE SET claim = excluded.claim, appends = 0
                WHERE leases.node = excluded.node RETURNING claim";
            if other_owner(session, &room, term.node)?.is_some() {
                return Err(StoreError::NotOwner);
            }
            let claimed = select(session, sql, (room.as_str(), term.node, now))?.pop();
            claimed.map(|(number,)| Claim { room, number, term }).ok_or(StoreError::NotOwner)
        };
        self.queries.run(claim).await
    }
}

impl Claim {
    /// Keeps the room from changing hands until the transaction ends.
    pub fn hold(&self, transaction: &Session) -> Result<(), StoreError> {
        let sql = "SELECT claim FROM leases WHERE (room, claim) = (?, ?) FOR SHARE";
        let found = select::<(i64,)>(transaction, sql, (self.room.as_str(), self.number))?.pop();
        found.map(drop).ok_or(StoreError::NotOwner)
    }

    pub fn release(&self, session: &Session) -> Result<(), StoreError> {
        let sql = "DELETE FROM leases WHERE (room, claim) = (?, ?)";
        execute(session, sql, (self.room.as_str(), self.number)).map(drop)
    }
}

/// An owner whose lease has run out is removed here.
fn other_owner(
    session: &Session,
    room: &RoomName,
    node: i64,
) -> Result<Option<String>, StoreError> {
    let sql = "SELECT address, (expires > clock_timestamp())::int::bigint
        FROM leases JOIN nodes ON id = node WHERE room = ? AND node <> ?";
    match select(session, sql, (room.as_str(), node))?.pop() {
        Some((address, true)) => Ok(Some(address)),
        Some((_, false)) => remove_expired_nodes(session).map(|()| None),
        None => Ok(None),
    }
}

pub(super) fn remove_expired_nodes(session: &Session) -> Result<(), StoreError> {
    // One that froze in a transaction still holds its locks.
    let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name IN (SELECT session FROM nodes WHERE expires <= clock_timestamp())
        AND state <> 'idle' AND usename = current_user AND pid <> pg_backend_pid()";
    execute(session, sql, ())?;
    remove_nodes(session, "expires <= clock_timestamp()", ())
}

/// Frees the rooms of nodes that went down with them, and notes in each when that was.
fn remove_nodes(
    session: &Session,
    condition: &str,
    values: impl Parameters,
) -> Result<(), StoreError> {
    let sql = format!(
        "WITH gone AS (DELETE FROM nodes WHERE {condition} RETURNING id, alive_until)
        UPDATE rooms SET stopped_at = alive_until, stopped_copy = alive_until
        FROM leases JOIN gone ON node = id WHERE name = room AND stopped_at IS NULL"
    );
    execute(session, &sql, values).map(drop)
}

impl Node for Lease {
    fn secret(&self) -> &str {
        &self.secret
    }

    fn owner<'a>(&'a self, room: &'a RoomName) -> Reply<'a, Option<String>> {
        let (room, node) = (room.clone(), self.term().node);
        Box::pin(self.queries.run(move |session| other_owner(session, &room, node)))
    }

    fn others(&self) -> Reply<'_, Vec<String>> {
        let sql =
            "SELECT DISTINCT address FROM nodes WHERE address <> ? AND expires > clock_timestamp()";
        let own = self.address.clone();
        Box::pin(self.queries.run(move |session| {
            Ok(select(session, sql, (own,))?.into_iter().map(|(address,)| address).collect())
        }))
    }

    fn bans(&self) -> Reply<'_, Vec<Ban>> {
        Box::pin(self.queries.run(|session| bans::read(session)))
    }

    fn lease_lost(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.loss.notified())
    }
}
