//! Who someone at the door is, and whether they may come in.

use super::{daily, members::Members, removal};
use crate::{
    game::{Millis, Payer, PlayerId},
    protocol::{ErrorCode, NameKey, Refusal, Role},
    room::durable::{DurableState, Identity, Roster, Seat, TokenHash},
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
    /// They expect the room to know one of their tokens.
    pub is_returning: bool,
    pub wants_ahead: bool,
    pub profile: Option<TokenHash>,
    /// The password hash that this applicant has been shown to match.
    pub proven: Option<Box<str>>,
    /// `None` for a client inside the server's own process.
    pub address: Payer,
    /// Why they can have no new seat: their address holds its share already.
    pub shortage: Option<Refusal>,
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

/// What the room has for an applicant who may come in.
pub(super) struct Entry {
    /// The seat, or the id as a spectator, that they go on with.
    pub id: Option<PlayerId>,
    /// For a player.
    pub token: String,
    /// Someone under a sanction, whom they have shown themselves to be.
    pub sanctioned: Option<Identity>,
}

pub(super) fn check(
    state: &mut DurableState,
    members: &Members,
    applicant: &Applicant,
    now: Millis,
) -> Result<Entry, Declined> {
    let (roster, &Applicant { role, profile, address, .. }) = (&state.roster, applicant);
    let private = daily::private_token(roster, profile, role)?;
    let mut tokens = private.iter().chain(&applicant.token).chain([&applicant.new_token]);
    let token = private.clone().or_else(|| {
        tokens
            .find(|token| roster.seats.with_token(token).is_some() || roster.is_owners(token))
            .cloned()
    });
    let seat = token.as_ref().and_then(|token| roster.seats.with_token(token));
    let watcher = applicant.watch_token.as_ref().and_then(|token| roster.identify(token));
    let by_profile = profile.and_then(|profile| roster.identify_profile(profile));
    if applicant.is_returning
        && token.is_none()
        && watcher.or(by_profile).is_none()
        && roster.has_host()
    {
        let message = "the room that you were in is gone, and its name now belongs to another";
        return Err(Refusal::new(ErrorCode::OtherRoom, message).into());
    }
    let id = match role {
        Role::Player => {
            seat.or_else(|| seat_by_name(roster, members, applicant)).map(|seat| seat.id)
        }
        Role::Spectator => {
            watcher.map(|who| who.id).filter(|&id| roster.seats.get_any(id).is_none())
        }
    };

    let proved: Vec<_> =
        seat.map(Seat::identity).into_iter().chain(watcher).chain(by_profile).collect();
    // The seat that one plays in is not lost with another, so other tokens count only for a new one.
    let others = applicant
        .other_tokens
        .iter()
        .filter(|_| id.is_none())
        .filter_map(|token| roster.identify(token));
    let taken_over = id.and_then(|id| roster.seats.get_any(id)).map(Seat::identity);
    let selves: Vec<_> = proved.iter().copied().chain(taken_over).chain(others).collect();
    let is_owner = token.as_ref().is_some_and(|token| roster.is_owners(token))
        || selves.iter().any(|&who| roster.is_owners_person(who));
    let sanctioned = selves.iter().copied().find(|&who| {
        !is_owner && roster.people.get(who).is_some_and(|person| person.is_restricted())
    });
    let was_removed = |who: &Identity| {
        !is_owner && roster.people.get(*who).is_some_and(|person| person.removal.is_some())
    };
    let removed: Vec<_> = selves.iter().copied().filter(was_removed).collect();

    removed
        .iter()
        .try_for_each(|&who| removal::check_not_removed(state, members, who, address, now))?;
    if !removed.is_empty() || (proved.is_empty() && token.is_none()) {
        check_newcomer(state, applicant, now)?;
    }
    removed
        .into_iter()
        .for_each(|who| state.roster.people.update(who, |person| person.removal = None));
    Ok(Entry { id, token: token.unwrap_or_else(|| applicant.new_token.clone()), sanctioned })
}

/// An empty seat with the applicant's name, which is their profile's or has been reopened.
fn seat_by_name<'a>(
    roster: &'a Roster,
    members: &Members,
    applicant: &Applicant,
) -> Option<&'a Seat> {
    let may_take = |seat: &&Seat| {
        seat.is_open || (seat.profile.is_some() && seat.profile == applicant.profile)
    };
    let mut seats = roster.seats.iter().chain(roster.seats.vacated()).filter(may_take);
    seats.find(|seat| {
        !members.players.contains(seat.id)
            && NameKey::of(&seat.name) == NameKey::of(&applicant.name)
    })
}

fn check_newcomer(
    state: &DurableState,
    applicant: &Applicant,
    now: Millis,
) -> Result<(), Declined> {
    removal::check_address(state, applicant.address, now)?;
    match state.roster.password() {
        Some(hash) if applicant.proven.as_deref() != Some(hash) => {
            Err(Declined::Locked(hash.into()))
        }
        _ => Ok(()),
    }
}
