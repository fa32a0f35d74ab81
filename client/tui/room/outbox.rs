//! What is about to go out, with cursors and views merged so that they keep under the rate limit.

use std::time::{Duration, Instant};

use cosweep::{
    board::{Pos, Rect},
    protocol::{Replay, Request},
};

use crate::describe::daily::DailyTerms;
use crate::tui::{
    board::{BoardView, covers},
    scene::Scene,
};

/// The server passes cursors on no more often than this.
const CURSOR_INTERVAL: Duration = Duration::from_millis(100);
/// A view costs as much as four other messages.
const VIEW_INTERVAL: Duration = Duration::from_millis(150);
/// A view that has not come by then was refused or lost.
const VIEW_TIMEOUT: Duration = Duration::from_secs(1);

/// What the screen wants done in the world outside.
pub enum Action {
    Send(Request),
    FetchReplay {
        game: u64,
        view: LastGameView,
    },
    FetchGames {
        before: Option<u64>,
    },
    /// Asks what this game means for the records.
    FetchNews {
        game: u64,
    },
    RenewTerms(Box<DailyTerms>),
    /// Sends a move that changes nothing, since it counts for efficiency.
    CountClick(Request),
    SaveReplay(Box<Replay>),
    NextRace,
    Quit,
}

#[derive(Clone, Copy)]
pub enum LastGameView {
    Results,
    Replay,
    Review,
}

#[derive(Default)]
pub struct Outbox {
    actions: Vec<Action>,
    cursor: Option<(Pos, Instant)>,
    view: Option<(Rect, Instant)>,
    due: Option<Instant>,
}

impl Outbox {
    pub fn push(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn send(&mut self, request: Request) {
        self.push(Action::Send(request));
    }

    pub fn moves(&self) -> impl Iterator<Item = &Request> {
        self.actions.iter().filter_map(|action| match action {
            Action::Send(request) if request.is_move() => Some(request),
            _ => None,
        })
    }

    pub fn take(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    /// When something that was held back may go.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// After a reconnect or a new game, the server knows neither the cursor nor the view.
    pub fn forget(&mut self) {
        (self.cursor, self.view) = (None, None);
    }

    /// Asks for the next window before it is needed, and with `points` tells where the cursor is.
    pub fn keep_server_posted(&mut self, board: &BoardView, points: bool, scene: Scene) {
        self.due = None;
        let cursor = board.cursor();
        if points && self.cursor.is_none_or(|(told, _)| told != cursor) {
            let earliest = self.cursor.map(|(_, at)| at + CURSOR_INTERVAL);
            if self.is_time(earliest, scene.now) {
                self.cursor = Some((cursor, scene.now));
                self.send(Request::cursor(cursor));
            }
        }

        let needed = board.camera.needed();
        if !covers(scene.state().view, needed) {
            let wait = |asked| if covers(asked, needed) { VIEW_TIMEOUT } else { VIEW_INTERVAL };
            if self.is_time(self.view.map(|(asked, at)| at + wait(asked)), scene.now) {
                let window = board.camera.next_window();
                self.view = Some((window, scene.now));
                self.send(Request::view(window));
            }
        }
    }

    fn is_time(&mut self, earliest: Option<Instant>, now: Instant) -> bool {
        let later = earliest.filter(|&earliest| earliest > now);
        self.due = self.due.into_iter().chain(later).min();
        later.is_none()
    }
}
