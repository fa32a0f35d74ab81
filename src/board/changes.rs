//! The record of which cells a move changed.

use std::ops::ControlFlow;

use super::{
    Pos, Rect, Size,
    bitmap::{ones, span_bits},
    frame::Frame,
    sparse::Stamp,
};

/// A huge flood's record is given back rather than kept for the next move.
const KEPT_WORDS: usize = 1024;

/// Which cells one or more moves changed. Clear it and use it again to save allocations.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    bounds: Option<Rect>,
    patches: Vec<Patch>,
    /// One for each row of each patch.
    words: Vec<u64>,
    /// Too many cells to list; the board resolves them against a view.
    sweeps: Vec<(Sweep, Rect)>,
}

/// Some of the cells of an area at most 64 wide.
#[derive(Clone, Copy, Debug)]
struct Patch {
    /// In the coordinates of `frame`.
    area: Rect,
    frame: Frame,
    first_word: usize,
}

/// A change that is described rather than listed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sweep {
    /// What one flood opened on a sparse board.
    Flood(Stamp),
    /// The mines and wrong flags that show at the end.
    Uncovering,
}

impl Changes {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.bounds.is_none()
    }

    /// Forgets every change.
    pub fn clear(&mut self) {
        if self.words.capacity() > KEPT_WORDS {
            *self = Self::default();
        }
        self.bounds = None;
        self.patches.clear();
        self.words.clear();
        self.sweeps.clear();
    }

    /// A rectangle that holds every changed cell.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Adds the changes that `other` holds, which must be to the same board.
    pub(crate) fn merge(&mut self, other: &Self) {
        let Some(bounds) = other.bounds else { return };
        self.cover(bounds);
        let shifted =
            |&patch: &Patch| Patch { first_word: patch.first_word + self.words.len(), ..patch };
        self.patches.extend(other.patches.iter().map(shifted));
        self.words.extend(&other.words);
        self.sweeps.extend(&other.sweeps);
    }

    /// Counts the cell at `pos` as changed.
    pub(crate) fn add(&mut self, pos: Pos) {
        let area = Rect::at(pos, Size::new(1, 1));
        self.add_patch(Frame::Upright, area, [1].into_iter());
    }

    /// Adds a word for each row of `area`, whose lowest bit is the area's first column.
    pub(super) fn add_patch(&mut self, frame: Frame, area: Rect, rows: impl Iterator<Item = u64>) {
        self.cover(frame.rect(area));
        self.patches.push(Patch { area, frame, first_word: self.words.len() });
        self.words.extend(rows);
    }

    pub(super) fn add_sweep(&mut self, sweep: Sweep, area: Rect) {
        self.cover(area);
        self.sweeps.push((sweep, area));
    }

    fn cover(&mut self, area: Rect) {
        self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.hull(area)));
    }

    /// The changed cell, where there is only one.
    pub(super) fn only_cell(&self) -> Option<Pos> {
        let bounds = self.bounds?;
        (bounds.size() == Size::new(1, 1) && self.sweeps.is_empty()).then_some(bounds.corner())
    }

    pub(super) fn sweeps(&self) -> &[(Sweep, Rect)] {
        &self.sweeps
    }

    /// Visits the listed cells in `view`, in any order and perhaps more than once.
    pub(super) fn scan(&self, view: Rect, visit: &mut impl Visit) -> ControlFlow<()> {
        for &Patch { area, frame, first_word } in &self.patches {
            let Some(part) = area.intersection(frame.rect(view)) else { continue };
            let inside = span_bits(part.col..part.end_col(), area.col);
            for row in part.row..part.end_row() {
                let bits = self.words[first_word + (row - area.row) as usize] & inside;
                visit.framed(frame, Pos::new(row, area.col), bits)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Takes a cell, and a word of the cells from it rightward whose lowest bit is set.
pub(super) trait Visit: FnMut(Pos, u64) -> ControlFlow<()> {
    /// Visits the cells of `bits`, which run rightward from `start` in `frame`.
    fn framed(&mut self, frame: Frame, start: Pos, bits: u64) -> ControlFlow<()> {
        let at = |bit: u32| Pos::new(start.row, start.col + bit);
        match frame {
            _ if bits == 0 => ControlFlow::Continue(()),
            Frame::Upright => self(at(bits.trailing_zeros()), bits >> bits.trailing_zeros()),
            Frame::Turned => ones(bits).try_for_each(|bit| self(frame.pos(at(bit)), 1)),
        }
    }
}

impl<F: FnMut(Pos, u64) -> ControlFlow<()>> Visit for F {}
