//! What a host may ask for, and the rules of a game that come of it.
//!
//! A new setting is a field of [`Settings`], which is also its flag, and one of [`Options`], which
//! is how it is stored and shown. [`Settings::resolve`] leads from the one to the other.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    limits::{
        MAX_CONTEST_SIDE, MAX_COUNTDOWN_S, MAX_FREEZE_S, MAX_LAYOUT_MINES, MAX_LIVES,
        MAX_OVERTIME_S, MAX_SIDE,
    },
    lives::Lives,
    preset::Preset,
    types::{Mode, is_default},
};
use crate::{
    board::{MAX_LISTED_MINES, MAX_ORDINARY_CELLS, MIN_WORLD_PERCENT, Pos, Size},
    solver::MAX_MATCHED_CELLS,
};

const MAX_CELLS: u64 = 10u64.pow(15);
const DEFAULT_OVERTIME_S: i64 = 60;

/// Why settings were refused, in words for the person who chose them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(pub(crate) String);

/// The settings that a host asks for. Whatever is left out has a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Settings {
    /// How the players relate to each other; by default coop.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, ignore_case = true)]
    pub mode: Option<Mode>,
    /// A named size and density; by default intermediate, or in flags 16 x 16 with 51 mines.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, ignore_case = true)]
    pub preset: Option<Preset>,
    /// The board's height, in place of the preset's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub rows: Option<i64>,
    /// The board's width, in place of the preset's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub cols: Option<i64>,
    /// The number of mines; by default the preset's density, rounded down.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub mines: Option<i64>,
    /// Mines that a coop team, or a racer, may set off: 1 to 99, or "unlimited".
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "N")]
    pub lives: Option<Lives>,
    /// Seconds that a player sits out after a mine, 0 to 60.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub freeze_s: Option<i64>,
    /// Deal only a board that deduction alone can clear; by default only in a race.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, switch())]
    pub no_guess: Option<bool>,
    /// Seconds from the host's start until play begins, 0 to 10; by default 0, or in a race 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub countdown_s: Option<i64>,
    /// Race: seconds that the rest have after the first finish, 0 to 600; by default 60.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub overtime_s: Option<i64>,
    /// Race: deal each racer other mines, alike in difficulty, and let everyone see every board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, switch())]
    pub own_boards: Option<bool>,
    /// Race: let spectators see the racers' boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, switch())]
    pub show_boards: Option<bool>,
    /// Coop: nobody moves until the host starts the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, switch())]
    pub hold: Option<bool>,
    /// Coop: each player has lives of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(long, switch())]
    pub own_lives: Option<bool>,
    /// An integer of up to 64 bits that names a series of boards, one for each rematch.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "any_integer")]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u64>,
    /// Exactly these mines, as `[row, col]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(skip)]
    pub layout: Option<Vec<(u32, u32)>>,
    /// With a layout: the `[row, col]` of a safe cell that opens for nobody as the game begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(skip)]
    pub opening: Option<(u32, u32)>,
    /// Alone, for a new room: the day's board of beginner, intermediate or expert.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[arg(skip)]
    pub daily: Option<Preset>,
}

/// Settings that have been checked, with every default filled in.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// Whose rules apply.
    pub mode: Mode,
    /// The board's extent.
    pub size: Size,
    /// Fewer than the board has cells.
    pub mines: u64,
    /// `None` where the game cannot be lost.
    pub lives: Option<u8>,
    /// Names a series of boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The host's own mines, sorted and without repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<Box<[Pos]>>,
    /// A safe cell of the layout, which opens for nobody as the game begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Pos>,
    /// The rest, which everyone may know.
    #[serde(flatten)]
    pub options: Options,
}

/// The rules that go beside the mode and the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Seconds that a player sits out after a mine.
    pub freeze_s: u8,
    /// Whether deduction alone clears the board.
    pub no_guess: bool,
    /// Seconds from `start` until play begins.
    pub countdown_s: u8,
    /// Race: the seconds that the rest have after the first finish.
    pub overtime_s: u16,
    /// Race: whether each racer has other mines, so that everyone sees every board.
    pub own_boards: bool,
    /// Race: whether spectators see the racers' boards.
    pub show_boards: bool,
    /// Coop: whether the game waits for `start`.
    pub hold: bool,
    /// Coop: whether each player has `lives` of their own.
    pub own_lives: bool,
    /// Whether it is a daily board, which is a race for one. This cannot be sent back.
    #[serde(skip_serializing_if = "is_default")]
    pub daily: bool,
}

/// Leaves out the seed and the layout, so that no log line can give the mines away.
impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { mode, size, mines, .. } = self;
        write!(formatter, "{mode} on {} x {} with {mines} mines", size.rows, size.cols)
    }
}

trait Switch {
    /// `--flag` means true, and `--flag=false` turns a default off.
    fn switch(self) -> Self;
}

impl Switch for clap::Arg {
    fn switch(self) -> Self {
        let optional = self.value_name("BOOL").num_args(..=1).require_equals(true);
        optional.default_missing_value("true").hide_possible_values(true)
    }
}

/// A negative seed stands for the unsigned number with the same bits.
fn parse_seed(text: &str) -> Result<u64, &'static str> {
    let signed = |_| text.parse().map(i64::cast_unsigned);
    text.parse().or_else(signed).map_err(|_| "seed must be an integer of at most 64 bits")
}

fn any_integer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let number = Option::<serde_json::Number>::deserialize(deserializer)?;
    number.map(|number| parse_seed(&number.to_string())).transpose().map_err(de::Error::custom)
}

macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(SettingsError(format!($($message)+)));
        }
    };
}

impl Settings {
    /// Fills in the defaults and checks that such a game can be played.
    pub fn resolve(&self) -> Result<Rules, SettingsError> {
        if let daily @ Some(preset) = self.daily {
            require!(
                Preset::CLASSIC.contains(&preset),
                "daily is beginner, intermediate or expert"
            );
            require!(
                *self == Self { daily, ..Self::default() },
                "daily goes with no other setting"
            );
            let race = Self { mode: Some(Mode::Race), preset: daily, ..Self::default() };
            let race = race.resolve()?;
            return Ok(Rules {
                options: Options { daily: true, overtime_s: 0, ..race.options },
                ..race
            });
        }
        let mode = self.mode.unwrap_or_default();
        let features = mode.features();
        let (preset_size, preset_mines, preset_lives) = match (self.preset, features.default_board)
        {
            (Some(preset), _) => preset.board(),
            (None, Some((size, mines))) => (size, mines, Lives::Count(1)),
            (None, None) => Preset::Intermediate.board(),
        };
        let size = self.size(preset_size)?;
        let layout = self.layout_on(size)?;
        let same_density =
            u128::from(size.cells()) * u128::from(preset_mines) / u128::from(preset_size.cells());
        let listed = layout.as_ref().map(|layout| layout.len() as i64);
        let mines = self.mines.or(listed).unwrap_or(same_density as i64);
        if let Some(listed) = listed {
            require!(mines == listed, "mines is {mines} but the layout has {listed}; leave it out");
        }
        let mines = checked_mines(size, mines)?;

        let lives = self.lives.or(features.default_lives).unwrap_or(preset_lives).count();
        if let Some(count) = lives.filter(|&count| !(1..=MAX_LIVES).contains(&count)) {
            return Err(SettingsError(Lives::refusal(count)));
        }
        let freeze_s = self.freeze_s.unwrap_or(features.default_freeze_s.into());
        let freeze_s = seconds("freeze_s", freeze_s, MAX_FREEZE_S)?;
        let countdown_s = self.countdown_s.unwrap_or(features.default_countdown_s.into());
        let countdown_s = seconds("countdown_s", countdown_s, MAX_COUNTDOWN_S)?;
        let overtime_s = self.overtime_s.unwrap_or(DEFAULT_OVERTIME_S);
        let overtime_s = seconds("overtime_s", overtime_s, MAX_OVERTIME_S)?;

        let no_guess = self.no_guess.unwrap_or(features.default_no_guess && layout.is_none());
        let own_boards = features.has_board_each && self.own_boards == Some(true);
        if own_boards {
            require!(layout.is_none(), "own_boards draws its own mines; drop the layout");
            require!(no_guess, "own_boards deals only boards that need no guess; drop no_guess");
            let cells = size.cells();
            require!(
                cells <= MAX_MATCHED_CELLS,
                "own_boards needs a board of at most {MAX_MATCHED_CELLS} cells, not {cells}"
            );
        }
        let fits_a_view = size.rows.max(size.cols) <= MAX_CONTEST_SIDE;
        let limit = format_args!("at most {MAX_CONTEST_SIDE} x {MAX_CONTEST_SIDE}");
        require!(features.contest.is_none() || fits_a_view, "{mode} needs a board of {limit}");
        require!(!no_guess || fits_a_view, "no_guess needs a board of {limit}");
        require!(!no_guess || features.allows_no_guess, "no_guess is not for {mode}; drop it");
        require!(!no_guess || layout.is_none(), "no_guess draws its own mines; drop the layout");

        let lives = lives.filter(|_| features.has_lives);
        let (seed, opening) = (self.seed, self.opening_in(size, layout.as_deref())?);
        let is_contest = features.contest.is_some();
        let options = Options {
            freeze_s,
            no_guess,
            countdown_s,
            overtime_s,
            own_boards,
            show_boards: features.has_board_each && self.show_boards == Some(true),
            hold: !is_contest && self.hold == Some(true),
            own_lives: !is_contest && self.own_lives == Some(true),
            daily: false,
        };
        Ok(Rules { mode, size, mines, lives, seed, layout, opening, options })
    }

    fn opening_in(&self, size: Size, layout: Option<&[Pos]>) -> Result<Option<Pos>, SettingsError> {
        let Some((row, col)) = self.opening else { return Ok(None) };
        let (pos, Size { rows, cols }) = (Pos::new(row, col), size);
        require!(layout.is_some(), "opening goes with a layout; give one, or drop it");
        require!(
            size.contains(pos),
            "the opening [{row},{col}] is off the board of {rows} x {cols}"
        );
        let is_mine = layout.is_some_and(|mines| mines.contains(&pos));
        require!(!is_mine, "the opening [{row},{col}] is a mine; choose a safe cell");
        Ok(Some(pos))
    }

    fn size(&self, preset: Size) -> Result<Size, SettingsError> {
        let side = |name: &str, given: Option<i64>, default: u32| {
            let side = given.unwrap_or(default.into());
            require!(
                (1..=MAX_SIDE.into()).contains(&side),
                "{name} must be 1 to {MAX_SIDE}, not {side}"
            );
            Ok(side as u32)
        };
        let (rows, cols) =
            (side("rows", self.rows, preset.rows)?, side("cols", self.cols, preset.cols)?);
        let size = Size::new(rows, cols);
        require!(size.cells() <= MAX_CELLS, "{rows} x {cols} is past the limit of 10^15 cells");
        Ok(size)
    }

    fn layout_on(&self, size: Size) -> Result<Option<Box<[Pos]>>, SettingsError> {
        let Some(pairs) = &self.layout else { return Ok(None) };
        let mut mines: Vec<Pos> = pairs.iter().map(|&(row, col)| Pos::new(row, col)).collect();
        mines.sort_unstable();
        mines.dedup();
        let count = mines.len();
        require!(
            count <= MAX_LAYOUT_MINES,
            "a layout may have at most {MAX_LAYOUT_MINES} mines, not {count}"
        );
        for &mine in &mines {
            let (Pos { row, col }, Size { rows, cols }) = (mine, size);
            require!(
                size.contains(mine),
                "the layout's mine [{row},{col}] is off the board of {rows} x {cols}"
            );
        }
        Ok(Some(mines.into()))
    }
}

fn seconds<T: TryFrom<i64> + Into<i64>>(
    name: &str,
    given: i64,
    most: T,
) -> Result<T, SettingsError> {
    let most = most.into();
    let checked = T::try_from(given).ok().filter(|_| given <= most);
    checked.ok_or_else(|| SettingsError(format!("{name} must be 0 to {most}, not {given}")))
}

fn checked_mines(size: Size, mines: i64) -> Result<u64, SettingsError> {
    let (Size { rows, cols }, cells) = (size, size.cells());
    require!(
        (0..cells as i64).contains(&mines),
        "mines must be 0 to {} on a board of {rows} x {cols}, not {mines}",
        cells - 1
    );
    let mines = mines as u64;
    let world_mines = (cells * MIN_WORLD_PERCENT).div_ceil(100);
    require!(
        cells <= MAX_ORDINARY_CELLS || mines <= MAX_LISTED_MINES || mines >= world_mines,
        "a board of {rows} x {cols} needs at most {MAX_LISTED_MINES} mines, or at least \
         {MIN_WORLD_PERCENT}% ({world_mines}), not {mines}: in between, an opening can spread \
         without end and the mines are too many to list"
    );
    Ok(mines)
}
