//! What each key does, and what comes of a press on a cell.

use cosweep::{
    board::Cell,
    game::Status,
    protocol::{BotLevel, Request, SitOut},
    remote::Shown,
};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{
    Action, AwaitedHint, Following, LastGameView, RoomOptions, RoomScreen,
    buttons::Buttons,
    guidance,
    intent::{Gesture, Target},
    menu, overlays, pages, players,
    why::{self, Why},
};
use crate::tui::{
    input::{Input, as_shortcut},
    scene::Scene,
};

const MUTED: &str = "you are muted, so you cannot chat or point";

impl RoomScreen {
    pub(super) fn on_input(&mut self, input: &Input, scene: Scene) {
        self.attention.on_input(input, scene.now);
        if self.recogniser.is_repeat(input, scene.now) {
            return;
        }
        if matches!(input, Input::Key(_)) {
            self.chorded = None;
        }
        self.overlay.take_if(|overlay| overlay.gives_way_to(input));
        match input {
            _ if self.overlay.is_some() => {
                self.buttons = Buttons::default();
                self.on_overlay_input(input, scene);
            }
            Input::Key(key) => self.on_key(as_shortcut(*key), scene),
            Input::Mouse(mouse) => self.on_mouse(*mouse, scene),
            _ => {}
        }
        self.settle(scene);
    }

    fn on_key(&mut self, key: KeyEvent, scene: Scene) {
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return;
        }
        self.toast = None;
        if self.board.steer(key) {
            return self.take_the_cursor();
        }
        match key.code {
            KeyCode::Esc if self.watched.is_some() => self.stop_watching(scene),
            KeyCode::Esc => {
                (self.following, self.hint, self.why) = (Following::Nobody, None, Why::default());
            }
            KeyCode::Char('t') if self.is_muted(scene) => self.say(MUTED, scene),
            KeyCode::Char('t') => self.overlay = Some(overlays::chat()),
            KeyCode::Char(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
                self.say("the keys are Latin letters; switch your keyboard's layout", scene);
            }
            KeyCode::Char(letter @ ('a' | 'd' | 'u'..='w' | 'y'))
                if !self.is_command(letter, scene) =>
            {
                self.recogniser.on_typing(scene.now);
            }
            KeyCode::Char(_) | KeyCode::Enter if self.recogniser.is_typing(scene.now) => {
                self.recogniser.on_typing(scene.now);
                self.say("that looked like text, so it was ignored; t opens the chat", scene);
            }
            KeyCode::Char(' ' | 'f' | 'n') | KeyCode::Enter | KeyCode::F(2)
                if !self.recogniser.is_key_aimed(scene.now) => {}
            KeyCode::Enter if scene.is_lobby() && scene.is_host() => self.get_going(scene),
            KeyCode::Char(' ') | KeyCode::Enter => match &mut self.awaited_hint {
                Some(awaited) if awaited.leads_cursor => awaited.pressed = true,
                _ => self.play(Gesture::Open, self.target(scene), scene),
            },
            KeyCode::Char('f') => self.play(Gesture::Flag, self.target(scene), scene),
            KeyCode::F(2) if scene.is_solo() && !scene.state().settings.options.daily => {
                self.ask_for_game(None, scene);
            }
            KeyCode::F(2) => self.on_command('n', scene),
            KeyCode::Char(letter) => self.on_command(letter, scene),
            KeyCode::Tab if scene.is_race() => self.watch_next(scene),
            KeyCode::Tab => self.follow_next(scene),
            _ => {}
        }
    }

    /// Of the letters that mostly give typing away.
    fn is_command(&self, letter: char, scene: Scene) -> bool {
        match letter {
            'u' | 'w' => scene.state().has_map,
            'y' => self.why.question(scene).is_some(),
            'v' => self.last_game(scene).is_some() && scene.state().status != Status::Playing,
            _ => false,
        }
    }

    fn on_command(&mut self, letter: char, scene: Scene) {
        match letter {
            'i' => {
                let awaited = AwaitedHint { since: scene.now, leads_cursor: true, pressed: false };
                self.awaited_hint = (scene.me().is_some() && !self.is_offline()).then_some(awaited);
                self.ask(Request::Hint, scene);
            }
            'y' => self.why.question(scene).into_iter().for_each(|why| self.outbox.send(why)),
            's' => self.get_going(scene),
            'm' => self.overlay = Some(menu::menu(scene, self.options.link.is_some())),
            'n' if self.offers_next_race(scene) => self.outbox.push(Action::NextRace),
            'x' => self.point(scene),
            'n' | 'o' if let Some(owner) = scene.reserved_for() => {
                self.say(
                    &format!("only {}, who owns the room, can end this game", owner.name),
                    scene,
                );
            }
            'n' => self.propose_new_game(None, scene),
            'z' => self.large_cells = !self.large_cells,
            'g' => self.overlay = Some(overlays::go_to(scene)),
            'p' => self.overlay = Some(players::list(scene, &self.feed, self.own_place)),
            '?' => self.show(pages::keys(self.theme)),
            'o' | 'b' if scene.state().settings.options.daily => {
                self.say("this room is for the daily board alone", scene)
            }
            'o' | 'b' if !scene.is_host() => self.say("that is up to the host", scene),
            'o' => self.overlay = Some(overlays::settings(self.usual_settings(scene))),
            'b' => self.outbox.push(Action::Send(Request::AddBot { level: BotLevel::default() })),
            'c' => self.show_invitation(scene),
            'e' => self.show_last_game(LastGameView::Results, scene),
            'r' => self.show_last_game(LastGameView::Replay, scene),
            'v' => self.show_last_game(LastGameView::Review, scene),
            'w' => self.outbox.send(Request::Map),
            'u' => {
                let from = *self.edge_sought_from.insert(self.board.cursor());
                self.outbox.send(Request::Edge { row: from.row.into(), col: from.col.into() });
            }
            'q' => self.quit(scene),
            _ => {}
        }
    }

    /// Does whatever brings the user nearer to playing.
    fn get_going(&mut self, scene: Scene) {
        match going_request(scene, &self.options) {
            Some((request, _)) => self.ask(request, scene),
            None if scene.state().status.has_ended() && scene.is_host() => {
                self.say("this game is over; n makes the next", scene);
            }
            None if let Some(why) = scene.me().and_then(|me| guidance::why_idle(me, scene)) => {
                self.say(&why, scene);
            }
            None if scene.is_counting_down() || scene.state().public_race => {}
            // The server says why not.
            None => self.ask(Request::Start { date: None }, scene),
        }
    }

    pub(super) fn point(&mut self, scene: Scene) {
        if self.is_muted(scene) {
            return self.say(MUTED, scene);
        }
        let pos = self.board.cursor();
        self.ask(Request::Point { row: pos.row.into(), col: pos.col.into() }, scene);
    }

    /// The user has put the cursor somewhere, and nothing that comes later may move it.
    pub(super) fn take_the_cursor(&mut self) {
        self.following = Following::Nobody;
        self.awaited_hint.iter_mut().for_each(|awaited| awaited.leads_cursor = false);
        self.recogniser.on_steering();
    }

    /// The cell under the cursor.
    pub(super) fn target(&self, scene: Scene) -> Target {
        match self.early_presses {
            Some(_) => Target::hidden(self.board.cursor(), scene.now),
            None => self.intent.look(self.board.cursor(), scene),
        }
    }

    pub(super) fn play(&mut self, gesture: Gesture, target: Target, scene: Scene) {
        if let Some(presses) = &mut self.early_presses {
            return presses.push((gesture, target.pos));
        } else if self.is_covered || self.watched.is_some() {
            return;
        } else if let Some(why) = scene.me().and_then(|me| guidance::why_idle(me, scene))
            && !scene.state().status.has_ended()
        {
            return self.say(&why, scene);
        }
        // While following, the cursor is where someone else points.
        if matches!(self.following, Following::Player(_)) && scene.me().is_some() {
            self.following = Following::Nobody;
            return;
        }
        let is_mine = target.seen == Some(Shown::Known(Cell::Exploded));
        let is_guarded = gesture == Gesture::Open
            && target.seen == Some(Shown::Known(Cell::Flag))
            && scene.has_plain_flags();
        if let Some(the_move) = self.intent.move_for(gesture, target, scene) {
            self.chorded = matches!(the_move, Request::Chord { .. }).then_some(target.pos);
            self.own_place = target.pos;
            if self.may_ask(&the_move, scene) {
                self.intent.on_move(&the_move, scene.now);
                self.outbox.send(the_move);
            }
            return;
        }
        if gesture == Gesture::Open && is_mine && !scene.is_contest() {
            return self.outbox.send(why::about(target.pos));
        }
        self.count_idle_click(gesture, target.pos, scene);
        if is_guarded && !scene.state().status.has_ended() {
            self.say("that cell has a flag; f takes it off", scene);
        }
    }

    /// Makes the presses that came before the new board did, each on what those before it leave.
    pub(super) fn play_early_presses(&mut self, scene: Scene) {
        let (Some(presses), Some(you)) = (self.early_presses.take(), scene.you) else { return };
        for (gesture, pos) in presses {
            let mut mirror = scene.mirror.clone();
            for (id, the_move) in (0..).zip(self.outbox.moves()) {
                mirror.note_sent(you, id, the_move, scene.now);
            }
            let scene = Scene { mirror: &mirror, ..scene };
            self.play(gesture, self.intent.look(pos, scene), scene);
        }
    }

    /// Sends a request that only a player may make.
    pub(super) fn ask(&mut self, request: Request, scene: Scene) {
        if self.may_ask(&request, scene) {
            self.outbox.send(request);
        }
    }

    /// Where not, it says why.
    pub(super) fn may_ask(&mut self, request: &Request, scene: Scene) -> bool {
        if scene.me().is_none() && *request != Request::TakeSeat {
            self.say("you are watching; the menu, m, takes a seat", scene);
        } else if self.is_offline() {
            self.say("that was not sent; do it again once the connection is back", scene);
        } else {
            return true;
        }
        false
    }

    fn show_last_game(&mut self, view: LastGameView, scene: Scene) {
        match (self.last_game(scene), &self.ended, view) {
            (None, ..) => self.say("no game has ended yet", scene),
            (_, Some(ended), LastGameView::Results) => self.show(pages::results(ended)),
            (Some(game), ..) => self.outbox.push(Action::FetchReplay { game, view }),
        }
    }

    fn quit(&mut self, scene: Scene) {
        let has_company = scene.state().spectators > 0 || scene.others().any(|player| !player.bot);
        if self.options.hosting && has_company {
            self.overlay = Some(overlays::confirm_quit(
                "Friends are connected, and the room closes when you leave.",
            ));
        } else if self.is_in_ranked_attempt(scene) {
            self.overlay = Some(overlays::confirm_quit(
                "Your ranked attempt's clock runs on, and you get a place in the ranking only if \
                 you come back and finish.",
            ));
        } else {
            self.outbox.push(Action::Quit);
        }
    }

    fn follow_next(&mut self, scene: Scene) {
        let others: Vec<_> = scene.others().map(|player| player.id).collect();
        let current = others.iter().position(|&id| Some(id) == self.followed(scene));
        match others.iter().cycle().nth(current.map_or(0, |index| index + 1)) {
            Some(&next) => self.following = Following::Player(next),
            None => self.say("there is nobody to follow", scene),
        }
    }
}

/// What `s` asks for just now, and the word for it.
pub(super) fn going_request(
    scene: Scene,
    options: &RoomOptions,
) -> Option<(Request, &'static str)> {
    let (state, me) = (scene.state(), scene.me()?);
    let is_between_games = state.status != Status::Playing && !scene.is_counting_down();
    Some(match me.host {
        true if state.paused => (Request::Pause { on: false }, "go on"),
        true if scene.is_lobby() && is_between_games => {
            (options.daily.as_ref().map_or(Request::Start { date: None }, |it| it.start()), "start")
        }
        _ if me.sit_out == Some(SitOut::Benched) => return None,
        _ if me.sitting_out => (Request::TakeSeat, "play again"),
        false if state.public_race && !scene.is_lobby() => return None,
        false if is_between_games => {
            (Request::Ready { on: !me.ready }, if me.ready { "not ready" } else { "ready" })
        }
        _ => return None,
    })
}
