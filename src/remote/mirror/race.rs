//! The racers of a race, and the copies of the board that the client may see.

use super::{
    Mirror,
    rows::{BoardCopy, clip_view, hidden_rows, paint},
};
use crate::{
    board::{Cell, Pos, Rect},
    game::{PlayerId, limits::MAX_RACERS},
    protocol::{Racer, Run, State},
};

impl Mirror {
    /// How `id` stands in a race that has begun.
    pub fn racer(&self, id: PlayerId) -> Option<&Racer> {
        self.state.racers.iter().find(|racer| racer.id == id)
    }

    /// Whether the server shows the client the board of the racer `id`.
    pub fn has_copy_of(&self, id: PlayerId) -> bool {
        self.copies.contains_key(&id)
    }

    /// The room with the whole board and the counts of the racer `id` in place of the client's own.
    pub fn copy_of(&self, id: PlayerId) -> Option<Self> {
        let copy = self.copies.get(&id)?;
        let cells = || copy.rows.iter().flat_map(|row| row.bytes()).filter_map(Cell::from_ascii);
        let count = |counts: fn(&Cell) -> bool| cells().filter(counts).count() as u64;
        let exploded = count(|cell| *cell == Cell::Exploded);
        let lives = self.state.settings.lives.count();
        let state = State {
            view: self.copy_view(),
            board: copy.rows.clone(),
            revealed: count(|cell| matches!(cell, Cell::Open(_))),
            flags: count(|cell| matches!(cell, Cell::Flag | Cell::WrongFlag)),
            exploded,
            lives: lives.map(|lives| u64::from(lives).saturating_sub(exploded) as u8),
            last_move: copy.last_change,
            cursors: self.state.cursors.iter().filter(|cursor| cursor.0 == id).copied().collect(),
            ..self.state.clone()
        };
        Some(Self {
            state,
            summary: self.summary.clone(),
            colours: self.colours.clone(),
            owners: Default::default(),
            copies: Default::default(),
            chat: Default::default(),
            prediction: Default::default(),
            as_of: self.as_of,
        })
    }

    pub(super) fn has_exploded_on_copy(&self, id: PlayerId, pos: Pos) -> bool {
        let row = self.copies.get(&id).and_then(|copy| copy.rows.get(pos.row as usize));
        row.and_then(|row| row.as_bytes().get(pos.col as usize)) == Some(&Cell::Exploded.to_ascii())
    }

    fn copy_view(&self) -> Rect {
        clip_view(self.state.settings.size().rect(), &self.state.settings)
    }

    pub(super) fn paint_copy(&mut self, id: PlayerId, cells: &[Run]) {
        if self.copies.len() >= MAX_RACERS && !self.has_copy_of(id) {
            return;
        }
        let view = self.copy_view();
        let hidden = || BoardCopy { rows: hidden_rows(view), last_change: None };
        let copy = self.copies.entry(id).or_insert_with(hidden);
        paint(&mut copy.rows, view, cells);
        let middle = cells.get(cells.len() / 2).map(|&(row, col, _)| Pos::new(row, col));
        copy.last_change = middle.or(copy.last_change);
    }
}
