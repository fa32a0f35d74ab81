//! Reading databases of the released formats 1 and 2.
//!
//! In one transaction, a store puts `old_` before the name of each table, makes the tables of
//! format 3, calls [`migrate`], and drops the old ones. What is written here is format 3 as it was
//! released, so a field that is added later gets its default.

mod format_1;
mod format_2;
mod journal;
mod parts;
mod profiles;
mod rooms;

use std::time::Duration;

use super::{
    error::StoreError,
    tables::{
        clock,
        sql::{Sql, select},
    },
};
use crate::game::Millis;

/// Both formats marked their open rooms as used this often.
const SWEEP_INTERVAL: Duration = Duration::from_secs(3600);

pub(super) fn migrate(
    transaction: &dyn Sql,
    format: i32,
    has_intake: bool,
    system: Millis,
) -> Result<(), StoreError> {
    let intake =
        if has_intake { rooms::read_intake(transaction, format)? } else { Default::default() };
    rooms::migrate(transaction, format, &intake)?;
    let last_used =
        select(transaction, "SELECT used_at FROM old_rooms ORDER BY 1 DESC LIMIT 1", ())?.pop();
    let last_used = last_used.map(|(at,): (Millis,)| at);
    let stopped = if format == 1 {
        // It went by the system's clock.
        last_used.map(|at| system.clamp(at, at + SWEEP_INTERVAL))
    } else {
        profiles::migrate(transaction)?;
        // Its clock had no checksum. It never ran ahead of both the system's and the last use.
        let noted =
            select::<(Millis, Millis)>(transaction, "SELECT server, system FROM old_clock", ())?
                .pop();
        let is_plausible = |&(server, then): &(Millis, Millis)| {
            server <= then.max(last_used.unwrap_or(then)) + SWEEP_INTERVAL
        };
        noted.filter(is_plausible).map(|(server, _)| server + clock::NOTE_INTERVAL).or(last_used)
    };
    clock::set(transaction, stopped.unwrap_or(system), system, Duration::ZERO)
}
