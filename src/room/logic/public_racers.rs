//! Who takes part in a public race: those who come before it closes, and bots.

use super::{output::Context, room::Room};
use crate::{game::limits::MAX_RACERS, protocol::BotLevel};

/// As many of these join as make up four racers.
const BOTS: [BotLevel; 3] = [BotLevel::Normal, BotLevel::Easy, BotLevel::Hard];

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
