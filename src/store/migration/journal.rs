//! One game of format 1 or 2. Its journal held the room's people too, which format 3 keeps apart.

use std::mem;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::format_2::{Departure, Entry, Header, PlayerId, Seat};
use crate::store::{
    error::StoreError,
    format::{self, decode_all, encode, to_json},
};

/// Loading from a checkpoint reads the batch that has the mines, so no batch may be long.
const BATCH_BYTES: usize = 1 << 16;
const LINES_KEPT: usize = 30;

#[derive(Default)]
pub struct Game {
    /// Entries of format 3, each batch with whether it holds the mines.
    pub batches: Vec<(Vec<u8>, bool)>,
    /// The room as it was after the last entry.
    pub room: Header,
    /// Whether the standings were reset after the last move, and so rightly lack this game.
    pub is_reset: bool,
    /// Who said that they were ready after the last move.
    pub ready_since: Vec<PlayerId>,
}

impl Game {
    /// `H` and `S` are the format's header and seat. `previous` is for one that did not store it.
    pub fn read<H, S>(entries: &[u8], previous: Option<u64>) -> Result<Self, StoreError>
    where
        H: DeserializeOwned + Into<Header>,
        S: DeserializeOwned + Into<Seat>,
    {
        let mut entries = decode_all::<Entry<H, S>>(entries);
        let Some(Ok(Entry::Begin(header))) = entries.next() else {
            return Err(StoreError::Damaged);
        };
        let mut game = Self { room: header.into(), ..Self::default() };
        let Header { roster, seq, number, previous_game, rules, index_in_series, .. } = &game.room;
        let json = to_json(&json!({
            "number": number, "seq": seq, "previous_game": previous_game.or(previous), "rules": rules,
            "index_in_series": index_in_series, "players": roster.seats.iter().map(entrant).collect::<Vec<_>>(),
        }));
        game.push(&format::Entry::Begin(format::Header {
            json: &json,
            layout: rules.layout.clone(),
        }));
        for entry in entries {
            if let Some(event) = game.apply(entry?) {
                game.push(&format::Entry::Event(&to_json(&event)));
            }
        }
        Ok(game)
    }

    fn push(&mut self, entry: &format::Entry) {
        let deals = matches!(entry, format::Entry::Deal(_));
        match self.batches.last_mut() {
            Some((bytes, false)) if !deals && bytes.len() < BATCH_BYTES => {
                *bytes = encode(entry, mem::take(bytes))
            }
            _ => self.batches.push((encode(entry, Vec::new()), deals)),
        }
    }

    fn seat(&mut self, id: PlayerId, change: impl FnOnce(&mut Seat)) {
        if let Some(seat) = self.room.roster.seats.iter_mut().find(|seat| seat.id == id) {
            change(seat);
        }
    }

    /// Does to the room what `entry` did, and gives its event, where it concerns the game.
    fn apply<H, S: Into<Seat>>(&mut self, entry: Entry<H, S>) -> Option<Value> {
        if matches!(entry, Entry::Start { .. } | Entry::Move { .. } | Entry::End { .. }) {
            (self.is_reset, self.ready_since) = (false, Vec::new());
        }
        let Header { roster, chat, standings, .. } = &mut self.room;
        match entry {
            Entry::Begin(_) => {}
            Entry::Deal(layout) => self.push(&format::Entry::Deal(vec![layout])),
            Entry::Move { by, action, pos, at, turn } => {
                self.push(&format::Entry::Move(format::Move {
                    by,
                    action,
                    pos,
                    at,
                    turn,
                    idle_clicks: 0,
                }));
            }
            Entry::Start { at, turn } => {
                roster.seats.iter_mut().for_each(|seat| seat.ready = false);
                return Some(json!({"start": {"at": at, "turn": turn}}));
            }
            Entry::Pass { at, turn } => return Some(json!({"pass": {"at": at, "turn": turn}})),
            Entry::Hint(id) => return Some(json!({"hint": id})),
            Entry::Bench(id) => return Some(json!({"bench": id})),
            Entry::Countdown { until } => return Some(json!({"countdown": until})),
            Entry::End { at } => return Some(json!({"end": at})),
            Entry::Pause { at, is_automatic } => {
                let cause = if is_automatic { "absence" } else { "host" };
                return Some(json!({"pause": {"since": at, "cause": cause}}));
            }
            Entry::Resume { at } => return Some(json!({"resume": at})),
            Entry::Day(day) => return Some(json!({"day": day})),
            Entry::Seat(seat) => {
                let seat: Seat = seat.into();
                let event = json!({"seat": entrant(&seat)});
                roster.owner.get_or_insert(seat.token);
                roster.reserved_id = roster.reserved_id.max(seat.id);
                roster.seats.push(seat);
                return Some(event);
            }
            Entry::Unseat(id) => {
                roster.seats.retain(|seat| seat.id != id);
                standings.rows.retain(|row| row.0 != id);
                return Some(json!({"unseat": id}));
            }
            Entry::SitOut { id, why } => {
                self.seat(id, |seat| seat.sit_out = why);
                return Some(json!({"sit_out": {"id": id, "on": why.is_some()}}));
            }
            Entry::Sanction(sanction) => {
                let (id, name) = (sanction.id, sanction.name.clone());
                roster.sanctions.retain(|earlier| earlier.id != id);
                roster.sanctions.push(sanction);
                let name = name?;
                chat.iter_mut()
                    .filter(|line| line.by == id)
                    .for_each(|line| line.name.clone_from(&name));
                self.seat(id, |seat| seat.name.clone_from(&name));
                return Some(json!({"rename": {"id": id, "name": name}}));
            }
            Entry::Ban { address, until } => {
                roster.bans.retain(|ban| ban.0 != address);
                roster.bans.push((address, until));
            }
            Entry::Depart { id, address, at } => {
                let latest =
                    roster.seats.iter().filter_map(|seat| Some(seat.departure?.number)).max();
                let departure = Departure { number: latest.map_or(0, |latest| latest + 1), at };
                self.seat(id, |seat| (seat.address, seat.departure) = (address, Some(departure)));
            }
            Entry::Remove(removal) => {
                roster.removals.retain(|earlier| earlier.token != removal.token);
                roster.removals.push(removal);
            }
            Entry::UndoRemoval(id) => {
                for removal in roster.removals.extract_if(.., |removal| removal.id == id) {
                    roster.bans.retain(|ban| Some(ban.0) != removal.address);
                }
            }
            Entry::ReserveIds(up_to) => roster.reserved_id = roster.reserved_id.max(up_to),
            Entry::Chat(line) => {
                chat.push(line);
                chat.drain(..chat.len().saturating_sub(LINES_KEPT));
            }
            Entry::RemoveChat(by) => {
                chat.iter_mut().filter(|line| line.by == by).for_each(|line| line.text.clear())
            }
            Entry::Ready { id, on } => {
                self.ready_since.push(id);
                self.seat(id, |seat| seat.ready = on);
            }
            Entry::Mute { id, on } => {
                roster.muted.retain(|&muted| muted != id);
                roster.muted.extend(on.then_some(id));
            }
            Entry::Owner(id) => {
                roster.owner = roster
                    .seats
                    .iter()
                    .find(|seat| seat.id == id)
                    .map(|seat| seat.token)
                    .or(roster.owner);
            }
            Entry::Password(hash) => roster.password = hash,
            Entry::ResetStandings => (*standings, self.is_reset) = (Default::default(), true),
            Entry::Podium => standings.podium = true,
            Entry::Profile { id, profile } => self.seat(id, |seat| seat.profile = Some(profile)),
        }
        None
    }
}

fn entrant(seat: &Seat) -> Value {
    json!({"id": seat.id, "name": seat.name, "sitting_out": seat.sit_out.is_some(), "payer": seat.address})
}
