//! Who belongs to a room and who may enter it: what outlasts a game.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    people::{Identity, People, Person},
    seats::{Seat, Seats},
    table::{Charge, Row, Table},
    token::TokenHash,
};
use crate::{
    game::{Millis, Payer, PlayerId, Rules, is_default},
    protocol::{RoomAccess, SitOut},
    store::{Part, StoreError},
};

/// Spectators' ids are stored this many at a time, so that most of a crowd waits for no commit.
const IDS_PER_RESERVATION: u64 = 64;

/// What it takes to make a room.
#[derive(Clone)]
pub(crate) struct NewRoom {
    pub rules: Rules,
    /// An argon2 hash.
    pub password: Option<Box<str>>,
    pub unlisted: bool,
    pub secret: [u8; 32],
    /// The one profile that may enter.
    pub private_to: Option<TokenHash>,
}

/// How the room is entered.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Entrance {
    /// An argon2 hash.
    #[serde(skip_serializing_if = "is_default")]
    password: Option<Box<str>>,
    unlisted: bool,
    /// Signs the tokens of spectators and bots, so that a crowd need not be stored.
    #[serde(with = "hex")]
    secret: [u8; 32],
    /// The first token of the owner's seat.
    owner: Option<TokenHash>,
    /// No id past this one has been given out.
    reserved_id: PlayerId,
    /// Addresses whose newcomers are kept out, and until when.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    kept_out: Vec<(IpAddr, Millis)>,
    #[serde(skip_serializing_if = "is_default")]
    private_to: Option<TokenHash>,
    /// A public race that has started or been full.
    #[serde(skip_serializing_if = "is_default")]
    is_race_closed: bool,
}

impl Row for Entrance {
    const KIND: &str = "room";

    fn id(&self) -> u64 {
        0
    }
}

pub(crate) struct Roster {
    /// Has one row.
    entrance: Table<Entrance>,
    pub seats: Seats,
    pub people: People,
    /// The latest id given out, which is never past the reserved one.
    pub(super) last_id: PlayerId,
    /// Not stored: the configuration says it. Such a room is open, listed and nobody's.
    pub is_permanent: bool,
    /// Not stored either: the room's name says it.
    pub is_public_race: bool,
}

/// What the bearer of `token` may know of a stored room. `None` where there is no such room.
pub(crate) fn access(
    parts: &[Part],
    token: Option<&str>,
    now: Millis,
) -> Result<Option<RoomAccess>, StoreError> {
    (!parts.is_empty()).then(|| Ok(Roster::load(parts)?.access(token, now))).transpose()
}

/// Whether a stored public race takes no more racers. `None` where nobody has come to it yet.
pub(crate) fn is_race_closed(parts: &[Part]) -> Result<Option<bool>, StoreError> {
    Ok(Table::<Entrance>::load(parts)?.get(0).map(|entrance| entrance.is_race_closed))
}

impl Roster {
    pub(super) fn new(NewRoom { password, unlisted, secret, private_to, .. }: NewRoom) -> Self {
        let mut entrance = Table::default();
        entrance.insert(Entrance { password, unlisted, secret, private_to, ..Entrance::default() });
        Self {
            entrance,
            seats: Seats::default(),
            people: People::default(),
            last_id: PlayerId(0),
            is_permanent: false,
            is_public_race: false,
        }
    }

    /// Without its entrance a room would have lost its password, so then it stays shut.
    pub(super) fn load(parts: &[Part]) -> Result<Self, StoreError> {
        let entrance = Table::<Entrance>::load(parts)?;
        let last_id = entrance.get(0).ok_or(StoreError::Damaged)?.reserved_id;
        Ok(Self {
            entrance,
            seats: Seats::load(parts)?,
            people: People::load(parts)?,
            last_id,
            is_permanent: false,
            is_public_race: false,
        })
    }

    #[inline]
    pub(super) fn settle(&mut self, payer: Payer, parts: &mut Vec<Part>, charge: Charge) {
        self.entrance.settle(payer, parts, charge);
        self.seats.table.settle(payer, parts, charge);
        self.people.table.settle(payer, parts, charge);
    }

    pub(super) fn charge_all(&self, charge: Charge) {
        self.entrance.charge_all(charge);
        self.seats.table.charge_all(charge);
        self.people.table.charge_all(charge);
    }

    fn entrance(&self) -> &Entrance {
        self.entrance.get(0).expect("a roster is made and loaded with its entrance")
    }

    fn entrance_mut(&mut self) -> &mut Entrance {
        self.entrance.get_mut(0).expect("a roster is made and loaded with its entrance")
    }

    pub fn password(&self) -> Option<&str> {
        self.entrance().password.as_deref().filter(|_| !self.is_permanent)
    }

    pub fn set_password(&mut self, hash: Option<Box<str>>) {
        self.entrance_mut().password = hash;
    }

    pub fn is_unlisted(&self) -> bool {
        self.entrance().unlisted && !self.is_permanent
    }

    pub fn private_to(&self) -> Option<TokenHash> {
        self.entrance().private_to.filter(|_| !self.is_permanent)
    }

    /// A room with no host starts and renews its games by itself.
    pub fn has_host(&self) -> bool {
        !self.is_permanent && !self.is_public_race
    }

    pub fn close_race(&mut self) {
        if !self.entrance().is_race_closed {
            self.entrance_mut().is_race_closed = true;
        }
    }

    /// Its seat may be vacated.
    pub fn owner(&self) -> Option<&Seat> {
        let token = self.entrance().owner.filter(|_| self.has_host())?;
        self.seats.table.iter().find(|seat| seat.token == token)
    }

    pub fn is_owners_person(&self, who: Identity) -> bool {
        self.owner().is_some_and(|owner| self.is_same_person(owner.identity(), who))
    }

    /// Whether `id` is one of the owner's seats.
    pub fn is_owner(&self, id: PlayerId) -> bool {
        self.seats.get(id).is_some_and(|seat| self.is_owners_person(seat.identity()))
    }

    /// The owner's token counts even where its seat is gone.
    pub fn is_owners(&self, token: &str) -> bool {
        self.has_host() && self.entrance().owner == Some(TokenHash::of(token))
    }

    pub fn set_owner(&mut self, id: PlayerId) {
        self.entrance_mut().owner = self.seats.get(id).map(|seat| seat.token);
    }

    pub fn next_id(&mut self, is_for_seat: bool) -> PlayerId {
        self.last_id.0 += 1;
        if self.last_id > self.entrance().reserved_id {
            let spare = if is_for_seat { 0 } else { IDS_PER_RESERVATION - 1 };
            self.entrance_mut().reserved_id = PlayerId(self.last_id.0 + spare);
        }
        self.last_id
    }

    pub(super) fn add_seat(&mut self, seat: Seat) {
        if self.entrance().owner.is_none() {
            self.entrance_mut().owner = Some(seat.token);
        }
        self.seats.add(seat);
    }

    /// The token of the spectator or bot `id`. The input has one length, so no HMAC is needed.
    pub fn signed_token(&self, id: PlayerId) -> String {
        let signature =
            Sha256::new().chain_update(self.entrance().secret).chain_update(id.0.to_le_bytes());
        format!("{id}.{}", hex::encode(&signature.finalize()[..24]))
    }

    /// Whose watch token this is, unless it has become a seat's.
    pub fn spectator_with(&self, token: &str) -> Option<PlayerId> {
        let id = PlayerId(token.split_once('.')?.0.parse().ok()?);
        let is_signed = TokenHash::of(token) == TokenHash::of(&self.signed_token(id));
        (is_signed && self.seats.get_any(id).is_none()).then_some(id)
    }

    /// Whose token or watch token this is.
    pub fn identify(&self, token: &str) -> Option<Identity> {
        let spectator = || Some(Identity { id: self.spectator_with(token)?, profile: None });
        self.seats.with_token(token).map(Seat::identity).or_else(spectator)
    }

    /// Whose profile this is, of those who have a seat or a row.
    pub fn identify_profile(&self, profile: TokenHash) -> Option<Identity> {
        let seat = || {
            self.seats.table.iter().find(|seat| seat.profile == Some(profile)).map(|seat| seat.id)
        };
        Some(Identity {
            id: self.people.with_profile(profile).map(|person| person.id).or_else(seat)?,
            profile: Some(profile),
        })
    }

    pub fn is_same_person(&self, one: Identity, other: Identity) -> bool {
        self.people.key(one) == self.people.key(other)
    }

    /// The seats of `who` that are not vacated.
    pub fn seats_of(&self, who: Identity) -> impl Iterator<Item = &Seat> + Clone {
        let key = self.people.key(who);
        self.seats.iter().filter(move |seat| self.people.key(seat.identity()) == key)
    }

    pub fn sit_out(&self, seat: &Seat) -> Option<SitOut> {
        let is_benched =
            self.people.get(seat.identity()).is_some_and(|person| person.benched_by.is_some());
        is_benched.then_some(SitOut::Benched).or(seat.sit_out)
    }

    pub fn is_muted(&self, who: Identity) -> bool {
        self.people.get(who).is_some_and(Person::is_muted)
    }

    pub fn is_restricted(&self, id: PlayerId) -> bool {
        self.seats
            .get(id)
            .and_then(|seat| self.people.get(seat.identity()))
            .is_some_and(Person::is_restricted)
    }

    pub fn kept_out_until(&self, address: IpAddr, now: Millis) -> Option<Millis> {
        let mut addresses = self.entrance().kept_out.iter();
        addresses.find(|&&(other, until)| other == address && until > now).map(|&(_, until)| until)
    }

    /// Keeps newcomers from `address` out, or with `None` lets them in again.
    pub fn keep_out(&mut self, address: IpAddr, until: Option<Millis>, now: Millis) {
        let kept_out = &mut self.entrance_mut().kept_out;
        kept_out.retain(|&(other, until)| other != address && until > now);
        kept_out.extend(until.map(|until| (address, until)));
    }

    /// For a room that was stopped at `from`, and goes on at `to`.
    pub(super) fn shift_times(&mut self, from: Millis, to: Millis) {
        let shift = |time: &mut Millis| *time = time.shifted(from, to);
        self.entrance.update_where(
            |it| !it.kept_out.is_empty(),
            |it| it.kept_out.iter_mut().for_each(|(_, until)| shift(until)),
        );
        let until = |person: &mut Person| {
            person.removal.iter_mut().flat_map(|removal| &mut removal.until).for_each(shift)
        };
        self.people.table.update_where(|person| person.removal.is_some(), until);
    }

    /// `token` may also be the secret of the profile that a private room is for.
    pub fn access(&self, token: Option<&str>, now: Millis) -> RoomAccess {
        let who = token.and_then(|token| self.identify(token));
        let removal = who.and_then(|who| self.people.get(who)?.removal.as_ref());
        let is_theirs = token.is_some_and(|token| {
            self.is_owners(token) || self.private_to() == Some(TokenHash::of(token))
        });
        let is_known = is_theirs || (who.is_some() && removal.is_none());
        let locked = (self.password().is_some() || self.private_to().is_some()) && !is_known;
        let open = self.seats.iter().filter(|seat| seat.is_open && !locked);
        RoomAccess {
            locked,
            removed: removal.is_some_and(|removal| removal.is_in_force(now)),
            private: locked && self.private_to().is_some(),
            open_seats: open.map(|seat| seat.name.to_string()).collect(),
        }
    }
}
