//! Coming and going: seats, tokens, the host, and being sent away.

use std::{net::IpAddr, sync::Arc, time::Duration};

use super::{
    Link, Ticket,
    crowd::Spectator,
    link::{Tether, frame},
    messages::first_view,
    state::{Member, Player, Room, find_player},
};
use crate::{
    game::{Millis, PlayerId},
    protocol::{ErrorCode, MAX_NAME_CHARS, Refusal, Role, ServerMessage, VERSION, Welcome},
    store::{Seat, TokenHash},
};

const BAN_TIME: Duration = Duration::from_secs(600);

/// Someone who asks to come in.
#[derive(Clone)]
pub(crate) struct Applicant {
    /// Checked and cleaned already.
    pub name: String,
    pub role: Role,
    pub token: Option<String>,
    /// The password hash that this applicant has been shown to match.
    pub proven: Option<Box<str>>,
    /// `None` for a client inside the server's own process.
    pub address: Option<IpAddr>,
    pub link: Arc<dyn Link>,
}

pub(crate) enum Declined {
    NoSuchRoom,
    /// Prove the password behind this hash, and ask again. Hashing is too slow to do in a room.
    Locked(Box<str>),
    Refused(Refusal),
}

impl From<Refusal> for Declined {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Room {
    /// The owner while connected, else the longest-seated connected player.
    pub(super) fn host(&self) -> Option<PlayerId> {
        let owner = self.owner().filter(|&id| self.player_index(id).is_some());
        owner.or(self.players.first().map(|player| player.ticket.id))
    }

    pub(super) fn owner(&self) -> Option<PlayerId> {
        self.seat_with(self.table.roster.owner?)
    }

    fn seat_with(&self, token: TokenHash) -> Option<PlayerId> {
        self.table.roster.seats.iter().find(|seat| seat.token == token).map(|seat| seat.id)
    }

    pub(super) fn seat(&self, id: PlayerId) -> Option<&Seat> {
        self.table.roster.seats.iter().find(|seat| seat.id == id)
    }

    pub fn knows_token(&self, token: &str) -> bool {
        let token = TokenHash::of(token);
        self.table.roster.owner == Some(token) || self.seat_with(token).is_some()
    }

    pub fn admit(&mut self, mut applicant: Applicant, now: Millis) -> Result<Ticket, Declined> {
        applicant.token.take_if(|token| !self.knows_token(token));
        if applicant.token.is_none() {
            self.check_stranger(&applicant, now)?;
        }
        Ok(match applicant.role {
            Role::Player => self.admit_player(applicant, now)?,
            Role::Spectator => self.admit_spectator(applicant, now)?,
        })
    }

    fn check_stranger(&self, applicant: &Applicant, now: Millis) -> Result<(), Declined> {
        let roster = &self.table.roster;
        let is_theirs = |&&(address, until): &&_| Some(address) == applicant.address && until > now;
        if let Some(&(_, until)) = roster.bans.iter().find(is_theirs) {
            let minutes = until.since(now).div_ceil(60_000);
            let message = format!("the host removed someone at your address; wait {minutes} min");
            return Err(Refusal::new(ErrorCode::Kicked, message).into());
        }
        match &roster.password {
            Some(hash) if applicant.proven.as_ref() != Some(hash) => {
                Err(Declined::Locked(hash.clone()))
            }
            _ => Ok(()),
        }
    }

    fn admit_player(&mut self, applicant: Applicant, now: Millis) -> Result<Ticket, Refusal> {
        let host_before = self.host();
        let token = applicant.token.unwrap_or_else(|| hex::encode(rand::random::<[u8; 24]>()));
        let id = match self.seat_with(TokenHash::of(&token)) {
            Some(id) => id,
            None => self.add_seat(&applicant.name, TokenHash::of(&token), now)?,
        };
        self.send_away(id, ErrorCode::Replaced, "your seat was taken back from somewhere else");
        self.departures.retain(|&(departed, _)| departed != id);

        let ticket = self.next_ticket(id);
        let (Ok(index) | Err(index)) = find_player(&self.players, id);
        let view = first_view(self.table.game.rules.size);
        let player = Player {
            ticket,
            link: Tether::new(applicant.link),
            address: applicant.address,
            view,
            cursor: None,
            cursor_moved: false,
            missed_moves: false,
            staged: Vec::new(),
        };
        self.players.insert(index, player);
        self.note_attendance(id, now);
        self.announce_attendance(id, host_before, Some(id));
        self.welcome(Member::Player(index), id, Some(token), now);
        Ok(ticket)
    }

    fn add_seat(&mut self, name: &str, token: TokenHash, now: Millis) -> Result<PlayerId, Refusal> {
        if self.table.roster.seats.len() >= self.limits.players {
            let message = "every seat in this room is taken; watch instead, or try again later";
            let longest_empty = self.longest_empty_seat();
            self.remove_seat(longest_empty.ok_or(Refusal::new(ErrorCode::RoomFull, message))?, now);
        }
        let id = self.next_id();
        self.table.seat(Seat { id, name: self.unused_name(name, id).into(), token });
        Ok(id)
    }

    /// Gives up the longest-empty seats until `most` are left, where that many hold all who are
    /// connected. Otherwise friends who have come and gone would keep a game from starting.
    pub(super) fn shed_empty_seats(&mut self, most: usize, now: Millis) {
        while self.players.len() <= most
            && self.table.roster.seats.len() > most
            && let Some(id) = self.longest_empty_seat()
        {
            self.remove_seat(id, now);
        }
    }

    fn longest_empty_seat(&self) -> Option<PlayerId> {
        let seats = self.table.roster.seats.iter().map(|seat| seat.id);
        // A seat that is not among the departures has been empty since the room was loaded.
        let left_at = |id: &PlayerId| self.departures.iter().position(|(other, _)| other == id);
        seats.filter(|&id| self.player_index(id).is_none()).min_by_key(left_at)
    }

    fn remove_seat(&mut self, id: PlayerId, now: Millis) {
        self.table.unseat(id);
        self.departures.retain(|&(departed, _)| departed != id);
        self.note_attendance(id, now);
        self.announce(&ServerMessage::Left { id }, None);
    }

    fn admit_spectator(&mut self, applicant: Applicant, now: Millis) -> Result<Ticket, Refusal> {
        if self.crowd.len() >= self.limits.spectators {
            let message = "this room has all the spectators that it can take; try again later";
            return Err(Refusal::new(ErrorCode::RoomFull, message));
        }
        if self.crowd.is_empty() {
            // Nothing is gathered for an empty crowd, so its rounds start over from here.
            self.catch_crowd_up(now);
        }
        let id = self.next_id();
        let spectator = Spectator {
            name: self.unused_name(&applicant.name, id),
            link: Tether::new(applicant.link),
            address: applicant.address,
            view: first_view(self.table.game.rules.size),
            seq: self.table.seq,
            notices_seen: 0,
        };
        self.crowd.insert(id, spectator);
        self.presence.wanted = true;
        self.welcome(Member::Spectator(id), id, None, now);
        Ok(self.next_ticket(id))
    }

    fn welcome(&mut self, member: Member, you: PlayerId, token: Option<String>, now: Millis) {
        let welcome = Welcome { protocol: VERSION, room: self.name.to_string(), you, token };
        self.tell(member, &ServerMessage::Welcome(welcome));
        self.sync(member, self.view_of(member), now);
    }

    fn next_id(&mut self) -> PlayerId {
        self.table.roster.last_id += 1;
        PlayerId(self.table.roster.last_id)
    }

    fn next_ticket(&mut self, id: PlayerId) -> Ticket {
        self.last_serial = self.last_serial.wrapping_add(1);
        Ticket { id, serial: self.last_serial }
    }

    fn unused_name(&self, wanted: &str, id: PlayerId) -> String {
        let seats = &self.table.roster.seats;
        let is_used =
            |name: &str| self.crowd.has_name(name) || seats.iter().any(|s| *s.name == *name);
        // After the small numbers comes the id, so that a crowd of namesakes is not searched.
        let mut numbers = (2..10).chain(id.0..).map(|number| number.to_string());
        let mut name = wanted.to_owned();
        while is_used(&name)
            && let Some(number) = numbers.next()
        {
            name = wanted.chars().take(MAX_NAME_CHARS - number.len()).collect::<String>() + &number;
        }
        name
    }

    /// Takes back an admission that could not be stored. The socket stays open for another try.
    pub fn turn_away(&mut self, ticket: Ticket) {
        let link = match self.member(ticket) {
            Some(Member::Player(index)) => Some(self.players.remove(index).link),
            _ => self.crowd.remove(ticket.id).map(|spectator| spectator.link),
        };
        link.into_iter().for_each(Tether::untie);
    }

    pub fn leave(&mut self, ticket: Ticket, now: Millis) {
        match self.member(ticket) {
            Some(Member::Player(index)) => {
                let host_before = self.host();
                let player = self.players.remove(index);
                self.departures.push((ticket.id, player.address));
                self.note_attendance(ticket.id, now);
                self.announce_attendance(ticket.id, host_before, None);
            }
            Some(Member::Spectator(id)) => {
                self.crowd.remove(id);
                self.presence.wanted = true;
            }
            None => {}
        }
    }

    pub(super) fn kick(&mut self, by: PlayerId, id: PlayerId, now: Millis) -> Result<(), Refusal> {
        let refuse = |message| Err(Refusal::new(ErrorCode::NotAllowed, message));
        if id == by {
            return refuse("you cannot kick yourself; leave instead");
        } else if Some(id) == self.owner() {
            return refuse("the room's owner cannot be kicked");
        } else if self.seat(id).is_none() && self.crowd.get(id).is_none() {
            return refuse("nobody in this room has that id");
        }
        let departure = self.departures.iter().find(|&&(departed, _)| departed == id);
        let last_address = departure.and_then(|&(_, address)| address);
        let address = self.send_away(id, ErrorCode::Kicked, "the host removed you from the room");
        if let Some(address) = address.or(last_address) {
            self.table.ban(address, now + BAN_TIME);
        }
        if self.seat(id).is_some() {
            self.remove_seat(id, now);
        }
        Ok(())
    }

    /// Disconnects `id`, where it is connected, and gives its address.
    fn send_away(&mut self, id: PlayerId, code: ErrorCode, message: &str) -> Option<IpAddr> {
        let (link, address) = match self.player_index(id) {
            Some(index) => {
                let player = self.players.remove(index);
                (player.link, player.address)
            }
            None => {
                let spectator = self.crowd.remove(id)?;
                self.presence.wanted = true;
                (spectator.link, spectator.address)
            }
        };
        self.farewells.push((link, frame(&ServerMessage::Error(Refusal::new(code, message)))));
        address
    }

    /// Sends the entry of a player who came or went, and of any whom that made or unmade host.
    fn announce_attendance(
        &mut self,
        id: PlayerId,
        host_before: Option<PlayerId>,
        except: Option<PlayerId>,
    ) {
        let host = self.host();
        let hosts = [host_before, host].into_iter().flatten().filter(|_| host != host_before);
        for changed in [id].into_iter().chain(hosts.filter(|&other| other != id)) {
            if let Some(seat) = self.seat(changed) {
                self.announce(&ServerMessage::Player(self.player_entry(seat, host)), except);
            }
        }
    }
}
