//! The solver held against brute force and against real boards.

mod ahead;
mod hints;
mod matched;
mod no_guess;
mod odds;
mod strategy;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::Position;
use crate::board::{Board, Cell, Changes, Layout, Pos, Size};

const EXPERT: Size = Size::new(16, 30);

fn rng(seed: u64) -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(seed)
}

fn size_of(rows: &[impl AsRef<str>]) -> Size {
    Size::new(rows.len() as u32, rows[0].as_ref().len() as u32)
}

fn position(rows: &[impl AsRef<str>], mines: u64) -> Position {
    let size = size_of(rows);
    let shown = |pos: Pos| rows[pos.row as usize].as_ref().as_bytes()[pos.col as usize];
    Position::new(size, mines, size.rect(), |pos| Cell::from_ascii(shown(pos)).unwrap())
}

fn dealt(size: Size, layout: &Layout) -> Board {
    let mut board = Board::new(size);
    board.deal(layout);
    board
}

fn open(board: &mut Board, pos: Pos) {
    board.open(pos, &mut Changes::default());
}

/// The rows that show where `is_open` says so, with no floods: any such position is consistent.
fn show(
    size: Size,
    is_mine: impl Fn(Pos) -> bool,
    mut is_open: impl FnMut(Pos) -> bool,
) -> Vec<String> {
    let mut shown = |pos| match (is_open(pos), is_mine(pos)) {
        (false, _) => Cell::Hidden,
        (true, true) => Cell::Exploded,
        (true, false) => Cell::Open(size.neighbours(pos).filter(|&at| is_mine(at)).count() as u8),
    };
    let row =
        |row| (0..size.cols).map(|col| char::from(shown(Pos::new(row, col)).to_ascii())).collect();
    (0..size.rows).map(row).collect()
}

/// Every layout that fits a position of at most 64 cells, as a bit for each cell.
fn brute_force(rows: &[String], mines: u64) -> Vec<u64> {
    let size = size_of(rows);
    let shown = |pos: Pos| rows[pos.row as usize].as_bytes()[pos.col as usize];
    let cells = |of| size.rect().positions().filter(move |&pos| shown(pos) == of);
    let (hidden, exploded) = (bits(size, cells(b'E')), bits(size, cells(b'X')));
    let number = |pos| match Cell::from_ascii(shown(pos)) {
        Some(Cell::Open(number)) => Some((bits(size, size.neighbours(pos)), u32::from(number))),
        _ => None,
    };
    let numbers: Vec<(u64, u32)> = size.rect().positions().filter_map(number).collect();
    let subsets = std::iter::successors(Some(hidden), |&set| Some(set.checked_sub(1)? & hidden));
    subsets
        .map(|subset| subset | exploded)
        .filter(|layout| u64::from(layout.count_ones()) == mines)
        .filter(|layout| {
            numbers.iter().all(|(around, number)| (layout & around).count_ones() == *number)
        })
        .collect()
}

fn bits(size: Size, cells: impl IntoIterator<Item = Pos>) -> u64 {
    cells.into_iter().map(|pos| 1 << size.index(pos)).sum()
}
