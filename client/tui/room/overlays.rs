//! What can be open on top of a room, and what comes of answering it.

use cosweep::{
    board::{Pos, Size},
    game::{PlayerId, Settings},
    protocol::{GameSettings, MAX_CHAT_CHARS, Request},
};
use crossterm::event::{KeyCode, MouseEventKind};

use super::{Action, Following, RoomScreen, menu, players::Group};
use crate::tui::{
    dialog::{Choice, Dialog, Field, Page, Picker, Prompt, Reply, SettingsForm},
    input::Input,
    replay::{ReplayScreen, Wish},
    scene::Scene,
    standings,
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

impl RoomScreen {
    pub(super) fn show(&mut self, page: Page) {
        self.overlay = Some(Overlay::Page(page));
    }

    pub(super) fn on_overlay_input(&mut self, input: &Input, scene: Scene) {
        let Some(mut overlay) = self.overlay.take() else { return };
        let reply = match &mut overlay {
            Overlay::Chat(field) => match field.input(input) {
                Reply::Answered(text) if text.trim().is_empty() => Reply::Cancelled,
                // Kept in the field, and not lost, until it can be sent.
                Reply::Answered(_) if self.is_offline() => Reply::Pending,
                reply => reply.map(Answer::Say),
            },
            Overlay::Page(page) | Overlay::Invitation(page) => {
                page.input(input).map(|()| Answer::Nothing)
            }
            Overlay::Picker(picker) => picker.input(input),
            Overlay::Prompt(prompt) => prompt.input(input),
            Overlay::Settings(form) => {
                form.input(input).map(|(settings, _)| Answer::ProposeNewGame(settings.into()))
            }
            Overlay::Replay(replay) => replay.input(input).map(|wish| match wish {
                Wish::Save(replay) => Answer::Do(Action::SaveReplay(replay)),
                Wish::TryAgain(_) if scene.state().settings.options.daily => {
                    Answer::Abandon { game: scene.state().game, settings: None }
                }
                Wish::TryAgain(settings) => Answer::ProposeNewGame(settings),
            }),
        };
        match reply {
            Reply::Pending => return self.overlay = Some(overlay),
            Reply::Cancelled => {}
            Reply::Answered(answer) => self.on_answer(answer, scene),
        }
        // Enter, Enter is a way through two dialogs, but a second click is not.
        if self.overlay.is_none() || matches!(input, Input::Mouse(_)) {
            self.recogniser.spend(input, scene.now);
        }
    }

    fn on_answer(&mut self, answer: Answer, scene: Scene) {
        match answer {
            Answer::Nothing => {}
            Answer::Do(action) => self.outbox.push(action),
            Answer::Send(request) => self.ask(request, scene),
            Answer::Say(text) => {
                self.outbox.send(Request::Chat { text });
                // Whoever types on is still in the chat, and not at the board's shortcuts.
                self.overlay = Some(chat());
            }
            Answer::ProposeNewGame(settings) => self.propose_new_game(Some(settings), scene),
            Answer::Abandon { game, settings } if game == scene.state().game => {
                self.ask_for_game(settings, scene);
            }
            Answer::Abandon { .. } => {
                self.say("another game has begun meanwhile, and it goes on", scene);
            }
            Answer::GoTo(pos) => {
                self.take_the_cursor();
                self.board.go_to(pos);
            }
            Answer::GoToPlayer(id) => {
                self.on_answer(scene.cursor_of(id).map_or(Answer::Nothing, Answer::GoTo), scene);
            }
            Answer::Follow(id) => self.following = Following::Player(id),
            Answer::Watch(id) => self.watch(Some(id), scene),
            Answer::ListPeople(group) => {
                self.wanted_group = group;
                self.ask(Request::ListSpectators, scene);
            }
            Answer::ShowStandings => self.show(standings::page(scene, self.theme)),
            Answer::AskPassword => self.overlay = Some(menu::password()),
            Answer::Open(picker) => self.overlay = Some(Overlay::Picker(picker)),
        }
    }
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

pub fn confirm_new_game(settings: Option<Box<Settings>>, scene: Scene) -> Overlay {
    let game = scene.state().game;
    let question = format!("Game {game} is not over. Abandon it?");
    Overlay::Picker(confirmation("New game", &question, Answer::Abandon { game, settings }))
}

pub fn confirm_quit() -> Overlay {
    let question = "Friends are connected, and the room closes when you quit. Quit anyway?";
    Overlay::Picker(confirmation("Quit", question, Answer::Do(Action::Quit)))
}

pub fn confirmation(title: &str, question: &str, answer: Answer) -> Picker<Answer> {
    let choices =
        [Choice::new(Answer::Nothing, "No").key('n'), Choice::new(answer, "Yes").key('y')];
    Picker::new(title, choices).asking(question)
}
