//! Limits on how often: messages on a connection, and attempts from an address.

use std::{
    collections::{HashMap, VecDeque},
    net::IpAddr,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use tokio::time::Instant;

const MINUTE: Duration = Duration::from_secs(60);

/// A token bucket, kept as the time at which it will be full again.
pub struct Bucket {
    full_at: Instant,
}

#[derive(Clone, Copy)]
pub struct Rate {
    pub per_second: u32,
    pub burst: u32,
}

impl Bucket {
    pub fn full(now: Instant) -> Self {
        Self { full_at: now }
    }

    pub fn full_at(&self) -> Instant {
        self.full_at
    }

    /// Takes `cost` tokens if there are that many. No cost is more than a full bucket can pay.
    pub fn take(&mut self, cost: u32, rate: Rate, now: Instant) -> bool {
        let worth = |tokens: u32| {
            Duration::from_nanos(u64::from(tokens) * u64::from(1_000_000_000 / rate.per_second))
        };
        let full_at = self.full_at.max(now) + worth(cost.min(rate.burst));
        let can_pay = full_at <= now + worth(rate.burst);
        if can_pay {
            self.full_at = full_at;
        }
        can_pay
    }
}

/// Counts what each address has done in the last minute. In-process clients are not counted.
pub struct PerMinute {
    limit: usize,
    recent: Mutex<Recent>,
}

#[derive(Default)]
struct Recent {
    in_order: VecDeque<(Instant, IpAddr)>,
    counts: HashMap<IpAddr, usize>,
}

impl PerMinute {
    pub fn new(limit: usize) -> Self {
        Self { limit, recent: Mutex::default() }
    }

    pub fn is_spent(&self, address: Option<IpAddr>) -> bool {
        self.spend_if(address, false).is_err()
    }

    /// Counts one more, unless the address is at its limit.
    pub fn spend(&self, address: Option<IpAddr>) -> bool {
        self.spend_if(address, true).is_ok()
    }

    fn spend_if(&self, address: Option<IpAddr>, spend: bool) -> Result<(), ()> {
        let Some(address) = address else { return Ok(()) };
        let now = Instant::now();
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some((_, old)) = recent.in_order.pop_front_if(|(at, _)| *at + MINUTE <= now) {
            count_down(&mut recent.counts, old);
        }
        if recent.counts.get(&address).is_some_and(|&count| count >= self.limit) {
            return Err(());
        }
        if spend {
            recent.in_order.push_back((now, address));
            *recent.counts.entry(address).or_default() += 1;
        }
        Ok(())
    }
}

/// Takes one from an address's count, and forgets the address at 0.
pub(super) fn count_down(counts: &mut HashMap<IpAddr, usize>, address: IpAddr) {
    match counts.get_mut(&address) {
        Some(count @ 2..) => *count -= 1,
        _ => drop(counts.remove(&address)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_gives_its_burst_and_then_its_rate() {
        let (start, rate) = (Instant::now(), Rate { per_second: 10, burst: 20 });
        let mut bucket = Bucket::full(start);
        let mut taken_at = |now| (0..100).filter(|_| bucket.take(1, rate, now)).count();
        assert_eq!(taken_at(start), 20);
        assert_eq!(taken_at(start + Duration::from_secs(1)), 10);
        assert_eq!(taken_at(start + MINUTE), 20);
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_may_try_again_after_a_minute() {
        let (limit, address) = (PerMinute::new(2), Some(IpAddr::from([127, 0, 0, 1])));
        assert_eq!([(); 3].map(|()| limit.spend(address)), [true, true, false]);
        assert!(!limit.is_spent(Some(IpAddr::from([127, 0, 0, 2]))));
        tokio::time::advance(MINUTE).await;
        assert!(limit.spend(address));
    }
}
