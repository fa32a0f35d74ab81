//! Drawing the mines that a game's rules ask for.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::settings::Rules;
use crate::{
    board::{Layout, Pos},
    solver,
};

/// How long players wait for a no-guess board before they are told that there is none.
const NO_GUESS_TIMEOUT: Duration = Duration::from_secs(2);
/// The same for the boards of a race with `own_boards`. Each one that is found adds to it, so that
/// a slow server refuses only hopeless settings, and no large race.
const MATCHED_TIMEOUT: Duration = Duration::from_secs(4);
const TIME_PER_MATCHED_BOARD: Duration = Duration::from_millis(250);

/// No board that needs no guess was found in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no board without guesses was found in time; try again, or with fewer mines")]
#[non_exhaustive]
pub struct NoGuessFailed;

impl Rules {
    /// Draws the mines for a game whose first reveal is `first`.
    ///
    /// `index_in_series` counts rematches from 0, and matters only where there is a seed.
    pub fn deal(&self, index_in_series: u64, first: Option<Pos>) -> Result<Layout, NoGuessFailed> {
        if let Some(mines) = &self.layout {
            return Ok(Layout::from_mines(self.size, mines));
        }
        let mut rng = self.rng(index_in_series);
        if !self.options.no_guess {
            return Ok(Layout::random(self.size, self.mines, first, &mut rng));
        }
        let first = first.unwrap_or(self.size.centre());
        let began = Instant::now();
        let out_of_time = || began.elapsed() > NO_GUESS_TIMEOUT;
        solver::no_guess_layout(self.size, self.mines, first, &mut rng, out_of_time)
            .ok_or(NoGuessFailed)
    }

    /// As [`deal`](Self::deal): a layout for each of the `sides`, or one that all of them have.
    pub(crate) fn deal_sides(
        &self,
        index_in_series: u64,
        first: Option<Pos>,
        sides: usize,
    ) -> Result<Vec<Layout>, NoGuessFailed> {
        if !self.options.own_boards {
            return Ok(vec![self.deal(index_in_series, first)?]);
        }
        let (first, mut rng) = (first.unwrap_or(self.size.centre()), self.rng(index_in_series));
        let began = Instant::now();
        let out_of_time =
            |done| began.elapsed() > MATCHED_TIMEOUT + TIME_PER_MATCHED_BOARD * done as u32;
        solver::matched_layouts(self.size, self.mines, first, sides, &mut rng, out_of_time)
            .ok_or(NoGuessFailed)
    }

    fn rng(&self, index_in_series: u64) -> ChaCha20Rng {
        let Some(seed) = self.seed else { return rand::make_rng() };
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index_in_series.to_le_bytes());
        ChaCha20Rng::from_seed(key)
    }
}
