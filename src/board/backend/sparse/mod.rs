//! The backend for huge boards with few mines. Its memory follows the mines, not the cells.

mod blanks;

use std::{collections::BTreeMap, iter};

use blanks::Blanks;

use super::{
    changes::{BulkChange, FloodId},
    recorder::{Counts, Recorder},
};
use crate::board::{
    Pos, Rect, Size,
    geometry::tile::{Lines, Marks, TilePos, TileRect, spread},
    stored,
};

/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_MARK: usize = 24;

/// What a player did to one cell.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Flag,
    /// A mine, or a number that no flood had reached.
    Open,
}

/// All coordinates are the stored ones.
pub(in crate::board) struct Sparse {
    size: Size,
    /// In reading order.
    mines: Vec<Pos>,
    blanks: Blanks,
    /// Where each flood began, by id.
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

    fn first_flood(&self, pos: Pos) -> Option<FloodId> {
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

    /// Drops the flags and the cells opened one by one in `area`. Floods stay.
    pub fn clear(&mut self, area: Rect, counts: &mut Counts) {
        for (pos, mark) in self.marks_in(area).collect::<Vec<_>>() {
            self.marks.remove(&pos);
            *match mark {
                Mark::Flag => &mut counts.flags,
                Mark::Open if self.mines.binary_search(&pos).is_ok() => &mut counts.exploded,
                Mark::Open => &mut counts.revealed,
            } -= 1;
        }
    }

    pub fn open(&mut self, pos: Pos, recorder: &mut Recorder) {
        if self.is_open(pos) {
            return;
        }
        let Some((flood_id, area)) = self.flood(pos) else {
            let was_flagged = self.marks.insert(pos, Mark::Open).is_some();
            return recorder.opened_cell(pos, self.mines.binary_search(&pos).is_ok(), was_flagged);
        };
        recorder.counts.revealed += self.blanks.opened_cells(area, |_| true);
        if self.floods.len() > 1 {
            recorder.counts.revealed -= self.blanks.opened_cells(area, |other| other < flood_id);
        }
        let is_reached = |&(pos, _): &(Pos, Mark)| self.first_flood(pos) == Some(flood_id);
        for (pos, mark) in self.marks_in(area).filter(is_reached).collect::<Vec<_>>() {
            match mark {
                Mark::Open => recorder.counts.revealed -= 1,
                Mark::Flag => {
                    self.marks.remove(&pos);
                    recorder.counts.flags -= 1;
                }
            }
        }
        recorder.changed_in_bulk(BulkChange::Flood(flood_id), area);
    }

    /// Floods from `pos` if that is blank. Returns the flood's id and bounds.
    fn flood(&mut self, pos: Pos) -> Option<(FloodId, Rect)> {
        let start = self.blanks.unflooded_at(pos)?;
        let flood_id = FloodId::after(self.floods.len());
        self.floods.push(pos);
        Some((flood_id, self.blanks.flood(start, flood_id).with_rim(self.size)))
    }

    /// Opens every opening of an unplayed board, and returns their number.
    pub fn flood_all(&mut self) -> u64 {
        self.blanks.flood_all(FloodId::after(0))
    }

    /// How many cells floods have opened.
    pub fn flooded_cells(&self) -> u64 {
        self.blanks.opened_cells(self.size.rect(), |_| true)
    }

    fn marks_in(&self, area: Rect) -> impl Iterator<Item = (Pos, Mark)> {
        within(area, |from| self.marks.range(from..).next().map(|(&pos, &mark)| (pos, mark)))
    }

    /// For each line of `rect`, the cells that were opened by the floods that `counts` picks.
    fn opened_by(
        &self,
        rect: &TileRect,
        counts: impl Fn(FloodId) -> bool,
    ) -> impl Iterator<Item = u64> {
        let blank = self.blanks.flooded_lines(self.size, rect.tile, rect.lines_with_rim(), counts);
        let bits = rect.bits;
        (2..blank.len()).map(move |end| spread(blank[end - 2] | blank[end - 1] | blank[end]) & bits)
    }

    /// The lines of `rect`, with one more above and below.
    pub fn lines(&self, rect: &TileRect) -> Lines<'static> {
        let mut lines = vec![Marks::default(); rect.lines.len() + 2];
        let mut mines = vec![0; lines.len()];
        for (line, open) in lines[1..].iter_mut().zip(self.opened_by(rect, |_| true)) {
            line.open = open;
        }
        let (area, corner) = (rect.area(), rect.tile.corner());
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
            mines[line] |= bit;
        }
        Lines { mines: mines.into(), marks: lines.into() }
    }

    /// For each line of `rect`, the cells that were hidden until the flood with `flood_id`.
    pub fn newly_opened(&self, rect: &TileRect, flood_id: FloodId) -> Vec<u64> {
        let mut lines: Vec<u64> = self
            .opened_by(rect, |other| other == flood_id)
            .zip(self.opened_by(rect, |other| other < flood_id))
            .map(|(reached, before)| reached & !before)
            .collect();
        // A cell that a flood had opened is never marked, so its mark came first.
        for place in self.marks_in(rect.area()).map(|(pos, _)| TilePos::of(pos)) {
            lines[place.line - rect.lines.start] &= !place.mask();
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

    pub fn save(&self) -> stored::Sparse {
        let place = |&Pos { row, col }| (row, col);
        let marks = self.marks.iter().map(|(pos, mark)| match mark {
            Mark::Flag => (place(pos), stored::Mark::Flag),
            Mark::Open => (place(pos), stored::Mark::Open),
        });
        stored::Sparse { floods: self.floods.iter().map(place).collect(), marks: marks.collect() }
    }

    /// `None` where `saved` is of another board.
    pub fn restore(&mut self, saved: &stored::Sparse) -> Option<()> {
        let size = self.size;
        let on_board = |(row, col)| Some(Pos::new(row, col)).filter(|&pos| size.contains(pos));
        for &start in &saved.floods {
            self.flood(on_board(start)?)?;
        }
        let marks = saved.marks.iter().map(|&(place, mark)| match mark {
            stored::Mark::Flag => Some((on_board(place)?, Mark::Flag)),
            stored::Mark::Open => Some((on_board(place)?, Mark::Open)),
        });
        self.marks = marks.collect::<Option<_>>()?;
        Some(())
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
