//! Putting a room's state into the protocol's words.

use super::state::Room;
use crate::{
    board::{Changes, Pos, Rect, Size},
    game::{Game, Millis, PlayerId},
    protocol::{self, MAX_VIEW_SIDE, OwnedRun, Progress, Run, ServerMessage, State},
    store::Seat,
};

/// The first view of a board that is too large for one.
const FIRST_WINDOW: Size = Size::new(128, 128);

pub(super) fn fits_one_view(size: Size) -> bool {
    size.rows.max(size.cols) <= MAX_VIEW_SIDE
}

pub(super) fn first_view(size: Size) -> Rect {
    if fits_one_view(size) { size.rect() } else { size.window(size.centre(), FIRST_WINDOW) }
}

pub(super) fn runs(game: &Game, changes: &Changes, view: Rect) -> Vec<Run> {
    let mut runs = Vec::new();
    game.board.runs(changes, view, |pos, cells| {
        runs.push((pos.row, pos.col, cells.iter().copied().map(char::from).collect()));
    });
    runs
}

/// The owners of the cells of `view`, or of those among them that `changes` names.
pub(super) fn owners(game: &Game, changes: Option<&Changes>, view: Rect) -> Vec<OwnedRun> {
    let mut runs: Vec<OwnedRun> = Vec::new();
    if game.standing.owners.is_empty() {
        return runs;
    }
    let add = |pos: Pos| {
        let Some(owner) = game.standing.owners.of(game.rules.size, pos) else { return };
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
        Some(changes) => game.board.for_each_changed(changes, view, add),
        None => view.positions().for_each(add),
    }
    runs
}

pub(super) fn latest_hits(game: &Game, most: u64) -> Vec<(PlayerId, u32, u32)> {
    let hits = &game.standing.hits;
    let older = (hits.len() as u64).saturating_sub(most) as usize;
    hits.range(older..).map(|&(by, pos)| (by, pos.row, pos.col)).collect()
}

impl Room {
    pub(super) fn player_entry(&self, seat: &Seat, host: Option<PlayerId>) -> protocol::Player {
        let tally = self.table.game.tally(seat.id);
        protocol::Player {
            id: seat.id,
            name: seat.name.to_string(),
            score: tally.map_or(0, |tally| tally.score),
            connected: self.player_index(seat.id).is_some(),
            host: host == Some(seat.id),
            benched: tally.is_some_and(|tally| tally.benched),
        }
    }

    pub(super) fn state(&self, view: Rect, now: Millis) -> ServerMessage {
        let (game, host) = (&self.table.game, self.host());
        let seats = self.table.roster.seats.iter();
        ServerMessage::State(Box::new(State {
            seq: self.table.seq,
            game: self.table.number,
            settings: (&game.rules).into(),
            status: game.status(),
            lives: game.standing.lives,
            revealed: game.board.revealed(),
            flags: game.board.flags(),
            exploded: game.board.exploded(),
            players: seats.map(|seat| self.player_entry(seat, host)).collect(),
            spectators: self.crowd.len() as u32,
            view,
            board: game.board.render(view),
            elapsed_ms: game.elapsed_ms(now),
            turn: game.standing.turn,
            turn_ms: self.turn_clock.remaining_ms(now),
            frozen: self.frozen(None, now),
            owners: owners(game, None, view),
            hits: latest_hits(game, u64::MAX),
            cursors: self.cursors(|_| true),
            last_move: game.standing.last_move,
            chat: self.chat.iter().cloned().collect(),
        }))
    }

    pub(super) fn progress(&self) -> ServerMessage {
        let game = &self.table.game;
        ServerMessage::Progress(Progress {
            seq: self.table.seq,
            status: game.status(),
            lives: game.standing.lives,
            revealed: game.board.revealed(),
            flags: game.board.flags(),
            exploded: game.board.exploded(),
            scores: self.scores(),
        })
    }

    pub(super) fn cursors(
        &self,
        include: impl Fn(&super::state::Player) -> bool,
    ) -> Vec<(PlayerId, u32, u32)> {
        let included = self.players.iter().filter(|player| include(player));
        included.filter_map(|p| p.cursor.map(|pos| (p.ticket.id, pos.row, pos.col))).collect()
    }

    pub(super) fn scores(&self) -> Vec<(PlayerId, i64)> {
        self.table.game.standing.tallies.iter().map(|tally| (tally.id, tally.score)).collect()
    }

    pub(super) fn frozen(&self, only: Option<PlayerId>, now: Millis) -> Vec<(PlayerId, u64)> {
        if self.table.game.rules.freeze_s == 0 {
            return Vec::new();
        }
        let tallies = self.table.game.standing.tallies.iter();
        (tallies.filter(|tally| tally.frozen_until > now && only.is_none_or(|id| id == tally.id)))
            .map(|tally| (tally.id, tally.frozen_until.since(now)))
            .collect()
    }
}
