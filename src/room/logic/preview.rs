//! What a room's link tells before anyone has entered by it.

use serde::{Deserialize, Serialize};

use super::room::Room;
use crate::game::Mode;

/// As many as a line of a chat's preview holds.
const NAMES: usize = 4;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preview {
    /// Absent where neither the list of rooms nor a `join` would tell it to a stranger.
    pub mode: Option<Mode>,
    /// The first of the players who are connected; none in a locked or unlisted room.
    pub names: Vec<String>,
    /// How many more there are.
    pub others: usize,
}

impl Room {
    pub fn preview(&self) -> Preview {
        let (roster, game) = (&self.state.roster, self.state.game());
        let is_locked = roster.password().is_some() || roster.private_to().is_some();
        let is_public = !is_locked && !roster.is_unlisted();
        let mut present = (game.state.players.iter())
            .filter(|player| is_public && self.members.players.contains(player.id));
        Preview {
            mode: (!is_locked || !roster.is_unlisted()).then_some(game.rules.mode),
            names: present.by_ref().take(NAMES).map(|player| player.name.to_string()).collect(),
            others: present.count(),
        }
    }
}
