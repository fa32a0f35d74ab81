//! The public race: a room for one race, which any `join` makes and which runs itself.
//!
//! The races are numbered, and a room is one by its name alone. Names are signed, so that no
//! visitor's room has one by chance, and nobody can make a later race's room ahead of its turn.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{output::Context, room::Room};
use crate::{
    game::{
        Mode, Preset, Rules, Settings,
        limits::{MAX_OVERTIME_S, MAX_RACERS},
    },
    protocol::{BotLevel, RoomName},
};

/// From the first arrival until `start`. With the deal and the countdown, play begins within 15 s.
pub(super) const GATHERING_TIME: Duration = Duration::from_secs(11);
/// As many of these join as make up four racers.
const BOTS: [BotLevel; 3] = [BotLevel::Normal, BotLevel::Easy, BotLevel::Hard];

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

impl Room {
    /// Once the race has started or been full, those who ask for a race are sent to the next.
    pub(super) fn close_race_if_due(&mut self) {
        let most = self.config.max_players.min(MAX_RACERS);
        if self.state.roster.is_public_race
            && (!self.state.game().needs_start() || self.members.players.len() >= most)
        {
            self.state.roster.close_race();
        }
    }

    /// They connect during the countdown. Where a limit allows fewer, the race goes on with those.
    pub(super) fn fill_race_with_bots(&mut self, racers: usize, context: &mut Context) {
        let seated = self.state.roster.seats.iter().filter(|seat| seat.bot.is_some()).count();
        let missing = (1 + BOTS.len()).saturating_sub(racers);
        for &level in BOTS.iter().skip(seated).take(missing) {
            if self.add_bot(level, context).is_err() {
                break;
            }
        }
    }
}
