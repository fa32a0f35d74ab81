//! The form in which a host chooses a game's settings.

use cosweep::{game::Settings, protocol::GameSettings};
use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::{
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
};

use super::{
    Dialog, Reply, draw_box, inner_width, scroll_to,
    settings::{Draft, Setting},
};
use crate::{
    describe,
    tui::{
        canvas::Canvas,
        input::{Input, as_shortcut},
        text,
    },
};

const WIDTH: usize = 52;
const LABEL_COLUMNS: usize = 12;
const VALUE_COLUMNS: usize = 21;
/// Kept whatever the mode and the remark, so that the box does not jump about.
const ROWS: usize = 7;
/// What "More" adds at most.
const MORE_ROWS: usize = 10;

pub struct SettingsForm {
    title: &'static str,
    draft: Draft,
    chosen: usize,
    /// Whether a digit adds to the chosen number; the first replaces it.
    typing: bool,
    /// Where the form was last drawn, and the lines scrolled off its top.
    drawn: (Rect, usize),
}

impl SettingsForm {
    /// With `bots`, it also asks how many bots should play.
    pub fn new(title: &'static str, settings: GameSettings, bots: Option<u64>) -> Self {
        let draft = Draft::new(settings, bots);
        Self { title, draft, chosen: 0, typing: false, drawn: (Rect::ZERO, 0) }
    }

    pub fn for_friends(mut self) -> Self {
        self.draft.make_for_friends();
        self
    }

    /// A click chooses a line, and changes its value where it hits one side or the other.
    fn click(&mut self, mouse: MouseEvent) {
        let (area, scrolled) = self.drawn;
        if !area.contains(Position::new(mouse.column, mouse.row)) {
            return;
        }
        let index = (usize::from(mouse.row - area.y) + scrolled).wrapping_sub(1);
        if let Some(&setting) = self.draft.offered().get(index) {
            (self.chosen, self.typing) = (index, false);
            if let Some(column) = usize::from(mouse.column - area.x).checked_sub(LABEL_COLUMNS) {
                self.draft.step(setting, if column < VALUE_COLUMNS / 2 { -1 } else { 1 });
            }
        }
    }
}

impl Dialog for SettingsForm {
    /// The settings, and the number of bots.
    type Answer = (Settings, u64);

    fn input(&mut self, input: &Input) -> Reply<Self::Answer> {
        let key = match *input {
            Input::Key(key) => as_shortcut(key),
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                self.click(mouse);
                return Reply::Pending;
            }
            _ => return Reply::Pending,
        };
        let offered = self.draft.offered();
        let (setting, count) = (offered[self.chosen], offered.len());
        let typing = std::mem::take(&mut self.typing);
        match key.code {
            KeyCode::Enter if setting == Setting::More && !self.draft.shows_more => {
                self.draft.step(setting, 1);
            }
            KeyCode::Enter if self.draft.settings().resolve().is_ok() => {
                return Reply::Answered((self.draft.settings(), self.draft.bots.unwrap_or(0)));
            }
            KeyCode::Esc | KeyCode::Char('q') => return Reply::Cancelled,
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => {
                self.chosen = (self.chosen + count - 1) % count;
            }
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => {
                self.chosen = (self.chosen + 1) % count
            }
            KeyCode::Left | KeyCode::Char('h') => self.draft.step(setting, -1),
            KeyCode::Right | KeyCode::Char('l' | ' ') => self.draft.step(setting, 1),
            KeyCode::Backspace => {
                self.draft.edit(setting, |value| value / 10);
                self.typing = true;
            }
            KeyCode::Char(digit @ '0'..='9') => {
                let digit = u64::from(digit) - u64::from('0');
                let appended = |value: u64| value.saturating_mul(10).saturating_add(digit);
                self.draft.edit(setting, |value| if typing { appended(value) } else { digit });
                self.typing = true;
            }
            _ => {}
        }
        Reply::Pending
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (theme, width) = (canvas.theme, inner_width(canvas, WIDTH));
        let offered = self.draft.offered();
        let mut lines = vec![Line::default()];
        lines.extend(offered.iter().enumerate().map(|(index, &setting)| {
            let (label, value, _) = self.draft.describe(setting);
            let chosen = index == self.chosen;
            let [mark, left, right] = if chosen { ["> ", "‹", "›"] } else { ["  ", " ", " "] };
            let spans = vec![
                Span::raw(text::fit(&format!("{mark}{label}"), LABEL_COLUMNS)),
                Span::styled(format!("{left}{value:^VALUE_COLUMNS$}{right}"), theme.accent()),
            ];
            Line::from(spans).style(if chosen { theme.highlight() } else { Style::new() })
        }));
        let remark = match self.draft.settings().resolve() {
            Ok(rules) if offered[self.chosen] == Setting::Board => {
                let [rows, cols] = [rules.size.rows, rules.size.cols].map(describe::number);
                let mines = describe::count(rules.mines, "mine");
                Line::styled(format!("{rows} x {cols}, with {mines}."), theme.muted())
            }
            Ok(_) => Line::styled(self.draft.describe(offered[self.chosen]).2, theme.muted()),
            Err(error) => Line::styled(describe::sentence(&error.to_string()), theme.bad()),
        };
        let remark = [vec![Line::default()], text::wrap(&remark, width)].concat();

        let unfolds = offered[self.chosen] == Setting::More && !self.draft.shows_more;
        let keys =
            [("←→", "change"), ("enter", if unfolds { "show" } else { "play" }), ("esc", "back")];
        let rows = ROWS + if self.draft.shows_more { MORE_ROWS } else { 0 };
        let area = draw_box(canvas, self.title, &keys, width, rows.max(lines.len() + remark.len()));
        // The settings scroll, so that the remark on them stays in sight.
        let height = area.height.saturating_sub(remark.len() as u16).max(1).min(area.height);
        self.drawn = (Rect { height, ..area }, scroll_to(self.chosen + 1, height));
        canvas.lines(area, lines.into_iter().skip(self.drawn.1).take(height.into()).chain(remark));
    }
}

#[cfg(test)]
mod tests {
    use cosweep::game::Mode;

    use super::*;
    use crate::tui::testing::{key, picture};

    fn form_after(keys: &str) -> SettingsForm {
        let defaults = GameSettings::from(&Settings::default().resolve().unwrap());
        let mut form = SettingsForm::new("New game", defaults, Some(0));
        for character in keys.chars() {
            form.input(&key(KeyCode::Char(character)));
        }
        form
    }

    #[test]
    fn a_few_keys_choose_a_no_guess_expert_game_against_a_bot() {
        let mut form = form_after("ljljljljjjjjl");
        insta::assert_snapshot!(picture(60, 16, |canvas| form.draw(canvas)));
        let Reply::Answered((settings, bots)) = form.input(&key(KeyCode::Enter)) else { panic!() };
        let rules = settings.resolve().unwrap();
        assert_eq!((rules.mode, rules.mines, rules.options.no_guess), (Mode::Versus, 99, true));
        assert_eq!((rules.options.freeze_s, bots), (3, 1));
    }

    #[test]
    fn what_was_chosen_outlasts_a_change_of_board_and_mode() {
        let mut form = form_after("jjljjjjj5j7kkkkkkklkllll");
        let Reply::Answered((settings, _)) = form.input(&key(KeyCode::Enter)) else { panic!() };
        let rules = settings.resolve().unwrap();
        assert_eq!((rules.mode, rules.mines), (Mode::Coop, 99));
        assert_eq!((rules.lives, rules.options.freeze_s), (Some(5), 7));
    }

    #[test]
    fn a_game_that_needs_a_start_counts_down_and_a_race_needs_no_guess() {
        for (keys, mode, lives, no_guess) in [
            ("l", Mode::Versus, None, false),
            ("h", Mode::Race, None, true),
            ("hljjlkkkl", Mode::Coop, Some(1), false),
        ] {
            let rules = form_after(keys).draft.settings().resolve().unwrap();
            assert_eq!((rules.mode, rules.lives, rules.options.no_guess), (mode, lives, no_guess));
            assert_eq!((rules.options.countdown_s, rules.options.hold), (3, mode == Mode::Coop));
        }
    }

    #[test]
    fn a_game_with_friends_is_forgiving_wherever_its_rules_allow() {
        for (keys, lives, no_guess) in [
            ("", Some(3), true),
            ("jl", Some(3), true),
            ("l", None, true),
            ("ll", None, false),
            ("h", None, true),
            ("hl", Some(3), true),
            ("jhh", None, false),
        ] {
            let mut form = form_after("").for_friends();
            keys.chars().for_each(|letter| drop(form.input(&key(KeyCode::Char(letter)))));
            let rules = form.draft.settings().resolve().unwrap();
            assert_eq!((rules.lives, rules.options.no_guess), (lives, no_guess), "{keys}");
        }
        let mut form = form_after("").for_friends();
        let shown = picture(60, 16, |canvas| form.draw(canvas));
        assert!(shown.contains("3 lives, no-guess") && !shown.contains("Rows"), "{shown}");
    }

    #[test]
    fn impossible_settings_are_explained_and_not_accepted() {
        let mut form = form_after("jjljjjj256");
        assert!(matches!(form.input(&key(KeyCode::Enter)), Reply::Pending));
        assert!(picture(60, 16, |canvas| form.draw(canvas)).contains("Mines must be 0 to 255"));
    }
}
