//! Who takes part in a game: seats that come and go, and who plays a contest.

use super::{
    illegal::Illegal,
    state::{Game, PlayerStats},
    types::{PlayerId, Status},
};

impl Game {
    pub fn is_contest(&self) -> bool {
        self.rules.mode.features().contest.is_some()
    }

    /// Whether a contest is being played, so that some must not hear what others know.
    pub fn is_contest_on(&self) -> bool {
        self.is_contest() && self.status() == Status::Playing
    }

    /// Whether play waits for `start`, or for its countdown.
    pub fn is_held(&self) -> bool {
        !self.state.has_started && (self.rules.options.hold || self.is_contest())
    }

    /// Whether play waits for `start` itself.
    pub fn needs_start(&self) -> bool {
        self.is_held() && self.state.clock.countdown.is_none()
    }

    /// One who had a seat in this game before goes on where they were.
    pub fn seat(&mut self, id: PlayerId, name: Box<str>, sitting_out: bool) {
        let player = self.state.former.remove(&id).unwrap_or_else(|| PlayerStats {
            side: self.common_side().map(|_| 0),
            benched: self.is_contest() && !self.needs_start(),
            lives: self.rules.lives.filter(|_| self.rules.options.own_lives),
            ..PlayerStats::default()
        });
        let index = self.state.players.partition_point(|player| player.id < id);
        self.state.players.insert(index, PlayerStats { id, name, sitting_out, ..player });
    }

    pub fn unseat(&mut self, id: PlayerId) {
        let Some(index) = self.player_index(id) else { return };
        let player = self.state.players.remove(index);
        if player.moves > 0 || (self.is_contest() && !self.needs_start() && !player.benched) {
            self.state.former.insert(id, player);
        }
    }

    /// Whether `start` is in order, and if so who waits for the next game. `willing` are those who
    /// are present and not sitting out, with the first claim to a place first.
    pub fn check_start(&self, willing: &[PlayerId]) -> Result<Vec<PlayerId>, Illegal> {
        let mode = self.rules.mode;
        if !self.is_contest() && !self.rules.options.hold {
            return Err(Illegal::NeedsNoStart(mode));
        } else if !self.needs_start() {
            return Err(Illegal::AlreadyStarted);
        } else if self.state.clock.pause.is_some() {
            return Err(Illegal::Paused);
        }
        let Some(contest) = &mode.features().contest else { return Ok(Vec::new()) };
        let (least, most) = contest.players.clone().into_inner();
        if willing.len() < least {
            return Err(Illegal::TooFewPlayers { mode, least, present: willing.len() });
        }
        let playing = &willing[..willing.len().min(most)];
        let ids = self.state.players.iter().map(|player| player.id);
        Ok(ids.filter(|id| !playing.contains(id)).collect())
    }

    /// How many sides the game would have with so many taking part.
    pub fn sides_for(&self, contestants: usize) -> usize {
        self.mode_rules().sides(contestants)
    }
}
