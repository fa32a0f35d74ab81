//! The JSON of the routes under `/api/admin/`. `docs/keeping.md` lists the routes.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::RoomInfo;
use crate::game::PlayerId;

/// Every room of a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rooms {
    /// The busiest first, then the stored ones, latest first.
    pub rooms: Vec<Room>,
}

/// One room, listed or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// The room's name.
    pub name: String,
    /// Whether the public list leaves it out.
    pub unlisted: bool,
    /// Whether it is loaded.
    pub in_memory: bool,
    /// As the public list has it. An unlisted room stores none, and so has one only in memory.
    pub listing: Option<RoomInfo>,
}

/// Who is in a room, or whom an action concerned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct People {
    /// In order of arrival.
    pub people: Vec<Person>,
}

/// Someone who has a seat, is watching, or has said one of the latest lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Their id in the room.
    pub id: PlayerId,
    /// Their name.
    pub name: String,
    /// `host`, `player`, `bot` or `spectator`.
    pub role: String,
    /// Whether they are there now.
    pub connected: bool,
    /// Where they last came from; for IPv6, the start of the /64.
    pub address: Option<IpAddr>,
    /// Whether the host or the admin has stopped their chat.
    pub muted: bool,
    /// Their lines among the room's latest, oldest first.
    pub said: Vec<String>,
}

/// The bans in force, or those that were lifted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bans {
    /// Oldest first.
    pub bans: Vec<Ban>,
}

/// An address or a range that is kept off the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    /// Such as `203.0.113.7`, `203.0.113.0/24` or `2001:db8::/64`.
    pub address: String,
    /// `None` for a ban with no end.
    pub seconds_left: Option<u64>,
}

/// The answer to a new ban.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banned {
    /// The ban.
    #[serde(flatten)]
    pub ban: Ban,
    /// How many players and spectators it has disconnected.
    pub sent_away: usize,
}

/// The answer to closing a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closed {
    /// How many players and spectators were in it.
    pub sent_away: usize,
}

/// The answer to an announcement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announced {
    /// How many rooms have it in their chat.
    pub rooms: usize,
}

/// Who uses most of what all share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Top {
    /// One for each thing that is shared.
    pub shares: Vec<Share>,
}

/// One thing that all share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// `memory`, `disk`, `rooms` or `workers`.
    pub name: String,
    /// `bytes`, `rooms`, or `ms` of about the last 15 seconds.
    pub unit: String,
    /// The heaviest first.
    pub users: Vec<ShareUser>,
}

/// An address, and how much of something it uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShareUser {
    /// For IPv6, the start of the /64.
    pub address: IpAddr,
    /// In the share's unit.
    pub amount: u64,
}

/// The answer to striking an entry from a day's ranking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Struck {
    /// The entry that is gone.
    pub struck: super::Finisher,
}
