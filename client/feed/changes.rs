//! What has changed about the seats, the racers and the room, found by comparing.

use cosweep::{
    game::PlayerId,
    protocol::{Player, Racer, SitOut},
    remote::Mirror,
};

use super::Item;
use crate::describe;

#[derive(Default)]
pub struct RoomFacts {
    players: Vec<Player>,
    racers: Vec<Racer>,
    is_locked: bool,
    has_standings: bool,
}

impl RoomFacts {
    pub fn of(mirror: &Mirror) -> Self {
        let state = mirror.state();
        Self {
            players: state.players.clone(),
            racers: state.racers.clone(),
            is_locked: state.locked,
            has_standings: !describe::places(state).is_empty()
                || describe::coop_record(state).is_some(),
        }
    }

    /// Takes on the facts of `mirror`, and tells how they differ. The end of a race is the
    /// summary's to tell.
    pub fn update(&mut self, mirror: &Mirror) -> Vec<Item> {
        let before = std::mem::replace(self, Self::of(mirror));
        let mut items = Vec::new();
        for now in &self.players {
            let was = before.players.iter().find(|was| was.id == now.id);
            items.extend(was.into_iter().flat_map(|was| seat_changes(was, now)));
        }
        for now in self.racers.iter().filter(|_| !mirror.state().status.has_ended()) {
            let was = before.racers.iter().find(|was| was.id == now.id);
            items.extend(was.and_then(|was| racer_change(was, now, mirror)));
        }
        if self.is_locked != before.is_locked {
            let password = if self.is_locked { "now has a" } else { "now has no" };
            items.push(Item::Notice(format!("the room {password} password")));
        }
        let ids =
            |facts: &Self| facts.players.iter().map(|seat| seat.id).collect::<Vec<PlayerId>>();
        if before.has_standings && !self.has_standings && ids(&before) == ids(self) {
            items.push(Item::Notice("the standings were reset".to_owned()));
        }
        items
    }
}

fn seat_changes(was: &Player, now: &Player) -> impl Iterator<Item = Item> {
    let change = |was, is, on: &str, off: &str| {
        (was != is).then(|| format!("{} {}", now.name, if is { on } else { off }))
    };
    let why_out = if now.sit_out == Some(SitOut::Benched) { "is benched" } else { "sits out" };
    let notices = [
        change(was.sitting_out, now.sitting_out, why_out, "plays again"),
        change(was.muted, now.muted, "is muted", "may chat again"),
        (now.owner && !was.owner).then(|| format!("{} now owns the room", now.name)),
    ];
    let ready = (now.ready && !was.ready).then(|| Item::Shown(format!("{} is ready", now.name)));
    notices.into_iter().flatten().map(Item::Notice).chain(ready)
}

fn racer_change(was: &Racer, now: &Racer, mirror: &Mirror) -> Option<Item> {
    let name = describe::name(mirror, now.id);
    let finished = now.seconds.filter(|_| was.seconds.is_none());
    let finished = finished.map(|time| format!("{name} finished in {}", describe::seconds(time)));
    finished.or_else(|| (now.out && !was.out).then(|| format!("{name} is out"))).map(Item::Notice)
}
