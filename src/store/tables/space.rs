//! Sharing the database's space: who may store more, and what gives way when it runs short.

use std::{
    collections::HashMap,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use ipnet::IpNet;

use super::{
    expiry::{delete_replay, delete_room},
    rooms::give_up_history,
    sql::{Sql, execute, payer_text, select},
    usage,
};
use crate::{
    game::{Millis, Payer},
    shares::{is_within_share, lock},
    store::{error::StoreError, format::checksum::Place, profiles},
};

/// Deletions hold up moves, so only this many go into one commit.
const DELETIONS_PER_COMMIT: usize = 256;
/// Replays give way until this part of the limit is free.
pub(in crate::store) const FREE_PART: u64 = 16;
/// Few can be past a share at once, and a lighter user's replays free little.
const USERS_ASKED: usize = 64;

/// A database as [`Space`] sees it, within one transaction.
pub(in crate::store) trait Disk {
    fn sql(&self) -> &dyn Sql;
    /// The bytes that count against the limit.
    fn used(&self) -> Result<u64, StoreError>;
    fn is_open(&self, room: &str) -> Result<bool, StoreError>;
}

/// How much the database may hold, and how much of that is to be free.
#[derive(Clone, Copy)]
pub(in crate::store) struct Limit {
    pub bytes: u64,
    pub wanted_free: u64,
    /// Whether the disk sets it. Another program may have filled that, so only replays go for it.
    pub is_the_disks: bool,
}

impl Limit {
    pub const fn of(bytes: u64) -> Self {
        Self { bytes, wanted_free: bytes / FREE_PART, is_the_disks: false }
    }
}

/// Who is past their share and has nothing left to give up, as of the last `make_room`.
#[derive(Default)]
pub(in crate::store) struct Space {
    /// Every move reads this, so it takes no lock.
    is_anyone_past: AtomicBool,
    /// What is free, and what each of them holds.
    past_share: Mutex<(u64, HashMap<Payer, u64>)>,
}

impl Space {
    /// Past its share an address adds nothing new. Its running games get half of what is left.
    pub fn check(&self, payer: Payer, is_new: bool) -> Result<(), StoreError> {
        if !self.is_anyone_past.load(Relaxed) {
            return Ok(());
        }
        let (free, users) = &*lock(&self.past_share);
        match users.get(&payer) {
            Some(&held) if !is_within_share(payer, held, if is_new { *free } else { 2 * free }) => {
                Err(StoreError::ShareUsed)
            }
            _ => Ok(()),
        }
    }

    /// Deletes what gives way, the heaviest user's first, until all are within their shares and
    /// there is space to go on. Says whether that is done, or needs another call.
    pub fn make_room(&self, disk: &dyn Disk, limit: Limit) -> Result<bool, StoreError> {
        for _ in 0..DELETIONS_PER_COMMIT {
            let used = disk.used()?;
            let (free, mut past) = (limit.bytes.saturating_sub(used), HashMap::new());
            if !delete_one(disk, limit, used, &mut past)? {
                self.is_anyone_past.store(!past.is_empty(), Relaxed);
                *lock(&self.past_share) = (free, past);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn delete_one(
    disk: &dyn Disk,
    limit: Limit,
    used: u64,
    past_share: &mut HashMap<Payer, u64>,
) -> Result<bool, StoreError> {
    const ANYONE: Payer = Some(std::net::IpAddr::V4(std::net::Ipv4Addr::UNSPECIFIED));
    let (database, free) = (disk.sql(), limit.bytes.saturating_sub(used));
    let is_short = free < limit.wanted_free;
    if !is_short && is_within_share(ANYONE, used, free) {
        return Ok(false);
    }
    let users = usage::heaviest(database, USERS_ASKED)?;
    let all: u64 = users.iter().map(|(_, held)| held).sum();
    for &(payer, held) in &users {
        let (is_past_share, name) = (!is_within_share(payer, held, free), payer_text(payer));
        // One who crowds out all the others loses more than replays, before they lose any.
        let crowds_out = is_short && payer.is_some() && 2 * held > all && 8 * (all - held) > all;
        if ((is_short || is_past_share) && delete_oldest_replay(database, &name)?)
            || (is_short && delete_history(database, &name)?)
            || (crowds_out && !limit.is_the_disks && delete_other_holding(disk, &name)?)
        {
            return Ok(true);
        }
        past_share.extend(is_past_share.then_some((payer, held)));
    }
    Ok(false)
}

/// Deletes some of what these addresses hold. Says whether that was all that can go.
pub(in crate::store) fn purge(disk: &dyn Disk, network: IpNet) -> Result<bool, StoreError> {
    let (database, mut deletions) = (disk.sql(), 0);
    for (payer, _) in usage::heaviest(database, usize::MAX)? {
        let name = payer_text(payer);
        while payer.is_some_and(|address| network.contains(&address))
            && (delete_oldest_replay(database, &name)?
                || delete_history(database, &name)?
                || delete_other_holding(disk, &name)?)
        {
            deletions += 1;
            if deletions == DELETIONS_PER_COMMIT {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Of the games that `payer` began, but for each room's current one.
fn delete_oldest_replay(transaction: &dyn Sql, payer: &str) -> Result<bool, StoreError> {
    let sql = "SELECT room, game FROM replays WHERE payer = ?
        AND game < (SELECT game FROM rooms WHERE name = room) ORDER BY ended_at, game LIMIT 1";
    delete_found_replay(transaction, sql, payer)
}

fn delete_found_replay(transaction: &dyn Sql, sql: &str, payer: &str) -> Result<bool, StoreError> {
    let Some((room, game)) = select::<(String, i64)>(transaction, sql, (payer,))?.pop() else {
        return Ok(false);
    };
    delete_replay(transaction, &room, game).map(|()| true)
}

/// The early moves of a long game that `payer` has played in, which its checkpoint stands in for.
fn delete_history(transaction: &dyn Sql, payer: &str) -> Result<bool, StoreError> {
    let sql = "SELECT name, game FROM checkpoints JOIN rooms ON name = room WHERE is_base = 0
        AND EXISTS (SELECT 1 FROM journal WHERE (journal.room, journal.game, journal.payer) = (name, rooms.game, ?))
        LIMIT 1";
    let Some((room, game)) = select::<(String, i64)>(transaction, sql, (payer,))?.pop() else {
        return Ok(false);
    };
    give_up_history(transaction, Place { room: &room, game: game as u64 }).map(|()| true)
}

/// In this order: a room in which nobody else has stored anything, the profiles that `payer` made,
/// its games in others' lists, and a replay that it has written into.
fn delete_other_holding(disk: &dyn Disk, payer: &str) -> Result<bool, StoreError> {
    /// More rooms than one address can keep open.
    const ROOMS_ASKED: u32 = 1024;
    const PROFILES_AT_ONCE: u32 = 8;
    let transaction = disk.sql();
    let sql = "SELECT name, used_at FROM rooms WHERE payer = ?1
        AND NOT EXISTS (SELECT 1 FROM parts WHERE room = name AND parts.payer <> ?1)
        AND NOT EXISTS (SELECT 1 FROM journal WHERE room = name AND journal.payer <> ?1) LIMIT ?2";
    for (room, Millis(used_at)) in
        select::<(String, Millis)>(transaction, sql, (payer, ROOMS_ASKED))?
    {
        if !disk.is_open(&room)?
            && delete_room(transaction, &room, Millis(used_at.saturating_add(1)))?
        {
            return Ok(true);
        }
    }
    let sql = "SELECT profile FROM profiles WHERE payer = ? LIMIT ?";
    let made: Vec<_> =
        select(transaction, sql, (payer, PROFILES_AT_ONCE))?.into_iter().map(|(id,)| id).collect();
    if !made.is_empty() {
        return profiles::ProfileChange::Forget(made).apply(transaction).map(|()| true);
    }
    let sql = "DELETE FROM results WHERE (profile, number) IN (SELECT profile, number FROM results WHERE payer = ? LIMIT 1000)";
    let written_into = "SELECT room, game FROM replays WHERE game < (SELECT game FROM rooms WHERE name = room)
        AND EXISTS (SELECT 1 FROM journal WHERE (journal.room, journal.game, journal.payer) = (replays.room, replays.game, ?))
        LIMIT 1";
    Ok(execute(transaction, sql, (payer,))? > 0
        || delete_found_replay(transaction, written_into, payer)?)
}
