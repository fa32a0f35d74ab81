//! A mirror that follows a replay's steps in place of a server's messages.
//!
//! It serves the terminal client's replay screen, and is no part of the library's promise.

use std::time::Instant;

use super::{Mirror, keep_latest, upsert};
use crate::{
    board::{Cell, Pos, Rect},
    game::{Mode, Status},
    protocol::{GameSettings, Player, Racer, RacerBoard, Replay, State, Step, StepKind},
};

impl Mirror {
    /// The game of `replay` before its first step, seen through `view`.
    #[doc(hidden)]
    pub fn before(replay: &Replay, view: Rect) -> Self {
        let is_race = replay.settings.mode == Mode::Race;
        let racers = replay.summary.players.iter().filter(|_| is_race).map(|player| Racer {
            id: player.id,
            progress: 0.0,
            place: 1,
            frozen_ms: None,
            mines_hit: 0,
            seconds: None,
            out: false,
        });
        let racers: Vec<_> = racers.collect();
        let boards = racers.iter().map(|racer| RacerBoard { id: racer.id, cells: Vec::new() });
        let players = replay.players.iter().map(|player| Player {
            id: player.id,
            name: player.name.clone(),
            score: 0,
            connected: true,
            host: false,
            benched: is_race && racers.iter().all(|racer| racer.id != player.id),
            owner: false,
            bot: false,
            ready: false,
            sitting_out: false,
            sit_out: None,
            muted: false,
            lives: None,
        });
        let (game, players, boards) = (replay.game, players.collect(), boards.collect());
        let state = State { game, players, boards, racers, ..untouched(replay.settings, view) };
        Self::new(state, Instant::now())
    }

    /// A board that is in no room, from its rows.
    #[doc(hidden)]
    pub fn of_board(settings: GameSettings, board: Vec<String>) -> Self {
        Self::new(State { board, ..untouched(settings, settings.size().rect()) }, Instant::now())
    }

    /// Applies steps of `replay` until `steps` of them, or all, are done. The state's `seq` counts
    /// them, and its `elapsed_ms` is the last one's time. To go back, begin again from
    /// [`before`](Self::before).
    #[doc(hidden)]
    pub fn replay_to(&mut self, replay: &Replay, steps: usize) {
        for step in replay.steps.iter().take(steps).skip(self.state.seq as usize) {
            self.apply_step(step);
        }
        if steps >= replay.steps.len() {
            self.end(&replay.summary);
        }
    }

    fn apply_step(&mut self, step: &Step) {
        let state = &mut self.state;
        (state.seq, state.status, state.elapsed_ms) = (state.seq + 1, step.status, step.at_ms);
        if let (Some(by), Some(row), Some(col)) = (step.by, step.row, step.col) {
            state.last_move = Some(Pos::new(row, col));
            upsert(&mut state.cursors, (by, row, col), |cursor| cursor.0);
        }
        if state.racers.is_empty() { self.apply_to_board(step) } else { self.apply_to_copies(step) }
    }

    fn apply_to_board(&mut self, step: &Step) {
        let state = &mut self.state;
        (state.lives, state.turn) = (step.lives, step.turn);
        (state.revealed, state.flags) = (step.revealed, step.flags);
        for (by, (row, col)) in exploded(step).filter_map(|mine| Some((step.by?, mine))) {
            // A run may repeat a mine that went off earlier.
            if !state.hits.iter().any(|hit| (hit.1, hit.2) == (row, col)) {
                state.hits.push((by, row, col));
                state.exploded += 1;
            }
        }
        keep_latest(&mut state.hits);
        self.set_scores(step.by.zip(step.score));
        self.paint(&step.cells, &step.owners);
    }

    fn apply_to_copies(&mut self, step: &Step) {
        for index in 0..self.state.racers.len() {
            let id = self.state.racers[index].id;
            if step.kind != StepKind::Start && step.by != Some(id) {
                continue;
            }
            let is_new = |&(row, col): &_| !self.has_exploded_on_copy(id, Pos::new(row, col));
            let mines_hit = exploded(step).filter(is_new).count() as u64;
            self.paint_copy(id, step.cells_of(Some(id)));
            let (settings, racer) = (self.state.settings, &mut self.state.racers[index]);
            let is_cleared =
                step.revealed >= settings.size().cells().saturating_sub(settings.mines);
            racer.progress = step.progress.unwrap_or(racer.progress);
            racer.mines_hit += mines_hit;
            racer.seconds = is_cleared.then_some(step.at_ms as f64 / 1000.0);
            racer.out = step.lives == Some(0);
        }
    }
}

/// A game with nobody in it, before its first move.
fn untouched(settings: GameSettings, view: Rect) -> State {
    State {
        permanent: false,
        public_race: false,
        has_map: false,
        ranked: false,
        starts_in_ms: None,
        seq: 0,
        game: 0,
        settings,
        status: Status::Waiting,
        lives: settings.lives.count(),
        revealed: 0,
        flags: 0,
        exploded: 0,
        players: Vec::new(),
        spectators: 0,
        view,
        board: Vec::new(),
        elapsed_ms: 0,
        turn: None,
        turn_ms: None,
        frozen: Vec::new(),
        owners: Vec::new(),
        hits: Vec::new(),
        cursors: Vec::new(),
        last_move: None,
        chat: Vec::new(),
        previous_game: None,
        locked: false,
        needs_start: false,
        countdown_ms: None,
        paused: false,
        standings: Vec::new(),
        coop: Default::default(),
        podium: false,
        overtime_ms: None,
        boards: Vec::new(),
        racers: Vec::new(),
    }
}

/// The row and column of each mine that `step` shows as gone off.
fn exploded(step: &Step) -> impl Iterator<Item = (u32, u32)> {
    step.cells.iter().flat_map(|(row, first_col, text)| {
        let cells = (*first_col..=u32::MAX).zip(text.bytes());
        cells.filter(|&(_, cell)| cell == Cell::Exploded.to_ascii()).map(|(col, _)| (*row, col))
    })
}
