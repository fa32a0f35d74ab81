//! A window of a board as rows of text, which keep their size and characters whatever is painted.

use crate::{
    board::{Cell, Pos, Rect},
    protocol::{GameSettings, MAX_VIEW_SIDE, Run},
};

/// One racer's whole board.
#[derive(Clone, Debug)]
pub(super) struct BoardCopy {
    pub rows: Vec<String>,
    pub last_change: Option<Pos>,
}

/// The part of `view` that the board has and the protocol allows.
pub(super) fn clip_view(view: Rect, settings: &GameSettings) -> Rect {
    let (rows, cols) = (view.rows.min(MAX_VIEW_SIDE), view.cols.min(MAX_VIEW_SIDE));
    Rect { rows, cols, ..view }.intersection(settings.size().rect()).unwrap_or_default()
}

pub(super) fn hidden_rows(view: Rect) -> Vec<String> {
    vec!["E".repeat(view.cols as usize); view.rows as usize]
}

/// Writes the parts of the runs that lie in `view`, which `rows` shows.
pub(super) fn paint(rows: &mut [String], view: Rect, cells: &[Run]) {
    for &(row, col, ref text) in cells {
        let run = Rect { row, col, rows: 1, cols: text.len() as u32 };
        let Some(part) = view.intersection(run) else { continue };
        let fresh = &text.as_bytes()[(part.col - col) as usize..][..part.cols as usize];
        let known = |&byte| char::from(Cell::from_ascii(byte).unwrap_or_default().to_ascii());
        let start = (part.col - view.col) as usize;
        rows[(part.row - view.row) as usize].replace_range(
            start..start + fresh.len(),
            &fresh.iter().map(known).collect::<String>(),
        );
    }
}
