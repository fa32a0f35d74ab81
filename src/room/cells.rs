//! A board's cells in the protocol's words, for messages and for replays.

use crate::{
    board::{Board, Changes, Pos, Rect, Size},
    game::{Game, Illegal, PlayerId, Side},
    protocol::{MAX_VIEW_SIDE, OwnedRun, RacerBoard, Run},
};

/// The first view of a board that is too large for one.
const FIRST_WINDOW: Size = Size::new(128, 128);

pub(super) fn fits_one_view(size: Size) -> bool {
    size.rows.max(size.cols) <= MAX_VIEW_SIDE
}

pub(super) fn first_view(size: Size) -> Rect {
    if fits_one_view(size) { size.rect() } else { size.window(size.centre(), FIRST_WINDOW) }
}

pub(super) fn on_board(game: &Game, row: i64, col: i64) -> Result<Pos, Illegal> {
    let pos = row.try_into().ok().zip(col.try_into().ok()).map(|(row, col)| Pos::new(row, col));
    pos.filter(|&pos| game.rules.size.contains(pos)).ok_or(Illegal::OutOfBounds(game.rules.size))
}

pub(super) fn runs(board: &Board, changes: &Changes, view: Rect) -> Vec<Run> {
    let mut runs = Vec::new();
    board.runs(changes, view, |pos, cells| {
        runs.push((pos.row, pos.col, cells.iter().copied().map(char::from).collect()));
    });
    runs
}

/// The owners of the cells of `view`, or of those among them that `changes` names.
pub(super) fn owners(side: &Side, changes: Option<&Changes>, view: Rect) -> Vec<OwnedRun> {
    let mut runs: Vec<OwnedRun> = Vec::new();
    if side.owners.is_empty() {
        return runs;
    }
    let add = |pos: Pos| {
        let Some(owner) = side.owners.of(side.board.size(), pos) else { return };
        match runs.last_mut() {
            Some((row, col, length, id))
                if (*row, *col + *length, *id) == (pos.row, pos.col, owner) =>
            {
                *length += 1;
            }
            _ => runs.push((pos.row, pos.col, 1, owner)),
        }
    };
    match changes {
        Some(changes) => side.board.for_each_changed(changes, view, add),
        None => view.positions().for_each(add),
    }
    runs
}

pub(super) fn latest_hits(side: &Side, most: u64) -> Vec<(PlayerId, u32, u32)> {
    let hits = &side.state.hits;
    let older = (hits.len() as u64).saturating_sub(most) as usize;
    hits.range(older..).map(|&(by, pos)| (by, pos.row, pos.col)).collect()
}

/// A racer's board, less the hidden cells at the ends of its rows.
pub(super) fn whole_board(id: PlayerId, side: &Side) -> RacerBoard {
    let run = |(row, cells): (u32, String)| {
        let from_first = cells.trim_start_matches('E');
        let col = (cells.len() - from_first.len()) as u32;
        (!from_first.is_empty()).then(|| (row, col, from_first.trim_end_matches('E').to_owned()))
    };
    let rows = (0..).zip(side.board.render(side.board.size().rect()));
    RacerBoard { id, cells: rows.filter_map(run).collect() }
}
