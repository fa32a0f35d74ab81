//! Positions that cannot be.

use crate::board::Pos;

/// Why no layout of mines fits a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Inconsistent {
    /// This number cannot be met together with those around it.
    #[error("no layout of mines fits the numbers around row {}, column {}", .0.row, .0.col)]
    Number(Pos),
    /// The numbers can be met, but not with this total.
    #[error("no layout with that many mines fits the numbers")]
    Total,
}
