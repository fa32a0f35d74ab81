//! What a room is given by its server.

use std::sync::Arc;

use crate::{
    game::{Day, Millis, Rules},
    protocol::RoomName,
    shares::{Budget, Meter},
};

pub(crate) struct RoomConfig {
    pub max_players: usize,
    pub max_spectators: usize,
    pub max_bots: usize,
    /// How far a huge board may grow beyond what it starts with.
    pub board_growth_bytes: usize,
    /// The rooms in memory.
    pub places: Arc<Budget>,
    /// The bytes of all rooms' boards, seats and chat.
    pub memory: Arc<Budget>,
    /// The bots that are running.
    pub bots: Arc<Budget>,
    /// The slices of deduction for `ahead` that were too much to do at once.
    pub ahead_slices: Meter,
    /// Nobody counts as absent from before this, since nobody could have been there.
    pub server_started: Millis,
    /// Whether other servers share the store, and take a room over when this one stops.
    pub is_node: bool,
    /// The rooms that the configuration declares, in its order.
    pub permanent_rooms: Vec<(RoomName, Rules)>,
    /// The secret behind the daily boards.
    pub daily_key: [u8; 32],
    pub today: fn() -> Day,
}

impl RoomConfig {
    pub fn permanent_rules(&self, room: &RoomName) -> Option<&Rules> {
        self.permanent_rooms.iter().find(|(name, _)| name == room).map(|(_, rules)| rules)
    }
}
