//! The values of the settings form, and how each is changed.

use clap::ValueEnum;
use cosweep::{
    game::{Lives, Mode, Preset, Settings, limits::FLAGS_PLAYERS},
    protocol::GameSettings,
};

/// With the player, a full table of flags.
const MAX_BOTS: u64 = *FLAGS_PLAYERS.end() as u64 - 1;
/// Time to put a hand on the mouse.
const USUAL_COUNTDOWN_S: u64 = 3;
/// Enough that one friend's mistake ends nobody's game.
const FRIENDLY_LIVES: u8 = 3;
/// Longer than any value that the rules accept, and far from overflowing.
const MAX_TYPED: u64 = 10u64.pow(16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Mode,
    OwnBoards,
    Board,
    NoGuess,
    Rows,
    Cols,
    Mines,
    Lives,
    Freeze,
    /// Shows the settings below it.
    More,
    OwnLives,
    Hold,
    Countdown,
    Overtime,
    ShowBoards,
    Bots,
}

/// A game with friends where nothing else is asked for: no-guess, with three lives.
pub fn for_friends() -> Settings {
    let mut settings = Settings::default();
    (settings.no_guess, settings.lives) = (Some(true), Some(Lives::Count(FRIENDLY_LIVES)));
    settings
}

/// Settings for a freshly dealt board like that one.
pub fn fresh_board(like: GameSettings) -> Settings {
    let mut draft = Draft::new(like, None);
    if like.options.daily {
        (draft.mode, draft.lives, draft.freeze_s) = (Mode::Coop, 1, 0);
    }
    draft.settings()
}

pub struct Draft {
    mode: Mode,
    no_guess: bool,
    rows: u64,
    cols: u64,
    mines: u64,
    /// 0 is unlimited.
    lives: u64,
    freeze_s: u64,
    own_lives: bool,
    hold: bool,
    countdown_s: u64,
    overtime_s: u64,
    own_boards: bool,
    show_boards: bool,
    pub shows_more: bool,
    /// Whether what the user has not set follows `for_friends`.
    is_for_friends: bool,
    /// Once the user has set these, they no longer follow the board and the mode.
    keeps_lives: bool,
    keeps_freeze: bool,
    keeps_no_guess: bool,
    /// `None` where the form does not offer bots.
    pub bots: Option<u64>,
}

impl Draft {
    pub fn new(settings: GameSettings, bots: Option<u64>) -> Self {
        let has_start = settings.mode != Mode::Coop || settings.options.hold;
        let countdown_s = has_start.then_some(settings.options.countdown_s);
        let mut draft = Self {
            mode: settings.mode,
            no_guess: settings.options.no_guess,
            rows: settings.rows.into(),
            cols: settings.cols.into(),
            mines: settings.mines,
            lives: settings.lives.count().unwrap_or(0).into(),
            freeze_s: settings.options.freeze_s.into(),
            own_lives: settings.options.own_lives,
            hold: settings.options.hold,
            countdown_s: countdown_s.map_or(USUAL_COUNTDOWN_S, u64::from),
            overtime_s: settings.options.overtime_s.into(),
            own_boards: settings.options.own_boards || settings.mode != Mode::Race,
            show_boards: settings.options.show_boards,
            shows_more: false,
            is_for_friends: false,
            keeps_no_guess: false,
            keeps_lives: false,
            keeps_freeze: false,
            bots,
        };
        let board = draft.board_index().map(|index| boards(draft.mode)[index].1);
        if let Some(usual) = board.or(preset(draft.mode, None)) {
            draft.keeps_lives = usual.lives != settings.lives;
            draft.keeps_no_guess = usual.options.no_guess != settings.options.no_guess;
            draft.keeps_freeze = usual.options.freeze_s != settings.options.freeze_s;
        }
        draft
    }

    /// Makes it a game in which a newcomer's guess does not end everyone's fun.
    pub fn make_for_friends(&mut self) {
        self.is_for_friends = true;
        self.follow_the_board();
    }

    /// The settings that mean something in the chosen mode.
    pub fn offered(&self) -> Vec<Setting> {
        use Setting::*;
        let rules = [NoGuess, Rows, Cols, Mines, Lives, Freeze, Bots].into_iter();
        let more = rules.chain([OwnLives, Hold, Countdown, Overtime, ShowBoards]);
        let all =
            [Mode, OwnBoards, Board, More].into_iter().chain(more.filter(|_| self.shows_more));
        all.filter(|&setting| self.applies(setting)).collect()
    }

    fn has_own_boards(&self) -> bool {
        self.mode == Mode::Race && self.own_boards
    }

    fn applies(&self, setting: Setting) -> bool {
        let (is_coop, is_race) = (self.mode == Mode::Coop, self.mode == Mode::Race);
        match setting {
            Setting::NoGuess | Setting::ShowBoards if self.has_own_boards() => false,
            Setting::NoGuess | Setting::Freeze => self.mode != Mode::Flags,
            Setting::Lives => is_coop || is_race,
            Setting::OwnLives | Setting::Hold => is_coop,
            Setting::Countdown => !is_coop || self.hold,
            Setting::OwnBoards | Setting::Overtime | Setting::ShowBoards => is_race,
            Setting::Bots => self.bots.is_some(),
            _ => true,
        }
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.mode = Some(self.mode);
        settings.rows = Some(self.rows as i64);
        settings.cols = Some(self.cols as i64);
        settings.mines = Some(self.mines as i64);
        settings.lives = Some(match self.lives {
            0 => Lives::Unlimited,
            count => Lives::Count(count.try_into().unwrap_or(u8::MAX)),
        });
        settings.freeze_s = Some(self.freeze_s as i64);
        settings.no_guess =
            Some(self.has_own_boards() || (self.no_guess && self.mode != Mode::Flags));
        settings.own_boards = self.has_own_boards().then_some(true);
        settings.own_lives = self.applies(Setting::OwnLives).then_some(self.own_lives);
        settings.hold = self.applies(Setting::Hold).then_some(self.hold);
        settings.countdown_s = self.applies(Setting::Countdown).then_some(self.countdown_s as i64);
        settings.overtime_s = self.applies(Setting::Overtime).then_some(self.overtime_s as i64);
        settings.show_boards = self.applies(Setting::ShowBoards).then_some(self.show_boards);
        settings
    }

    /// A setting's label, its value, and what it means.
    pub fn describe(&self, setting: Setting) -> (&'static str, String, &'static str) {
        let number = crate::describe::number;
        let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let seconds = |seconds| format!("{seconds} s");
        match setting {
            Setting::Mode => (
                "Mode",
                self.mode.to_string(),
                match self.mode {
                    Mode::Versus => "Everyone plays at once, for points.",
                    Mode::Flags => "Take turns to find the mines.",
                    Mode::Race => "Everyone clears a board of their own, against the clock.",
                    _ => "Clear the board together.",
                },
            ),
            Setting::OwnBoards if self.own_boards => (
                "Racers get",
                "A board each".into(),
                "Different mines, equally hard. Everyone sees every board.",
            ),
            Setting::OwnBoards => (
                "Racers get",
                "The same board".into(),
                "The same mines for all, so the boards are hidden.",
            ),
            Setting::Board => {
                let name = self.board_index().map(|index| boards(self.mode).swap_remove(index).0);
                ("Board", name.unwrap_or("custom".into()), "")
            }
            Setting::NoGuess => {
                ("No-guess", switch(self.no_guess), "When on, logic alone clears the board.")
            }
            Setting::Rows => ("Rows", number(self.rows), "Type a number."),
            Setting::Cols => ("Columns", number(self.cols), "Type a number."),
            Setting::Mines => ("Mines", number(self.mines), "Type a number."),
            Setting::Lives => {
                let value = if self.lives == 0 { "unlimited".into() } else { number(self.lives) };
                (
                    "Lives",
                    value,
                    match self.mode == Mode::Race || self.own_lives {
                        true => "Mines that each may set off; 0 is unlimited.",
                        false => "Mines that the team may set off; 0 is unlimited.",
                    },
                )
            }
            Setting::Freeze => {
                ("Freeze", seconds(self.freeze_s), "How long a player sits out after a mine.")
            }
            Setting::More if self.shows_more => ("More", "shown".into(), "The settings below."),
            Setting::More => ("More", self.gist(), "Lives, no-guess, your own size, and the rest."),
            Setting::OwnLives => {
                ("Own lives", switch(self.own_lives), "When on, each player has their own lives.")
            }
            Setting::Hold => ("Hold", switch(self.hold), "When on, nobody moves until you start."),
            Setting::Countdown => {
                ("Countdown", seconds(self.countdown_s), "From your start until play begins.")
            }
            Setting::Overtime => {
                ("Overtime", seconds(self.overtime_s), "What the rest have after the first finish.")
            }
            Setting::ShowBoards => (
                "Boards",
                if self.show_boards { "shown" } else { "hidden" }.into(),
                "What spectators see. Shown, they let a racer cheat in a second window.",
            ),
            Setting::Bots => ("Bots", number(self.bots.unwrap_or(0)), "Bots that play with you."),
        }
    }

    /// Goes to the next or the previous value.
    pub fn step(&mut self, setting: Setting, by: i64) {
        let turn =
            |index: usize, count: usize| (index as i64 + by).rem_euclid(count as i64) as usize;
        match setting {
            Setting::Mode => {
                let modes = Mode::value_variants();
                let index = modes.iter().position(|&mode| mode == self.mode).unwrap_or(0);
                self.change_mode(modes[turn(index, modes.len())]);
            }
            Setting::Board => {
                let boards = boards(self.mode);
                let index = self.board_index().map_or(0, |index| turn(index, boards.len()));
                self.take_board(boards[index].1);
            }
            Setting::NoGuess => (self.no_guess, self.keeps_no_guess) = (!self.no_guess, true),
            Setting::More => self.shows_more ^= true,
            Setting::OwnLives => self.own_lives ^= true,
            Setting::OwnBoards => self.own_boards ^= true,
            Setting::Hold => self.hold ^= true,
            Setting::ShowBoards => self.show_boards ^= true,
            _ => self.edit(setting, |value| value.saturating_add_signed(by)),
        }
    }

    /// Changes a setting that is a number.
    pub fn edit(&mut self, setting: Setting, change: impl Fn(u64) -> u64) {
        let (value, most) = match (setting, &mut self.bots) {
            (Setting::Rows, _) => (&mut self.rows, MAX_TYPED),
            (Setting::Cols, _) => (&mut self.cols, MAX_TYPED),
            (Setting::Mines, _) => (&mut self.mines, MAX_TYPED),
            (Setting::Lives, _) => (&mut self.lives, u8::MAX.into()),
            (Setting::Freeze, _) => (&mut self.freeze_s, MAX_TYPED),
            (Setting::Countdown, _) => (&mut self.countdown_s, MAX_TYPED),
            (Setting::Overtime, _) => (&mut self.overtime_s, MAX_TYPED),
            (Setting::Bots, Some(bots)) => (bots, MAX_BOTS),
            _ => return,
        };
        *value = change(*value).min(most);
        self.keeps_lives |= setting == Setting::Lives;
        self.keeps_freeze |= setting == Setting::Freeze;
    }

    /// What was at the old mode's default moves to the new mode's.
    fn change_mode(&mut self, mode: Mode) {
        let old_default = preset(self.mode, None);
        self.mode = mode;
        if let Some(default) = preset(mode, None) {
            if old_default.is_some_and(|old| self.has_board(old)) {
                self.take_board(default);
            }
            if !self.keeps_freeze {
                self.freeze_s = default.options.freeze_s.into();
            }
            self.follow_the_board();
        }
    }

    fn board_index(&self) -> Option<usize> {
        boards(self.mode).iter().position(|(_, board)| self.has_board(*board))
    }

    fn has_board(&self, board: GameSettings) -> bool {
        (self.rows, self.cols, self.mines) == (board.rows.into(), board.cols.into(), board.mines)
    }

    fn take_board(&mut self, board: GameSettings) {
        (self.rows, self.cols, self.mines) = (board.rows.into(), board.cols.into(), board.mines);
        self.follow_the_board();
    }

    /// Gives lives and no-guess the usual values of this mode and board, unless the user set them.
    fn follow_the_board(&mut self) {
        let board = self.board_index().map(|index| boards(self.mode)[index].1);
        let Some(usual) = board.or(preset(self.mode, None)) else { return };
        if !self.keeps_lives {
            let least = if self.is_for_friends { FRIENDLY_LIVES } else { 1 };
            self.lives = usual.lives.count().map_or(0, |lives| lives.max(least)).into();
        }
        if !self.keeps_no_guess {
            self.no_guess = usual.options.no_guess || self.is_for_friends;
            self.no_guess &= self.settings().resolve().is_ok();
        }
    }

    /// What a player would want to know of the settings that are folded away.
    fn gist(&self) -> String {
        let has_lives = self.applies(Setting::Lives) && self.lives > 0;
        let parts = [
            has_lives.then(|| crate::describe::count(self.lives, "life")),
            (self.no_guess && self.applies(Setting::NoGuess)).then(|| "no-guess".to_owned()),
        ];
        let gist = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        if gist.is_empty() { "…".to_owned() } else { gist }
    }
}

fn preset(mode: Mode, preset: Option<Preset>) -> Option<GameSettings> {
    let mut settings = Settings::default();
    (settings.mode, settings.preset) = (Some(mode), preset);
    settings.resolve().ok().map(|rules| GameSettings::from(&rules))
}

/// The named boards that `mode` can be played on.
fn boards(mode: Mode) -> Vec<(String, GameSettings)> {
    let classic = (mode == Mode::Flags).then(|| ("classic".to_owned(), None));
    let presets = Preset::value_variants().iter().map(|&name| (name.to_string(), Some(name)));
    let named = classic.into_iter().chain(presets);
    named.filter_map(|(name, board)| Some((name, preset(mode, board)?))).collect()
}
