//! The tables that SQLite and PostgreSQL share, and the queries on them.

pub(super) mod bans;
pub(super) mod clock;
pub(super) mod expiry;
pub(super) mod rooms;
pub(super) mod schema;
pub(super) mod scrub;
pub(super) mod sealed;
pub(super) mod server;
pub(super) mod space;
pub(super) mod sql;
pub(super) mod usage;
