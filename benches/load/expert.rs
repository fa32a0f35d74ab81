//! Scripted expert games, and the test's own model of them.

use rand::{
    SeedableRng,
    seq::{SliceRandom, index::sample},
};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::wire::{At, Move};

const ROWS: usize = 16;
const COLS: usize = 30;
const MINES: usize = 99;
const FLAGS: usize = 30;

/// A layout, and moves that win it: one reveal for each unit of 3BV, and flags on mines.
///
/// Each move changes the board in whatever order the server takes them. The last is a reveal.
pub struct Script {
    mines: Vec<At>,
    pub moves: Vec<Move>,
}

impl Script {
    pub fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let at = |index| (index / COLS, index % COLS);
        let mines: Vec<At> = sample(&mut random, ROWS * COLS, MINES).into_iter().map(at).collect();

        let mut model = Model::new(&mines);
        let mut safe: Vec<At> = (0..ROWS * COLS).map(at).filter(|at| !mines.contains(at)).collect();
        // Openings first, since a number that borders one needs no reveal of its own.
        safe.sort_by_key(|&at| model.mines_around(at));
        safe.retain(|&at| model.reveal(at));
        safe.shuffle(&mut random);

        let last = safe.pop().map(Move::Reveal);
        let flags = mines[..FLAGS].iter().copied().map(Move::Flag);
        let mut moves: Vec<_> = safe.into_iter().map(Move::Reveal).chain(flags).collect();
        moves.shuffle(&mut random);
        moves.extend(last);
        Self { mines, moves }
    }

    pub fn settings(&self) -> Value {
        json!({ "rows": ROWS, "cols": COLS, "layout": self.mines, "lives": "unlimited" })
    }

    /// The board after the first `count` moves, while the game runs.
    pub fn cells_after(&self, count: usize) -> Vec<u8> {
        let mut model = Model::new(&self.mines);
        for &played in &self.moves[..count] {
            match played {
                Move::Reveal(at) => _ = model.reveal(at),
                Move::Flag((row, col)) => model.shown[row][col] = b'F',
            }
        }
        model.shown.concat()
    }
}

struct Model {
    mined: [[bool; COLS]; ROWS],
    shown: [[u8; COLS]; ROWS],
}

impl Model {
    fn new(mines: &[At]) -> Self {
        let mut mined = [[false; COLS]; ROWS];
        for &(row, col) in mines {
            mined[row][col] = true;
        }
        Self { mined, shown: [[b'E'; COLS]; ROWS] }
    }

    fn mines_around(&self, at: At) -> u8 {
        around(at).map(|(row, col)| u8::from(self.mined[row][col])).sum()
    }

    /// Opens a safe cell, and says whether it was hidden.
    fn reveal(&mut self, start: At) -> bool {
        let was_hidden = self.shown[start.0][start.1] == b'E';
        let mut waiting = vec![start];
        while let Some(at @ (row, col)) = waiting.pop() {
            if self.shown[row][col] == b'E' {
                let count = self.mines_around(at);
                self.shown[row][col] = if count == 0 { b'B' } else { b'0' + count };
                if count == 0 {
                    waiting.extend(around(at));
                }
            }
        }
        was_hidden
    }
}

fn around((row, col): At) -> impl Iterator<Item = At> {
    let near = |middle: usize, limit: usize| middle.saturating_sub(1)..limit.min(middle + 2);
    near(row, ROWS).flat_map(move |row| near(col, COLS).map(move |col| (row, col)))
}
