//! What a room does with each message from a member.

use super::{
    Ticket,
    messages::fits_one_view,
    state::{Member, Room, find_player, memory_reserved},
};
use crate::{
    board::{Pos, Rect},
    game::{FLAGS_PLAYERS, Illegal, Millis, Mode, PlayerId, Settings, Status},
    protocol::{
        Chat, ClientMessage, ErrorCode, Hint, MAX_CHAT_CHARS, MAX_VIEW_SIDE, Refusal, Request,
        ServerMessage, printable,
    },
    solver,
};

/// The lines of chat that a newcomer is shown.
const RECENT_CHAT: usize = 30;
/// Up to here, mines are drawn in well under a millisecond.
const MAX_QUICK_DEAL_CELLS: u64 = 1 << 14;
/// Freeing a board larger than this can pass a millisecond.
const MAX_QUICK_DROP_BYTES: usize = 4 << 20;

/// How long a message may take, and so where it is handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// On the async thread.
    Light,
    /// Drawing mines, which may be refused when the server is busy.
    Dealing,
    /// A hint, likewise.
    Advising,
    /// Never refused: whether a flood is large is a secret, and a refusal would tell it.
    Labour,
}

/// Whether a message has had the answer that repeats its `id`.
pub(super) enum Answered {
    Yes,
    No,
}

fn not_allowed(message: &str) -> Refusal {
    Refusal::new(ErrorCode::NotAllowed, message)
}

pub(super) fn out_of_memory() -> Refusal {
    let message = "the server has no memory left for a board of this size; try a smaller one";
    Refusal::new(ErrorCode::ServerFull, message)
}

impl Room {
    pub fn effort(&self, ticket: Ticket, message: &ClientMessage, now: Millis) -> Effort {
        let game = &self.table.game;
        let deal_is_slow = game.rules.no_guess || game.rules.size.cells() > MAX_QUICK_DEAL_CELLS;
        match &message.request {
            Request::Hint if self.player_index(ticket.id).is_some() => Effort::Advising,
            Request::Start if deal_is_slow && self.host() == Some(ticket.id) => Effort::Dealing,
            Request::NewGame { .. } if game.memory_bytes() > MAX_QUICK_DROP_BYTES => Effort::Labour,
            Request::Reveal { .. } | Request::Chord { .. }
                if (deal_is_slow && !game.board.is_dealt()) || !fits_one_view(game.rules.size) =>
            {
                match self.legal_move(ticket.id, &message.request, now) {
                    Ok(the_move) if game.needs_deal(the_move) => Effort::Dealing,
                    Ok(the_move) if game.may_be_slow(the_move) => Effort::Labour,
                    _ => Effort::Light,
                }
            }
            _ => Effort::Light,
        }
    }

    pub fn handle(&mut self, ticket: Ticket, message: ClientMessage, now: Millis) {
        let Some(member) = self.member(ticket) else { return };
        let (id, is_move) = (message.id, message.request.is_move());
        match self.dispatch(member, ticket.id, message, now) {
            Ok(Answered::No) if id.is_some() || is_move => {
                self.answer(ticket, &ServerMessage::Ack { id });
            }
            Ok(_) => {}
            Err(refusal) => self.refuse(ticket, refusal.answering(id)),
        }
    }

    pub fn refuse(&mut self, ticket: Ticket, refusal: Refusal) {
        self.answer(ticket, &ServerMessage::Error(refusal));
    }

    fn answer(&mut self, ticket: Ticket, message: &ServerMessage) {
        if let Some(member) = self.member(ticket) {
            self.tell(member, message);
        }
    }

    /// Gives a fresh `state` to a client whose backlog was dropped. Nothing may be staged.
    pub fn resync(&mut self, ticket: Ticket, now: Millis) {
        let Some(member) = self.member(ticket) else { return };
        match member {
            Member::Player(index) => self.players[index].link.resume(),
            Member::Spectator(id) => self.crowd.get(id).iter().for_each(|s| s.link.resume()),
        }
        self.sync(member, self.view_of(member), now);
    }

    fn dispatch(
        &mut self,
        member: Member,
        by: PlayerId,
        message: ClientMessage,
        now: Millis,
    ) -> Result<Answered, Refusal> {
        match (message.request, member) {
            (Request::Join(_), _) => {
                let message = "you have joined already; open another socket for another seat";
                return Err(Refusal::new(ErrorCode::BadMessage, message));
            }
            (Request::Sync, _) => self.sync(member, self.view_of(member), now),
            (Request::View { row, col, rows, cols }, _) => {
                self.sync(member, self.clip_view(row, col, rows, cols)?, now);
            }
            (Request::Chat { text }, _) => self.say(by, &text)?,
            (_, Member::Spectator(_)) => {
                return Err(not_allowed("spectators only watch and chat; join as a player"));
            }
            (Request::Cursor { row, col }, Member::Player(index)) => {
                self.players[index].cursor = Some(self.on_board(row, col)?);
                self.players[index].cursor_moved = true;
                self.presence.wanted = true;
            }
            (Request::Hint, Member::Player(index)) => return self.hint(index, message.id),
            (Request::Start, _) => self.start(by, now)?,
            (Request::NewGame { settings }, _) => {
                self.check_game(message.game)?;
                self.new_game(by, settings.as_deref(), now)?;
            }
            (Request::Kick { player }, _) => {
                self.require_host(by, "only the host can kick")?;
                self.kick(by, player, now)?;
            }
            (request, Member::Player(index)) => {
                self.check_game(message.game)?;
                return self.make_move(index, &request, message.id, now);
            }
        }
        Ok(Answered::No)
    }

    fn check_game(&self, game: Option<u64>) -> Result<(), Refusal> {
        match game {
            Some(game) if game != self.table.number => {
                let message = format!("that was for game {game}; this is {}", self.table.number);
                Err(Refusal::new(ErrorCode::StaleGame, message))
            }
            _ => Ok(()),
        }
    }

    fn require_host(&self, by: PlayerId, message: &str) -> Result<(), Refusal> {
        if self.host() == Some(by) { Ok(()) } else { Err(not_allowed(message)) }
    }

    pub(super) fn on_board(&self, row: i64, col: i64) -> Result<Pos, Illegal> {
        let size = self.table.game.rules.size;
        let pos = row.try_into().ok().zip(col.try_into().ok()).map(|(row, col)| Pos::new(row, col));
        pos.filter(|&pos| size.contains(pos)).ok_or(Illegal::OutOfBounds(size))
    }

    fn clip_view(&self, row: i64, col: i64, rows: i64, cols: i64) -> Result<Rect, Refusal> {
        if rows < 1 || cols < 1 {
            return Err(Refusal::new(ErrorCode::BadMessage, "a view needs a row and a column"));
        }
        let size = self.table.game.rules.size;
        let clip = |start: i64, length: i64, side: u32| {
            let [start, end] =
                [start, start.saturating_add(length)].map(|edge| edge.clamp(0, side.into()) as u32);
            (start < end).then(|| (start, (end - start).min(MAX_VIEW_SIDE)))
        };
        let clipped = clip(row, rows, size.rows).zip(clip(col, cols, size.cols));
        let ((row, rows), (col, cols)) = clipped.ok_or(Illegal::OutOfBounds(size))?;
        Ok(Rect { row, col, rows, cols })
    }

    fn say(&mut self, by: PlayerId, text: &str) -> Result<(), Refusal> {
        let fits = text.chars().nth(MAX_CHAT_CHARS).is_none();
        let Some(text) = fits.then(|| printable(text)).filter(|text| !text.trim().is_empty())
        else {
            let message = format!("a line of chat is 1 to {MAX_CHAT_CHARS} characters");
            return Err(Refusal::new(ErrorCode::BadMessage, message));
        };
        let seated = self.seat(by).map(|seat| &*seat.name);
        let name = seated.or(self.crowd.get(by).map(|s| &*s.name)).unwrap_or_default().to_owned();
        let line = Chat { by, name, text };
        if self.chat.len() == RECENT_CHAT {
            self.chat.pop_front();
        }
        self.chat.push_back(line.clone());
        self.announce(&ServerMessage::Chat(line), None);
        Ok(())
    }

    fn hint(&mut self, index: usize, id: Option<i64>) -> Result<Answered, Refusal> {
        let (game, player) = (&self.table.game, &self.players[index]);
        if game.rules.mode != Mode::Coop {
            return Err(not_allowed("hints are for coop games only"));
        }
        let (by, view) = (player.ticket.id, player.view);
        let near = player.cursor.filter(|&pos| view.contains(pos)).unwrap_or(view.centre());
        let is_safe_start = !game.board.is_dealt() && game.rules.layout.is_none();
        let advice = (!game.status().has_ended())
            .then(|| solver::hint(&game.board, game.rules.mines, view, near, is_safe_start));
        let solver::Advice { pos, risk, exact, because, .. } =
            advice.flatten().ok_or(Illegal::GameOver)?;
        self.table.count_hint(by);
        let hint = Hint { id, row: pos.row, col: pos.col, risk, exact, because };
        self.tell(Member::Player(index), &ServerMessage::Hint(hint));
        self.announce(&ServerMessage::Hinted { by }, Some(by));
        Ok(Answered::Yes)
    }

    fn start(&mut self, by: PlayerId, now: Millis) -> Result<(), Refusal> {
        self.require_host(by, "only the host can start the game")?;
        let game = &self.table.game;
        if (game.rules.mode, game.status()) == (Mode::Flags, Status::Waiting) {
            self.shed_empty_seats(*FLAGS_PLAYERS.end(), now);
        }
        self.table.game.check_start()?;
        self.deal(self.table.game.free_opening())?;
        self.changes.clear();
        self.table.start(now, |id| find_player(&self.players, id).is_ok(), &mut self.changes);
        self.restart_turn_clock(now);
        self.sync_all(now);
        Ok(())
    }

    fn new_game(
        &mut self,
        by: PlayerId,
        settings: Option<&Settings>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let status = self.table.game.status();
        if settings.is_some() {
            self.require_host(by, "only the host can change the settings")?;
        } else if !status.has_ended() {
            self.require_host(by, "only the host can start over before the game has ended")?;
        }
        if status == Status::Playing && self.owner() != Some(by) {
            return Err(not_allowed("only the room's owner can abandon a game that is playing"));
        }
        let rules = settings.map(Settings::resolve).transpose()?;
        if rules.as_ref().is_some_and(|rules| !self.lease.try_resize(memory_reserved(rules))) {
            return Err(out_of_memory());
        }
        self.catch_crowd_up(now);
        self.table.next_game(rules, now);
        self.changes = Default::default();
        self.reset_views();
        self.restart_turn_clock(now);
        self.sync_all(now);
        Ok(())
    }
}
