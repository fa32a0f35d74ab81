//! Boards for a race in which each has their own: no-guess, and as alike as can be.
//!
//! A few boards are drawn and thrown away, to find what is typical. Then each racer's is drawn
//! afresh, and its mines are moved one at a time until it measures the same. So the boards have
//! their measures in common, and nothing else.

mod measures;

use std::cell::Cell;

use rand_chacha::ChaCha20Rng;

use self::measures::{Field, Measures};
use super::{no_guess::no_guess_layout, position::Position};
use crate::board::{Layout, Pos, Size};

/// The most cells of matched boards. The work grows faster than the area.
pub const MAX_MATCHED_CELLS: u64 = 2_000;

/// The boards from which the typical one is picked.
const SAMPLES: usize = 15;
/// The draws for each racer, of which the nearest is worked on.
const DRAWS: usize = 3;
/// The moves that are tried to bring the first opening to its size.
const FIRST_OPENING_TRIES: u32 = 100;
/// The work for the rest of a board, in plays of it by deduction. One that is as near as needed takes less.
const PLAYS: u32 = 48;
/// A play costs about as much as this many moves that are rejected without one.
const TRIES_PER_PLAY: u32 = 12;
/// A draw whose 3BV is still wrong after this many times its work is given up for another.
const MAX_OVERRUN: u32 = 3;

/// `count` boards that deduction clears from the opening at `first`, with the same 3BV and the same
/// 3BV left after that opening. For sizes of up to [`MAX_MATCHED_CELLS`].
///
/// The same `rng` gives the same boards, and a greater `count` only adds to them. Returns `None`
/// once `give_up` returns true, or at once where no no-guess board can exist. `give_up` is asked
/// every few milliseconds, and told how many boards are done.
pub fn matched_layouts(
    size: Size,
    mines: u64,
    first: Pos,
    count: usize,
    rng: &mut ChaCha20Rng,
    mut give_up: impl FnMut(usize) -> bool,
) -> Option<Vec<Layout>> {
    let untouched = &Position::untouched(size, mines);
    let done = Cell::new(0);
    let give_up = || give_up(done.get());
    let mut dealer = Dealer { untouched, mines, first, rng, give_up };
    let samples = (0..SAMPLES).map(|_| Some(dealer.draw()?.1)).collect::<Option<Vec<_>>>()?;
    let spread = |one: &&Measures| samples.iter().map(|other| one.distance(other)).sum::<u64>();
    let target = samples.iter().min_by_key(spread)?;
    (0..count).map(|index| dealer.deal(target).inspect(|_| done.set(index + 1))).collect()
}

struct Dealer<'a, F> {
    untouched: &'a Position,
    mines: u64,
    first: Pos,
    rng: &'a mut ChaCha20Rng,
    give_up: F,
}

impl<'a, F: FnMut() -> bool> Dealer<'a, F> {
    fn draw(&mut self) -> Option<(Field<'a>, Measures)> {
        let size = self.untouched.window().size();
        let layout = no_guess_layout(size, self.mines, self.first, self.rng, &mut self.give_up)?;
        let mut field = Field::new(self.untouched, &layout.positions()?, self.first);
        let shape = field.shape();
        let play = field.play()?;
        Some((field, Measures { shape, play }))
    }

    fn deal(&mut self, target: &Measures) -> Option<Layout> {
        loop {
            let draws = (0..DRAWS).map(|_| self.draw()).collect::<Option<Vec<_>>>()?;
            let (mut field, measures) = draws.into_iter().min_by_key(|it| it.1.distance(target))?;
            let measures = self.fit_first_opening(&mut field, measures, target);
            if self.approach(&mut field, measures, target)?.has_the_3bv_of(target) {
                return Some(field.layout());
            }
        }
    }

    /// This comes first, since it upsets the other measures and random moves seldom touch it.
    fn fit_first_opening(
        &mut self,
        field: &mut Field,
        mut now: Measures,
        target: &Measures,
    ) -> Measures {
        let target = &target.shape;
        for _ in 0..FIRST_OPENING_TRIES {
            let off = now.shape.first_cells_off(target);
            if off == 0 {
                break;
            }
            let Some(moved) = field.move_a_mine_by_the_first_opening(target, self.rng) else {
                continue;
            };
            let shape = field.shape();
            match (shape.first_cells_off(target) < off).then(|| field.play()).flatten() {
                Some(play) => now = Measures { shape, play },
                None => field.undo(moved),
            }
        }
        now
    }

    /// Tries moving mines at random, and keeps each move that brings the board nearer to `target`
    /// with no need to guess.
    fn approach(
        &mut self,
        field: &mut Field,
        mut now: Measures,
        target: &Measures,
    ) -> Option<Measures> {
        let (mut spent, budget) = (0, PLAYS * TRIES_PER_PLAY);
        while !now.is_as_near_as_needed(target)
            && spent < budget * if now.has_the_3bv_of(target) { 1 } else { MAX_OVERRUN }
        {
            if (self.give_up)() {
                return None;
            }
            spent += 1;
            let Some(moved) = field.move_any_mine(self.rng) else { continue };
            let shape = field.shape();
            // A play is only worth its cost where the shape is no worse.
            let is_promising = shape.distance(&target.shape) <= now.shape.distance(&target.shape);
            spent += if is_promising { TRIES_PER_PLAY } else { 0 };
            let next =
                is_promising.then(|| field.play()).flatten().map(|play| Measures { shape, play });
            match next.filter(|next| next.distance(target) <= now.distance(target)) {
                Some(next) => now = next,
                None => field.undo(moved),
            }
        }
        Some(now)
    }
}
