//! The representation of huge boards with few mines. Its memory follows the mines, not the cells.

mod blanks;

use std::{collections::BTreeMap, iter};

use blanks::Blanks;
pub(super) use blanks::Stamp;
use serde::{Deserialize, Serialize};

use super::{
    Pos, Rect, Size,
    changes::Sweep,
    ledger::{Ledger, Openings},
    tile::{Line, Piece, Spot, spread},
};

/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_MARK: usize = 24;

/// What a player did to one cell.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Mark {
    Flag,
    /// A mine, or a number that no flood had reached.
    Open,
}

/// All coordinates are the frame's.
pub(super) struct Sparse {
    size: Size,
    /// In reading order.
    mines: Vec<Pos>,
    blanks: Blanks,
    /// Where each flood began, by stamp.
    floods: Vec<Pos>,
    marks: BTreeMap<Pos, Mark>,
}

/// What players did to a sparse board. This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedSparse {
    floods: Vec<Pos>,
    marks: BTreeMap<Pos, Mark>,
}

impl Sparse {
    /// A board that holds only flags, and allocates nothing until it has one.
    pub fn undealt(size: Size) -> Self {
        let (blanks, marks) = Default::default();
        Self { size, mines: Vec::new(), blanks, floods: Vec::new(), marks }
    }

    pub fn new(size: Size, mines: Vec<Pos>) -> Self {
        Self { blanks: Blanks::new(size, &mines), mines, ..Self::undealt(size) }
    }

    pub fn mines(&self) -> &[Pos] {
        &self.mines
    }

    pub fn flags(&self) -> impl Iterator<Item = Pos> {
        self.marks.iter().filter(|&(_, &mark)| mark == Mark::Flag).map(|(&pos, _)| pos)
    }

    pub fn opened_without_flood(&self) -> impl Iterator<Item = Pos> {
        self.marks.iter().filter(|&(_, &mark)| mark == Mark::Open).map(|(&pos, _)| pos)
    }

    fn first_flood(&self, pos: Pos) -> Option<Stamp> {
        self.blanks.first_flood(self.size.around(pos, 1))
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.marks.get(&pos) == Some(&Mark::Open) || self.first_flood(pos).is_some()
    }

    pub fn would_flood(&self, pos: Pos) -> bool {
        self.blanks.unflooded_at(pos).is_some()
    }

    pub fn set_flag(&mut self, pos: Pos, on: bool) -> bool {
        match on {
            _ if self.is_open(pos) => false,
            true => self.marks.insert(pos, Mark::Flag).is_none(),
            false => self.marks.remove(&pos).is_some(),
        }
    }

    pub fn open(&mut self, pos: Pos, ledger: &mut Ledger) {
        if self.is_open(pos) {
            return;
        }
        let Some((stamp, area)) = self.flood(pos) else {
            let was_flagged = self.marks.insert(pos, Mark::Open).is_some();
            return ledger.opened_cell(pos, self.mines.binary_search(&pos).is_ok(), was_flagged);
        };
        ledger.tally.revealed += self.blanks.opened_cells(area, |_| true);
        if self.floods.len() > 1 {
            ledger.tally.revealed -= self.blanks.opened_cells(area, |other| other < stamp);
        }
        let is_reached = |&(pos, _): &(Pos, Mark)| self.first_flood(pos) == Some(stamp);
        for (pos, mark) in self.marks_in(area).filter(is_reached).collect::<Vec<_>>() {
            match mark {
                Mark::Open => ledger.tally.revealed -= 1,
                Mark::Flag => {
                    self.marks.remove(&pos);
                    ledger.tally.flags -= 1;
                }
            }
        }
        ledger.swept(Sweep::Flood(stamp), area);
    }

    /// Floods from `pos` if that is blank. Returns the flood's stamp and bounds.
    fn flood(&mut self, pos: Pos) -> Option<(Stamp, Rect)> {
        let start = self.blanks.unflooded_at(pos)?;
        let stamp = Stamp::after(self.floods.len());
        self.floods.push(pos);
        Some((stamp, self.blanks.flood(start, stamp).with_rim(self.size)))
    }

    /// Opens every opening of an unplayed board.
    pub fn into_openings(mut self) -> Openings {
        let count = self.blanks.flood_all(Stamp::after(0));
        Openings { count, cells: self.blanks.opened_cells(self.size.rect(), |_| true) }
    }

    fn marks_in(&self, area: Rect) -> impl Iterator<Item = (Pos, Mark)> {
        within(area, |from| self.marks.range(from..).next().map(|(&pos, &mark)| (pos, mark)))
    }

    /// For each line of `piece`, the cells that were opened by the floods that `counts` picks.
    fn opened_by(
        &self,
        piece: &Piece,
        counts: impl Fn(Stamp) -> bool,
    ) -> impl Iterator<Item = u64> {
        let blank =
            self.blanks.flooded_lines(self.size, piece.tile, piece.lines_with_rim(), counts);
        let bits = piece.bits;
        (2..blank.len()).map(move |end| spread(blank[end - 2] | blank[end - 1] | blank[end]) & bits)
    }

    /// The lines of `piece`, with one more above and below.
    pub fn lines(&self, piece: &Piece) -> Vec<Line> {
        let mut lines = vec![Line::default(); piece.lines.len() + 2];
        for (line, open) in lines[1..].iter_mut().zip(self.opened_by(piece, |_| true)) {
            line.open = open;
        }
        let (area, corner) = (piece.area(), piece.tile.corner());
        let place = |pos: Pos| ((pos.row + 1 - area.row) as usize, 1 << (pos.col + 1 - corner.col));
        for (pos, mark) in self.marks_in(area) {
            let (line, bit) = place(pos);
            match mark {
                Mark::Open => lines[line].open |= bit,
                Mark::Flag => lines[line].flags |= bit,
            }
        }

        let near = area.with_rim(self.size);
        let below = &self.mines[self.mines.partition_point(|mine| mine.row < near.row)..];
        let rows = &below[..below.partition_point(|mine| mine.row < near.end_row())];
        let next_mine = |from| Some((*rows.get(rows.partition_point(|&mine| mine < from))?, ()));
        for (line, bit) in within(near, next_mine).map(|(mine, ())| place(mine)) {
            lines[line].mines |= bit;
        }
        lines
    }

    /// For each line of `piece`, the cells that were hidden until the flood with `stamp`.
    pub fn newly_opened(&self, piece: &Piece, stamp: Stamp) -> Vec<u64> {
        let mut lines: Vec<u64> = self
            .opened_by(piece, |other| other == stamp)
            .zip(self.opened_by(piece, |other| other < stamp))
            .map(|(reached, before)| reached & !before)
            .collect();
        // A cell that a flood had opened is never marked, so its mark came first.
        for spot in self.marks_in(piece.area()).map(|(pos, _)| Spot::of(pos)) {
            lines[spot.line - piece.lines.start] &= !spot.mask();
        }
        lines
    }

    pub fn memory_bytes(&self) -> usize {
        let lists = size_of_val(&*self.mines) + size_of_val(&*self.floods);
        lists + self.blanks.memory_bytes() + self.marks.len() * BYTES_PER_MARK
    }

    /// The most that a board takes with every mine flagged.
    pub fn bytes_needed(mines: u64) -> usize {
        (mines as usize + 1) * (size_of::<Pos>() + Blanks::MAX_BYTES_PER_MINE + BYTES_PER_MARK)
    }

    pub fn save(&self) -> SavedSparse {
        SavedSparse { floods: self.floods.clone(), marks: self.marks.clone() }
    }

    pub fn restore(&mut self, saved: &SavedSparse) {
        for &start in &saved.floods {
            self.flood(start);
        }
        self.marks = saved.marks.clone();
    }
}

/// The entries inside `area` of a sorted collection, where `next_from` finds the first entry at or
/// after a position. Skips the rest of each row, however much that holds.
fn within<T>(
    area: Rect,
    next_from: impl Fn(Pos) -> Option<(Pos, T)>,
) -> impl Iterator<Item = (Pos, T)> {
    let mut from = area.corner();
    iter::from_fn(move || {
        loop {
            let (pos, value) = next_from(from).filter(|(pos, _)| pos.row < area.end_row())?;
            if area.contains(pos) {
                from = Pos::new(pos.row, pos.col + 1);
                return Some((pos, value));
            }
            from = Pos::new(pos.row + u32::from(pos.col >= area.col), area.col);
        }
    })
}
