//! A move's path through a room: checked, dealt for, played and told.

use super::{
    commands::Answered,
    diff::Mover,
    messages::fits_one_view,
    state::{Room, find_player, memory_reserved},
};
use crate::{
    board::Pos,
    game::{Action, Illegal, Millis, Move, PlayerId},
    protocol::{ErrorCode, Refusal, Request},
};

impl Room {
    /// The move that `request` asks for, where the rules allow it.
    pub(super) fn legal_move(
        &self,
        by: PlayerId,
        request: &Request,
        at: Millis,
    ) -> Result<Move, Illegal> {
        let (action, row, col) = match *request {
            Request::Reveal { row, col } => (Action::Reveal, row, col),
            Request::Chord { row, col } => (Action::Chord, row, col),
            Request::Flag { row, col, on: true } => (Action::Flag, row, col),
            Request::Flag { row, col, on: false } => (Action::Unflag, row, col),
            _ => unreachable!("every other request is dispatched elsewhere"),
        };
        let the_move = Move { by, action, pos: self.on_board(row, col)?, at };
        self.table.game.check(the_move).map(|()| the_move)
    }

    pub(super) fn make_move(
        &mut self,
        index: usize,
        request: &Request,
        id: Option<i64>,
        now: Millis,
    ) -> Result<Answered, Refusal> {
        let by = self.players[index].ticket.id;
        let the_move = self.legal_move(by, request, now)?;
        if the_move.action != Action::Unflag && self.table.game.board.would_grow(the_move.pos) {
            self.check_room_to_grow()?;
        }
        if self.table.game.needs_deal(the_move) {
            self.deal(Some(the_move.pos))?;
        }

        let before = self.before();
        self.changes.clear();
        let is_present = |id| find_player(&self.players, id).is_ok();
        if !self.table.play(the_move, is_present, &mut self.changes) {
            return Ok(Answered::No);
        }
        self.players[index].cursor = Some(the_move.pos);
        if !fits_one_view(self.table.game.rules.size) {
            // Those who are far away get no diff, and could not tell where this player is.
            self.players[index].cursor_moved = true;
            self.presence.wanted |= self.players.len() + self.crowd.len() > 1;
        }
        self.restart_turn_clock(now);
        self.broadcast_diff(Some(Mover { by, id }), before, now);
        Ok(Answered::Yes)
    }

    pub(super) fn deal(&mut self, first: Option<Pos>) -> Result<(), Refusal> {
        let game = &self.table.game;
        self.table.deal(game.rules.deal(game.index_in_series, first)?);
        Ok(())
    }

    fn check_room_to_grow(&self) -> Result<(), Refusal> {
        let game = &self.table.game;
        let grown = game.memory_bytes().checked_sub(memory_reserved(&game.rules));
        let whose = match grown {
            Some(grown) if grown >= self.limits.board_growth_bytes => "this room",
            Some(_) if self.lease.is_exhausted() => "the server",
            _ => return Ok(()),
        };
        let message = format!("{whose} has no memory for new ground; play on where there is some");
        Err(Refusal::new(ErrorCode::BoardFull, message))
    }
}
