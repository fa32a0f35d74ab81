//! What a room does with each message from a member.

use super::{Room, not_allowed};
use crate::{
    board::Rect,
    game::{Illegal, Millis, PlayerId},
    protocol::{
        ClientMessage, ErrorCode, Hint, MAX_VIEW_SIDE, Refusal, Request, Role, ServerMessage,
    },
    room::{
        cells::fits_one_view,
        logic::{
            diff::Mover,
            output::{Context, Member},
        },
    },
    solver,
};

/// Up to here, mines are drawn in well under a millisecond.
const MAX_QUICK_DEAL_CELLS: u64 = 1 << 14;
/// Freeing a board larger than this can pass a millisecond.
const MAX_QUICK_DROP_BYTES: usize = 4 << 20;
/// Up to here, a `state` with every racer's board is made in about a millisecond.
const MAX_QUICK_STATE_CELLS: u64 = 1 << 18;

/// How long a message may take, and so where it is handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// On the async thread.
    Quick,
    /// Drawing mines, which may be refused when the server is busy.
    Deal,
    /// Likewise.
    Hint,
    /// Never refused: whether a flood is large is a secret, and a refusal would tell it.
    Slow,
}

/// Whether a message has had the answer that repeats its `id`.
enum Answered {
    Yes,
    No,
}

impl Room {
    pub fn effort(&self, by: PlayerId, request: &Request, now: Millis) -> Effort {
        let game = self.state.game();
        let deal_is_slow = game.rules.no_guess || game.rules.size.cells() > MAX_QUICK_DEAL_CELLS;
        match request {
            Request::Hint if self.players.contains(by) => Effort::Hint,
            Request::Edge { .. } => Effort::Hint,
            Request::Map if self.cached_map(now).is_none() => Effort::Slow,
            Request::Start if deal_is_slow && self.host() == Some(by) => Effort::Deal,
            Request::Ready { .. } if deal_is_slow && self.starts_by_vote() => Effort::Deal,
            Request::Sync | Request::View { .. }
                if game.copies.all.len() as u64 * game.rules.size.cells()
                    > MAX_QUICK_STATE_CELLS =>
            {
                Effort::Slow
            }
            Request::NewGame { settings } => {
                let opens = settings
                    .as_ref()
                    .map_or(game.rules.opening.is_some(), |new| new.opening.is_some());
                let is_slow = opens || game.memory_bytes() > MAX_QUICK_DROP_BYTES;
                if is_slow { Effort::Slow } else { Effort::Quick }
            }
            Request::Reveal { .. } | Request::Chord { .. }
                if (deal_is_slow && !game.board.is_dealt()) || !fits_one_view(game.rules.size) =>
            {
                match self.legal_move(by, request, now) {
                    Ok(the_move) if game.needs_deal(the_move) => Effort::Deal,
                    Ok(the_move) if game.may_be_slow(the_move) => Effort::Slow,
                    _ => Effort::Quick,
                }
            }
            _ => Effort::Quick,
        }
    }

    pub fn handle(&mut self, member: Member, message: &ClientMessage, context: &mut Context) {
        let Some(role) = self.role(member) else { return };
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
        if self.role(member).is_some() {
            context.out.tell(member.connection, &ServerMessage::Error(refusal));
        }
    }

    fn dispatch(
        &mut self,
        member: Member,
        role: Role,
        &ClientMessage { ref request, id, game }: &ClientMessage,
        context: &mut Context,
    ) -> Result<Answered, Refusal> {
        let by = member.id;
        self.check_daily_terms(request)?;
        match *request {
            Request::Join(_) => {
                let message = "you have joined already; open another socket for another seat";
                return Err(Refusal::new(ErrorCode::BadMessage, message));
            }
            Request::Ping => {}
            Request::Sync => self.sync(member, None, context),
            Request::View { row, col, rows, cols } => {
                self.sync(member, Some(self.clip_view(row, col, rows, cols)?), context);
            }
            Request::Chat { ref text } => self.say(by, text, context)?,
            Request::Map => {
                let map = self.map(id, context.now)?;
                context.out.tell(member.connection, &map);
                return Ok(Answered::Yes);
            }
            Request::Edge { row, col } => {
                context.out.tell(member.connection, &self.edge(id, row, col)?);
                return Ok(Answered::Yes);
            }
            Request::TakeSeat if role == Role::Spectator => self.seat_spectator(member, context)?,
            _ if role == Role::Spectator => {
                return Err(not_allowed("spectators only watch and chat; join as a player"));
            }
            Request::Reveal { .. } | Request::Chord { .. } | Request::Flag { .. } => {
                self.check_game(game)?;
                if self.make_move(Mover { by, id }, request, context)? {
                    return Ok(Answered::Yes);
                }
            }
            Request::Cursor { row, col } => {
                let pos = self.on_board(row, col)?;
                // Where a racer points would tell where it is safe.
                if !self.state.game().has_copies() {
                    self.players.move_cursor(by, pos, true);
                }
            }
            Request::Hint => return self.hint(member, id, context),
            Request::Start if self.starts_by_vote() => {
                return Err(not_allowed("this room starts once most of its players are ready"));
            }
            Request::Start => {
                self.require_host(by, "start the game")?;
                self.check_game(game)?;
                self.start(context)?;
            }
            Request::NewGame { ref settings } => {
                self.check_game(game)?;
                self.new_game(by, settings.as_deref(), context)?;
            }
            Request::Kick { player } => {
                self.require_host(by, "kick")?;
                self.kick(by, player, context)?;
            }
            Request::AddBot { level } => {
                self.require_host(by, "add a bot")?;
                self.add_bot(level, context)?;
            }
            Request::ListSpectators => {
                self.require_host(by, "list the spectators")?;
                let list = self.spectator_list(id, context);
                context.out.tell(member.connection, &list);
                return Ok(Answered::Yes);
            }
            Request::Ready { on } => {
                self.set_ready(by, on, context);
                self.start_if_most_are_ready(context)?;
            }
            Request::SitOut => self.choose_to_sit_out(by, true, context)?,
            Request::TakeSeat => self.choose_to_sit_out(by, false, context)?,
            Request::Point { row, col } => self.point(by, row, col, context)?,
            Request::Pause { on } => {
                self.require_host(by, "pause the game, or let it go on")?;
                self.check_game(game)?;
                self.pause(on, context)?;
            }
            Request::Bench { player, on } => {
                self.require_host(by, "bench a player")?;
                self.bench(by, player, on, context)?;
            }
            Request::Mute { player, on } => {
                self.require_host(by, "mute")?;
                self.mute(player, on, context)?;
            }
            Request::Unkick { player } => {
                self.require_host(by, "undo a removal")?;
                self.unkick(player, context.now)?;
            }
            Request::EndEvening => {
                self.require_host(by, "end the evening")?;
                self.state.show_podium();
                self.announce_standings(context);
            }
            Request::ResetStandings => {
                self.require_owner(by, "reset the standings")?;
                self.state.reset_standings();
                self.announce_standings(context);
            }
            Request::MakeHost { player } => {
                self.require_owner(by, "hand the room over")?;
                self.make_host(by, player, context)?;
            }
            Request::SetPassword { ref password } => {
                self.require_owner(by, "change the password")?;
                // The connection has put its hash in the password's place.
                self.state.set_password(password.as_deref().map(Into::into));
                self.sync_all(context);
            }
        }
        Ok(Answered::No)
    }

    fn check_game(&self, game: Option<u64>) -> Result<(), Refusal> {
        match game {
            Some(game) if game != self.state.number() => {
                let message = format!("that was for game {game}; this is {}", self.state.number());
                Err(Refusal::new(ErrorCode::StaleGame, message))
            }
            _ => Ok(()),
        }
    }

    fn clip_view(&self, row: i64, col: i64, rows: i64, cols: i64) -> Result<Rect, Refusal> {
        if rows < 1 || cols < 1 {
            return Err(Refusal::new(ErrorCode::BadMessage, "a view needs a row and a column"));
        }
        let size = self.state.game().rules.size;
        let clip = |start: i64, length: i64, side: u32| {
            let [start, end] =
                [start, start.saturating_add(length)].map(|edge| edge.clamp(0, side.into()) as u32);
            (start < end).then(|| (start, (end - start).min(MAX_VIEW_SIDE)))
        };
        let clipped = clip(row, rows, size.rows).zip(clip(col, cols, size.cols));
        let ((row, rows), (col, cols)) = clipped.ok_or(Illegal::OutOfBounds(size))?;
        Ok(Rect { row, col, rows, cols })
    }

    fn hint(
        &mut self,
        member: Member,
        id: Option<i64>,
        context: &mut Context,
    ) -> Result<Answered, Refusal> {
        let (game, by) = (self.state.game(), member.id);
        let player = self.players.get(by).filter(|_| game.allows_hints());
        let player = player
            .ok_or_else(|| not_allowed(format!("a {} game has no hints", game.rules.mode)))?;
        if game.state.clock.pause.is_some() {
            return Err(Illegal::Paused.into());
        } else if game.is_held() {
            return Err(Illegal::NotStarted.into());
        }
        let view = player.view();
        let near = player.cursor().filter(|&pos| view.contains(pos)).unwrap_or(view.centre());
        let is_safe_start = !game.board.is_dealt() && game.rules.layout.is_none();
        let advice = (!game.status().has_ended())
            .then(|| solver::hint(&game.board, game.rules.mines, view, near, is_safe_start));
        let solver::Advice { pos, risk, exact, proof, because } =
            advice.flatten().ok_or(Illegal::GameOver)?;
        self.state.count_hint(by);
        let proof = proof.map(Into::into);
        let hint = Hint { id, row: pos.row, col: pos.col, risk, exact, proof, because };
        context.out.tell(member.connection, &ServerMessage::Hint(hint));
        self.announce(ServerMessage::Hinted { by }, Some(by), context);
        Ok(Answered::Yes)
    }
}
