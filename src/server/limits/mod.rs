//! Limits on connections, messages, new rooms and guesses at passwords, and bans.

mod allowances;
mod bans;
mod connections;
mod passwords;
mod rate;

pub(super) use allowances::{Allowance, Allowances, Use};
pub(super) use bans::Bans;
pub(super) use connections::{ConnectionLimit, Full, Permit};
pub(super) use passwords::Passwords;
pub(super) use rate::{Bucket, PerMinute, Rate};
