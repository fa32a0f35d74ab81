//! What each mode allows, and its defaults: all that settings need to know of it.

use std::ops::RangeInclusive;

use crate::{
    board::Size,
    game::{
        limits::{FLAGS_PLAYERS, MAX_RACERS},
        lives::Lives,
        types::Mode,
    },
};

pub(crate) struct Features {
    /// The size and the mines where no preset is named, unless they are the intermediate ones.
    pub default_board: Option<(Size, u64)>,
    /// In place of the preset's.
    pub default_lives: Option<Lives>,
    pub default_freeze_s: u8,
    pub default_countdown_s: u8,
    pub default_no_guess: bool,
    pub has_lives: bool,
    pub allows_no_guess: bool,
    pub allows_hints: bool,
    pub has_board_each: bool,
    /// Whether players may have `ahead`. Not where a number is worth something to a rival.
    pub tells_ahead: bool,
    pub contest: Option<Contest>,
}

/// A game that the host starts, that has winners, and that latecomers sit out.
pub(crate) struct Contest {
    pub players: RangeInclusive<usize>,
    /// Whether `start` opens the centre of a dealt board.
    pub opens_centre: bool,
}

const COOP: Features = Features {
    default_board: None,
    default_lives: None,
    default_freeze_s: 0,
    default_countdown_s: 0,
    default_no_guess: false,
    has_lives: true,
    allows_no_guess: true,
    allows_hints: true,
    has_board_each: false,
    tells_ahead: true,
    contest: None,
};

const VERSUS: Features = Features {
    default_freeze_s: 3,
    has_lives: false,
    allows_hints: false,
    tells_ahead: false,
    contest: Some(Contest { players: 1..=usize::MAX, opens_centre: true }),
    ..COOP
};

const FLAGS: Features = Features {
    // An odd number of mines, so that two players cannot tie.
    default_board: Some((Size::new(16, 16), 51)),
    has_lives: false,
    allows_no_guess: false,
    allows_hints: false,
    tells_ahead: false,
    contest: Some(Contest { players: FLAGS_PLAYERS, opens_centre: false }),
    ..COOP
};

/// To be fair to all, nobody has to guess, and a mine costs time and not the race.
const RACE: Features = Features {
    default_lives: Some(Lives::Unlimited),
    default_freeze_s: 5,
    default_countdown_s: 3,
    default_no_guess: true,
    allows_hints: false,
    has_board_each: true,
    contest: Some(Contest { players: 1..=MAX_RACERS, opens_centre: true }),
    ..COOP
};

impl Mode {
    pub(crate) fn features(self) -> &'static Features {
        match self {
            Self::Coop => &COOP,
            Self::Versus => &VERSUS,
            Self::Flags => &FLAGS,
            Self::Race => &RACE,
        }
    }
}
