//! The part of a board that is in sight, and the larger window to ask a server for.

use cosweep::{
    board::{Pos, Rect, Size},
    protocol::MAX_VIEW_SIDE,
};

/// Cells kept in sight beyond the cursor, so that a player sees what is coming.
const LOOK_AHEAD: u32 = 3;
/// The next window is asked for when the sight comes this near to the edge of the last.
const RESERVE: u32 = 24;
/// How far a window reaches beyond the sight on each side.
const SLACK: u32 = 64;

pub struct Camera {
    board: Size,
    centre: Pos,
    extent: Size,
}

impl Camera {
    pub fn new(board: Size, centre: Pos) -> Self {
        Self { board, centre, extent: Size::new(1, 1) }
    }

    pub fn board(&self) -> Size {
        self.board
    }

    pub fn in_sight(&self) -> Rect {
        self.board.window(self.centre, self.extent)
    }

    pub fn shows_everything(&self) -> bool {
        self.in_sight() == self.board.rect()
    }

    pub fn clamp(&self, pos: Pos) -> Pos {
        nearest(self.board.rect(), pos)
    }

    pub fn nearest_in_sight(&self, pos: Pos) -> Pos {
        nearest(self.in_sight(), pos)
    }

    pub fn resize(&mut self, extent: Size) {
        self.extent = extent;
    }

    pub fn pan(&mut self, down: i64, right: i64) {
        self.centre = shifted(self.in_sight().centre(), down, right);
    }

    /// Scrolls just enough for a `pos` that is near, and centres on one that is far.
    pub fn bring_into_sight(&mut self, pos: Pos) {
        let sight = self.in_sight();
        let shortfall = |at: u32, first: u32, length: u32| {
            let margin = LOOK_AHEAD.min((length - 1) / 2);
            i64::from(at) - i64::from(at.clamp(first + margin, first + length - 1 - margin))
        };
        let down = shortfall(pos.row, sight.row, sight.rows);
        let right = shortfall(pos.col, sight.col, sight.cols);
        if down.abs() > sight.rows.into() || right.abs() > sight.cols.into() {
            self.centre = pos;
        } else {
            self.pan(down, right);
        }
    }

    /// What a view must hold for scrolling never to reach its edge before the next arrives.
    pub fn needed(&self) -> Rect {
        self.widened(RESERVE)
    }

    /// The view to ask for once the present one lacks some of what is [`needed`](Self::needed).
    pub fn next_window(&self) -> Rect {
        self.widened(SLACK)
    }

    fn widened(&self, margin: u32) -> Rect {
        let side = |cells: u32| MAX_VIEW_SIDE.min(cells + 2 * margin);
        let extent = Size::new(side(self.extent.rows), side(self.extent.cols));
        self.board.window(self.in_sight().centre(), extent)
    }
}

pub fn covers(outer: Rect, inner: Rect) -> bool {
    outer.intersection(inner) == Some(inner)
}

pub fn shifted(pos: Pos, down: i64, right: i64) -> Pos {
    let shift = |at: u32, by: i64| (i64::from(at) + by).clamp(0, u32::MAX.into()) as u32;
    Pos::new(shift(pos.row, down), shift(pos.col, right))
}

fn nearest(area: Rect, pos: Pos) -> Pos {
    let row = pos.row.clamp(area.row, area.end_row() - 1);
    Pos::new(row, pos.col.clamp(area.col, area.end_col() - 1))
}
