//! What comes of answering what is open on top of a room.

use cosweep::protocol::Request;

use super::{
    Following, RoomScreen, menu,
    outbox::Action,
    overlays::{Answer, Overlay, chat},
};
use crate::tui::{
    dialog::{Dialog, Page, Reply},
    input::Input,
    replay::Wish,
    scene::Scene,
    standings,
};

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
            self.recogniser.mark_handled(input, scene.now);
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
