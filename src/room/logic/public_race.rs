//! The public race: a room for one race, which any `join` makes and which runs itself.
//!
//! The races are numbered, and a room is one by its name alone. Names are signed, so that no
//! visitor's room has one by chance, and nobody can make a later race's room ahead of its turn.

use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::{
    game::{Mode, Preset, Rules, Settings, limits::MAX_OVERTIME_S},
    protocol::RoomName,
};

/// From the first arrival until `start`. With the deal and the countdown, play begins within 15 s.
pub(super) const GATHERING_TIME: Duration = Duration::from_secs(11);

pub(crate) fn rules() -> Rules {
    let settings = Settings {
        mode: Some(Mode::Race),
        preset: Some(Preset::Intermediate),
        own_boards: Some(true),
        // A beginner takes minutes longer than the hard bot, and keeps nobody from the next race.
        overtime_s: Some(MAX_OVERTIME_S.into()),
        ..Settings::default()
    };
    settings.resolve().expect("these settings are valid")
}

/// `key` is the server's secret, which all its nodes have.
pub(crate) fn room_name(number: u64, key: &[u8; 32]) -> RoomName {
    let input = Sha256::new().chain_update(key).chain_update(b"public race");
    let signature = hex::encode(&input.chain_update(number.to_le_bytes()).finalize()[..3]);
    format!("race-{number}-{signature}").parse().expect("it has at most 32 plain characters")
}

pub(crate) fn is_room_name(name: &RoomName, key: &[u8; 32]) -> bool {
    let number = name.as_str().strip_prefix("race-").and_then(|rest| rest.split_once('-'));
    let number = number.and_then(|(number, _)| number.parse().ok());
    number.is_some_and(|number| room_name(number, key) == *name)
}
