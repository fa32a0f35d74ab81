//! Why a move or a start is against the rules.

use super::types::Mode;
use crate::board::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("that cell is off the board: rows are 0 to {}, columns 0 to {}", .0.rows - 1, .0.cols - 1)]
    OutOfBounds(Size),
    #[error("the game has ended; start a new one")]
    GameOver,
    #[error("the game has not started; the host starts it")]
    NotStarted,
    #[error("this game started without you; you are in the next one")]
    Benched,
    #[error("you are sitting out; take a seat to play")]
    SittingOut,
    #[error("the game is paused; the host lets it go on")]
    Paused,
    #[error("you have no lives left; wait for the others")]
    Out,
    #[error("you have finished; wait for the others")]
    Finished,
    #[error("it is not your turn; wait for it")]
    NotYourTurn,
    #[error("you are frozen for another {:.1} s", *.0 as f64 / 1000.0)]
    Frozen(u64),
    #[error("in {0} mode, reveal is the only move")]
    RevealOnly(Mode),
    #[error("a {0} game needs no start; reveal any cell")]
    NeedsNoStart(Mode),
    #[error("this game has started already")]
    AlreadyStarted,
    #[error("{mode} needs {least} players, and this room has {present}; wait, or add a bot")]
    TooFewPlayers { mode: Mode, least: usize, present: usize },
}
