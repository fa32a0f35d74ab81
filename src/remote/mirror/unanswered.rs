//! The moves that have no answer yet, and the cells that the server has told in advance.

use rustc_hash::FxHashMap;

use crate::{
    board::{Cell, Pos, Rect},
    game::PlayerId,
    protocol::{Request, Run},
};

/// A cell as a player should see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// As the server has it, or as an unanswered move is known to make it.
    Known(Cell),
    /// An unanswered move opens it, and what lies under it is not known.
    Pressed,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Prediction {
    /// What `ahead` has told of the cells in the view.
    pub ahead: FxHashMap<Pos, u8>,
    /// Oldest first, each with its `id`.
    pub moves: Vec<(i64, Move)>,
    pub mover: Option<PlayerId>,
    pub changes: FxHashMap<Pos, Shown>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    Reveal(Pos),
    Chord(Pos),
    Flag(Pos, bool),
}

impl Move {
    pub fn of(request: &Request) -> Option<Self> {
        let at = |row: i64, col: i64| Some(Pos::new(row.try_into().ok()?, col.try_into().ok()?));
        match *request {
            Request::Reveal { row, col } => at(row, col).map(Self::Reveal),
            Request::Chord { row, col } => at(row, col).map(Self::Chord),
            Request::Flag { row, col, on } => at(row, col).map(|pos| Self::Flag(pos, on)),
            _ => None,
        }
    }
}

impl Prediction {
    /// A `state` voids what was told, and another game the moves too.
    pub fn after_state(self, is_same_game: bool) -> Self {
        if is_same_game { Self { ahead: FxHashMap::default(), ..self } } else { Self::default() }
    }

    pub fn learn(&mut self, runs: &[Run], view: Rect) {
        for (row, first, run) in runs {
            for (col, character) in (*first..=u32::MAX).zip(run.bytes()) {
                let pos = Pos::new(*row, col);
                if let Some(Cell::Open(number)) = Cell::from_ascii(character)
                    && view.contains(pos)
                {
                    self.ahead.insert(pos, number);
                }
            }
        }
    }
}
