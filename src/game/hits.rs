//! What the players saw just before a mine went off, to say afterwards why it did.

use arrayvec::ArrayVec;

use super::{
    settings::Rules,
    types::{Action, Move, PlayerId},
};
use crate::{
    board::{Board, Pos, Rect, Size},
    solver::Position,
};

/// How much of a larger board is kept to judge the move that lost a game by.
const FATAL_WINDOW: Size = Size::new(256, 256);
/// The same for any other mine, of which a world sets off many. It holds a party's board.
const WINDOW: Size = Size::new(48, 48);
/// The latest hit is kept for this many players.
const PLAYERS: usize = 16;

/// A move of a coop game that set off a mine.
pub(crate) struct Hit {
    pub by: PlayerId,
    pub mine: Pos,
    /// The cells that it opened by itself.
    pub targets: ArrayVec<Pos, 8>,
    pub is_chord: bool,
    pub is_fatal: bool,
    window: Rect,
    /// The window's rows, end to end.
    cells: String,
}

impl Hit {
    /// `None` where no target is a mine. The move is yet to be made on `board`.
    pub(super) fn of(
        Move { by, action, .. }: Move,
        targets: &ArrayVec<Pos, 8>,
        board: &Board,
        is_fatal: impl FnOnce() -> bool,
    ) -> Option<Self> {
        let mine = *targets.iter().find(|&&pos| board.is_mine(pos))?;
        let (is_chord, is_fatal) = (action == Action::Chord, is_fatal());
        let window = board.size().window(mine, if is_fatal { FATAL_WINDOW } else { WINDOW });
        let (targets, cells) = (targets.clone(), board.render(window).concat());
        Some(Self { by, mine, targets, is_chord, is_fatal, window, cells })
    }

    pub fn position(&self, rules: &Rules) -> Position {
        Position::from_rows(rules.size, rules.mines, self.window, std::slice::from_ref(&self.cells))
    }
}

/// Each player's latest hit, oldest first. Not stored.
#[derive(Default)]
pub(crate) struct Hits(Vec<Hit>);

impl Hits {
    pub(super) fn push(&mut self, hit: Hit) {
        self.0.retain(|earlier| earlier.by != hit.by);
        if self.0.len() == PLAYERS {
            self.0.remove(0);
        }
        self.0.push(hit);
    }

    /// The one that lost the game.
    pub fn fatal(&self) -> Option<&Hit> {
        self.0.last().filter(|hit| hit.is_fatal)
    }

    /// The one that opened `pos`.
    pub fn at(&self, pos: Pos) -> Option<&Hit> {
        self.0.iter().find(|hit| hit.targets.contains(&pos))
    }
}
