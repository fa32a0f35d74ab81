//! What the screen makes of the server's messages.

use std::time::Duration;

use cosweep::{
    board::Pos,
    protocol::{ErrorCode, ServerMessage, Summary},
};

use super::{Ended, Following, RoomScreen, starting_point};
use crate::{
    news::Item,
    tui::{board::BoardView, results, scene::Scene},
    words,
};

/// More than the tallest sidebar shows.
const FEED_LENGTH: usize = 200;

impl RoomScreen {
    pub(super) fn on_drop(&mut self, cause: String, retry_in: Duration, scene: Scene) {
        self.dropped = Some((cause, scene.now + retry_in));
    }

    /// `scene` already holds what `message` changed.
    pub(super) fn on_message(&mut self, message: &ServerMessage, scene: Scene) {
        self.feed.extend(self.news.read(message, scene.mirror));
        self.feed.drain(..self.feed.len().saturating_sub(FEED_LENGTH));
        match message {
            ServerMessage::State(_) => self.on_state(scene),
            ServerMessage::Diff(diff) if diff.by != scene.you => {
                let changed = |&pos: &Pos| scene.mirror.cell(pos) != Some(Default::default());
                if let Some(pos) = self.pointing_at_hidden.filter(changed) {
                    self.snatched = Some((pos, scene.now));
                }
            }
            ServerMessage::Hint(hint) => {
                self.following = Following::Nobody;
                self.board.go_to(Pos::new(hint.row, hint.col));
                self.hint = Some(hint.clone());
            }
            ServerMessage::Summary(summary) => self.on_summary(summary, scene),
            // These only repeat what the screen is showing.
            ServerMessage::Error(refusal)
                if matches!(
                    refusal.code,
                    ErrorCode::Frozen | ErrorCode::GameOver | ErrorCode::StaleGame
                ) => {}
            ServerMessage::Error(refusal) => self.say(&refusal.message, scene),
            _ => {}
        }
        self.settle(scene);
    }

    fn on_state(&mut self, scene: Scene) {
        if self.dropped.take().is_some() {
            self.outbox.forget();
            self.say("connected again", scene);
        }
        let (game, size) = (scene.state().game, scene.state().settings.size());
        let resized = size != self.board.camera.board();
        if resized {
            self.board = BoardView::new(size, starting_point(scene));
        }
        if resized || game != self.game {
            self.outbox.forget();
            (self.game, self.hint, self.snatched) = (game, None, None);
        }
    }

    fn on_summary(&mut self, summary: &Summary, scene: Scene) {
        if self.ended.as_ref().is_none_or(|ended| ended.game != summary.game) {
            // Alone, nobody can start a rematch before the message has been read.
            if scene.others().next().is_some() {
                let outcome = words::outcome(scene.mirror, summary);
                self.feed.push(Item::Happened(format!("Game {}: {outcome}", summary.game)));
            }
            // Show the fatal mine to those who were looking elsewhere.
            if let Some(fatal) = summary.fatal.filter(|_| !self.board.camera.shows_everything()) {
                self.following = Following::Nobody;
                self.board.go_to(Pos::new(fatal.row, fatal.col));
            }
            self.toast = None;
        }
        self.ended = Some(Ended {
            game: summary.game,
            brief: results::brief(scene, summary, self.theme),
            full: results::full(scene, summary, self.theme),
        });
    }
}
