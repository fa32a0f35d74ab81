//! The rules that every mode shares: who may move, and how a game starts and ends.

use super::{
    clock::Pause,
    illegal::Illegal,
    limits::freeze_after,
    side::{Side, SideState},
    state::{Game, PlayerStats},
    types::{Millis, Move, PlayerId, Status},
};
use crate::board::{Board, Changes, Layout, Plus, Pos, TileId};

impl Game {
    /// Lays the mines of the first side, which keeps its flags, and makes a side for each further deal.
    pub fn deal(&mut self, layouts: &[Layout]) {
        for (deal, layout) in layouts.iter().enumerate() {
            if deal > 0 {
                let state = SideState { deal, ..self.sides[0].state.clone() };
                self.sides.push(Side::new(Board::new(self.rules.size), state));
            }
            let side = &mut self.sides[deal];
            side.board.deal(layout);
            side.ground.take_if(|_| !side.board.grows());
        }
    }

    /// The side that a legal move is made on.
    pub fn check(&self, the_move: Move) -> Result<&Side, Illegal> {
        if !self.rules.size.contains(the_move.pos) {
            return Err(Illegal::OutOfBounds(self.rules.size));
        }
        match self.status() {
            Status::Won | Status::Lost => return Err(Illegal::GameOver),
            _ if self.state.clock.pause.is_some() => return Err(Illegal::Paused),
            Status::Waiting if self.is_held() => return Err(Illegal::NotStarted),
            _ => {}
        }
        let player = self.player(the_move.by).filter(|player| !player.benched);
        let (player, side) = player
            .and_then(|player| Some((player, self.side_of(player)?)))
            .ok_or(Illegal::Benched)?;
        if player.sitting_out {
            return Err(Illegal::SittingOut);
        } else if self.is_out(player) {
            return Err(Illegal::Out);
        } else if side.state.finish.is_some() {
            return Err(Illegal::Finished);
        }
        self.mode_rules().check(self, the_move)?;
        if the_move.at < player.frozen_until {
            return Err(Illegal::Frozen(player.frozen_until.since(the_move.at)));
        }
        Ok(side)
    }

    /// Makes a move that has passed `check`, and says whether it changed anything.
    ///
    /// `changes` must be empty. `is_present` tells who can be given a turn.
    pub fn play(
        &mut self,
        the_move: Move,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) -> bool {
        let Some(mover) = self.player_index(the_move.by) else { return false };
        let index = usize::from(self.state.players[mover].side.unwrap_or(0));
        let board = &self.sides[index].board;
        let (bytes_before, revealed_before) =
            (board.grows().then(|| board.memory_bytes()), board.revealed());
        let outcome = self.mode_rules().play(self, index, the_move, changes);
        let (player, side) = (&mut self.state.players[mover], &mut self.sides[index]);
        let Some(outcome) = outcome else {
            player.idle_clicks += 1;
            return false;
        };

        let lost = u8::from(outcome.mines_hit > 0);
        player.moves += 1;
        player.score += outcome.points;
        player.mines_hit += outcome.mines_hit;
        side.state.moves += 1;
        side.state.mistakes += u32::from(lost);
        (player.last_move, side.state.last_move) = (Some(the_move.pos), Some(the_move.pos));
        [&mut player.lives, &mut side.state.lives]
            .into_iter()
            .flatten()
            .for_each(|lives| *lives -= lost);
        let freeze = freeze_after(self.rules.options.freeze_s, outcome.freeze_doublings);
        if outcome.freezes && !freeze.is_zero() {
            player.frozen_until = the_move.at + freeze;
        }
        if let Some(bytes) = bytes_before {
            let ground = side.ground.get_or_insert_default();
            ground.note_move(player.payer, the_move.pos, changes, &side.board, bytes);
        }
        if outcome.points > 0 || side.board.revealed() > revealed_before {
            self.state.clock.last_opened = Some(the_move.at);
        }
        if outcome.ends_turn {
            self.pass_turn(is_present);
        }
        self.advance(the_move.at, index, changes);
        true
    }

    /// The cell that opens for nobody as the game begins, around which the mines must be dealt.
    pub fn opening(&self) -> Option<Pos> {
        let contest = self.rules.mode.features().contest.as_ref();
        match self.rules.layout {
            Some(_) => self.rules.opening,
            None => {
                contest.filter(|contest| contest.opens_centre).map(|_| self.rules.size.centre())
            }
        }
    }

    /// Lets play begin. A contest, or a game with an opening, must have been dealt. Outside a
    /// contest the clock waits for the first move.
    pub fn start(
        &mut self,
        now: Millis,
        is_present: impl Fn(PlayerId) -> bool,
        changes: &mut Changes,
    ) {
        (self.state.has_started, self.state.clock.countdown) = (true, None);
        self.state.clock.last_opened = Some(now);
        self.mode_rules().begin(self, self.opening(), now, changes);
        if self.mode_rules().takes_turns() {
            // Where the countdown has outlasted them all, someone must have the turn even so.
            self.pass_turn(is_present);
            let first = self.contestants().next().map(|player| player.id);
            self.state.turn = self.state.turn.or(first);
        }
        if self.is_contest() || self.is_cleared(&self.sides[0]) {
            self.advance(now, 0, changes);
        }
    }

    /// Gives the turn to the next contestant who is present. With nobody present it stays.
    pub fn pass_turn(&mut self, is_present: impl Fn(PlayerId) -> bool) {
        let current = self.state.turn;
        let seated = self.contestants().filter(|player| !player.sitting_out);
        let present = seated.map(|player| player.id).filter(|&id| is_present(id));
        let next = present.clone().find(|&id| Some(id) > current).or(present.min());
        self.state.turn = next.or(current);
    }

    /// Ends any pause at `now`, which moves every time on by its length, and begins `pause`.
    pub fn set_pause(&mut self, pause: Option<Pause>, now: Millis) {
        if let Some(Pause { since, .. }) = std::mem::replace(&mut self.state.clock.pause, pause) {
            let players = self.state.players.iter_mut().chain(self.state.former.values_mut());
            let times =
                players.map(|player| &mut player.frozen_until).chain(self.state.clock.times());
            times.for_each(|time| *time = time.shifted(since, now));
        }
    }

    /// When the game starts or ends without a move: after its countdown, after its overtime, or
    /// at once where it was decided by someone's going.
    pub fn deadline(&self) -> Option<Millis> {
        let clock = &self.state.clock;
        match self.status() {
            _ if clock.pause.is_some() => None,
            Status::Waiting => clock.countdown,
            Status::Playing if self.mode_rules().status(self).has_ended() => Some(Millis(0)),
            Status::Playing => self.overtime_end(),
            Status::Won | Status::Lost => None,
        }
    }

    /// Ends a game that is playing, however it stands.
    pub fn end(&mut self, now: Millis, changes: &mut Changes) {
        self.set_pause(None, now);
        self.state.status = match self.mode_rules().status(self) {
            Status::Playing => self.mode_rules().status_at_time_up(self),
            decided => decided,
        };
        let at = self.overtime_end().map_or(now, |end| end.min(now));
        self.uncover(at.max(self.state.clock.last_opened.unwrap_or(at)), 0, changes);
    }

    pub fn final_score(&self, player: &PlayerStats) -> (i64, Option<Plus>) {
        self.mode_rules().final_score(self, player)
    }

    /// Takes back tiles of a board that grows.
    pub fn clear(&mut self, tiles: &[TileId]) {
        let Side { board, ground: Some(ground), .. } = &mut self.sides[0] else { return };
        tiles.iter().for_each(|&tile| ground.clear(tile, board));
    }

    /// Starts the clock, and ends the game where its mode says so.
    fn advance(&mut self, now: Millis, side: usize, changes: &mut Changes) {
        if !self.is_dealt() {
            return;
        }
        self.state.clock.started.get_or_insert(now);
        self.state.status = self.mode_rules().status(self);
        if self.status().has_ended() {
            self.uncover(now, side, changes);
        }
    }

    /// Stops the clock and shows the mines. `changes` are those of the side `changed`.
    fn uncover(&mut self, now: Millis, changed: usize, changes: &mut Changes) {
        self.state.clock.ended = Some(now);
        for (index, side) in self.sides.iter_mut().enumerate() {
            let mut unseen = Changes::default();
            side.board.uncover(if index == changed { changes } else { &mut unseen });
        }
    }
}
