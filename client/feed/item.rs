//! One thing to tell.

use cosweep::{game::PlayerId, protocol::Chat};

pub enum Item {
    Chat(Chat),
    Notice(String),
    /// What the screen shows by a mark, so that only line mode needs the words.
    Shown(String),
    /// How many hints a player has taken, which outdates the last such item.
    Hinted(PlayerId, String),
}
