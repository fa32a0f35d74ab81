//! Who is told what, and when: diffs at once, and the rest merged.

use std::{mem, ops::Range, time::Duration};

use bytes::Bytes;

use super::{
    crowd::News,
    diff::{Happening, Mover},
    link::{frame, put_frame},
    messages::first_view,
    spares,
    state::{Member, Room},
    table::Table,
};
use crate::{
    board::Rect,
    game::{Millis, Status},
    protocol::ServerMessage,
};

/// Spectators may be 100 ms behind; what is left of that is for writing to a large crowd.
const ROUND_INTERVAL: Duration = Duration::from_millis(60);
/// The protocol allows ten a second of `cursors`, `progress` and `spectators`.
const PRESENCE_INTERVAL: Duration = Duration::from_millis(100);
/// Past 25 players they come less often, so that their writes stay at 250 a second in a room.
const PRESENCE_INTERVAL_PER_PLAYER: Duration = Duration::from_millis(4);

/// What a diff must be compared with: the game just before the move.
#[derive(Clone, Copy)]
pub(super) struct Before {
    status: Status,
    exploded: u64,
}

impl Room {
    pub(super) fn before(&self) -> Before {
        Before { status: self.table.game.status(), exploded: self.table.game.board.exploded() }
    }

    /// Tells of `self.changes`. Without a `mover` a turn has passed, which concerns everyone.
    pub(super) fn broadcast_diff(&mut self, mover: Option<Mover>, before: Before, now: Millis) {
        let after = self.before();
        let concerns_all = mover.is_none() || after.status != before.status;
        let is_turn_based = self.table.game.standing.turn.is_some();
        let new_hits = after.exploded - before.exploded;
        let happening = Happening { changes: &self.changes, mover, new_hits, now };
        let mut staged = mem::take(&mut self.frames);
        spares::equip(&mut staged);
        // Players next to each other in the list nearly always share their view, and so a frame.
        let mut latest: Option<(Rect, Range<usize>)> = None;
        for index in 0..self.players.len() {
            let (id, view) = (self.players[index].ticket.id, self.players[index].view);
            let is_mover = mover.is_some_and(|mover| mover.by == id);
            let is_concerned = concerns_all
                || is_mover
                || is_turn_based
                || view.size() == self.table.game.rules.size
                || self.table.game.board.touches(&self.changes, view);
            if !is_concerned {
                self.players[index].missed_moves = true;
                self.presence.wanted = true;
                continue;
            }
            let frames = match &latest {
                Some((latest_view, frames)) if *latest_view == view => frames.clone(),
                _ => {
                    let start = staged.len();
                    self.put_diff(&mut staged, happening, view);
                    latest.insert((view, start..staged.len())).1.clone()
                }
            };
            self.players[index].stage(frames);
        }
        self.frames = staged;
        self.crowd.note_changes(&self.changes);
        if is_turn_based {
            self.crowd.owes_diff = true;
        }
    }

    /// Sends one member a `state`, and the summary where the game has ended.
    pub(super) fn sync(&mut self, member: Member, view: Rect, now: Millis) {
        match member {
            Member::Player(index) => {
                self.players[index].view = view;
                self.players[index].missed_moves = false;
            }
            Member::Spectator(id) => self.crowd.mark_synced(id, view, self.table.seq),
        }
        self.tell(member, &self.state(view, now));
        if let Some(summary) = self.table.summary.clone() {
            self.tell(member, &ServerMessage::Summary(summary));
        }
    }

    pub(super) fn view_of(&self, member: Member) -> Rect {
        match member {
            Member::Player(index) => self.players[index].view,
            Member::Spectator(id) => self.crowd.get(id).map_or_else(Rect::default, |s| s.view),
        }
    }

    pub(super) fn reset_views(&mut self) {
        let view = first_view(self.table.game.rules.size);
        for player in &mut self.players {
            player.view = view;
            player.cursor = player.cursor.filter(|&pos| view.contains(pos));
        }
        self.crowd.set_all_views(view);
    }

    /// Sends everyone a `state` of their own view.
    pub(super) fn sync_all(&mut self, now: Millis) {
        let frames_for = |room: &Self, view| {
            let mut frames = Vec::new();
            put_frame(&mut frames, &room.state(view, now));
            if let Some(summary) = room.table.summary.clone() {
                put_frame(&mut frames, &ServerMessage::Summary(summary));
            }
            frames
        };
        let mut latest: Option<(Rect, Range<usize>)> = None;
        for index in 0..self.players.len() {
            let view = self.players[index].view;
            latest.take_if(|(latest_view, _)| *latest_view != view);
            let (_, frames) = latest.get_or_insert_with(|| {
                let (start, frames) = (self.frames.len(), frames_for(self, view));
                self.frames.extend(frames);
                (view, start..self.frames.len())
            });
            self.players[index].missed_moves = false;
            self.players[index].stage(frames.clone());
        }
        self.round(|room, view| News::Reset(frames_for(room, view).into()));
    }

    /// Works out the summary of a game that has just ended, and tells everyone.
    pub(super) fn conclude(&mut self, now: Millis) {
        self.catch_crowd_up(now);
        self.table.summarise();
        if let Some(summary) = self.table.summary.clone() {
            self.announce(&ServerMessage::Summary(summary), None);
        }
        self.round(|_, _| News::Nothing);
    }

    /// When `tick` next has something to do.
    pub fn deadline(&self) -> Option<Millis> {
        [self.turn_clock.due(), self.presence.due(), self.crowd.rounds.due()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does what is due by `now`.
    pub fn tick(&mut self, now: Millis) {
        let is_due = |due: Option<Millis>| due.is_some_and(|due| due <= now);
        if is_due(self.turn_clock.due()) {
            self.pass_turn(now);
        }
        if is_due(self.presence.due()) {
            self.broadcast_presence(now);
        }
        if is_due(self.crowd.rounds.due()) {
            self.crowd.rounds.not_before = now + ROUND_INTERVAL;
            self.catch_crowd_up(now);
        }
    }

    fn broadcast_presence(&mut self, now: Millis) {
        let interval = PRESENCE_INTERVAL_PER_PLAYER * self.players.len() as u32;
        self.presence.wanted = false;
        self.presence.not_before = now + interval.max(PRESENCE_INTERVAL);

        if mem::take(&mut self.crowd.has_turnover) {
            self.announce(&ServerMessage::Spectators { count: self.crowd.len() as u32 }, None);
        }
        let at = self.cursors(|player| player.cursor_moved);
        if !at.is_empty() {
            self.players.iter_mut().for_each(|player| player.cursor_moved = false);
            self.announce(&ServerMessage::Cursors { at }, None);
        }
        if self.players.iter().any(|player| player.missed_moves) {
            let frames = self.put(&self.progress());
            for player in self.players.iter_mut().filter(|player| player.missed_moves) {
                player.missed_moves = false;
                player.stage(frames.clone());
            }
        }
    }

    /// Gives the spectators one merged diff of all since their last, or else a `progress`.
    pub(super) fn catch_crowd_up(&mut self, now: Millis) {
        let (status, exploded) = self.crowd.told;
        let concerns_all = self.crowd.owes_diff || status != self.table.game.status();
        let new_hits = self.table.game.board.exploded().saturating_sub(exploded);
        let progress_allowed = self.crowd.progress_not_before <= now;
        let changes = mem::take(&mut self.crowd.changes);
        let mut progress: Option<Bytes> = None;
        self.round(|room, view| {
            if concerns_all || room.table.game.board.touches(&changes, view) {
                let mut frames = Vec::new();
                let happening = Happening { changes: &changes, mover: None, new_hits, now };
                room.put_diff(&mut frames, happening, view);
                News::Update(frames.into_boxed_slice().into())
            } else if progress_allowed {
                News::Update(progress.get_or_insert_with(|| frame(&room.progress())).clone())
            } else {
                News::Nothing
            }
        });
        if progress.is_some() {
            self.crowd.progress_not_before = now + PRESENCE_INTERVAL;
        }
    }

    /// Stages a round for the spectators, after which they are owed nothing of the past.
    fn round(&mut self, mut news_for: impl FnMut(&Self, Rect) -> News) {
        let views = self.crowd.distinct_views();
        let news = views.into_iter().map(|view| (view, news_for(self, view))).collect();
        self.crowd.stage_round(self.table.seq, &news);
        self.crowd.told = (self.table.game.status(), self.table.game.board.exploded());
    }

    /// Goes back to what is stored, after a write has failed. Nobody was told of the rest.
    pub fn roll_back(&mut self, stored: Table, now: Millis) {
        let is_another_game = stored.number != self.table.number;
        let last_id = self.table.roster.last_id;
        self.table = stored;
        self.table.roster.last_id = last_id;
        self.frames.clear();
        self.farewells.clear();
        self.crowd.discard();
        self.players.iter_mut().for_each(|player| player.staged.clear());
        if is_another_game {
            self.reset_views();
        }
        self.restart_turn_clock(now);
    }
}
