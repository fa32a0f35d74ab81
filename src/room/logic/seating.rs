//! Who makes way in a full room, and what a newcomer is called.

use std::{cmp::Reverse, collections::HashMap};

use super::members::Members;
use crate::{
    game::{Payer, PlayerId},
    protocol::{Chat, MAX_NAME_CHARS, NameKey},
    room::durable::{DurableState, Roster, Seat},
    shares::is_within_share,
};

/// So many behind one router are a party, and none of them is ever sent away for another.
pub(super) const PARTY: usize = 12;

/// How many places each address has.
struct Tally(HashMap<Payer, usize>);

impl Tally {
    fn of(addresses: impl Iterator<Item = Payer>) -> Self {
        let mut counts = HashMap::new();
        addresses.flatten().for_each(|address| *counts.entry(Some(address)).or_default() += 1);
        Self(counts)
    }

    fn get(&self, address: Payer) -> usize {
        self.0.get(&address).copied().unwrap_or(0)
    }

    fn must_give_way(&self, holder: Payer, to: Payer) -> bool {
        self.get(holder) > PARTY.max(self.get(to) + 1)
    }
}

pub(super) fn seats_held(roster: &Roster, address: Payer) -> usize {
    roster.seats.iter().filter(|seat| seat.address == address).count()
}

/// The seat that is vacated for someone at `address`: an empty one, of the address with the most if
/// one has many, else the one empty longest. In a permanent room the lowest score goes first, so that
/// passers-by do not push its leaders out. A seat in use is taken only from an address with many.
pub(super) fn seat_to_vacate(
    state: &DurableState,
    members: &Members,
    address: Payer,
) -> Option<PlayerId> {
    let (roster, game, tally) = (
        &state.roster,
        state.game(),
        Tally::of(state.roster.seats.iter().map(|seat| seat.address)),
    );
    let wanted = tally.get(address) + 1;
    let has_share = wanted <= PARTY
        || is_within_share(
            address,
            wanted as u64,
            roster.seats.len().saturating_sub(wanted) as u64,
        );
    let can_go = |seat: &&Seat| match members.players.contains(seat.id) {
        _ if seat.bot.is_some() => false,
        true => tally.must_give_way(seat.address, address) && !roster.is_owner(seat.id),
        false => has_share || seat.address == address,
    };
    let least_missed = roster.seats.iter().filter(can_go).min_by_key(|seat| {
        let player = game.player(seat.id);
        let is_contestant = game.is_contest_on() && player.is_some_and(|player| !player.benched);
        let many = Some(tally.get(seat.address)).filter(|&held| held > PARTY);
        let score = player.filter(|_| roster.is_permanent).map(|player| player.score);
        (is_contestant, members.players.contains(seat.id), Reverse(many), score, seat.departure)
    });
    least_missed.map(|seat| seat.id)
}

/// The spectator who is sent away for one at `address`: the newest of an address with many.
pub(super) fn spectator_to_dismiss(members: &Members, address: Payer) -> Option<PlayerId> {
    let spectators = members.audience.newest_first();
    let tally = Tally::of(spectators.clone().map(|(_, spectator)| spectator.address));
    let largest = spectators.min_by_key(|(_, spectator)| Reverse(tally.get(spectator.address)));
    largest
        .filter(|(_, spectator)| tally.must_give_way(spectator.address, address))
        .map(|(id, _)| id)
}

/// Of an address's vacated seats past the `most` that are kept, the one with the least to lose.
pub(super) fn seat_to_forget(
    state: &DurableState,
    address: Payer,
    most: usize,
) -> Option<PlayerId> {
    let own = state.roster.seats.vacated().filter(|seat| seat.address == address);
    let least = own.clone().min_by_key(|seat| (state.has_history(seat), seat.id))?;
    // Where all may enter, a seat that has nothing is no loss.
    (own.count() > most || (state.roster.is_permanent && !state.has_history(least)))
        .then_some(least.id)
}

/// `wanted`, with a number where it looks like the name of anyone but `id`.
pub(super) fn unused_name(
    roster: &Roster,
    members: &Members,
    wanted: &str,
    id: PlayerId,
) -> String {
    let seated = roster.seats.iter().filter(|seat| seat.id != id).map(|seat| &*seat.name);
    let taken: Vec<NameKey> = seated.chain([Chat::SERVER_NAME]).map(NameKey::of).collect();
    let is_used = |key: NameKey| taken.contains(&key) || members.audience.has_name(&key);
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
