//! The parts of format 3, from what an old room's current game left of its people.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    format_2::{Header, PlayerId, Roster, Seat, SitOut},
    journal::Game,
};
use crate::{
    game::Payer,
    store::{append::Part, format::to_json},
};

pub fn of(game: Game, has_ended: bool, payer: Payer) -> Vec<Part> {
    let Game { room: Header { roster, chat, standings, .. }, is_reset, ready_since, .. } = game;
    let mut parts = Vec::new();
    let mut add =
        |key: String, payer, value: Value| parts.push(Part { key, data: to_json(&value), payer });
    let Roster { password, unlisted, secret, owner, reserved_id, bans, private_to, .. } = &roster;
    add(
        "room/0".into(),
        payer,
        json!({
            "password": password, "unlisted": unlisted, "secret": hex::encode(secret), "owner": owner.map(hex::encode),
            "reserved_id": reserved_id, "kept_out": bans, "private_to": private_to.map(hex::encode),
        }),
    );
    // Only playing the game again tells who won it, so the room counts it as it first loads.
    add(
        "evening/0".into(),
        payer,
        json!({
            "coop": {"won": standings.coop_won, "lost": standings.coop_lost}, "podium": standings.podium,
            "lacks_current_game": !is_reset,
        }),
    );
    for line in chat {
        add(format!("line/{}", line.line), line.address, json!(line));
    }
    for seat in &roster.seats {
        add(
            format!("seat/{}", seat.id),
            seat.address,
            json!({
                "id": seat.id, "name": seat.name, "token": hex::encode(seat.token), "bot": seat.bot,
                "address": seat.address, "departure": seat.departure, "profile": seat.profile.map(hex::encode),
                "ready": seat.ready && (!has_ended || ready_since.contains(&seat.id)),
                "sit_out": seat.sit_out.filter(|&why| why != SitOut::Benched),
            }),
        );
    }

    let mut people = People { seats: &roster.seats, rows: BTreeMap::new() };
    for (id, score) in standings.rows {
        let person = people.row(id);
        for (field, more) in ["points", "wins", "rounds"].into_iter().zip(score) {
            person[field] = (person[field].as_u64().unwrap_or(0) + u64::from(more)).into();
        }
    }
    roster.muted.iter().for_each(|&id| people.row(id)["muted_by"] = "".into());
    for seat in roster.seats.iter().filter(|seat| seat.sit_out == Some(SitOut::Benched)) {
        people.row(seat.id)["benched_by"] = "".into();
    }
    for sanction in &roster.sanctions {
        people.row(sanction.id)["is_muted_by_admin"] = sanction.muted.into();
        people.row(sanction.id)["imposed_name"] = json!(sanction.name);
    }
    for removal in &roster.removals {
        let (id, name, token) = (removal.id, &removal.name, hex::encode(removal.token));
        people.row(id)["removal"] =
            json!({"id": id, "name": name, "address": removal.address, "until": removal.until});
        // The seat was deleted then. Now it is kept, for an undo. A watch token needs none.
        let has_seat = roster.seats.iter().any(|seat| seat.id == id || seat.token == removal.token);
        if !has_seat && removal.token != *Sha256::digest(watch_token(secret, id)) {
            add(
                format!("seat/{id}"),
                payer,
                json!({"id": id, "name": name, "token": token, "is_vacated": true}),
            );
        }
    }
    people.rows.into_iter().for_each(|(id, person)| add(format!("person/{id}"), payer, person));
    parts
}

/// Seats with one profile are one person, who goes by the oldest of them.
struct People<'a> {
    seats: &'a [Seat],
    rows: BTreeMap<PlayerId, Value>,
}

impl People<'_> {
    fn row(&mut self, id: PlayerId) -> &mut Value {
        let profile = self.seats.iter().find(|seat| seat.id == id).and_then(|seat| seat.profile);
        let same = self.seats.iter().filter(|seat| profile.is_some() && seat.profile == profile);
        let id = same.map(|seat| seat.id).min().unwrap_or(id);
        let mut aliases = vec![json!({"member": id})];
        aliases.extend(profile.map(|profile| json!({"profile": hex::encode(profile)})));
        let name = self.seats.iter().find(|seat| seat.id == id).map_or("", |seat| &seat.name);
        self.rows.entry(id).or_insert_with(|| json!({"id": id, "name": name, "aliases": aliases}))
    }
}

fn watch_token(secret: &[u8; 32], id: PlayerId) -> String {
    let signature = Sha256::new().chain_update(secret).chain_update(id.to_le_bytes());
    format!("{id}.{}", hex::encode(&signature.finalize()[..24]))
}
