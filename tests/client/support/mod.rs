//! Users, their terminals, and the servers that they reach.

mod proxy;
mod server;
#[cfg(unix)]
mod terminal;
mod user;

use std::time::Duration;

pub use proxy::Proxy;
pub use server::Server;
#[cfg(unix)]
pub use terminal::Terminal;
pub use user::{Finished, Running, User};

/// Only a failing test waits this long.
pub const TEST_TIMEOUT: Duration = Duration::from_secs(120);

/// Every user has this board as `den.txt`.
const DEN: &str = "EEEEE\nEEMEE\nEEEEE\nEEEEE\n";
/// That board after a reveal in its last row, which leaves one safe cell: row 0, column 2.
pub const OPENED: &str = "B1E1B\nB1E1B\nB111B\nBBBBB\n";
