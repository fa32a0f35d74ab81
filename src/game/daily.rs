//! The daily board: a day, and the seed of its boards.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{settings::Rules, types::Millis};

const DAY: Duration = Duration::from_secs(86_400);

/// A date in UTC, as the days since the Unix epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Day(pub u32);

impl Day {
    pub fn today() -> Self {
        Self((Millis::system_time().0 / DAY.as_millis() as u64) as u32)
    }

    /// The time until the day turns; none for a day that is over.
    pub fn ends_in(self) -> Duration {
        (DAY * (self.0 + 1)).saturating_sub(Duration::from_millis(Millis::system_time().0))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let midnight = humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + DAY * self.0);
        write!(formatter, "{:.10}", midnight.to_string())
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(date: &str) -> Result<Self, Self::Err> {
        let midnight = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok();
        let since_epoch = midnight.and_then(|at| at.duration_since(SystemTime::UNIX_EPOCH).ok());
        let days = since_epoch.ok_or("a date is written as 2026-12-31")?.as_secs() / DAY.as_secs();
        Ok(Self(days as u32))
    }
}

impl Rules {
    /// These rules with the seed of `day`, which nobody can work out without the server's `key`.
    pub(crate) fn seeded_for(&self, day: Day, key: &[u8; 32]) -> Self {
        let input = Sha256::new().chain_update(key).chain_update(day.0.to_le_bytes());
        let hash = input.chain_update(self.mines.to_le_bytes()).finalize();
        Self { seed: hash.first_chunk().copied().map(u64::from_le_bytes), ..self.clone() }
    }
}
