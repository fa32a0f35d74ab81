//! What the screen makes of the server's messages.

use std::time::Duration;

use cosweep::{
    board::{Cell, Pos},
    game::Status,
    protocol::{
        ErrorCode, GameList, Hint, Notice, NoticeKind, Point, Refusal, Replay, Request,
        ServerMessage, Summary,
    },
    remote::{Event, Mirror},
};
use ratatui::text::Line;

use super::{
    Action, Ended, Following, LastGameView, NOTICE_TIME, Outage, POINT_TIME, RoomScreen,
    intent::Intent, is_covered, map, menu, overlays::Overlay, pages, players, starting_point,
};
use crate::{
    describe,
    feed::Item,
    tui::{board::BoardView, replay::ReplayScreen, results, scene::Scene, standings},
};

/// More than the tallest sidebar shows.
const FEED_LENGTH: usize = 200;

impl RoomScreen {
    pub(super) fn on_event(&mut self, event: &Event, scene: Scene) {
        match event {
            Event::Message(message) => self.on_message(message, scene),
            Event::Stalled => self.outage = Some(Outage::Stalled),
            Event::Recovered => self.outage = None,
            Event::Dropped { cause, .. } if cause.is_closed_by_host() => {
                self.go_offline(Outage::ClosedByHost);
            }
            Event::Dropped { cause, retry_in, .. } => {
                self.on_drop(cause.to_string(), *retry_in, scene);
            }
            _ => {}
        }
    }

    pub(super) fn on_drop(&mut self, cause: String, retry_in: Duration, scene: Scene) {
        self.go_offline(Outage::Dropped { cause, retry_at: scene.now + retry_in });
    }

    fn go_offline(&mut self, outage: Outage) {
        if !self.is_offline() {
            (self.toast, self.awaited_hint) = (None, None);
        }
        self.early_presses = None;
        self.outage = Some(outage);
    }

    /// `scene` already holds what `message` changed.
    pub(super) fn on_message(&mut self, message: &ServerMessage, scene: Scene) {
        if let ServerMessage::Hinted { by } = message {
            // A run of hints would push the chat out of sight.
            self.feed.retain(|item| !matches!(item, Item::Hinted(earlier, _) if earlier == by));
        }
        let items = self.tracker.read(message, scene.mirror).into_iter();
        self.feed.extend(items.filter(|item| !matches!(item, Item::Shown(_))));
        self.feed.drain(..self.feed.len().saturating_sub(FEED_LENGTH));
        match message {
            ServerMessage::State(_) => self.on_state(scene),
            ServerMessage::Diff(diff) => self.intent.others_changes.on_diff(diff, scene),
            ServerMessage::Hint(hint) => self.on_hint(hint, scene),
            ServerMessage::Ack { id } => {
                self.unanswered_chat.retain(|(line, _)| Some(*line) != *id);
                self.explain_idle_chord(scene);
                if let Some((_, done)) = self.unconfirmed.take_if(|(sent, _)| Some(*sent) == *id) {
                    self.say(done, scene);
                }
            }
            ServerMessage::SpectatorList(list) if self.overlay.is_none() => {
                self.overlay = Some(players::group(self.wanted_group, list, scene));
            }
            ServerMessage::ChatRemoved { by } => {
                self.feed.retain(|item| !matches!(item, Item::Chat(chat) if chat.by == *by));
            }
            ServerMessage::Map(map) if self.overlay.is_none() => {
                self.show(map::page(map, self.board.cursor(), self.theme));
            }
            // A late answer must not take the cursor from someone who has gone on.
            ServerMessage::Edge(edge)
                if self.edge_sought_from.take() == Some(self.board.cursor()) =>
            {
                self.take_the_cursor();
                self.board.go_to(Pos::new(edge.row, edge.col));
                self.recogniser.on_target_replaced(scene.now);
            }
            ServerMessage::Boards(changed) => self.on_boards(changed, scene),
            ServerMessage::Notice(notice) => self.on_notice(notice, scene),
            // A mute that still holds is told again.
            ServerMessage::Welcome(_) => self.is_muted = false,
            ServerMessage::Point(point) => self.on_point(point, scene),
            ServerMessage::Standings(_) => self.offer_podium(scene),
            ServerMessage::Summary(summary) => self.on_summary(summary, scene),
            ServerMessage::Error(refusal) => self.on_refusal(refusal, scene),
            _ => {}
        }
        self.why.on_message(message, scene);
        self.attention.on_message(scene);
        self.settle(scene);
    }

    fn on_notice(&mut self, notice: &Notice, scene: Scene) {
        if let NoticeKind::Muted | NoticeKind::Unmuted | NoticeKind::MadeHost = notice.what {
            self.is_muted = notice.what == NoticeKind::Muted;
        }
        self.notice = Some((notice.message.clone(), scene.now + NOTICE_TIME));
    }

    /// Whether the user's chat and pointing would be refused.
    pub(super) fn is_muted(&self, scene: Scene) -> bool {
        scene.me().map_or(self.is_muted, |me| me.muted)
    }

    fn on_point(&mut self, point: &Point, scene: Scene) {
        self.points.retain(|(earlier, _)| earlier.by != point.by);
        self.points.push((point.clone(), scene.now + POINT_TIME));
    }

    /// It waits for the end of a game, and does not take the place of what the user has opened.
    pub(super) fn offer_podium(&mut self, scene: Scene) {
        let is_due = scene.state().podium && scene.state().status != Status::Playing;
        if std::mem::replace(&mut self.has_seen_podium, is_due) || !is_due {
            return;
        }
        match self.overlay {
            None => self.show(standings::page(scene, self.theme)),
            Some(_) => self.say("the evening has ended; m shows the podium", scene),
        }
    }

    fn on_refusal(&mut self, refusal: &Refusal, scene: Scene) {
        use ErrorCode::{Frozen, GameOver, StaleGame};
        self.awaited_hint = None;
        let chat = self.unanswered_chat.extract_if(.., |(line, _)| Some(*line) == refusal.id);
        self.feed.extend(chat.map(|(_, text)| Item::Notice(format!("not sent: {text}"))));
        match refusal.code {
            // These only repeat what the screen is showing.
            Frozen | GameOver => {}
            StaleGame if self.day_end(scene).is_some() && !self.asked_new_game => {
                self.say(&refusal.message, scene);
                self.renew_terms(scene);
            }
            StaleGame => self.asked_new_game = false,
            _ => {
                (self.asked_new_game, self.early_presses) = (false, None);
                self.say(&refusal.message, scene);
            }
        }
    }

    fn on_hint(&mut self, hint: &Hint, scene: Scene) {
        self.hint = Some(hint.clone());
        let awaited = self.awaited_hint.take();
        if awaited.as_ref().is_some_and(|awaited| !awaited.leads_cursor) {
            return;
        }
        self.following = Following::Nobody;
        self.board.go_to(Pos::new(hint.row, hint.col));
        if hint.risk > 0.0 {
            self.recogniser.on_target_replaced(scene.now);
        } else if awaited.is_some_and(|awaited| awaited.pressed) {
            self.outbox.send(Request::reveal(self.board.cursor()));
        }
    }

    /// Says why nothing came of a chord, where there was something left to open.
    fn explain_idle_chord(&mut self, scene: Scene) {
        let Some(pos) = self.chorded.take() else { return };
        let Some(Cell::Open(number)) = scene.mirror.cell(pos) else { return };
        let around: Vec<Cell> = scene
            .state()
            .settings
            .size()
            .neighbours(pos)
            .filter_map(|pos| scene.mirror.cell(pos))
            .collect();
        let marked =
            around.iter().filter(|cell| matches!(cell, Cell::Flag | Cell::Exploded)).count();
        if around.contains(&Cell::Hidden) && marked != usize::from(number) {
            let flags = describe::count(number, "flag");
            self.say(&format!("this {number} opens its neighbours when it touches {flags}, and it touches {marked}"), scene);
        }
    }

    fn on_state(&mut self, scene: Scene) {
        if self.is_offline() {
            self.outage = None;
            self.outbox.forget();
            let swap = if scene.state().game == self.game { "" } else { ", in a new game" };
            self.say(&format!("connected again{swap}"), scene);
        }
        self.has_seen_podium &= scene.state().podium;
        self.intent.others_changes.on_state(scene.state());
        let was_paused = std::mem::replace(&mut self.is_paused, scene.state().paused);
        if was_paused != self.is_paused && !scene.is_solo() {
            self.recogniser.on_target_replaced(scene.now);
        }
        if std::mem::replace(&mut self.is_covered, is_covered(scene)) != self.is_covered {
            self.toast = None;
            // One who is reading would miss the start.
            if scene.is_counting_down() && scene.me().is_some_and(|me| !me.benched) {
                self.overlay.take_if(|overlay| overlay.is_for_reading());
            }
        }
        let (game, size) = (scene.state().game, scene.state().settings.size());
        let resized = size != self.board.camera.board();
        if resized {
            self.own_place = starting_point(scene, None);
            self.board = BoardView::new(size, self.own_place);
        }
        // A game that ended unseen outdates the result that is kept.
        self.ended.take_if(|ended| Some(ended.game) < scene.state().previous_game);
        if resized || game != self.game {
            self.outbox.forget();
            (self.game, self.hint, self.awaited_hint) = (game, None, None);
            self.why = Default::default();
            self.points.clear();
            self.renew_terms(scene);
            self.race = Default::default();
            if self.watched.take().is_some() {
                self.following = Following::Nobody;
            }
            self.intent = Intent::new(scene.state());
            if !std::mem::take(&mut self.asked_new_game) && !scene.is_solo() {
                self.recogniser.on_target_replaced(scene.now);
            }
            self.play_early_presses(scene);
            if scene.me().is_none() && self.following == Following::Nobody {
                self.following = Following::Anybody;
            }
        }
    }

    fn on_summary(&mut self, summary: &Summary, scene: Scene) {
        if self.ended.as_ref().is_none_or(|ended| ended.game != summary.game) {
            // Alone, nobody can start a rematch before the message has been read.
            if scene.others().next().is_some() {
                let outcome = describe::outcome(scene.mirror, summary);
                self.feed.push(Item::Notice(format!("Game {}: {outcome}", summary.game)));
            }
            // Show the fatal mine to those who were looking elsewhere.
            if let Some(fatal) = summary.fatal.filter(|_| !self.board.camera.shows_everything()) {
                self.following = Following::Nobody;
                self.board.go_to(Pos::new(fatal.row, fatal.col));
            }
            self.toast = None;
            if scene.me().is_some() && !scene.state().settings.custom {
                self.outbox.push(Action::FetchNews { game: summary.game });
            }
        }
        self.remember_result(summary, scene);
    }

    pub(super) fn on_news(&mut self, game: u64, lines: Vec<String>) {
        if let Some(ended) = self.ended.as_mut().filter(|ended| ended.game == game) {
            ended.news = lines.into_iter().map(Line::from).collect();
            ended.news.iter_mut().take(1).for_each(|line| line.style = self.theme.good());
        }
    }

    fn remember_result(&mut self, summary: &Summary, scene: Scene) {
        let known = self.ended.take().filter(|ended| ended.game == summary.game);
        self.ended = Some(Ended {
            news: known.map(|ended| ended.news).unwrap_or_default(),
            game: summary.game,
            mode: scene.mode(),
            brief: results::brief(scene, summary, self.theme),
            full: results::full(scene, summary, self.theme),
        });
    }

    pub(super) fn on_games(&mut self, list: &GameList, scene: Scene) {
        if list.games.is_empty() {
            self.say("no game has ended yet", scene);
        } else if self.overlay.is_none() {
            self.overlay = Some(menu::past_games(list));
        }
    }

    /// Shows what was asked of a replay that has now come, unless the user has gone on to type or
    /// choose something.
    pub(super) fn on_replay(&mut self, replay: Replay, view: LastGameView, scene: Scene) {
        if self.ended.is_none() && self.last_game(scene) == Some(replay.game) {
            let mut end = Mirror::before(&replay, replay.settings.size().rect());
            end.replay_to(&replay, replay.steps.len());
            self.remember_result(&replay.summary, Scene { mirror: &end, ..scene });
        }
        if self.overlay.is_none() {
            self.overlay = match view {
                LastGameView::Results => self.ended.as_ref().map(pages::results).map(Overlay::Page),
                LastGameView::Replay | LastGameView::Review => {
                    let viewer = ReplayScreen::new(replay, scene.now).seen_by(scene.you);
                    let mut viewer =
                        if self.options.sandboxed { viewer } else { viewer.offering_to_save() };
                    if let LastGameView::Review = view {
                        viewer.toggle_review();
                    }
                    Some(Overlay::Replay(viewer.into()))
                }
            };
        }
    }
}
