//! Judges the moves of an ended game by what its players could see. Nothing here is async or does
//! I/O, and any [`Replay`] gets an answer or an error.
//!
//! ```
//! use cosweep::{protocol::Verdict, remote::read_replay, review::review};
//!
//! let replay = read_replay(&std::fs::read("tests/fixtures/format-1/replay.json")?)?;
//! let last = review(&replay)?.moves.pop().ok_or("a lost game has a move")?;
//! assert_eq!((last.verdict, last.risk), (Verdict::Blunder, 1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod figures;
mod minefield;
mod moves;
mod odds;
mod playback;
mod shown;
#[cfg(test)]
mod tests;

pub use error::ReviewError;
pub use moves::review;
pub use odds::odds;

use crate::{
    board::Pos,
    game::{Mode, PlayerId, Settings},
    protocol::{GameSettings, MAX_VIEW_SIDE, Replay, Review, Step},
};

/// Whether games with these settings have a review, and if not why.
#[doc(hidden)]
pub fn applies_to(settings: &GameSettings) -> Result<(), ReviewError> {
    if settings.mode == Mode::Flags {
        Err(ReviewError::FlagsMode)
    } else if settings.rows.max(settings.cols) > MAX_VIEW_SIDE {
        Err(ReviewError::HugeBoard)
    } else {
        Ok(())
    }
}

/// Settings that deal a reviewed game's board again, with its opening, in `mode`.
#[doc(hidden)]
pub fn same_board(replay: &Replay, review: &Review, mode: Mode) -> Settings {
    let played = &replay.settings;
    Settings {
        mode: Some(mode),
        rows: Some(played.rows.into()),
        cols: Some(played.cols.into()),
        lives: (mode == played.mode).then_some(played.lives),
        layout: replay.mines.clone(),
        opening: review.opening,
        ..Settings::default()
    }
}

/// The steps that change one board, each with its index: a racer's copy, or with `None` the board
/// that all share.
fn steps_on(replay: &Replay, copy: Option<PlayerId>) -> impl Iterator<Item = (usize, &Step)> {
    let is_on_it = move |step: &Step| copy.is_none() || step.by.is_none() || step.by == copy;
    replay.steps.iter().enumerate().filter(move |(_, step)| is_on_it(step))
}

const fn pair(pos: Pos) -> (u32, u32) {
    (pos.row, pos.col)
}

/// A chance to four places: short to send, and never rounded to a certainty.
fn rounded(risk: f64) -> f64 {
    const PARTS: f64 = 10_000.0;
    match risk {
        0.0 | 1.0 => risk,
        _ => (risk * PARTS).round().clamp(1.0, PARTS - 1.0) / PARTS,
    }
}
