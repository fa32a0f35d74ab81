//! A move's path through a room: checked, dealt for, played and told.

use super::{
    diff::{Before, Mover},
    ground, moderation, notices,
    output::Context,
    race_feed::Standing,
    room::Room,
};
use crate::{
    board::Pos,
    game::{Action, Game, Illegal, Millis, Move, PlayerId, Side},
    protocol::{NoticeKind, Refusal, Request, SitOut},
    room::{
        cells::{fits_one_view, on_board},
        durable::{Event, Spoiler},
    },
};

/// The move that `request` asks for, and the side that it is on, where the rules allow it.
pub(super) fn legal_move<'a>(
    game: &'a Game,
    by: PlayerId,
    request: &Request,
    at: Millis,
) -> Result<(Move, &'a Side), Illegal> {
    let (action, row, col) = match *request {
        Request::Reveal { row, col } => (Action::Reveal, row, col),
        Request::Chord { row, col } => (Action::Chord, row, col),
        Request::Flag { row, col, on: true } => (Action::Flag, row, col),
        Request::Flag { row, col, on: false } => (Action::Unflag, row, col),
        _ => unreachable!("every other request is dispatched elsewhere"),
    };
    let the_move = Move { by, action, pos: on_board(game, row, col)?, at };
    Ok((the_move, game.check(the_move)?))
}

impl Room {
    /// Says whether the move changed anything, and so got a diff.
    pub(super) fn make_move(
        &mut self,
        mover: Mover,
        request: &Request,
        context: &mut Context,
    ) -> Result<bool, Refusal> {
        let by = mover.by;
        let (the_move, side) = legal_move(self.state.game(), by, request, context.now)?;
        let needs_deal = side.needs_deal(the_move);
        if the_move.action != Action::Unflag && side.board.would_grow(the_move.pos) {
            self.make_room_to_grow(context)?;
        }
        if needs_deal {
            self.deal_for(by, the_move.pos)?;
        }

        let Self { state, members, costs, changes, .. } = self;
        let game = state.game();
        let (side, lives_before, payer) = game
            .player(by)
            .map_or((0, None, None), |it| (it.side.unwrap_or(0), it.lives, it.payer));
        let (before, standing, ground_before) =
            (Before::of(game, side), Standing::of(game, side), ground::held_by(game, payer));
        if state.log.ranked().is_some_and(|id| id != by) {
            notices::unrank(state, members, Spoiler::Company, context);
        }
        if !state.log.play(the_move, |id| members.players.contains(id), changes) {
            return Ok(false);
        }
        let game = state.game();
        if ground::held_by(game, payer) != ground_before {
            costs.add_ground(payer, ground::held_by(game, payer) as isize - ground_before as isize);
        }
        members.turn_clock.note_move(by);
        members.restart_turn_clock(game, context.now);
        // First, so that the move's answer finds a client up to date.
        if lives_before.is_some()
            && game.player(by).is_some_and(|player| player.lives != lives_before)
        {
            members.announce_player(state, by, context);
        }
        members.send_diff(state, (side, changes), Some(mover), before, context);
        // Those who get no diff could not tell where this player is.
        let is_news = match standing {
            Some(_) => game.are_sides_seen(),
            None => {
                !fits_one_view(game.rules.size)
                    && members.players.len() + members.audience.len() > 1
            }
        };
        members.players.move_cursor(by, the_move.pos, is_news);
        if let Some(before) = standing {
            members.race_feed.note_move(game, side, before, changes);
            // One who is done may now see more, and hear what was said aside.
            let done =
                members.get(by).filter(|_| !game.can_still_play(by) && !game.status().has_ended());
            done.into_iter().for_each(|member| members.sync(state, member, None, context));
        }
        changes.clear();
        Ok(true)
    }

    /// The first reveal, which decides whether the game is ranked.
    fn deal_for(&mut self, by: PlayerId, first: Pos) -> Result<(), Refusal> {
        self.deal(Some(first), 1)?;
        if self.state.can_be_ranked(by, |id| self.members.players.contains(id)) {
            self.state.log.record(Event::Ranked(by));
        }
        Ok(())
    }

    fn make_room_to_grow(&mut self, context: &mut Context) -> Result<(), Refusal> {
        let tiles = ground::tiles_to_clear(&self.config, self.state.game(), context.payer)?;
        if !tiles.is_empty() {
            self.catch_audience_up(context);
            self.state.log.record(Event::Clear(tiles));
            self.costs.recount(&self.state);
            self.sync_all(context);
        }
        Ok(())
    }

    pub(super) fn pass_turn(&mut self, context: &mut Context) {
        let Self { state, members, changes, .. } = self;
        let (game, before) = (state.game(), Before::of(state.game(), 0));
        let idler =
            game.state.turn.filter(|&id| game.player(id).is_some_and(|player| !player.sitting_out));
        if let Some(seat) = idler
            .filter(|&id| members.turn_clock.note_missed_turn(id))
            .and_then(|id| state.roster.seats.get(id))
        {
            let who = seat.identity();
            moderation::set_sit_out(state, members, who.id, Some(SitOut::MissedTurns), context);
            notices::tell(state, members, who, NoticeKind::MissedTurns, None, context);
        }
        state.log.pass(context.now, |id| members.players.contains(id));
        members.restart_turn_clock(state.game(), context.now);
        members.send_diff(state, (0, changes), None, before, context);
    }
}
