//! What can be open on top of a room, and the answers that it can give.

use cosweep::{
    board::{Pos, Size},
    game::{PlayerId, Settings},
    protocol::{GameSettings, MAX_CHAT_CHARS, Request},
};
use crossterm::event::{KeyCode, MouseEventKind};

use super::outbox::Action;
use crate::tui::{
    dialog::{Choice, Field, Page, Picker, Prompt, SettingsForm},
    input::Input,
    replay::ReplayScreen,
    scene::Scene,
};

pub enum Overlay {
    Chat(Field),
    Page(Page),
    /// While it is open the mouse is the terminal's, to select the link with.
    Invitation(Page),
    Picker(Picker<Answer>),
    Prompt(Prompt<Answer>),
    Settings(SettingsForm),
    Replay(Box<ReplayScreen>),
}

impl Overlay {
    /// Whether closing it loses nothing that the user has typed or chosen.
    pub fn is_for_reading(&self) -> bool {
        matches!(self, Self::Page(_) | Self::Invitation(_) | Self::Replay(_))
    }

    /// An empty chat closes for an arrow or a click, which then goes to the board.
    pub fn gives_way_to(&self, input: &Input) -> bool {
        use KeyCode::{Down, Left, Right, Up};
        matches!(self, Self::Chat(field) if field.text().is_empty())
            && match input {
                Input::Key(key) => matches!(key.code, Up | Down | Left | Right),
                Input::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
                _ => false,
            }
    }
}

pub enum Answer {
    Nothing,
    Do(Action),
    Send(Request),
    Say(String),
    ProposeNewGame(Box<Settings>),
    /// Gives up the game with this number, and no other.
    Abandon {
        game: u64,
        settings: Option<Box<Settings>>,
    },
    GoTo(Pos),
    GoToPlayer(PlayerId),
    Follow(PlayerId),
    Watch(PlayerId),
    ListPeople(Group),
    ShowStandings,
    AskPassword,
    /// A further choice.
    Open(Picker<Answer>),
}

/// People with no seat, whom only the host can list.
#[derive(Clone, Copy)]
pub enum Group {
    Spectators,
    Removed,
}

pub fn chat() -> Overlay {
    Overlay::Chat(Field::new("", MAX_CHAT_CHARS))
}

pub fn settings(current: GameSettings) -> Overlay {
    Overlay::Settings(SettingsForm::new("Start a new game", current, None))
}

pub fn go_to(scene: Scene) -> Overlay {
    let size = scene.state().settings.size();
    let last = Pos::new(size.rows - 1, size.cols - 1);
    let question = format!("A row and a column, from 0 0 to {} {}", last.row, last.col);
    Overlay::Prompt(Prompt::new("Go to", question, move |text| {
        coordinate(text, size).map(Answer::GoTo)
    }))
}

/// Reads `12 34`, `12,34`, `1,000 2,000` and the screen's own `row 12, column 34` alike.
fn coordinate(text: &str, size: Size) -> Result<Pos, String> {
    fn pair(text: &str) -> Option<[&str; 2]> {
        let parts = text.split(|c: char| !c.is_ascii_digit() && c != '-');
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().try_into().ok()
    }
    let ungrouped = text.replace(',', "");
    let [row, col] = pair(text).or(pair(&ungrouped)).ok_or("type two numbers, such as 12 34")?;
    let pos = row.parse().ok().zip(col.parse().ok()).map(|(row, col)| Pos::new(row, col));
    pos.filter(|&pos| size.contains(pos)).ok_or(format!("row {row}, column {col} is off the board"))
}

pub fn confirm_new_game(settings: Option<Box<Settings>>, is_ranked: bool, scene: Scene) -> Overlay {
    let game = scene.state().game;
    let question = if is_ranked {
        "This is your one ranked attempt of the day, and you would get no place in the ranking. \
         Abandon it?"
            .to_owned()
    } else if scene.mirror.overtime_left(scene.now).is_some() {
        "Some are still racing. End the race now? The places count as they stand.".to_owned()
    } else {
        format!("Game {game} is not over. Abandon it?")
    };
    Overlay::Picker(confirmation("New game", &question, Answer::Abandon { game, settings }))
}

pub fn confirm_quit(consequence: &str) -> Overlay {
    let question = format!("{consequence} Leave anyway?");
    Overlay::Picker(confirmation("Leave", &question, Answer::Do(Action::Quit)))
}

pub fn confirmation(title: &str, question: &str, answer: Answer) -> Picker<Answer> {
    let choices =
        [Choice::new(Answer::Nothing, "No").key('n'), Choice::new(answer, "Yes").key('y')];
    Picker::new(title, choices).asking(question)
}
