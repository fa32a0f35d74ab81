//! Fair shares of what all clients use together: memory, places for rooms, disk and workers.
//!
//! Each use is charged to a [`Payer`], and one rule, [`is_within_share`], bounds them all.

mod blocking_pool;
mod budget;
mod meter;

use std::{
    cmp::Reverse,
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
};

pub(crate) use blocking_pool::{BlockingPool, JobSize, Permit};
pub(crate) use budget::{Budget, Holdings, Reservation, charged_bytes};
pub(crate) use meter::Meter;

pub(crate) use crate::game::Payer;

/// So one address alone gets four fifths of a thing, and the next four fifths of the rest.
const HELD_PER_FREE: u64 = 4;

/// Whether `payer` may hold `held` of something, and leave `free` of it to everybody.
pub(crate) const fn is_within_share(payer: Payer, held: u64, free: u64) -> bool {
    payer.is_none() || held / HELD_PER_FREE <= free
}

/// The `most` addresses that use the most, the heaviest first.
pub(crate) fn heaviest(
    usage: impl IntoIterator<Item = (Payer, u64)>,
    most: usize,
) -> Vec<(IpAddr, u64)> {
    let named = usage.into_iter().filter_map(|(payer, amount)| Some((payer?, amount)));
    let mut users: Vec<_> = named.filter(|&(_, amount)| amount > 0).collect();
    users.sort_by_key(|&(address, amount)| (Reverse(amount), address));
    users.truncate(most);
    users
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
