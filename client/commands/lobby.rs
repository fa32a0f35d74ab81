//! A server's lobby: its public race, and the rooms that are worth entering.

use anyhow::{Result, bail};
use cosweep::{
    game::Status,
    protocol::{RoomInfo, RoomList, RoomName},
    remote::Link,
};

use super::user;
use crate::{
    describe,
    frontend::Frontend,
    seats,
    tui::{Choice, Picker},
};

pub enum Destination {
    Room(RoomName),
    Watch(RoomName),
    PublicRace,
}

/// The room that `link` names, or else what the user picks. Line mode offers every listed room.
pub async fn choose(
    frontend: &mut Frontend<'_>,
    link: &Link,
    is_watching: bool,
) -> Result<Option<Destination>> {
    let (Frontend::Screen(screen), Link { server, room: None, .. }) = (&mut *frontend, link) else {
        return Ok(user::find_room(frontend, link).await?.map(Destination::Room));
    };
    let Some(list) = screen.wait_for(&format!("Asking {server}…"), server.rooms()).await else {
        return Ok(None);
    };
    let RoomList { mut rooms, no_public_race, no_new_rooms, .. } = list?;
    let race = Choice::new(Destination::PublicRace, "Race now").key('r');
    let mut choices = Vec::from_iter(
        (!no_public_race && !is_watching).then(|| race.detail("against whoever comes, and bots")),
    );
    rooms.sort_by_key(|room| !has_people(room));
    for room in rooms {
        let name: RoomName = room.name.parse()?;
        if has_people(&room) || room.permanent || seats::tokens(&server.link_to(&name)).count() > 0
        {
            let enter = Choice::new(Destination::Room(name.clone()), &room.name);
            choices.push(enter.detail(describe::room(&room)));
            let is_on = room.status == Status::Playing && room.players > 0;
            choices.extend(
                (is_on && !is_watching).then(|| Choice::new(Destination::Watch(name), "  Watch")),
            );
        }
    }
    if choices.is_empty() && no_new_rooms {
        bail!("nobody is playing on {server}, and it takes no new rooms; ask for a room's link");
    } else if choices.is_empty() {
        bail!("nobody is playing on {server}; ask for a link, or join {server}/r/ROOM --create");
    }
    Ok(screen.ask(Picker::new("Which room?", choices)).await)
}

pub fn has_people(room: &RoomInfo) -> bool {
    room.players + room.spectators > 0
}
