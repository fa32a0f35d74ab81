//! The server's answers, for people to read.

use std::time::Duration;

use cosweep::protocol::{
    RoomName,
    admin::{
        Announced, Ban, Banned, Bans, Closed, People, Person, Room, Rooms, Share, Struck, Top,
    },
};

use super::{backup::Saved, table::table};

/// Enough to know a line by. `--json` has them whole.
const QUOTED_CHARS: usize = 60;

pub fn rooms(Rooms { rooms, .. }: Rooms) -> String {
    let row = |Room { name, unlisted, in_memory, listing, .. }| {
        let listing = listing.as_ref();
        let [players, spectators] = listing.map_or([0; 2], |room| [room.players, room.spectators]);
        let game = listing.map(|room| format!("{} {} x {}", room.mode, room.rows, room.cols));
        let notes = notes([
            (listing.is_some_and(|room| room.permanent), "permanent"),
            (listing.is_some_and(|room| room.locked), "locked"),
            (unlisted, "unlisted"),
            (!in_memory, "stored"),
        ]);
        [name, players.to_string(), spectators.to_string(), game.unwrap_or("-".into()), notes]
    };
    table(
        ["ROOM", "PLAYERS", "SPECTATORS", "GAME", "NOTES"],
        rooms.into_iter().map(row),
        "no rooms",
    )
}

pub fn people(People { people, .. }: People) -> String {
    let row = |Person { id, name, role, connected, address, muted, said, .. }| {
        let address = address.map_or("-".into(), |address| address.to_string());
        let role = notes([(true, &role), (!connected, "away"), (muted, "muted")]);
        let said = said.last().map(|line| format!("{line:.QUOTED_CHARS$}")).unwrap_or_default();
        // What visitors write comes last, where it cannot pass for an id or an address.
        [id.to_string(), address, role, name, said]
    };
    table(["ID", "ADDRESS", "ROLE", "NAME", "LAST SAID"], people.into_iter().map(row), "nobody")
}

pub fn top(Top { shares, .. }: Top) -> String {
    let rows = shares.into_iter().flat_map(|Share { name, unit, users, .. }| {
        users.into_iter().map(move |user| {
            let amount = match unit.as_str() {
                "bytes" => indicatif::HumanBytes(user.amount).to_string(),
                "rooms" => user.amount.to_string(),
                _ => format!("{} {unit}", user.amount),
            };
            [name.clone(), user.address.to_string(), amount]
        })
    });
    table(["SHARE", "ADDRESS", "USES"], rows, "nobody uses anything")
}

pub fn bans(Bans { bans, .. }: Bans) -> String {
    let row = |ban: Ban| [ban.address.clone(), time_left(&ban).unwrap_or("no end".into())];
    table(["ADDRESS", "LEFT"], bans.into_iter().map(row), "no bans")
}

pub fn banned(Banned { ban, sent_away, .. }: Banned) -> String {
    let term = time_left(&ban).map_or("with no end".into(), |time| format!("for {time}"));
    format!("banned {} {term}; {sent_away} sent away", ban.address)
}

pub fn lifted(Bans { bans, .. }: Bans) -> String {
    bans.iter().map(|ban| format!("lifted the ban on {}", ban.address)).collect()
}

pub fn closed(room: &RoomName, Closed { sent_away, .. }: Closed) -> String {
    format!("closed and deleted {room}; {sent_away} sent away")
}

pub fn announced(Announced { rooms, .. }: Announced) -> String {
    format!("announced in {rooms} {}", if rooms == 1 { "room" } else { "rooms" })
}

pub fn struck(Struck { struck, .. }: Struck) -> String {
    format!("struck {:.3} s by {}", struck.seconds, struck.name)
}

pub fn saved(Saved { file, bytes }: Saved) -> String {
    format!("saved {} in {file}", indicatif::HumanBytes(bytes))
}

fn time_left(ban: &Ban) -> Option<String> {
    Some(humantime::format_duration(Duration::from_secs(ban.seconds_left?)).to_string())
}

fn notes<const N: usize>(notes: [(bool, &str); N]) -> String {
    notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect::<Vec<_>>().join(", ")
}
