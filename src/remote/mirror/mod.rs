//! A client's copy of a room, built from a `state` and the messages after it.

mod lists;
mod new_chat;
mod prediction;
mod race;
mod replay;
mod rows;
#[cfg(test)]
mod tests;
mod unanswered;

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::{
    board::{Cell, Pos, Rect},
    game::{PlayerId, Status},
    protocol::{
        Chat, Diff, NoticeKind, OwnedRun, Player, Progress, Run, ServerMessage, State, Summary,
    },
};
use lists::{keep_latest, upsert};
use new_chat::NewChat;
use rows::BoardCopy;
use unanswered::Prediction;
pub use unanswered::Shown;

/// As many as the page has, and as a game of flags has players.
const COLOURS: usize = 8;
/// The protocol's largest side, which keeps sums of coordinates from overflowing.
const MAX_SIDE: u32 = 1_000_000_000;

/// The room as a client knows it. No data from a server, however odd, makes it panic.
#[derive(Clone, Debug)]
pub struct Mirror {
    state: State,
    summary: Option<Summary>,
    owners: FxHashMap<Pos, PlayerId>,
    copies: FxHashMap<PlayerId, BoardCopy>,
    chat: NewChat,
    prediction: Prediction,
    /// The colour of each seat, and of those who left this game, since their cells stay.
    colours: FxHashMap<PlayerId, usize>,
    /// When the times in `state` were true.
    as_of: Instant,
}

impl Mirror {
    /// The room that a `state`, received at `now`, describes.
    pub fn new(mut state: State, now: Instant) -> Self {
        let settings = &mut state.settings;
        settings.rows = settings.rows.clamp(1, MAX_SIDE);
        settings.cols = settings.cols.clamp(1, MAX_SIDE);
        state.view = rows::clip_view(state.view, settings);

        let board = std::mem::replace(&mut state.board, rows::hidden_rows(state.view));
        let rows = (state.view.row..state.view.end_row()).zip(board);
        let cells: Vec<Run> = rows.map(|(row, text)| (row, state.view.col, text)).collect();
        let owners = std::mem::take(&mut state.owners);
        let boards = std::mem::take(&mut state.boards);
        let mut mirror = Self {
            chat: NewChat::default(),
            prediction: Prediction::default(),
            state,
            summary: None,
            owners: FxHashMap::default(),
            copies: FxHashMap::default(),
            colours: FxHashMap::default(),
            as_of: now,
        };
        mirror.assign_colours();
        mirror.chat.sift(&[], &mirror.state.chat);
        mirror.paint(&cells, &owners);
        boards.iter().for_each(|board| mirror.paint_copy(board.id, &board.cells));
        mirror
    }

    /// What a fresh `state` would say, except that owners, the racers' boards and times have their
    /// own methods. Its `board` holds only the protocol's characters, and has exactly the size of
    /// its `view`.
    pub const fn state(&self) -> &State {
        &self.state
    }

    /// How the game ended, once the server has said.
    pub const fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// The server's cell at `pos`, if it is in the view. A player should see [`shown`](Self::shown).
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        let view = self.state.view;
        let row = self.state.board.get(pos.row.checked_sub(view.row)? as usize)?;
        Cell::from_ascii(*row.as_bytes().get(pos.col.checked_sub(view.col)? as usize)?)
    }

    /// Versus and flags: whom the cell at `pos` belongs to.
    pub fn owner(&self, pos: Pos) -> Option<PlayerId> {
        self.owners.get(&pos).copied()
    }

    /// The seat with this `id`.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.state.players.iter().find(|player| player.id == id)
    }

    /// Which of 8 colours a player has. Eight players all differ, and each keeps theirs.
    pub fn colour(&self, id: PlayerId) -> Option<usize> {
        self.colours.get(&id).copied()
    }

    /// The lines of chat that the last message brought and none before it. So each line is here
    /// once, although every `state` repeats it.
    pub fn new_chat(&self) -> &[Chat] {
        &self.chat.lines
    }

    /// Time on the game's clock.
    pub fn elapsed(&self, now: Instant) -> Duration {
        let running = self.state.status == Status::Playing;
        let since = if running { self.passed(now) } else { Duration::ZERO };
        Duration::from_millis(self.state.elapsed_ms) + since
    }

    /// How much longer `player` sits out, if at all.
    pub fn frozen_for(&self, player: PlayerId, now: Instant) -> Option<Duration> {
        let on_this_board = self.state.frozen.iter().find(|(id, _)| *id == player);
        let ms = on_this_board.map(|&(_, ms)| ms).or_else(|| self.racer(player)?.frozen_ms)?;
        self.left_of(ms, now).filter(|_| !self.state.status.has_ended())
    }

    /// Flags mode: the time until the turn passes by itself.
    pub fn turn_left(&self, now: Instant) -> Option<Duration> {
        self.left_of(self.state.turn_ms?, now)
    }

    /// After `start`: the time until play begins. It stays at zero until the server says so.
    pub fn countdown_left(&self, now: Instant) -> Option<Duration> {
        Some(self.left_of(self.state.countdown_ms?, now).unwrap_or_default())
    }

    /// In a room with no host: the time until the contest starts, ready or not.
    pub fn starts_in(&self, now: Instant) -> Option<Duration> {
        self.left_of(self.state.starts_in_ms?, now)
    }

    /// In a race, after the first finish: the time that the rest have left.
    pub fn overtime_left(&self, now: Instant) -> Option<Duration> {
        let left = self.left_of(self.state.overtime_ms?, now).unwrap_or_default();
        (!self.state.status.has_ended()).then_some(left)
    }

    /// Whether the game waits for the host's `start`, or for the countdown after it.
    pub fn is_held(&self) -> bool {
        self.state.needs_start || self.state.countdown_ms.is_some()
    }

    /// Whether `id` has a seat in this game, and is neither out nor finished.
    pub fn is_in_play(&self, id: PlayerId) -> bool {
        self.player(id).is_some_and(|player| !player.benched && player.lives != Some(0))
            && self.racer(id).is_none_or(|racer| !racer.out && racer.seconds.is_none())
    }

    fn left_of(&self, ms: u64, now: Instant) -> Option<Duration> {
        Duration::from_millis(ms).checked_sub(self.passed(now)).filter(|left| !left.is_zero())
    }

    /// How far the times in `state` have run on.
    fn passed(&self, now: Instant) -> Duration {
        if self.state.paused { Duration::ZERO } else { now - self.as_of }
    }

    /// Takes in a message that was received at `now`.
    pub fn apply(&mut self, message: &ServerMessage, now: Instant) {
        self.advance_to(now);
        self.chat.lines.clear();
        let state = &mut self.state;
        match message {
            ServerMessage::State(fresh) => {
                let old = std::mem::replace(self, Self::new(State::clone(fresh), now));
                let is_current = |summary: &Summary| summary.game == fresh.game;
                self.summary = old.summary.filter(is_current).filter(|_| fresh.status.has_ended());
                self.prediction = old.prediction.after_state(fresh.game == old.state.game);
                self.chat = old.chat;
                self.chat.sift(&old.state.chat, &fresh.chat);
                self.colours = old.colours;
                if fresh.game != old.state.game {
                    self.colours.retain(|id, _| fresh.players.iter().any(|seat| seat.id == *id));
                }
                self.assign_colours();
            }
            ServerMessage::Diff(diff) => self.apply_diff(diff),
            ServerMessage::Progress(progress) => {
                let Progress { seq, status, lives, revealed, flags, exploded, .. } = *progress;
                (state.seq, state.status, state.lives) = (seq, status, lives);
                (state.revealed, state.flags, state.exploded) = (revealed, flags, exploded);
                self.set_scores(progress.scores.iter().copied());
            }
            ServerMessage::Player(player) => {
                upsert(&mut state.players, player.clone(), |player| player.id);
                state.cursors.retain(|&(id, ..)| player.connected || id != player.id);
                self.assign_colours();
            }
            ServerMessage::Left { id } => {
                state.players.retain(|player| player.id != *id);
                state.cursors.retain(|(player, ..)| player != id);
            }
            ServerMessage::Spectators { count } => state.spectators = *count,
            ServerMessage::Cursors { at } => {
                for &cursor in at {
                    upsert(&mut state.cursors, cursor, |cursor| cursor.0);
                }
            }
            ServerMessage::Turn(turn) => {
                (state.turn, state.turn_ms) = (Some(turn.turn), turn.turn_ms)
            }
            // A spectator is told late, and may have had the line in a `state` since.
            ServerMessage::Chat(chat) if state.chat.contains(chat) => {}
            ServerMessage::Chat(line) => {
                state.chat.push(line.clone());
                keep_latest(&mut state.chat);
                self.chat.push(line.clone());
            }
            ServerMessage::Race(race) => {
                (state.racers, state.overtime_ms) = (race.racers.clone(), race.overtime_ms);
            }
            ServerMessage::Boards(changed) => {
                changed.boards.iter().for_each(|board| self.paint_copy(board.id, &board.cells));
            }
            ServerMessage::Standings(fresh) => {
                state.standings.clone_from(&fresh.standings);
                (state.coop, state.podium) = (fresh.coop, fresh.podium);
            }
            ServerMessage::Notice(notice) => state.ranked &= notice.what != NoticeKind::Unranked,
            ServerMessage::ChatRemoved { by } => state.chat.retain(|line| line.by != *by),
            ServerMessage::Summary(summary) if summary.game == state.game => self.end(summary),
            _ => {}
        }
        self.update_prediction(message, now);
    }

    /// The id chooses where it can, so that all screens agree whenever they came in.
    fn assign_colours(&mut self) {
        let mut uses = [0; COLOURS];
        self.colours.values().for_each(|&colour| uses[colour] += 1);
        for player in &self.state.players {
            self.colours.entry(player.id).or_insert_with(|| {
                let first = (player.id.0.wrapping_sub(1) % COLOURS as u64) as usize;
                let colours = (first..COLOURS).chain(0..first);
                let colour = colours.min_by_key(|&colour| uses[colour]).unwrap_or(first);
                uses[colour] += 1;
                colour
            });
        }
    }

    fn advance_to(&mut self, now: Instant) {
        let passed = (now - self.as_of).as_millis() as u64;
        // Whole milliseconds only, so that many messages do not slow the clock.
        self.as_of += Duration::from_millis(passed);
        let state = &mut self.state;
        if state.paused {
            return;
        } else if state.status == Status::Playing {
            state.elapsed_ms = state.elapsed_ms.saturating_add(passed);
        }
        let freezes = state.frozen.iter_mut().map(|(_, ms)| ms);
        let freezes = freezes.chain(state.racers.iter_mut().flat_map(|it| &mut it.frozen_ms));
        let timers = [
            &mut state.turn_ms,
            &mut state.countdown_ms,
            &mut state.overtime_ms,
            &mut state.starts_in_ms,
        ];
        for ms in freezes.chain(timers.into_iter().flatten()) {
            *ms = ms.saturating_sub(passed);
        }
    }

    fn apply_diff(&mut self, diff: &Diff) {
        let state = &mut self.state;
        (state.seq, state.status, state.lives) = (diff.seq, diff.status, diff.lives);
        (state.revealed, state.flags, state.exploded) = (diff.revealed, diff.flags, diff.exploded);
        state.turn_ms = diff.turn_ms.or(state.turn_ms).filter(|_| diff.turn.is_some());
        state.turn = diff.turn;
        for &freeze in &diff.frozen {
            upsert(&mut state.frozen, freeze, |freeze| freeze.0);
        }
        for &hit in &diff.hits {
            upsert(&mut state.hits, hit, |&hit| hit);
        }
        keep_latest(&mut state.hits);
        self.set_scores(diff.by.zip(diff.score).into_iter().chain(diff.scores.iter().copied()));
        self.paint(&diff.cells, &diff.owners);
    }

    fn end(&mut self, summary: &Summary) {
        self.state.elapsed_ms = (summary.seconds * 1000.0).round() as u64;
        self.set_scores(summary.players.iter().map(|player| (player.id, player.score)));
        self.summary = Some(summary.clone());
    }

    fn set_scores(&mut self, scores: impl IntoIterator<Item = (PlayerId, i64)>) {
        for (id, score) in scores {
            if let Some(player) = self.state.players.iter_mut().find(|player| player.id == id) {
                player.score = score;
            }
        }
    }

    /// Writes the parts of the runs that lie in the view.
    fn paint(&mut self, cells: &[Run], owners: &[OwnedRun]) {
        let view = self.state.view;
        rows::paint(&mut self.state.board, view, cells);
        for &(row, col, cols, owner) in owners {
            let cells = view
                .intersection(Rect { row, col, rows: 1, cols })
                .into_iter()
                .flat_map(Rect::positions);
            self.owners.extend(cells.map(|pos| (pos, owner)));
        }
    }
}
