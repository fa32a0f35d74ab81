//! A room's screen, fed with messages and input by hand, on a clock that the test moves.

mod daily;
mod evenings;
mod huge;
mod input;
mod intent;
mod looks;
mod meaning;
mod mouse;
mod notices;
mod people;
mod races;
mod real_room;
mod restarts;
mod watching;

use std::time::{Duration, Instant};

use cosweep::{
    game::PlayerId,
    protocol::{Request, ServerMessage},
    remote::Mirror,
};
use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use serde_json::{Value, json};

use super::{Action, RoomOptions, RoomScreen};
use crate::tui::{
    charset::Charset,
    input::Input,
    scene::Scene,
    testing::{key, merged, painted},
    theme::Theme,
};

const ADA: u64 = 1;
const LEFT: MouseButton = MouseButton::Left;
const RIGHT: MouseButton = MouseButton::Right;
const SPECTATOR: u64 = 9;
/// The mines are at row 1, column 2 and at row 0, column 6. The cursor starts on row 2, column 3.
const MID_PLAY: [&str; 4] = ["B1EEEEE", "B1FEEEE", "B111EEE", "BBBBEEE"];

struct Fixture {
    screen: RoomScreen,
    mirror: Mirror,
    you: PlayerId,
    now: Instant,
    /// Of the latest request. They count from 1, leaving out cursors.
    last_id: i64,
    /// What has gone out, and no test has looked at.
    requests: Vec<Value>,
    counted: Vec<Value>,
}

/// ada's seat is the owner's, and any other a guest's.
fn player(id: u64, name: &str, score: i64) -> Value {
    let seat = real_room::STATE["players"][usize::from(id != ADA)].clone();
    merged(seat, json!({"id": id, "name": name, "score": score}))
}

/// A dealt coop game of ada and bob at `MID_PLAY`, but for `changes`.
fn state(changes: Value) -> Value {
    let position = json!({
        "board": MID_PLAY, "revealed": 12, "elapsed_ms": 7000, "cursors": [], "last_move": null,
        "players": [player(ADA, "ada", 3), player(2, "bob", 1)], "settings": {"custom": false},
    });
    let mut state = merged(merged(real_room::STATE.clone(), position), changes);
    let is_contest = state["settings"]["mode"] != "coop";
    if is_contest && state["status"] == "waiting" && state["countdown_ms"].is_null() {
        state["needs_start"] = true.into();
    }
    state
}

fn alone(changes: Value) -> Value {
    merged(json!({"players": [player(ADA, "ada", 3)]}), changes)
}

/// A move of bob's.
fn diff(changes: Value) -> Value {
    let diff = json!({"type": "diff", "seq": 3, "by": 2, "cells": [], "status": "playing",
                      "lives": 1, "revealed": 13, "flags": 1});
    merged(diff, changes)
}

fn at(kind: &str, row: u32, col: u32) -> Value {
    json!({"type": kind, "row": row, "col": col})
}

fn flag(row: u32, col: u32, on: bool) -> Value {
    merged(at("flag", row, col), json!({"on": on}))
}

fn hint(risk: f64) -> Value {
    json!({"type": "hint", "row": 0, "col": 2, "risk": risk, "exact": true, "because": "So."})
}

impl Fixture {
    fn of(you: u64, changes: Value) -> Self {
        let (you, now) = (PlayerId(you), Instant::now());
        let mirror = Mirror::new(serde_json::from_value(state(changes)).unwrap(), now);
        let link = Some("http://192.0.2.7:7529/r/den".to_owned());
        let options = RoomOptions { link, hosting: you == PlayerId(ADA), ..RoomOptions::default() };
        let screen = RoomScreen::new(
            options,
            Theme::Rich,
            Charset::Unicode,
            Scene { mirror: &mirror, you: Some(you), now },
        );
        let mut fixture = Self {
            screen,
            mirror,
            you,
            now,
            last_id: 0,
            requests: Vec::new(),
            counted: Vec::new(),
        };
        fixture.picture();
        fixture
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut RoomScreen, Scene) -> T) -> T {
        action(&mut self.screen, Scene { mirror: &self.mirror, you: Some(self.you), now: self.now })
    }

    fn hear(&mut self, message: Value) -> &mut Self {
        let message: ServerMessage = serde_json::from_value(message).unwrap();
        self.mirror.apply(&message, self.now);
        self.with(|screen, scene| screen.on_message(&message, scene));
        self.send_moves()
    }

    /// bob chords on a wrong flag.
    fn lose(&mut self) -> &mut Self {
        let result = |id, name, score, hit| json!({"id": id, "name": name, "score": score, "moves": 4, "mines_hit": hit, "hints": 0});
        let cells = json!([[0, 5, "WX"]]);
        self.hear(diff(json!({"status": "lost", "lives": 0, "cells": cells, "hits": [[2, 0, 6]]})));
        self.hear(json!({
            "type": "summary", "game": 1, "status": "lost", "seconds": 9.5, "three_bv": 6,
            "largest_plus": {"order": 2, "row": 2, "col": 4}, "winners": [], "hits": [[2, 0, 6]],
            "players": [result(ADA, "ada", 3, 0), result(2, "bob", 1, 1)],
            "fatal": {"by": 2, "row": 0, "col": 6, "risk": 0.5, "least_risk": 0.5, "forced": true, "exact": true},
        }))
    }

    fn input(&mut self, input: &Input) -> &mut Self {
        self.with(|screen, scene| screen.on_input(input, scene));
        self.send_moves()
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.input(&key(match character {
                '\r' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(character),
            }));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.input(&Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(LEFT), column, row);
        self.mouse(MouseEventKind::Up(LEFT), column, row)
    }

    /// The mouse, on a cell of the usual board.
    fn on_cell(&mut self, kind: MouseEventKind, row: u16, col: u16) -> &mut Self {
        self.mouse(kind, 10 + 4 * col, 4 + 2 * row)
    }

    fn click_cell_with(&mut self, button: MouseButton, row: u16, col: u16) -> &mut Self {
        self.on_cell(MouseEventKind::Down(button), row, col);
        self.on_cell(MouseEventKind::Up(button), row, col)
    }

    fn click_cell(&mut self, row: u16, col: u16) -> &mut Self {
        self.click_cell_with(LEFT, row, col)
    }

    fn wait(&mut self, ms: u64) -> &mut Self {
        self.now += Duration::from_millis(ms);
        self.screen.let_time_pass(self.now);
        self
    }

    /// As the screen's loop does before it draws.
    fn send_moves(&mut self) -> &mut Self {
        if self.screen.outbox.moves().next().is_some() {
            self.send();
        }
        self
    }

    fn send(&mut self) {
        for action in self.with(RoomScreen::actions) {
            if let Action::CountClick(request) = &action {
                self.counted.push(json!(request));
            }
            let Action::Send(request) = action else { continue };
            self.last_id += i64::from(!matches!(request, Request::Cursor { .. }));
            self.mirror.note_sent(self.you, self.last_id, &request, self.now);
            self.requests.push(serde_json::to_value(request).unwrap());
        }
    }

    /// The messages of this type that have gone out since the last look, or go out now.
    fn sent(&mut self, kinds: &[&str]) -> Vec<Value> {
        self.send();
        let requests = self.requests.drain(..);
        requests.filter(|request| kinds.iter().any(|kind| request["type"] == *kind)).collect()
    }

    /// The clicks that go out now only to be counted.
    fn counted(&mut self) -> Vec<Value> {
        self.send();
        std::mem::take(&mut self.counted)
    }

    fn moves(&mut self) -> Vec<Value> {
        self.sent(&["reveal", "chord", "flag"])
    }

    fn painted(&mut self, width: u16, height: u16, theme: Theme) -> ratatui::backend::TestBackend {
        self.with(|screen, scene| {
            painted(width, height, theme, |canvas| screen.draw(canvas, scene))
        })
    }

    fn picture(&mut self) -> String {
        self.painted(80, 20, Theme::Rich).to_string()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let picture = self.picture();
        assert!(picture.contains(text), "no {text:?} in\n{picture}");
        self
    }
}
