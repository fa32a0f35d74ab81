//! A cap on something that is held for a while: bytes of memory, places for rooms, bots.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use bytes::Bytes;

use super::{Payer, is_within_share, lock};

/// What is only nice to have leaves this part of a budget to what is needed.
const NEEDED_PART: usize = 16;
/// Whoever holds less than this part of a budget holds little.
const SMALL_HOLDERS: usize = 64;

pub(crate) struct Budget {
    cap: usize,
    /// Changed only under the lock. Moves read it without.
    used: AtomicUsize,
    held: Mutex<HashMap<Payer, usize>>,
}

impl Budget {
    pub fn new(cap: usize) -> Arc<Self> {
        Arc::new(Self { cap, used: AtomicUsize::new(0), held: Mutex::default() })
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn held_by(&self, payer: Payer) -> usize {
        lock(&self.held).get(&payer).copied().unwrap_or(0)
    }

    pub fn usage(&self) -> Vec<(Payer, u64)> {
        lock(&self.held).iter().map(|(&payer, &held)| (payer, held as u64)).collect()
    }

    /// Whether `payer` may hold `held`, where all together hold `used`.
    pub fn allows(&self, payer: Payer, held: usize, used: usize) -> bool {
        let free = self.cap.checked_sub(used);
        free.is_some_and(|free| is_within_share(payer, held as u64, free as u64))
    }

    /// Whether `payer` holds so much that even small things are refused it. One that has taken its
    /// share is not there yet, and one that holds little never is.
    pub fn is_hogging(&self, payer: Payer) -> bool {
        let is_too_much = |held: usize| {
            held > self.cap / SMALL_HOLDERS
                && !is_within_share(
                    payer,
                    held as u64,
                    2 * self.cap.saturating_sub(self.used()) as u64,
                )
        };
        is_too_much(self.used()) && is_too_much(self.held_by(payer))
    }

    /// Whether `payer` may keep what it could do without.
    pub fn has_plenty_for(&self, payer: Payer) -> bool {
        self.has_room_for(payer, self.cap / NEEDED_PART)
    }

    pub fn has_room_for(&self, payer: Payer, more: usize) -> bool {
        let used = self.used().saturating_add(more);
        // While one address could hold all that is used, there is no need to know who does.
        self.allows(payer, used, used) || self.allows(payer, self.held_by(payer) + more, used)
    }
}

/// A part of a budget, given back on drop.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    payer: Payer,
    amount: usize,
}

impl Reservation {
    pub fn empty(budget: &Arc<Budget>, payer: Payer) -> Self {
        Self { budget: budget.clone(), payer, amount: 0 }
    }

    pub fn payer(&self) -> Payer {
        self.payer
    }

    pub fn amount(&self) -> usize {
        self.amount
    }

    /// Sets the amount, unless growing to it would pass the cap or the payer's share.
    pub fn try_resize(&mut self, amount: usize) -> bool {
        self.resize_if(amount, Budget::allows)
    }

    /// Sets an amount that is in use already.
    pub fn resize(&mut self, amount: usize) {
        self.resize_if(amount, |_, _, _, _| true);
    }

    /// As `try_resize`, and makes `payer` the one who is charged.
    pub fn try_resize_for(&mut self, payer: Payer, amount: usize) -> bool {
        let earlier = self.payer;
        self.transfer_to(payer);
        self.try_resize(amount) || {
            self.transfer_to(earlier);
            false
        }
    }

    pub fn transfer_to(&mut self, payer: Payer) {
        if payer != self.payer {
            let mut transferred = Self::empty(&self.budget, payer);
            transferred.resize(self.amount);
            *self = transferred;
        }
    }

    fn resize_if(
        &mut self,
        amount: usize,
        allows: fn(&Budget, Payer, usize, usize) -> bool,
    ) -> bool {
        if amount == self.amount {
            return true;
        }
        let mut by_payer = lock(&self.budget.held);
        let held = by_payer.get(&self.payer).copied().unwrap_or(0) - self.amount + amount;
        let used = self.budget.used() - self.amount + amount;
        if amount > self.amount && !allows(&self.budget, self.payer, held, used) {
            return false;
        }
        match held {
            0 => by_payer.remove(&self.payer),
            _ => by_payer.insert(self.payer, held),
        };
        self.budget.used.store(used, Relaxed);
        self.amount = amount;
        true
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.resize(0);
    }
}

/// Bytes that stay charged until their last reader has read them, or has gone.
pub(crate) fn charged_bytes(data: Vec<u8>, charge: Reservation) -> Bytes {
    struct Charged(Box<[u8]>, #[expect(dead_code, reason = "it is held for its drop")] Reservation);

    impl AsRef<[u8]> for Charged {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    Bytes::from_owner(Charged(data.into(), charge))
}

/// What several addresses hold of a budget in one place.
pub(crate) struct Holdings {
    budget: Arc<Budget>,
    /// In order of the payers.
    parts: Vec<Reservation>,
}

impl Holdings {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self { budget: budget.clone(), parts: Vec::new() }
    }

    pub fn total(&self) -> usize {
        self.parts.iter().map(Reservation::amount).sum()
    }

    /// Charges, or refunds, an amount that is in use already.
    pub fn add(&mut self, payer: Payer, amount: isize) {
        let index =
            self.parts.binary_search_by_key(&payer, Reservation::payer).unwrap_or_else(|index| {
                self.parts.reserve_exact(1 + self.parts.len() / 4);
                self.parts.insert(index, Reservation::empty(&self.budget, payer));
                index
            });
        match self.parts[index].amount.saturating_add_signed(amount) {
            0 => drop(self.parts.remove(index)),
            amount => self.parts[index].resize(amount),
        }
    }

    pub fn clear(&mut self) {
        self.parts.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes one at a time, for as long as `payer` is let.
    fn take_all(budget: &Arc<Budget>, payer: Payer) -> Reservation {
        let mut reservation = Reservation::empty(budget, payer);
        while reservation.try_resize(reservation.amount() + 1) {}
        assert!(!budget.has_room_for(payer, 1));
        reservation
    }

    #[test]
    fn each_address_leaves_a_fifth_of_what_it_finds() {
        let budget = Budget::new(1000);
        let taken = [1, 2, 3].map(|last| take_all(&budget, Some([10, 0, 0, last].into())));
        assert_eq!(taken.each_ref().map(Reservation::amount), [800, 160, 32]);
        assert_eq!(take_all(&budget, None).amount(), 8);
        drop(taken);
        assert_eq!((budget.used(), budget.usage()), (0, vec![]));
    }

    #[test]
    fn a_transfer_moves_the_charge() {
        let (budget, ada) = (Budget::new(10), Some([10, 0, 0, 1].into()));
        let mut reservation = take_all(&budget, None);
        reservation.transfer_to(ada);
        assert_eq!((budget.used(), budget.usage()), (10, vec![(ada, 10)]));
    }
}
