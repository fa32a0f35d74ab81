//! Coming and going: seats, tokens, spectators and bots.

use std::net::IpAddr;

use super::{Room, not_allowed};
use crate::{
    game::{Millis, PlayerId},
    protocol::{
        BotLevel, Chat, ErrorCode, MAX_NAME_CHARS, NameKey, Refusal, Role, ServerMessage, VERSION,
        Welcome,
    },
    room::{
        cells::{first_view, fits_one_view},
        durable::{Seat, SitOut, TokenHash},
        logic::{
            audience::Spectator,
            output::{ConnectionId, Context, Member},
            players::Player,
        },
    },
};

/// Someone who asks to come in.
#[derive(Clone, Default)]
pub(crate) struct Applicant {
    /// Checked and cleaned already.
    pub name: String,
    pub role: Role,
    pub token: Option<String>,
    pub watch_token: Option<String>,
    /// What a new seat would get: the applicant's choice, or a random one.
    pub new_token: String,
    pub other_tokens: Vec<String>,
    pub profile: Option<TokenHash>,
    /// The password hash that this applicant has been shown to match.
    pub proven: Option<Box<str>>,
    /// `None` for a client inside the server's own process.
    pub address: Option<IpAddr>,
}

pub(crate) enum Declined {
    NoSuchRoom,
    /// Prove the password behind this hash, and ask again. Hashing is too slow to do in a room.
    Locked(Box<str>),
    Refused(Refusal),
    /// Another node owns the room.
    Elsewhere,
}

impl From<Refusal> for Declined {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Room {
    /// Whether the holder of `token`, or anyone, may read the room's replays.
    pub fn check_access(&self, token: Option<&str>, now: Millis) -> Result<(), Declined> {
        let roster = self.state.roster();
        match roster.is_locked_to(token, now) {
            true => Err(Declined::Locked(roster.password().unwrap_or_default().into())),
            false => Ok(()),
        }
    }

    pub fn admit(
        &mut self,
        applicant: Applicant,
        connection: ConnectionId,
        context: &mut Context,
    ) -> Result<Member, Declined> {
        self.check_not_removed(&applicant, context.now)?;
        let roster = self.state.roster();
        let mut tokens = applicant.token.iter().chain([&applicant.new_token]);
        let token = tokens.find(|token| roster.is_players(token)).cloned();
        let token = self.private_seat(&applicant)?.or(token);
        let spectator =
            applicant.watch_token.as_ref().and_then(|token| roster.spectator_with(token));
        if token.is_none() && spectator.is_none() {
            self.check_newcomer(&applicant, context.now)?;
        }
        let was_empty = self.is_empty();
        let (id, token, watch_token) = match applicant.role {
            Role::Player => {
                if token.is_none() {
                    self.check_address(applicant.address, context.now)?;
                }
                let token = token.unwrap_or_else(|| applicant.new_token.clone());
                (self.admit_player(&applicant, &token, connection, context)?, Some(token), None)
            }
            Role::Spectator => {
                let id = self.admit_spectator(&applicant, spectator, connection, context)?;
                (id, None, Some(self.state.roster().signed_token(id)))
            }
        };
        if was_empty {
            self.charge_to(applicant.address);
        }
        let member = Member { id, connection };
        self.welcome(member, token, watch_token, context);
        Ok(member)
    }

    fn welcome(
        &mut self,
        member: Member,
        token: Option<String>,
        watch_token: Option<String>,
        context: &mut Context,
    ) {
        let room = self.name.to_string();
        let welcome = Welcome { protocol: VERSION, room, you: member.id, token, watch_token };
        context.out.tell(member.connection, &ServerMessage::Welcome(welcome));
        self.sync(member, None, context);
    }

    fn check_newcomer(&self, applicant: &Applicant, now: Millis) -> Result<(), Declined> {
        self.check_address(applicant.address, now)?;
        match self.state.roster().password() {
            Some(hash) if applicant.proven.as_deref() != Some(hash) => {
                Err(Declined::Locked(hash.into()))
            }
            _ => Ok(()),
        }
    }

    fn admit_player(
        &mut self,
        applicant: &Applicant,
        token: &str,
        connection: ConnectionId,
        context: &mut Context,
    ) -> Result<PlayerId, Refusal> {
        let (id, sit_out) = match self.state.roster().seat_with(TokenHash::of(token)) {
            Some(seat) => (seat.id, seat.sit_out),
            None => {
                let (id, name) = self.prepare_seat(&applicant.name, context)?;
                let seat = Seat::new(id, name, token, applicant.address);
                self.state.seat(&Seat { profile: applicant.profile, ..seat });
                (id, None)
            }
        };
        let known = self.state.roster().seat(id).and_then(|seat| seat.profile);
        if let Some(profile) = applicant.profile.filter(|&profile| known != Some(profile)) {
            self.state.set_profile(id, profile);
        }
        if sit_out == Some(SitOut::MissedTurns) {
            self.state.set_sit_out(id, None);
        }
        self.connect_player(Member { id, connection }, applicant.address, context);
        Ok(id)
    }

    fn connect_player(&mut self, member: Member, address: Option<IpAddr>, context: &mut Context) {
        let (id, is_bot) = (member.id, self.state.roster().is_bot(member.id));
        if !is_bot {
            self.resume_if_solo(context);
        }
        let host_before = self.host();
        if let Some(earlier) = self.players.remove(id) {
            context
                .out
                .dismiss(earlier.member.connection, replaced("your seat was taken back from"));
        }
        let game = self.state.game();
        let size = game.rules.size;
        self.players.insert(Player::new(member, address, is_bot, first_view(size)));
        if let Some(pos) =
            game.player(id).and_then(|player| player.last_move).filter(|_| !game.has_copies())
        {
            self.players.move_cursor(id, pos, !fits_one_view(size));
        }
        self.announce_attendance(id, host_before, context);
    }

    /// The spectator keeps id and name, and the watch token becomes the seat's.
    pub(super) fn seat_spectator(
        &mut self,
        member: Member,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let (name, address) = self.name_and_address(member.id).unwrap_or_default();
        self.check_address(address, context.now)?;
        self.make_space(context)?;
        let token = self.state.roster().signed_token(member.id);
        let profile = self.audience.remove(member.id).and_then(|spectator| spectator.profile);
        let seat = Seat::new(member.id, name, &token, address);
        self.state.seat(&Seat { profile: profile.map(|profile| *profile), ..seat });
        context.out.seat(member.connection);
        self.connect_player(member, address, context);
        self.welcome(member, Some(token), None, context);
        Ok(())
    }

    pub(super) fn add_bot(
        &mut self,
        level: BotLevel,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let (bots, most) = (self.state.roster().bots().count(), self.config.max_bots);
        if bots >= most {
            return Err(not_allowed(format!("a room takes {most} bots; remove one first")));
        } else if !self.bots.try_resize(bots + 1) {
            let message = "the server is at its limit of bots; try again later";
            return Err(Refusal::new(ErrorCode::ServerFull, message));
        }
        let prepared = self.prepare_seat("bot", context);
        let (id, name) = prepared.inspect_err(|_| self.count_bots())?;
        let token = self.state.roster().signed_token(id);
        self.state.seat(&Seat { bot: Some(level), ..Seat::new(id, name, &token, None) });
        self.announce_attendance(id, self.host(), context);
        Ok(())
    }

    /// The id and the name of a new seat.
    fn prepare_seat(
        &mut self,
        name: &str,
        context: &mut Context,
    ) -> Result<(PlayerId, String), Refusal> {
        self.make_space(context)?;
        let id = self.state.next_id(true);
        Ok((id, self.unused_name(name, id)))
    }

    /// A full room gives up the seat that has been empty longest. A permanent one gives up the
    /// lowest score first, so that passers-by do not push its leaders out.
    fn make_space(&mut self, context: &mut Context) -> Result<(), Refusal> {
        let seats = self.state.roster().seats();
        if seats.len() >= self.config.max_players {
            let empty =
                seats.iter().filter(|seat| seat.bot.is_none() && !self.players.contains(seat.id));
            let message = "every seat in this room is taken; watch instead, or try again later";
            let score =
                |id| Some(self.state.game().player(id).filter(|_| self.is_permanent())?.score);
            let least_missed = empty.min_by_key(|seat| (score(seat.id), seat.departure));
            let id = least_missed.ok_or(Refusal::new(ErrorCode::RoomFull, message))?.id;
            self.unseat(id);
            self.announce_attendance(id, self.host(), context);
        }
        Ok(())
    }

    pub(super) fn unseat(&mut self, id: PlayerId) {
        self.state.unseat(id);
        self.count_bots();
        self.race_feed.mark_stale();
    }

    fn admit_spectator(
        &mut self,
        applicant: &Applicant,
        known: Option<PlayerId>,
        connection: ConnectionId,
        context: &mut Context,
    ) -> Result<PlayerId, Refusal> {
        if let Some(earlier) = known.and_then(|id| self.audience.remove(id)) {
            context.out.dismiss(earlier.connection, replaced("you are now watching from"));
        } else if self.audience.len() >= self.config.max_spectators {
            let message = "this room has all the spectators that it can take; try again later";
            return Err(Refusal::new(ErrorCode::RoomFull, message));
        }
        let id = known.unwrap_or_else(|| self.state.next_id(false));
        let imposed = self.state.roster().sanction(id).name;
        let name = self.unused_name(imposed.as_deref().unwrap_or(&applicant.name), id);
        let view = first_view(self.state.game().rules.size);
        let mut spectator = Spectator::new(name, connection, applicant.address, view);
        spectator.profile = applicant.profile.map(Box::new);
        self.audience.insert(id, spectator, &self.state);
        Ok(id)
    }

    pub(super) fn unused_name(&self, wanted: &str, id: PlayerId) -> String {
        let seated = self.state.roster().seats().iter().map(|seat| &*seat.name);
        let taken: Vec<NameKey> = seated.chain([Chat::SERVER_NAME]).map(NameKey::of).collect();
        let is_used = |key: NameKey| taken.contains(&key) || self.audience.has_name(&key);
        // After the small numbers comes the id, so that a crowd of namesakes is not searched.
        let mut numbers = (2..10).chain(id.0..).map(|number| number.to_string());
        let mut name = wanted.to_owned();
        while is_used(NameKey::of(&name))
            && let Some(number) = numbers.next()
        {
            name = wanted.chars().take(MAX_NAME_CHARS - number.len()).collect::<String>() + &number;
        }
        name
    }

    /// Takes back an admission that could not be stored.
    pub fn undo_admission(&mut self, member: Member) {
        self.players.remove(member.id);
        self.audience.remove(member.id);
    }

    pub fn leave(&mut self, member: Member, context: &mut Context) {
        match self.role(member) {
            Some(Role::Player) => {
                let host_before = self.host();
                if let Some(player) = self.players.remove(member.id).filter(|player| !player.is_bot)
                {
                    self.state.depart(member.id, player.address, context.now);
                    self.pause_if_solo(context);
                }
                self.announce_attendance(member.id, host_before, context);
            }
            Some(Role::Spectator) => drop(self.audience.remove(member.id)),
            None => {}
        }
    }
}

fn replaced(what: &str) -> Refusal {
    Refusal::new(ErrorCode::Replaced, format!("{what} somewhere else"))
}
