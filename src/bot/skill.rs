//! What sets the levels of bot apart.

use crate::{board::Size, protocol::BotLevel};

/// No level errs on a board that others play on: in coop that would lose it for everyone.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// Multiplies the time that a move takes at a human pace, outside a race.
    pub slowness: f32,
    /// In flags, where speed wins nothing: how much it looks at around the latest move.
    pub sight_in_flags: Option<Size>,
    pub in_races: RaceSkill,
}

#[derive(Clone, Copy)]
pub(super) struct RaceSkill {
    /// These multiply a middling player's times.
    pub thinking: f32,
    pub clicking: f32,
    /// The chance that it sees what two numbers nearby decide before it looks elsewhere.
    pub sees_pairs: f64,
    /// The chances that it gets a deduction from one number wrong, and one from two.
    pub misreads_one: f64,
    pub misreads_two: f64,
}

impl Skill {
    /// The whole solver, at a practised player's speed.
    pub const STANDALONE: Self = Self {
        slowness: 1.0,
        sight_in_flags: None,
        in_races: RaceSkill { misreads_one: 0.0, misreads_two: 0.0, ..NORMAL },
    };

    pub const fn of(level: BotLevel) -> Self {
        let (slowness, sight_in_flags, in_races) = match level {
            BotLevel::Easy => (2.2, Some(Size::new(7, 7)), EASY),
            BotLevel::Normal => (1.0, Some(Size::new(11, 11)), NORMAL),
            BotLevel::Hard => (0.45, None, HARD),
        };
        Self { slowness, sight_in_flags, in_races }
    }
}

const EASY: RaceSkill = RaceSkill {
    thinking: 4.4,
    clicking: 2.7,
    sees_pairs: 0.1,
    misreads_one: 0.015,
    misreads_two: 0.2,
};
const NORMAL: RaceSkill = RaceSkill {
    thinking: 1.4,
    clicking: 1.2,
    sees_pairs: 0.5,
    misreads_one: 0.004,
    misreads_two: 0.05,
};
const HARD: RaceSkill = RaceSkill {
    thinking: 0.35,
    clicking: 0.55,
    sees_pairs: 0.9,
    misreads_one: 0.0,
    misreads_two: 0.0,
};
