//! Committing the moves of all this node's rooms, each group in one round trip.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{
    connection::{Object, answer},
    lease::{Claim, LEASE_TIME, RETRY_PAUSE, Term},
    pool::{CONFLICT_RETRIES, Pool},
    session::Session,
};
use crate::store::{
    append::Append,
    error::StoreError,
    format::checksum::Place,
    tables::{rooms, sql::payer_text},
};

/// On a busy node commits start this far apart, so that groups form.
const COMMIT_INTERVAL: Duration = Duration::from_millis(2);

pub(super) struct Write {
    pub claim: Arc<Claim>,
    /// Counts the appends under this claim, so that one that is sent twice is stored once.
    pub number: i64,
    pub append: Arc<Append>,
}

/// The queue needs no bound: a room waits for each write before it makes another.
pub(super) type Job = (Write, oneshot::Sender<Result<(), StoreError>>);

/// For each claim that is still good, whether its batch had been stored before.
type Accepted = HashMap<i64, bool, rustc_hash::FxBuildHasher>;

impl Write {
    fn place(&self) -> Place<'_> {
        Place { room: self.claim.room.as_str(), game: self.append.game }
    }
}

pub(super) async fn commit_in_groups(pool: Pool, mut queue: mpsc::UnboundedReceiver<Job>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, usize::MAX).await > 0 {
        let began = Instant::now();
        let (writes, askers): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        // Of two terms, only the later can still be held.
        let held =
            writes.iter().map(|write| &write.claim.term).find(|term| !term.lost.is_cancelled());
        let outcome = match held {
            Some(term) => until_known(term, || commit(&pool, &writes)).await,
            None => Err(StoreError::NotOwner),
        };
        for (write, asker) in writes.iter().zip(askers) {
            let _ = asker.send(match &outcome {
                Ok(accepted) if accepted.contains_key(&write.claim.number) => Ok(()),
                Ok(_) => Err(StoreError::NotOwner),
                Err(error) => Err(error.clone()),
            });
        }
        sleep_until(began + COMMIT_INTERVAL).await;
    }
}

async fn commit(pool: &Pool, writes: &[Write]) -> Result<Accepted, StoreError> {
    let connection = pool.connection().await?;
    let mut outcome = answer(pool.query_timeout, send(&connection, writes)).await;
    for _ in 0..CONFLICT_RETRIES {
        let Err(StoreError::Conflict) = outcome else { break };
        outcome = answer(pool.query_timeout, send(&connection, writes)).await;
    }
    if let Err(StoreError::OutcomeUnknown(_)) = outcome {
        drop(Object::take(connection));
    }
    outcome
}

/// A result takes several queries, so its batch has a transaction of its own, and holds up no group.
pub(super) async fn commit_with_events(pool: &Pool, write: Write) -> Result<(), StoreError> {
    let writes = Arc::new([write]);
    let attempt = || {
        let writes = writes.clone();
        pool.write(move |transaction: &Session| {
            let [write @ Write { claim, append, .. }] = &*writes;
            let accepted = transaction.wait(send(&transaction.connection, &*writes))?;
            let is_repeated = *accepted.get(&claim.number).ok_or(StoreError::NotOwner)?;
            let journal = || rooms::entries(transaction, write.place());
            let mut events = append.changes.events.iter().filter(|_| !is_repeated);
            events.try_for_each(|event| {
                event.apply(transaction, claim.room.as_str(), append.at, journal)
            })
        })
    };
    until_known(&writes[0].claim.term, attempt).await
}

/// Repeats a write whose answer was lost, until there is one. If none comes, the node gives up its
/// lease, and whoever loads the rooms next finds out.
async fn until_known<T, F>(term: &Term, attempt: impl Fn() -> F) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    let doubt = match attempt().await {
        Err(doubt @ StoreError::OutcomeUnknown(_)) => doubt,
        known => return known,
    };
    let repeat = async {
        loop {
            match attempt().await {
                Ok(answer) => return Ok(answer),
                Err(StoreError::NotOwner) => return Err(StoreError::NotOwner),
                Err(_) => sleep(RETRY_PAUSE).await,
            }
        }
    };
    let answer = timeout(LEASE_TIME, term.lost.run_until_cancelled(repeat)).await;
    answer.ok().flatten().unwrap_or_else(|| {
        term.lost.cancel();
        Err(doubt)
    })
}

async fn send(connection: &Object, writes: &[Write]) -> Result<Accepted, tokio_postgres::Error> {
    fn column<'a, R, T>(rows: &'a [R], of: impl Fn(&'a R) -> T) -> Vec<T> {
        rows.iter().map(of).collect()
    }
    let batches: Vec<_> = writes
        .iter()
        .flat_map(|write| write.append.payers().map(move |(first, payer)| (write, first, payer)))
        .collect();
    let parts: Vec<_> = writes
        .iter()
        .flat_map(|write| write.append.changes.parts.iter().map(move |part| (write, part)))
        .collect();
    let sealed = |&(write, _, payer): &(&Write, _, _)| {
        let mut sealed = Vec::new();
        write.append.seal(write.place(), payer, &mut sealed);
        sealed
    };
    let statement = connection.prepare_cached(include_str!("append.sql")).await?;
    let rows = connection
        .query(
            &statement,
            &[
                &column(writes, |write| write.place().room),
                &column(writes, |write| write.claim.number),
                &column(writes, |write| write.number),
                &column(writes, |write| write.append.game as i64),
                &column(writes, |write| write.append.changes.begins),
                &column(writes, |write| write.append.changes.ends),
                &column(writes, |write| {
                    Some(rooms::sealed_listing(write.place(), &write.append.listing?))
                }),
                &column(writes, |write| {
                    write.append.listing.is_some_and(|listing| !listing.unlisted)
                }),
                &column(writes, |write| payer_text(write.append.payer)),
                &column(writes, |write| write.append.at.0 as i64),
                &column(&batches, |(write, ..)| write.claim.number),
                &column(&batches, |(write, ..)| write.place().room),
                &column(&batches, |(write, ..)| write.append.game as i64),
                &column(&batches, |&(_, first, _)| i64::from(first)),
                &column(&batches, |(write, ..)| write.append.changes.deals),
                &column(&batches, |&(.., payer)| payer_text(payer)),
                &column(&batches, sealed),
                &column(&parts, |(write, _)| write.claim.number),
                &column(&parts, |(write, _)| write.place().room),
                &column(&parts, |(_, part)| &part.key),
                &column(&parts, |(_, part)| payer_text(part.payer)),
                &column(&parts, |(write, part)| rooms::sealed_part(write.place().room, part)),
            ],
        )
        .await?;
    rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
}
