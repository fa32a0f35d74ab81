//! Removing a person, keeping them out, and undoing that.
//!
//! A removal goes by the person's profile and tokens, from any address. Whoever has neither is
//! known by nothing but an address, so newcomers from there are kept out too.

use std::time::Duration;

use super::{
    members::{Known, Members},
    notices,
    output::Context,
};
use crate::{
    game::{Millis, Payer, PlayerId},
    protocol::{ErrorCode, NoticeKind, Refusal, Removed, RoomName, ServerMessage},
    room::durable::{DurableState, Identity, Removal, Seat},
};

/// Counts from when the person is told.
const KEPT_OUT_FOR: Duration = Duration::from_secs(600);

pub(super) fn kick(
    room: &RoomName,
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    id: PlayerId,
    context: &mut Context,
) -> Result<(), Refusal> {
    let (Known { who, name, address }, host) = (members.find(state, id)?, members.find(state, by)?);
    let (roster, present) = (&state.roster, members.of_person(&state.roster, who));
    let (by_owner, is_own, is_bot) =
        (roster.is_owner(by), roster.is_same_person(who, host.who), roster.seats.is_bot(id));
    if id == by {
        return Err(Refusal::not_allowed("you cannot kick yourself; leave instead"));
    } else if roster.owner().is_some_and(|seat| seat.id == id)
        || (roster.is_owners_person(who) && !is_own)
    {
        return Err(Refusal::not_allowed("the room's owner cannot be kicked"));
    } else if !by_owner && !is_bot && present.is_empty() {
        return Err(Refusal::not_allowed("only the room's owner can remove someone who is away"));
    } else if is_own || is_spare_seat(state, members, who) {
        let why = Refusal::new(
            ErrorCode::Kicked,
            "the host closed this spare seat; you still have your other one",
        );
        members.dismiss(id, &why, context);
        vacate(state, members, id, Some(by), context);
        return Ok(());
    }

    let why = Refusal::new(ErrorCode::Kicked, "the host removed you from the room");
    let seats: Vec<_> = roster.seats_of(who).map(|seat| seat.id).collect();
    // A stand-in erases no score.
    let has_points =
        seats.iter().any(|&id| state.game().player(id).is_some_and(|player| player.score > 0))
            || roster.people.get(who).is_some_and(|person| person.points > 0);
    let keeps_seats = !by_owner && !is_bot && has_points;
    let until = (!present.is_empty()).then(|| context.now + KEPT_OUT_FOR);
    let removal =
        Removal { id, name: name.as_str().into(), by: Some(host.name.into()), address, until };
    state.roster.people.update(who, |person| person.removal = Some(removal));
    for member in present {
        state.roster.people.link(who, Identity { id: member.id, profile: None });
        members.dismiss(member.id, &why, context);
    }
    keep_out(state, members, address.filter(|_| !is_bot), context.now);
    let from = address.map(tracing::field::display);
    tracing::info!(%room, %id, name, address = from, %by, "removed by the host");
    members.announce(ServerMessage::Removed(Removed { id, name, by }), None, context);
    for id in seats {
        if keeps_seats {
            state.roster.seats.note_departure(id, context.now);
            members.announce_attendance(state, id, Some(by), context);
        } else {
            vacate(state, members, id, Some(by), context);
        }
    }
    if is_bot {
        state.forget(id);
    }
    Ok(())
}

/// One of a person's several seats that they do not use, as from a second tab.
fn is_spare_seat(state: &DurableState, members: &Members, who: Identity) -> bool {
    let usage = |seat: &Seat| {
        (
            members.players.contains(seat.id),
            state.game().player(seat.id).is_some_and(|player| player.moves > 0),
        )
    };
    let this = state.roster.seats.get(who.id).map(usage);
    this.is_some_and(|this| state.roster.seats_of(who).any(|other| usage(other) > this))
}

/// Takes a seat out of the room, with all that it has kept for its return.
pub(super) fn vacate(
    state: &mut DurableState,
    members: &mut Members,
    id: PlayerId,
    host_before: Option<PlayerId>,
    context: &mut Context,
) {
    if let Some(who) = state.roster.seats.get(id).map(Seat::identity) {
        state.vacate(id);
        members.race_feed.mark_stale();
        members.announce_attendance(state, id, host_before, context);
        announce_row(state, members, who, context);
    }
}

/// A client follows the seats of strangers by itself. This is for a row that it could not work out.
pub(super) fn announce_row(
    state: &DurableState,
    members: &mut Members,
    who: Identity,
    context: &mut Context,
) {
    let roster = &state.roster;
    if roster.people.get(who).is_some_and(|person| person.rounds > 0)
        || roster.seats_of(who).any(|seat| seat.id != who.id)
    {
        members.announce_standings(state, Some(who.id), context);
    }
}

pub(super) fn unkick(
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    id: PlayerId,
    context: &mut Context,
) -> Result<(), Refusal> {
    let (now, host) = (context.now, members.find(state, by)?);
    let removals =
        state.roster.people.iter().filter_map(|person| Some((person.id, person.removal.as_ref()?)));
    let (undone, others): (Vec<_>, Vec<_>) = removals
        .filter(|(_, removal)| removal.is_in_force(now))
        .partition(|(_, removal)| removal.id == id);
    let &(person, removal) = undone
        .first()
        .ok_or_else(|| Refusal::not_allowed("nobody with that id is being kept out"))?;
    let address = removal
        .address
        .filter(|_| others.iter().all(|(_, other)| other.address != removal.address));
    let who = Identity { id: person, profile: None };
    address.into_iter().for_each(|address| state.roster.keep_out(address, None, now));
    notices::tell(state, members, who, NoticeKind::LetBackIn, Some(&host.name), context);
    state.roster.people.update(who, |person| person.removal = None);
    announce_row(state, members, who, context);
    Ok(())
}

/// Spares the addresses of the host and of the owner, who would lock their own household out.
fn keep_out(state: &mut DurableState, members: &Members, address: Payer, now: Millis) {
    let roster = &mut state.roster;
    let host = members.players.host(roster).and_then(|id| roster.seats.get(id));
    let is_hosts = host.into_iter().chain(roster.owner()).any(|seat| seat.address == address);
    if let Some(address) = address.filter(|_| !is_hosts) {
        roster.keep_out(address, Some(now + KEPT_OUT_FOR), now);
    }
}

/// One who was removed while away learns of it here, and their time begins.
pub(super) fn check_not_removed(
    state: &mut DurableState,
    members: &Members,
    who: Identity,
    address: Payer,
    now: Millis,
) -> Result<(), Refusal> {
    let removal = state.roster.people.get(who).and_then(|person| person.removal.as_ref());
    let Some(removal) = removal.filter(|removal| removal.is_in_force(now)).cloned() else {
        return Ok(());
    };
    let until = removal.until.unwrap_or(now + KEPT_OUT_FOR);
    if removal.until.is_none() {
        state.roster.people.update(who, |person| {
            person.removal = Some(Removal { address, until: Some(until), ..removal })
        });
        keep_out(state, members, address, now);
    }
    Err(kept_out("you from the room", until, now))
}

pub(super) fn check_address(
    state: &DurableState,
    address: Payer,
    now: Millis,
) -> Result<(), Refusal> {
    let until = address.and_then(|address| state.roster.kept_out_until(address, now));
    until.map_or(Ok(()), |until| Err(kept_out("someone at your address", until, now)))
}

fn kept_out(whom: &str, until: Millis, now: Millis) -> Refusal {
    let minutes = until.since(now).div_ceil(60_000);
    Refusal::new(ErrorCode::Kicked, format!("the host removed {whom}; wait {minutes} min"))
}
