//! The largest plus sign: LeetCode 764.

mod grid;

pub(super) use grid::in_bitmap;

use super::{Plus, Pos, Size, bitmap::Bitmap};

/// The largest plus among the cells for which `is_in` holds. It asks about every cell.
pub(crate) fn largest_plus_of(size: Size, is_in: impl Fn(Pos) -> bool) -> Plus {
    let mut cells = Bitmap::new(size);
    for pos in size.rect().positions().filter(|&pos| is_in(pos)) {
        cells.insert(pos.row, pos.col, 1);
    }
    in_bitmap(&cells)
}
