//! What can be wrong with a board that a person gives.

use super::{Pos, Size};

/// Why a board or a place on it was refused, in words that name the line or the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(pub(super) String);

/// Returns a [`BoardError`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::board::BoardError(format!($($message)+)))
    };
}
pub(super) use refuse;

impl Size {
    /// The cell at `row` and `col`, or an error that calls it `what` and gives the board's range.
    pub fn locate(self, what: &str, row: i64, col: i64) -> Result<Pos, BoardError> {
        let (rows, cols) = (i64::from(self.rows), i64::from(self.cols));
        if !(0..rows).contains(&row) || !(0..cols).contains(&col) {
            refuse!(
                "{what} at row {row}, column {col} is off the board of {rows} x {cols}: rows go \
                 from 0 to {} and columns from 0 to {}",
                rows - 1,
                cols - 1
            );
        }
        Ok(Pos::new(row as u32, col as u32))
    }
}
