//! What a room does with each message from a member.

use super::{
    daily,
    diff::Mover,
    hints,
    moderation::{self, require_host, require_owner},
    output::{Context, Member},
    removal,
    room::Room,
    talk, world,
};
use crate::{
    board::{Rect, Size},
    game::{Illegal, Status},
    protocol::{ClientMessage, ErrorCode, MAX_VIEW_SIDE, Refusal, Request, Role, ServerMessage},
    room::cells::on_board,
};

/// Whether a message has had the answer that repeats its `id`.
enum Answered {
    Yes,
    No,
}

impl Room {
    pub fn handle(&mut self, member: Member, message: &ClientMessage, context: &mut Context) {
        let Some(role) = self.members.role(member) else { return };
        let id = message.id;
        match self.dispatch(member, role, message, context) {
            Ok(Answered::No) if id.is_some() || message.request.is_move() => {
                context.out.tell(member.connection, &ServerMessage::Ack { id });
            }
            Ok(_) => {}
            Err(refusal) => self.refuse(member, refusal.answering(id), context),
        }
    }

    pub fn refuse(&self, member: Member, refusal: Refusal, context: &mut Context) {
        if self.members.role(member).is_some() {
            context.out.tell(member.connection, &ServerMessage::Error(refusal));
        }
    }

    /// A `new_game` in a race that someone has finished ends it first, so that the places count.
    /// Says whether it did. The result must be stored before the message is handled.
    pub fn end_race_for(
        &mut self,
        member: Member,
        message: &ClientMessage,
        context: &mut Context,
    ) -> bool {
        let (Request::NewGame { settings }, game) = (&message.request, self.state.game()) else {
            return false;
        };
        let ends = game.status() == Status::Playing
            && game.overtime_end().is_some()
            && self.members.role(member) == Some(Role::Player)
            && self.check_game(message.game).is_ok()
            && daily::check_terms(&game.rules, &message.request, self.config.today).is_ok()
            && self.check_new_game(member.id, settings.as_deref(), context).is_ok();
        if ends {
            self.end(context);
        }
        ends
    }

    fn dispatch(
        &mut self,
        member: Member,
        role: Role,
        &ClientMessage { ref request, id, game }: &ClientMessage,
        context: &mut Context,
    ) -> Result<Answered, Refusal> {
        daily::check_terms(&self.state.game().rules, request, self.config.today)?;
        let (by, Self { name, state, members, map, costs, .. }) = (member.id, &mut *self);
        let answer = |message, context: &mut Context| {
            context.out.tell(member.connection, &message);
            Ok(Answered::Yes)
        };
        match *request {
            Request::Join(_) => {
                let message = "you have joined already; open another socket for another seat";
                return Err(Refusal::new(ErrorCode::BadMessage, message));
            }
            Request::Ping => {}
            Request::Sync => members.sync(state, member, None, context),
            Request::View { row, col, rows, cols } => {
                members.sync(
                    state,
                    member,
                    Some(clip_view(state.game().rules.size, row, col, rows, cols)?),
                    context,
                );
            }
            Request::Chat { ref text } => talk::say(state, members, by, text, context)?,
            Request::Map => {
                return answer(ServerMessage::Map(map.get(state, id, context.now)?), context);
            }
            Request::Edge { row, col } => {
                return answer(
                    ServerMessage::Edge(world::edge(state.game(), id, row, col)?),
                    context,
                );
            }
            Request::Why { row, col } => {
                return answer(
                    ServerMessage::Why(hints::why(state.game(), id, row, col)?),
                    context,
                );
            }
            Request::TakeSeat if role == Role::Spectator => self.seat_spectator(member, context)?,
            _ if role == Role::Spectator => {
                return Err(Refusal::not_allowed(
                    "spectators only watch and chat; join as a player",
                ));
            }
            Request::Reveal { .. } | Request::Chord { .. } | Request::Flag { .. } => {
                self.check_game(game)?;
                if self.make_move(Mover { by, id }, request, context)? {
                    return Ok(Answered::Yes);
                }
            }
            Request::Cursor { row, col } => {
                members.players.move_cursor(
                    by,
                    on_board(state.game(), row, col)?,
                    state.game().are_sides_seen(),
                );
            }
            Request::Hint => {
                return hints::hint(state, members, member, id, context).map(|()| Answered::Yes);
            }
            Request::Start { .. } if !state.roster.has_host() && state.game().needs_start() => {
                return Err(Refusal::not_allowed(
                    "this room has no host, and starts by itself; say that you are ready",
                ));
            }
            Request::Start { .. } => {
                require_host(state, members, by, "start the game")?;
                self.check_game(game)?;
                self.start(context)?;
            }
            Request::NewGame { ref settings } => {
                self.check_game(game)?;
                self.new_game(by, settings.as_deref(), context)?;
            }
            Request::Kick { player } => {
                require_host(state, members, by, "kick")?;
                removal::kick(name, state, members, by, player, context)?;
            }
            Request::AddBot { level } => {
                require_host(state, members, by, "add a bot")?;
                self.add_bot(level, context)?;
            }
            Request::ListSpectators => {
                require_host(state, members, by, "list the spectators")?;
                return answer(
                    ServerMessage::SpectatorList(moderation::spectator_list(
                        state,
                        members,
                        id,
                        context.now,
                    )),
                    context,
                );
            }
            Request::Ready { on } => {
                moderation::set_ready(state, members, by, on, context);
                if on && !state.roster.has_host() && !state.game().is_contest_on() {
                    costs.starter = context.payer;
                }
            }
            Request::SitOut => moderation::choose_to_sit_out(state, members, by, true, context)?,
            Request::TakeSeat => moderation::choose_to_sit_out(state, members, by, false, context)?,
            Request::Point { row, col } => talk::point(state, members, by, (row, col), context)?,
            Request::Pause { on } => {
                require_host(state, members, by, "pause the game, or let it go on")?;
                self.check_game(game)?;
                self.pause(on, context)?;
            }
            Request::Bench { player, on } => {
                require_host(state, members, by, "bench a player")?;
                moderation::bench(state, members, by, (player, on), context)?;
            }
            Request::Mute { player, on } => {
                require_host(state, members, by, "mute")?;
                moderation::mute(state, members, by, (player, on), context)?;
            }
            Request::Unkick { player } => {
                require_host(state, members, by, "undo a removal")?;
                removal::unkick(state, members, by, player, context)?;
            }
            Request::EndEvening => {
                require_host(state, members, by, "end the evening")?;
                state.evening.set_podium(true);
                members.announce_standings(state, None, context);
            }
            Request::ResetStandings => {
                require_owner(state, by, "reset the standings")?;
                state.reset_standings();
                members.announce_standings(state, None, context);
            }
            Request::MakeHost { player } => {
                require_owner(state, by, "hand the room over")?;
                moderation::make_host(state, members, by, player, context)?;
            }
            Request::ReopenSeats => {
                require_owner(state, by, "reopen the seats")?;
                moderation::reopen_seats(state, members);
            }
            Request::SetPassword { ref password } => {
                require_owner(state, by, "change the password")?;
                // The connection has put its hash in the password's place.
                state.roster.set_password(password.as_deref().map(Into::into));
                members.sync_all(state, context);
            }
        }
        Ok(Answered::No)
    }

    fn check_game(&self, game: Option<u64>) -> Result<(), Refusal> {
        match (game, self.state.log.number()) {
            (Some(game), current) if game != current => Err(Refusal::new(
                ErrorCode::StaleGame,
                format!("that was for game {game}; this is {current}"),
            )),
            _ => Ok(()),
        }
    }
}

fn clip_view(size: Size, row: i64, col: i64, rows: i64, cols: i64) -> Result<Rect, Refusal> {
    if rows < 1 || cols < 1 {
        return Err(Refusal::new(ErrorCode::BadMessage, "a view needs a row and a column"));
    }
    let clip = |start: i64, length: i64, side: u32| {
        let [start, end] =
            [start, start.saturating_add(length)].map(|edge| edge.clamp(0, side.into()) as u32);
        (start < end).then(|| (start, (end - start).min(MAX_VIEW_SIDE)))
    };
    let clipped = clip(row, rows, size.rows).zip(clip(col, cols, size.cols));
    let ((row, rows), (col, cols)) = clipped.ok_or(Illegal::OutOfBounds(size))?;
    Ok(Rect { row, col, rows, cols })
}
