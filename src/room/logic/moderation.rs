//! What a player or the host can change about a person: ready, sitting out, muted, and ownership.

use super::{members::Members, notices, output::Context};
use crate::{
    game::{Millis, PlayerId},
    protocol::{NoticeKind, Refusal, SitOut, Spectator, SpectatorList},
    room::durable::{DurableState, Identity, Person, Seat},
};

const MAX_LISTED_SPECTATORS: usize = 200;

pub(super) fn require_host(
    state: &DurableState,
    members: &Members,
    by: PlayerId,
    deed: &str,
) -> Result<(), Refusal> {
    match members.players.host(&state.roster) {
        host if host == Some(by) => Ok(()),
        _ if state.roster.has_host() => {
            Err(Refusal::not_allowed(format!("only the host can {deed}")))
        }
        _ => Err(Refusal::not_allowed(format!("this room has no host, so nobody can {deed}"))),
    }
}

/// For what would outlast a stand-in's spell as the host.
pub(super) fn require_owner(state: &DurableState, by: PlayerId, deed: &str) -> Result<(), Refusal> {
    state
        .roster
        .is_owner(by)
        .then_some(())
        .ok_or_else(|| Refusal::not_allowed(format!("only the room's owner can {deed}")))
}

pub(super) fn set_ready(
    state: &mut DurableState,
    members: &mut Members,
    id: PlayerId,
    on: bool,
    context: &mut Context,
) {
    if state.roster.seats.get(id).is_some_and(|seat| seat.ready != on) {
        state.roster.seats.update(id, |seat| seat.ready = on);
        members.announce_player(state, id, context);
    }
}

/// A player's own choice, which does not undo the host's.
pub(super) fn choose_to_sit_out(
    state: &mut DurableState,
    members: &mut Members,
    id: PlayerId,
    on: bool,
    context: &mut Context,
) -> Result<(), Refusal> {
    if state.roster.sit_out(seat(state, id)?) == Some(SitOut::Benched) {
        return Err(Refusal::not_allowed("the host has benched you; ask to be let back"));
    }
    set_sit_out(state, members, id, on.then_some(SitOut::Chosen), context);
    Ok(())
}

pub(super) fn set_sit_out(
    state: &mut DurableState,
    members: &mut Members,
    id: PlayerId,
    why: Option<SitOut>,
    context: &mut Context,
) {
    if state.roster.seats.get(id).is_some_and(|seat| seat.sit_out != why) {
        state.roster.seats.update(id, |seat| seat.sit_out = why);
        announce_seat(state, members, id, context);
    }
}

fn announce_seat(
    state: &mut DurableState,
    members: &mut Members,
    id: PlayerId,
    context: &mut Context,
) {
    state.update_player(id);
    members.announce_player(state, id, context);
    members.adjust_turn_clock(state.game(), id, None, context);
}

/// Changes what holds for a person in all their seats, and says whether anything did change.
pub(super) fn change_person(
    state: &mut DurableState,
    members: &mut Members,
    who: Identity,
    change: impl Fn(&mut Person),
    context: &mut Context,
) -> bool {
    let before = state.roster.people.get(who).cloned().unwrap_or_default();
    let mut after = before.clone();
    change(&mut after);
    if after != before {
        let mut seats: Vec<_> = state.roster.seats_of(who).map(|seat| seat.id).collect();
        let host_before = members.players.host(&state.roster);
        state.roster.people.update(who, change);
        let host = members.players.host(&state.roster);
        seats.extend([host_before, host].into_iter().flatten().filter(|_| host != host_before));
        seats.into_iter().for_each(|id| announce_seat(state, members, id, context));
    }
    after != before
}

pub(super) fn bench(
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    (id, on): (PlayerId, bool),
    context: &mut Context,
) -> Result<(), Refusal> {
    let (who, host) = (seat(state, id)?.identity(), seat(state, by)?);
    if state.roster.is_same_person(who, host.identity()) {
        set_sit_out(state, members, id, on.then_some(SitOut::Chosen), context);
        return Ok(());
    }
    check_not_owner(state, who)?;
    let name = host.name.clone();
    let change = |person: &mut Person| {
        person.benched_by = on.then(|| person.benched_by.take().unwrap_or(name.clone()))
    };
    if !on {
        set_sit_out(state, members, id, None, context);
    }
    if change_person(state, members, who, change, context) {
        notices::tell(
            state,
            members,
            who,
            if on { NoticeKind::Benched } else { NoticeKind::Unbenched },
            Some(&name),
            context,
        );
    }
    Ok(())
}

pub(super) fn mute(
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    (id, on): (PlayerId, bool),
    context: &mut Context,
) -> Result<(), Refusal> {
    let (who, name) = (members.find(state, id)?.who, seat(state, by)?.name.clone());
    if on {
        check_not_owner(state, who)?;
    } else if state.roster.people.get(who).is_some_and(|person| person.is_muted_by_admin) {
        return Err(Refusal::not_allowed("only the server's admin can undo that mute"));
    }
    let change = |person: &mut Person| {
        person.muted_by = on.then(|| person.muted_by.take().unwrap_or(name.clone()))
    };
    if change_person(state, members, who, change, context) {
        notices::tell(
            state,
            members,
            who,
            if on { NoticeKind::Muted } else { NoticeKind::Unmuted },
            Some(&name),
            context,
        );
    }
    Ok(())
}

/// Nobody could lift a sanction on the owner, so the new one is rid of theirs.
pub(super) fn make_host(
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    id: PlayerId,
    context: &mut Context,
) -> Result<(), Refusal> {
    let (heir, owner) = (seat(state, id)?, seat(state, by)?);
    if heir.bot.is_some() {
        return Err(Refusal::not_allowed("a bot cannot be the host"));
    }
    let (who, name) = (heir.identity(), owner.name.clone());
    let seats = state.roster.seats_of(owner.identity()).chain(state.roster.seats_of(who));
    let mut changed: Vec<_> = seats.map(|seat| seat.id).collect();
    change_person(
        state,
        members,
        who,
        |person| (person.muted_by, person.benched_by, person.removal) = (None, None, None),
        context,
    );
    state.roster.set_owner(id);
    changed.extend(members.players.host(&state.roster).filter(|host| !changed.contains(host)));
    changed.into_iter().for_each(|id| members.announce_player(state, id, context));
    if id != by {
        notices::tell(state, members, who, NoticeKind::MadeHost, Some(&name), context);
    }
    Ok(())
}

/// Lets each person who is away take their seat back by its name. The owner's stay shut.
pub(super) fn reopen_seats(state: &mut DurableState, members: &Members) {
    let is_away = |seat: &&Seat| {
        seat.bot.is_none() && !members.players.contains(seat.id) && !state.roster.is_owner(seat.id)
    };
    let away: Vec<_> = state
        .roster
        .seats
        .iter()
        .filter(is_away)
        .filter(|seat| !seat.is_open)
        .map(|seat| seat.id)
        .collect();
    away.into_iter().for_each(|id| state.roster.seats.update(id, |seat| seat.is_open = true));
}

pub(super) fn spectator_list(
    state: &DurableState,
    members: &Members,
    id: Option<i64>,
    now: Millis,
) -> SpectatorList {
    let (roster, newest) =
        (&state.roster, members.audience.newest_first().take(MAX_LISTED_SPECTATORS));
    let spectators = newest.map(|(id, it)| Spectator {
        id,
        name: it.name.clone(),
        muted: roster.is_muted(it.identity(id)),
    });
    let removed = roster.people.iter().filter_map(|person| {
        let removal = person.removal.as_ref().filter(|removal| removal.is_in_force(now))?;
        Some(Spectator { id: removal.id, name: removal.name.to_string(), muted: person.is_muted() })
    });
    SpectatorList { id, spectators: spectators.collect(), removed: removed.collect() }
}

fn seat(state: &DurableState, id: PlayerId) -> Result<&Seat, Refusal> {
    state
        .roster
        .seats
        .get(id)
        .ok_or_else(|| Refusal::not_allowed("no seat in this room has that id"))
}

fn check_not_owner(state: &DurableState, who: Identity) -> Result<(), Refusal> {
    if state.roster.is_owners_person(who) {
        Err(Refusal::not_allowed("that cannot be done to the room's owner"))
    } else {
        Ok(())
    }
}
