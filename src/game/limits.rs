//! The bounds on a game's settings.

use std::{ops::RangeInclusive, time::Duration};

/// The most rows or columns of any board.
pub const MAX_SIDE: u32 = 1_000_000_000;
/// The most rows or columns of a contest or a no-guess board, which must fit in one view.
pub const MAX_CONTEST_SIDE: u32 = 256;
/// The most mines in a layout: what fits in one message with room to spare.
pub const MAX_LAYOUT_MINES: usize = 20_000;
/// The most lives, short of unlimited ones.
pub const MAX_LIVES: u8 = 99;
/// The longest freeze after a mine, in seconds.
pub const MAX_FREEZE_S: u8 = 60;
/// How many can take part in a game of flags.
pub const FLAGS_PLAYERS: RangeInclusive<usize> = 2..=8;
/// How many can take part in a race.
pub const MAX_RACERS: usize = 64;
/// The longest countdown after `start`, in seconds.
pub const MAX_COUNTDOWN_S: u8 = 10;
/// The most seconds that racers have after the first finish.
pub const MAX_OVERTIME_S: u16 = 600;

/// A freeze of `freeze_s` that has doubled so many times, as far as it may.
pub(crate) fn freeze_after(freeze_s: u8, doublings: u32) -> Duration {
    let seconds = u64::from(freeze_s) << doublings.min(u8::BITS);
    Duration::from_secs(seconds.min(MAX_FREEZE_S.into()))
}
