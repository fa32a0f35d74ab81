//! A bound on the work of counting layouts.

/// The work that a count may still do, in weights added. Each takes at most about 40 bytes.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Budget(usize);

impl Budget {
    /// Some tens of milliseconds, for a player who is waiting.
    pub const QUICK: Self = Self(1_500_000);
    /// Some tenths of a second.
    pub const THOROUGH: Self = Self(8_000_000);

    pub const fn new(work: usize) -> Self {
        Self(work)
    }

    pub const fn left(self) -> usize {
        self.0
    }

    /// Takes `work` off the budget, unless too little is left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.0.checked_sub(work).map(|left| self.0 = left).is_some()
    }
}
