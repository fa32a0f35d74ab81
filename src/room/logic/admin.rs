//! What the server's admin can have a room do. No host can undo any of it.

use std::collections::BTreeSet;

use ipnet::IpNet;

use super::{
    members::Members,
    moderation, notices,
    output::{Context, Member},
    removal,
    room::Room,
    seating,
};
use crate::{
    game::{Payer, PlayerId},
    protocol::{Chat, NoticeKind, Refusal, ServerMessage, admin::Person},
    room::durable::{self, DurableState, Event, Identity, Line},
};

/// A `person` is an id, or else a name.
#[derive(Clone)]
pub(crate) enum AdminCommand {
    Who,
    Mute {
        person: String,
        on: bool,
    },
    Rename {
        person: String,
        name: String,
    },
    /// Disconnects those at these addresses, and removes their chat. With `purge` their seats go
    /// too, and the ground that they alone have played on.
    Expel {
        network: IpNet,
        why: Refusal,
        purge: bool,
    },
    Announce(String),
}

impl Room {
    /// Returns the people whom the command concerned.
    pub fn obey(
        &mut self,
        command: AdminCommand,
        context: &mut Context,
    ) -> Result<Vec<Person>, Refusal> {
        let Self { name: room, state, members, .. } = self;
        let id = match command {
            AdminCommand::Who => return Ok(people(state, members)),
            AdminCommand::Expel { network, why, purge } => {
                return Ok(self.expel(network, &why, purge, context));
            }
            AdminCommand::Announce(text) => {
                let chat = Chat {
                    line: state.chat.next_line(),
                    by: Chat::SERVER,
                    name: Chat::SERVER_NAME.into(),
                    text,
                    aside: false,
                };
                state.chat.push(Line { chat: chat.clone(), address: None, profile: None });
                members.announce(ServerMessage::Chat(chat), None, context);
                return Ok(Vec::new());
            }
            AdminCommand::Mute { person, on } => {
                let who = identify(room.as_str(), state, members, &person)?;
                if on {
                    remove_chat_of(state, members, who, context);
                }
                let change = |person: &mut durable::Person| {
                    (person.is_muted_by_admin, person.muted_by) =
                        (on, person.muted_by.take().filter(|_| on));
                };
                if moderation::change_person(state, members, who, change, context) {
                    notices::tell(
                        state,
                        members,
                        who,
                        if on { NoticeKind::Muted } else { NoticeKind::Unmuted },
                        None,
                        context,
                    );
                }
                who.id
            }
            AdminCommand::Rename { person, name } => {
                let who = identify(room.as_str(), state, members, &person)?;
                let tabs =
                    members.of_person(&state.roster, who).into_iter().map(|member| member.id);
                let others: BTreeSet<_> = state
                    .roster
                    .seats_of(who)
                    .map(|seat| seat.id)
                    .chain(tabs)
                    .filter(|&id| id != who.id)
                    .collect();
                for id in [who.id].into_iter().chain(others) {
                    let unused = seating::unused_name(&state.roster, members, &name, id);
                    members.audience.rename(id, &unused);
                    state.rename(id, &unused);
                }
                state.impose_name(who, &name);
                remove_chat_of(state, members, who, context);
                // The standings and the summary have the name too.
                members.sync_all(state, context);
                notices::tell(state, members, who, NoticeKind::Renamed, None, context);
                who.id
            }
        };
        Ok(person(state, members, id).into_iter().collect())
    }

    fn expel(
        &mut self,
        network: IpNet,
        why: &Refusal,
        purge: bool,
        context: &mut Context,
    ) -> Vec<Person> {
        let is_banned = |address: Payer| address.is_some_and(|at| network.contains(&at));
        let authors = self.state.chat.by_visitors().filter(|line| is_banned(line.address));
        for id in authors.map(|line| line.chat.by).collect::<BTreeSet<_>>() {
            remove_chat(&mut self.state, &mut self.members, id, context);
        }
        let is_expelled = |&(member, address): &(Member, Payer)| {
            is_banned(address) && !self.state.roster.seats.is_bot(member.id)
        };
        let expelled: Vec<_> =
            self.members.all().filter(is_expelled).map(|(member, _)| member).collect();
        let people = expelled
            .iter()
            .filter_map(|member| person(&self.state, &self.members, member.id))
            .collect();
        for member in expelled {
            self.leave(member, context);
            context.out.dismiss(member.connection, why.clone());
        }
        if purge {
            self.purge(is_banned, why, context);
        }
        people
    }

    fn purge(&mut self, is_banned: impl Fn(Payer) -> bool, why: &Refusal, context: &mut Context) {
        let (host, Self { state, members, costs, .. }) = (self.host(), self);
        let seats = state.roster.seats.iter().chain(state.roster.seats.vacated());
        for id in
            seats.filter(|seat| is_banned(seat.address)).map(|seat| seat.id).collect::<Vec<_>>()
        {
            members.dismiss(id, why, context);
            removal::vacate(state, members, id, host, context);
            state.forget(id);
        }
        let Some(ground) = state.game().sides[0].ground.as_ref() else { return };
        let holders = ground.holders().filter(|&(payer, _)| is_banned(payer));
        let tiles: Vec<_> =
            holders.flat_map(|(payer, _)| ground.own_tiles(payer, usize::MAX)).collect();
        if !tiles.is_empty() {
            members.catch_audience_up(state, context);
            state.log.record(Event::Clear(tiles));
            costs.recount(state);
            members.sync_all(state, context);
        }
    }
}

fn remove_chat_of(
    state: &mut DurableState,
    members: &mut Members,
    who: Identity,
    context: &mut Context,
) {
    let lines =
        state.chat.by_visitors().filter(|line| state.roster.is_same_person(line.author(), who));
    for id in lines.map(|line| line.chat.by).chain([who.id]).collect::<BTreeSet<_>>() {
        remove_chat(state, members, id, context);
    }
}

fn remove_chat(
    state: &mut DurableState,
    members: &mut Members,
    by: PlayerId,
    context: &mut Context,
) {
    state.chat.remove(by);
    // Clients keep more lines than the room does, so they are told in any case.
    members.announce(ServerMessage::ChatRemoved { by }, None, context);
}

fn people(state: &DurableState, members: &Members) -> Vec<Person> {
    let ids: BTreeSet<_> = (state.roster.seats.iter().map(|seat| seat.id))
        .chain(members.audience.newest_first().map(|(id, _)| id))
        .chain(state.chat.by_visitors().map(|line| line.chat.by))
        .collect();
    ids.into_iter().filter_map(|id| person(state, members, id)).collect()
}

fn person(state: &DurableState, members: &Members, id: PlayerId) -> Option<Person> {
    let (known, roster) = (members.find(state, id).ok()?, &state.roster);
    let role = match roster.seats.get(id) {
        None => "spectator",
        Some(seat) if seat.bot.is_some() => "bot",
        Some(_) if members.players.host(roster) == Some(id) => "host",
        Some(_) => "player",
    };
    Some(Person {
        id,
        name: known.name,
        role: role.into(),
        connected: members.get(id).is_some(),
        address: known.address.filter(|_| role != "bot"),
        muted: roster.is_muted(known.who),
        said: state
            .chat
            .lines()
            .filter(|line| line.by == id)
            .map(|line| line.text.clone())
            .collect(),
    })
}

/// A number is always an id, or a visitor could draw a command onto another by taking one as a name.
fn identify(
    room: &str,
    state: &DurableState,
    members: &Members,
    person: &str,
) -> Result<Identity, Refusal> {
    let id = person.parse().ok().map(PlayerId);
    let is_meant = |one: &Person| id.map_or(one.name == person, |id| one.id == id);
    match &people(state, members).into_iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [only] => Ok(members.find(state, only.id)?.who),
        [] => {
            let what = if id.is_some() { "id" } else { "name" };
            Err(Refusal::not_allowed(format!("nobody in {room} has the {what} {person:?}")))
        }
        _ => Err(Refusal::not_allowed(format!("several have had the name {person:?}; give an id"))),
    }
}
