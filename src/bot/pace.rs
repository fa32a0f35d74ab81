//! How long the bot takes over things.

use std::time::Duration;

/// A practised player's move on a neighbouring cell...
const GLANCE: Duration = Duration::from_millis(650);
/// ...with this much more for each cell that the hand travels...
const PER_CELL: Duration = Duration::from_millis(45);
/// ...up to this many cells.
const LONGEST_WAY: u32 = 16;
/// The extra time before a guess.
const HESITATION: Duration = Duration::from_millis(1200);
/// Long enough for a newcomer to see the lobby before the game is on.
const BEFORE_START: Duration = Duration::from_secs(3);
/// Long enough to read how a game ended.
const BEFORE_REMATCH: Duration = Duration::from_secs(6);
/// At a fixed pace, those two waits last no longer than this many moves.
const MOVES_PER_BREAK: u32 = 10;

/// How long a bot takes over its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// About a move a second, unevenly, and slower over a guess or a hard place in a race.
    #[default]
    Human,
    /// This long before every move.
    Fixed(Duration),
}

impl Pace {
    pub(super) fn before_move(self, distance: u32, is_guess: bool, slowness: f32) -> Duration {
        match self {
            Self::Fixed(delay) => delay,
            Self::Human => {
                let thought = if is_guess { GLANCE + HESITATION } else { GLANCE };
                (thought + PER_CELL * distance.min(LONGEST_WAY))
                    .mul_f32(slowness * rand::random_range(0.6..1.4))
            }
        }
    }

    pub(super) fn before_start(self) -> Duration {
        self.shorten(BEFORE_START)
    }

    /// A fitting wait between the end of one game and asking for the next.
    pub fn before_rematch(self) -> Duration {
        self.shorten(BEFORE_REMATCH)
    }

    /// With nobody able to follow its moves, the bot does not stop to flag mines.
    pub(super) fn is_flat_out(self) -> bool {
        self == Self::Fixed(Duration::ZERO)
    }

    fn shorten(self, wait: Duration) -> Duration {
        match self {
            Self::Human => wait,
            Self::Fixed(delay) => wait.min(delay.saturating_mul(MOVES_PER_BREAK)),
        }
    }
}
