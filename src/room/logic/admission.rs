//! Coming and going: seats, spectators and bots.

use super::{
    audience::Spectator,
    entry::{self, Applicant, Declined, Entry},
    notices,
    output::{ConnectionId, Context, Member},
    players::Player,
    removal,
    room::Room,
    seating::{self, PARTY},
};
use crate::{
    game::{PauseCause, PlayerId},
    protocol::{BotLevel, ErrorCode, Refusal, Role, ServerMessage, VERSION, Welcome},
    room::{
        cells::{first_view, fits_one_view},
        durable::{Identity, Seat, Spoiler, TokenHash},
    },
};

impl Room {
    pub fn admit(
        &mut self,
        applicant: Applicant,
        connection: ConnectionId,
        context: &mut Context,
    ) -> Result<Member, Declined> {
        let entry = entry::check(&mut self.state, &self.members, &applicant, context.now)?;
        let was_empty = self.is_empty();
        let (who, token, watch_token) = match applicant.role {
            Role::Player => (
                self.admit_player(&applicant, &entry, connection, context)?,
                Some(entry.token),
                None,
            ),
            Role::Spectator => {
                let who = self.admit_spectator(&applicant, &entry, connection, context)?;
                (who, None, Some(self.state.roster.signed_token(who.id)))
            }
        };
        if was_empty && !self.state.roster.seats.is_bot(who.id) {
            self.costs.hand_to(&self.state, context.payer, None)?;
        }
        self.close_race_if_due();
        let member = Member { id: who.id, connection };
        if applicant.wants_ahead && applicant.role == Role::Player {
            self.members.lookahead.add(member);
        }
        self.welcome(member, token, watch_token, context);
        notices::tell_on_arrival(&mut self.state, member, who, context);
        Ok(member)
    }

    fn welcome(
        &mut self,
        member: Member,
        token: Option<String>,
        watch_token: Option<String>,
        context: &mut Context,
    ) {
        let welcome = Welcome {
            protocol: VERSION,
            room: self.name.to_string(),
            you: member.id,
            token,
            watch_token,
        };
        context.out.tell(member.connection, &ServerMessage::Welcome(welcome));
        self.sync(member, context);
    }

    fn admit_player(
        &mut self,
        applicant: &Applicant,
        entry: &Entry,
        connection: ConnectionId,
        context: &mut Context,
    ) -> Result<Identity, Refusal> {
        let (token, &Applicant { profile, address, .. }) = (TokenHash::of(&entry.token), applicant);
        let is_listed = entry.id.is_some_and(|id| self.state.roster.seats.get(id).is_some());
        let id = match entry.id {
            Some(id) => self.return_to_seat(id, applicant, token, context).map(|()| id)?,
            None => {
                applicant.shortage.clone().map_or(Ok(()), Err)?;
                self.make_space(context)?;
                let id = self.state.roster.next_id(true);
                let name = self.name_for(Identity { id, profile }, entry, &applicant.name).into();
                self.state.seat(Seat { id, name, token, profile, address, ..Seat::default() });
                id
            }
        };
        let who = self.connect_player(Member { id, connection }, context);
        if !is_listed {
            removal::announce_row(&self.state, &mut self.members, who, context);
        }
        Ok(who)
    }

    /// Makes `who` one with the sanctioned person that they are, and gives the name that they get.
    fn name_for(&mut self, who: Identity, entry: &Entry, wanted: &str) -> String {
        let people = &mut self.state.roster.people;
        entry.sanctioned.into_iter().for_each(|known| people.link(known, who));
        let imposed = people.get(who).and_then(|person| person.imposed_name.clone());
        seating::unused_name(
            &self.state.roster,
            &self.members,
            imposed.as_deref().unwrap_or(wanted),
            who.id,
        )
    }

    fn return_to_seat(
        &mut self,
        id: PlayerId,
        applicant: &Applicant,
        token: TokenHash,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let roster = &self.state.roster;
        let Some(seat) = roster.seats.get_any(id).filter(|seat| seat.bot.is_none()) else {
            return Ok(());
        };
        let (before, name, is_vacated) = (seat.identity(), seat.name.clone(), seat.is_vacated);
        let second_token =
            if seat.token == token { seat.second_token.clone() } else { Some(Box::new(token)) };
        let (profile, address) = (applicant.profile.or(seat.profile), applicant.address);
        let has_changed = (profile, address, &second_token)
            != (seat.profile, seat.address, &seat.second_token)
            || seat.departure.is_some()
            || seat.is_open;
        if is_vacated {
            // Its player always has it back, past the limit if need be.
            let is_entitled = seating::seats_held(roster, address) < PARTY;
            self.make_space(context)
                .or_else(|full| if is_entitled { Ok(()) } else { Err(full) })?;
            let name = seating::unused_name(&self.state.roster, &self.members, &name, id);
            self.state.roster.seats.update(id, |seat| seat.name = name.into());
        }
        if profile != before.profile {
            self.state.roster.people.link(before, before);
            self.state.roster.people.link(before, Identity { id, profile });
        }
        if has_changed {
            self.state.roster.seats.update(id, |seat| {
                (seat.profile, seat.address, seat.second_token) = (profile, address, second_token);
                (seat.departure, seat.is_open) = (None, false);
            });
        }
        if is_vacated {
            self.state.reseat(id);
            self.members.race_feed.mark_stale();
        }
        self.state.update_player(id);
        Ok(())
    }

    fn connect_player(&mut self, member: Member, context: &mut Context) -> Identity {
        let seat = self.state.roster.seats.get(member.id).expect("a player is connected to a seat");
        let (who, address, is_bot) = (seat.identity(), seat.address, seat.bot.is_some());
        if !is_bot
            && self
                .state
                .game()
                .state
                .clock
                .pause
                .is_some_and(|pause| pause.cause == PauseCause::Absence)
        {
            self.set_pause(None, context);
        }
        let (host_before, Self { state, members, .. }) = (self.host(), self);
        members.dismiss(who.id, &replaced("your seat was taken back from"), context);
        let (game, size) = (state.game(), state.game().rules.size);
        members.players.insert(Player::new(member, address, is_bot, first_view(size)));
        if let Some(pos) = game.player(who.id).and_then(|player| player.last_move) {
            members.players.move_cursor(who.id, pos, !fits_one_view(size));
        }
        members.announce_attendance(state, who.id, host_before, context);
        let ranked = state.log.ranked().and_then(|id| state.roster.seats.get(id));
        if ranked.is_some_and(|seat| !state.roster.is_same_person(seat.identity(), who)) {
            notices::unrank(state, members, Spoiler::Company, context);
        }
        who
    }

    /// The spectator keeps id and name, and the watch token becomes the seat's.
    pub(super) fn seat_spectator(
        &mut self,
        member: Member,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        self.make_space(context)?;
        let (id, token) = (member.id, self.state.roster.signed_token(member.id));
        let Some(Spectator { name, address, profile, wants_ahead, .. }) =
            self.members.audience.remove(id)
        else {
            return Ok(());
        };
        let profile = profile.map(|profile| *profile);
        self.state.seat(Seat {
            id,
            name: name.into(),
            token: TokenHash::of(&token),
            profile,
            address,
            ..Seat::default()
        });
        context.out.seat(member.connection);
        let who = self.connect_player(member, context);
        removal::announce_row(&self.state, &mut self.members, who, context);
        if wants_ahead {
            self.members.lookahead.add(member);
        }
        self.welcome(member, Some(token), None, context);
        Ok(())
    }

    pub(super) fn add_bot(
        &mut self,
        level: BotLevel,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let most = self.config.max_bots;
        if self.state.roster.seats.iter().filter(|seat| seat.bot.is_some()).count() >= most {
            return Err(Refusal::not_allowed(format!(
                "a room takes {most} bots; remove one first"
            )));
        } else if !self.config.bots.has_room_for(context.payer, 1) {
            return Err(Refusal::new(
                ErrorCode::ServerFull,
                "the server is at its limit of bots; try again later",
            ));
        }
        self.make_space(context)?;
        let (host, Self { state, members, .. }) = (self.host(), self);
        let id = state.roster.next_id(true);
        let (name, token) = (
            seating::unused_name(&state.roster, members, "bot", id).into(),
            TokenHash::of(&state.roster.signed_token(id)),
        );
        state.seat(Seat {
            id,
            name,
            token,
            bot: Some(level),
            address: context.payer,
            ..Seat::default()
        });
        members.announce_attendance(state, id, host, context);
        Ok(())
    }

    /// Vacates a seat where the room is full.
    fn make_space(&mut self, context: &mut Context) -> Result<(), Refusal> {
        if self.state.roster.seats.len() < self.config.max_players {
            return Ok(());
        }
        let (host_before, Self { state, members, config, .. }) = (self.host(), self);
        let full = || {
            Refusal::new(
                ErrorCode::RoomFull,
                "every seat in this room is taken; watch instead, or try again later",
            )
        };
        let id = seating::seat_to_vacate(state, members, context.payer).ok_or_else(full)?;
        members.dismiss(id, &made_way("seats"), context);
        removal::vacate(state, members, id, host_before, context);
        let address = state.roster.seats.get_any(id).and_then(|seat| seat.address);
        seating::seat_to_forget(state, address, config.max_players.max(PARTY))
            .into_iter()
            .for_each(|id| state.forget(id));
        Ok(())
    }

    fn admit_spectator(
        &mut self,
        applicant: &Applicant,
        entry: &Entry,
        connection: ConnectionId,
        context: &mut Context,
    ) -> Result<Identity, Refusal> {
        let members = &mut self.members;
        entry
            .id
            .into_iter()
            .for_each(|id| members.dismiss(id, &replaced("you are now watching from"), context));
        if members.audience.len() >= self.config.max_spectators {
            let full = || {
                Refusal::new(
                    ErrorCode::RoomFull,
                    "this room has all the spectators that it can take; try again later",
                )
            };
            let id = seating::spectator_to_dismiss(members, applicant.address).ok_or_else(full)?;
            members.dismiss(id, &made_way("spectators"), context);
        }
        let who = Identity {
            id: entry.id.unwrap_or_else(|| self.state.roster.next_id(false)),
            profile: applicant.profile,
        };
        let (name, view) =
            (self.name_for(who, entry, &applicant.name), first_view(self.state.game().rules.size));
        let mut spectator = Spectator::new(name, connection, applicant.address, view);
        spectator.profile = applicant.profile.map(Box::new);
        spectator.wants_ahead = applicant.wants_ahead;
        self.members.audience.insert(who.id, spectator, &self.state);
        Ok(who)
    }

    /// Takes back an admission that could not be stored.
    pub fn undo_admission(&mut self, member: Member) {
        self.members.remove(member.id);
    }

    pub fn leave(&mut self, member: Member, context: &mut Context) {
        let Some(role) = self.members.role(member) else { return };
        let host_before = self.host();
        self.members.remove(member.id);
        if role == Role::Player {
            if !self.state.roster.seats.is_bot(member.id) {
                self.state.roster.seats.note_departure(member.id, context.now);
                self.pause_if_left_alone(context);
            }
            self.members.announce_attendance(&self.state, member.id, host_before, context);
        }
    }
}

fn replaced(what: &str) -> Refusal {
    Refusal::new(ErrorCode::Replaced, format!("{what} somewhere else"))
}

fn made_way(what: &str) -> Refusal {
    Refusal::new(
        ErrorCode::RoomFull,
        format!("the room is full, and your address has the most {what}, so one made way"),
    )
}
