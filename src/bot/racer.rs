//! Racing as a person does: a number at a time, near the hand, and slowly where the board is hard.
//! Nothing here is async.

use std::{f32::consts::TAU, time::Duration};

use rand::{RngExt, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::{
    skill::RaceSkill,
    strategy::{Action, Intent, Sight},
};
use crate::{
    board::{Cell, Pos, Rect},
    solver::{Deduction, Inconsistent, Position},
};

/// A middling player's times: for a click on the next cell, and for each cell further...
const CLICK: Duration = Duration::from_millis(330);
const PER_CELL: Duration = Duration::from_millis(45);
/// ...up to this many cells, since the hand is quick over a long way.
const LONGEST_WAY: f32 = 16.0;
/// To read what one number decides, and what two do.
const ONE_NUMBER: Duration = Duration::from_millis(380);
const TWO_NUMBERS: Duration = Duration::from_millis(1800);
/// To look over the board when nothing is to be had near the hand.
const SEARCH: Duration = Duration::from_millis(1200);
/// To work through a position that two numbers do not decide.
const PUZZLE: Duration = Duration::from_secs(5);
/// It takes in the numbers within this many steps of its cursor without a search.
const NEAR: u32 = 3;

/// What sets one bot apart from others of its level. It stays from race to race.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// Multiplies all its times.
    pub slowness: f32,
    /// The chance that it flags a mine which it has found, and does not just keep it in mind.
    pub flag_rate: f64,
}

impl Habits {
    pub const AVERAGE: Self = Self { slowness: 1.0, flag_rate: 0.6 };

    pub fn draw(rng: &mut impl RngExt) -> Self {
        Self { slowness: rng.random_range(0.85..1.15), flag_rate: rng.random_range(0.2..1.0) }
    }
}

/// A bot's mind during one race.
pub(super) struct Racer {
    skill: RaceSkill,
    habits: Habits,
    /// The way that it tends to go where it has a choice, down and to the right.
    heading: (f32, f32),
    mines: FxHashSet<Pos>,
    /// The clicks that its latest thought has left to make.
    clicks: Vec<Intent>,
    rng: ChaCha8Rng,
}

impl Racer {
    pub fn new(skill: RaceSkill, habits: Habits, mut rng: ChaCha8Rng) -> Self {
        let heading = rng.random_range(0.0..TAU).sin_cos();
        Self { skill, habits, heading, mines: FxHashSet::default(), clicks: Vec::new(), rng }
    }

    /// The next click, and how long it takes to think of and make. It errs only if it `may_err`.
    pub fn next_click(
        &mut self,
        sight: &Sight,
        cursor: Pos,
        may_err: bool,
    ) -> Result<Option<(Intent, Duration)>, Inconsistent> {
        let mut thought = Duration::ZERO;
        loop {
            self.clicks.retain(|click| sight.cell(click.pos) == Cell::Hidden);
            let way = |click: &Intent| length(step(cursor, click.pos));
            if let Some(&click) = self.clicks.iter().min_by(|a, b| way(a).total_cmp(&way(b))) {
                let hand = CLICK + PER_CELL.mul_f32(way(&click).min(LONGEST_WAY));
                let time = thought.mul_f32(self.skill.thinking) + hand.mul_f32(self.skill.clicking);
                let slowness = self.habits.slowness * self.rng.random_range(0.6..1.4);
                return Ok(Some((click, time.mul_f32(slowness))));
            }
            let Some(time) = self.think(sight, cursor, may_err)? else { return Ok(None) };
            thought += time;
        }
    }

    /// Finds a mine or something to click, and says how long that took. `None` on a cleared board.
    fn think(
        &mut self,
        sight: &Sight,
        cursor: Pos,
        may_err: bool,
    ) -> Result<Option<Duration>, Inconsistent> {
        let near = self.position(sight, sight.settings.size().around(cursor, NEAR + 1));
        if self.take(near.deductions_from_one(), sight, cursor, may_err) {
            return Ok(Some(ONE_NUMBER));
        }
        let sees_pairs = self.rng.random_bool(self.skill.sees_pairs);
        if sees_pairs && self.take(near.deductions_from_two(), sight, cursor, may_err) {
            return Ok(Some(TWO_NUMBERS));
        }
        let whole = self.position(sight, sight.view);
        if self.take(whole.deductions_from_one(), sight, cursor, may_err) {
            return Ok(Some(SEARCH + ONE_NUMBER));
        } else if self.take(whole.deductions_from_two(), sight, cursor, may_err) {
            return Ok(Some(SEARCH + TWO_NUMBERS));
        }

        let odds = whole.solve()?;
        let reveal = |is_guess| move |pos| Intent { pos, action: Action::Reveal, is_guess };
        self.clicks.extend(odds.safe_cells().map(reveal(false)));
        if self.clicks.is_empty() {
            self.clicks.extend(odds.best_guess(cursor).map(reveal(true)));
        }
        Ok((!self.clicks.is_empty()).then_some(SEARCH + PUZZLE))
    }

    /// Acts on the deduction that lies most on its way, and says whether there was any.
    fn take(
        &mut self,
        deductions: impl Iterator<Item = Deduction>,
        sight: &Sight,
        cursor: Pos,
        may_err: bool,
    ) -> bool {
        let detour = |deduction: Deduction| {
            let (down, right) = step(cursor, deduction.number);
            let onward = down * self.heading.0 + right * self.heading.1;
            (length((down, right)) - 0.3 * onward + self.rng.random::<f32>(), deduction)
        };
        let nearest = deductions.map(detour).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, Deduction { number, safe, mines, is_from_two })) = nearest else {
            return false;
        };

        let click = |action| move |pos| Intent { pos, action, is_guess: false };
        let error_rate =
            if is_from_two { self.skill.misreads_two } else { self.skill.misreads_one };
        if may_err && self.rng.random_bool(error_rate) {
            // Having misread the number, it opens any of its cells, and may get away with that.
            let cells = sight.settings.size().neighbours(number);
            let hidden = cells.filter(|&pos| sight.cell(pos) == Cell::Hidden);
            self.clicks.extend(hidden.choose(&mut self.rng).map(click(Action::Reveal)));
            return true;
        }
        self.clicks.extend(safe.into_iter().map(click(Action::Reveal)));
        if self.rng.random_bool(self.habits.flag_rate) {
            self.clicks.extend(mines.iter().copied().map(click(Action::Flag)));
        }
        self.mines.extend(mines);
        true
    }

    fn position(&self, sight: &Sight, window: Rect) -> Position {
        let known = |pos| match sight.cell(pos) {
            Cell::Flag => Cell::Exploded,
            Cell::Hidden if self.mines.contains(&pos) => Cell::Exploded,
            cell => cell,
        };
        Position::new(sight.settings.size(), sight.settings.mines, window, known)
    }
}

fn step(from: Pos, to: Pos) -> (f32, f32) {
    (to.row as f32 - from.row as f32, to.col as f32 - from.col as f32)
}

fn length((down, right): (f32, f32)) -> f32 {
    down.hypot(right)
}
