//! One game: its sides, its clock and its players' scores.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    clock::GameClock,
    hits::Hits,
    settings::Rules,
    side::{Side, SideState},
    types::{Millis, Payer, PlayerId, Status, is_default},
};
use crate::board::{Board, Pos};

pub(crate) struct Game {
    pub rules: Rules,
    /// Never empty. A game begins with one, and its mode may form others as play begins.
    pub sides: Vec<Side>,
    pub state: GameState,
    pub hits: Hits,
}

/// All of a game that is not its rules or its sides.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GameState {
    pub status: Status,
    pub clock: GameClock,
    /// Whether `start` has been given, and its countdown has run out.
    pub has_started: bool,
    /// In order of seating, which is the order of the ids.
    pub players: Vec<PlayerStats>,
    /// Those who took part and have lost their seat. It may come back to them.
    pub former: BTreeMap<PlayerId, PlayerStats>,
    pub turn: Option<PlayerId>,
}

/// One player's part in a game.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlayerStats {
    pub id: PlayerId,
    pub name: Box<str>,
    /// An index into the game's sides. A racer's is their own, and a latecomer to a race has none.
    pub side: Option<u8>,
    /// Who pays for the ground that this player opens on a board that grows.
    #[serde(skip_serializing_if = "is_default")]
    pub payer: Payer,
    pub score: i64,
    /// Moves that changed something, and those that did not.
    pub moves: u64,
    pub idle_clicks: u64,
    pub mines_hit: u64,
    pub hints: u64,
    pub frozen_until: Millis,
    /// Not in the contest as it began: a second seat must not be a way to probe for mines.
    pub benched: bool,
    pub sitting_out: bool,
    /// With `own_lives`.
    pub lives: Option<u8>,
    pub last_move: Option<Pos>,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        let lives = rules.lives.filter(|_| !rules.options.own_lives);
        let side = Side::new(Board::new(rules.size), SideState { lives, ..SideState::default() });
        Self { rules, sides: vec![side], state: GameState::default(), hits: Hits::default() }
    }

    pub fn status(&self) -> Status {
        self.state.status
    }

    pub fn is_dealt(&self) -> bool {
        self.sides[0].board.is_dealt()
    }

    pub fn player(&self, id: PlayerId) -> Option<&PlayerStats> {
        self.player_index(id).map(|index| &self.state.players[index])
    }

    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut PlayerStats> {
        self.player_index(id).map(|index| &mut self.state.players[index])
    }

    pub(super) fn player_index(&self, id: PlayerId) -> Option<usize> {
        self.state.players.binary_search_by_key(&id, |player| player.id).ok()
    }

    /// The players who take part in this game.
    pub fn contestants(&self) -> impl Iterator<Item = &PlayerStats> + Clone {
        self.state.players.iter().filter(|player| !player.benched)
    }

    /// The side that `player` plays on.
    pub fn side_of(&self, player: &PlayerStats) -> Option<&Side> {
        self.sides.get(usize::from(player.side?))
    }

    /// The side that everyone is on, where there is one.
    pub fn common_side(&self) -> Option<&Side> {
        self.sides.first().filter(|side| side.state.racer.is_none())
    }

    /// Those who have a side of their own, each with it.
    pub fn racers(&self) -> impl Iterator<Item = (&PlayerStats, &Side)> + Clone {
        self.sides.iter().filter_map(|side| Some((self.player(side.state.racer?)?, side)))
    }

    pub fn has_finished(&self, player: &PlayerStats) -> bool {
        self.side_of(player).is_some_and(|side| side.state.finish.is_some())
    }

    /// Whether the last life is gone: the player's own, or their side's.
    pub fn is_out(&self, player: &PlayerStats) -> bool {
        player.lives.or_else(|| self.side_of(player)?.state.lives) == Some(0)
    }

    /// Whether `id` takes part in this game, and is neither out nor finished.
    pub fn can_still_play(&self, id: PlayerId) -> bool {
        (self.player(id)).is_some_and(|player| {
            !player.benched && !self.is_out(player) && !self.has_finished(player)
        })
    }

    pub fn elapsed_ms(&self, now: Millis) -> u64 {
        self.state.clock.elapsed_ms(now)
    }

    /// When the time runs out that the rest have after the first finish. A finish counts only for
    /// as long as its racer has a seat.
    pub fn overtime_end(&self) -> Option<Millis> {
        let finishes = self.sides.iter().filter_map(|side| side.state.finish.zip(side.state.racer));
        let seated = finishes.filter(|&(_, racer)| self.player(racer).is_some());
        let first = seated.map(|(finish, _)| finish.elapsed_ms).min()?;
        let overtime = Duration::from_secs(self.rules.options.overtime_s.into());
        Some(self.state.clock.started? + Duration::from_millis(first) + overtime)
    }

    pub fn memory_bytes(&self) -> usize {
        self.sides.iter().map(Side::memory_bytes).sum()
    }

    pub(super) fn is_cleared(&self, side: &Side) -> bool {
        side.board.revealed() == self.rules.size.cells() - self.rules.mines
    }
}
