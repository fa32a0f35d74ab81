//! Drawing a line of a board, or only what changed in it.

use std::ops::ControlFlow;

use super::Board;
use crate::board::{
    Cell, Pos, Rect,
    backend::{
        Backend,
        changes::{BulkChange, Changes, Visit},
    },
    geometry::{
        bitmap::{Bitmap, ones},
        tile::{Line, TileRect},
    },
};

/// Repeating this many unchanged cells is shorter on the wire than starting another run.
const MAX_BRIDGE: u32 = 4;

impl Board {
    /// The protocol's characters for as much of `view` as is on the board, a string for each row.
    pub fn render(&self, view: Rect) -> Vec<String> {
        let Some(view) = view.intersection(self.size.rect()) else { return Vec::new() };
        let characters = self.paint(view);
        let rows = characters.chunks(view.cols as usize);
        rows.map(|row| str::from_utf8(row).unwrap_or_default().to_owned()).collect()
    }

    /// Whether a changed cell lies in `view`.
    pub(crate) fn touches(&self, changes: &Changes, view: Rect) -> bool {
        let Some(area) = changed_part(changes, view) else { return false };
        changes.only_cell().is_some()
            || self.scan(changes, area, &mut |_, _| ControlFlow::Break(())).is_break()
    }

    /// The changed cells of `view` in reading order, as runs of the characters they now show. A
    /// run may repeat a few unchanged cells between changed ones.
    pub fn runs(&self, changes: &Changes, view: Rect, mut each: impl FnMut(Pos, &[u8])) {
        let Some(area) = changed_part(changes, view) else { return };
        if let Some(pos) = changes.only_cell() {
            return each(pos, &[self.cell(pos).to_ascii()]);
        }
        let changed = self.changed_cells(changes, area);
        let characters = self.paint(area);
        for (row, characters) in (0..).zip(characters.chunks(area.cols as usize)) {
            let mut stretches = changed.stretches(row).peekable();
            while let Some(mut run) = stretches.next() {
                while let Some(next) = stretches.next_if(|next| next.start - run.end <= MAX_BRIDGE)
                {
                    run.end = next.end;
                }
                let start = Pos::new(area.row + row, area.col + run.start);
                each(start, &characters[run.start as usize..run.end as usize]);
            }
        }
    }

    /// Exactly the changed cells of `view`, in reading order.
    pub(crate) fn for_each_changed(
        &self,
        changes: &Changes,
        view: Rect,
        mut each: impl FnMut(Pos),
    ) {
        let Some(area) = changed_part(changes, view) else { return };
        if let Some(pos) = changes.only_cell() {
            return each(pos);
        }
        let changed = self.changed_cells(changes, area);
        for row in 0..area.rows {
            for col in changed.stretches(row).flatten() {
                each(Pos::new(area.row + row, area.col + col));
            }
        }
    }

    fn changed_cells(&self, changes: &Changes, area: Rect) -> Bitmap {
        let mut changed = Bitmap::new(area.size());
        let _ = self.scan(changes, area, &mut |start: Pos, bits| {
            changed.insert(start.row - area.row, start.col - area.col, bits);
            ControlFlow::Continue(())
        });
        changed
    }

    /// Visits the changed cells of `view`, in any order and perhaps more than once.
    fn scan(&self, changes: &Changes, view: Rect, visit: &mut impl Visit) -> ControlFlow<()> {
        changes.scan(view, visit)?;
        for &(change, bounds) in changes.bulk() {
            let Some(area) = bounds.intersection(view) else { continue };
            for rect in TileRect::cut(self.orientation.rect(area)) {
                for (line, bits) in rect.lines.clone().zip(self.changed_in_bulk(change, &rect)) {
                    visit.oriented(
                        self.orientation,
                        rect.tile.pos(line, 1),
                        (bits & rect.bits) >> 1,
                    )?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// For each line of `rect`, the cells that `change` changed.
    fn changed_in_bulk(&self, change: BulkChange, rect: &TileRect) -> Vec<u64> {
        match (change, &self.backend) {
            (BulkChange::Flood(flood_id), Backend::Sparse(sparse)) => {
                sparse.newly_opened(rect, flood_id)
            }
            (BulkChange::Flood(_), Backend::Tiles(_)) => Vec::new(),
            (BulkChange::Uncovering, backend) => {
                let unveiled = |line: Line| (line.mines ^ line.flags) & !line.open;
                backend.lines(rect, self.visibility()).inner().map(unveiled).collect()
            }
        }
    }

    /// The characters of `area`, row after row.
    pub(in crate::board) fn paint(&self, area: Rect) -> Vec<u8> {
        let mut characters = vec![Cell::Hidden.to_ascii(); area.size().cells() as usize];
        let oriented = self.orientation.rect(area);
        let (line_step, bit_step) = self.orientation.pair(area.cols as usize, 1);
        for rect in TileRect::cut(oriented) {
            let lines = self.backend.lines(&rect, self.visibility());
            for (at, line) in rect.lines.clone().zip(lines.inner()) {
                let mut put = |bit: u32, cell: Cell| {
                    let pos = rect.tile.pos(at, bit);
                    let (down, across) = (pos.row - oriented.row, pos.col - oriented.col);
                    characters[down as usize * line_step + across as usize * bit_step] =
                        cell.to_ascii();
                };
                let Line { mines, open, flags, .. } = line;
                let shown = (open | flags | if self.uncovered { mines } else { 0 }) & rect.bits;
                let blank = shown & open & line.blank();
                let numbers = shown & open & !mines & !blank;
                ones(blank).for_each(|bit| put(bit, Cell::Open(0)));
                ones(numbers).for_each(|bit| put(bit, Cell::Open(line.count(bit))));
                for bit in ones(shown & !blank & !numbers) {
                    put(bit, line.cell(bit, self.uncovered));
                }
            }
        }
        characters
    }
}

fn changed_part(changes: &Changes, view: Rect) -> Option<Rect> {
    changes.bounds()?.intersection(view)
}
