//! What can be known from the visible cells: certainties, exact chances, hints, boards that need
//! no guess, the cells to tell in advance, and the bot's choice.
//!
//! Nothing here is async or does I/O.
//!
//! ```
//! use cosweep::{
//!     board::{Cell, Pos, Size},
//!     solver::Position,
//! };
//!
//! // One row, `E1EE`, with one mine.
//! let size = Size::new(1, 4);
//! let shown = |pos: Pos| if pos.col == 1 { Cell::Open(1) } else { Cell::Hidden };
//! let odds = Position::new(size, 1, size.rect(), shown).solve()?;
//! assert_eq!(odds.risk(Pos::new(0, 0)), Some(0.5));
//! assert_eq!(odds.risk(Pos::new(0, 3)), Some(0.0));
//! # Ok::<(), cosweep::solver::Inconsistent>(())
//! ```

mod ahead;
mod cell_id;
mod deduce;
mod hint;
mod inconsistent;
mod judge;
mod knowledge;
mod matched;
mod no_guess;
mod odds;
mod position;
mod proof;
mod strategy;
#[cfg(test)]
mod tests;
mod worklist;

#[doc(hidden)]
pub use ahead::Ahead;
pub(crate) use deduce::Deduction;
pub(crate) use hint::{Advice, hint, nearest_edge, why};
pub use inconsistent::Inconsistent;
pub(crate) use judge::judge;
pub(crate) use knowledge::{Gamble, GameBudget, Knowledge, WeighError};
#[doc(hidden)]
pub use matched::{MAX_MATCHED_CELLS, matched_layouts};
pub(crate) use no_guess::no_guess_layout;
pub use odds::Odds;
pub use position::Position;
pub(crate) use proof::Proof;
#[doc(hidden)]
pub use strategy::{Play, bot_wins, first_reveal};
