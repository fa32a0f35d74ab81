//! The cap on the memory of all boards together.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

pub(crate) struct MemoryBudget {
    cap: usize,
    used: AtomicUsize,
}

impl MemoryBudget {
    pub fn new(cap: usize) -> Arc<Self> {
        Arc::new(Self { cap, used: AtomicUsize::new(0) })
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }
}

/// One room's share of the budget, given back on drop.
pub(super) struct Lease {
    budget: Arc<MemoryBudget>,
    bytes: usize,
}

impl Lease {
    pub fn empty(budget: &Arc<MemoryBudget>) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget.used() >= self.budget.cap
    }

    /// Sets the share to `bytes`, unless that would pass the cap.
    pub fn try_resize(&mut self, bytes: usize) -> bool {
        let fitting = |used: usize| {
            Some(used - self.bytes + bytes)
                .filter(|&total| total <= self.budget.cap || bytes <= self.bytes)
        };
        let fits = self.budget.used.fetch_update(Relaxed, Relaxed, fitting).is_ok();
        if fits {
            self.bytes = bytes;
        }
        fits
    }

    /// Sets the share to `bytes` that are in use already.
    pub fn resize(&mut self, bytes: usize) {
        if bytes != self.bytes {
            self.budget.used.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
            self.bytes = bytes;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.resize(0);
    }
}
