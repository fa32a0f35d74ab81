//! What is said under the board, and which keys are offered: whatever matters most just now.

use std::time::Duration;

use cosweep::{
    game::{Mode, Status},
    review,
};
use ratatui::text::{Line, Span};

use super::{Outage, RoomScreen, TICK, guidance, input::going_request};
use crate::{
    describe,
    tui::{board, canvas::KeyHint, scene::Scene, standings, watched},
};

impl RoomScreen {
    pub(super) fn message(&self, scene: Scene) -> Vec<Line<'static>> {
        let notice = self.notice.iter().filter(|_| self.outage.is_none());
        let notice = notice.map(|(text, _)| Line::styled(text.clone(), self.theme.bad()));
        notice.chain(self.state_of_play(scene)).collect()
    }

    fn state_of_play(&self, scene: Scene) -> Vec<Line<'static>> {
        let (theme, state) = (self.theme, scene.state());
        if let Some(outage) = &self.outage {
            return self.outage_message(outage, scene);
        }
        if let Some((toast, _)) = &self.toast {
            return vec![toast.clone()];
        }
        if let Some(terms) = self.options.daily.as_ref().filter(|_| state.needs_start) {
            return guidance::daily_card(terms, state.game, theme);
        }
        if self.is_covered {
            return guidance::lines(scene, theme);
        }
        if let Some(left) = scene.you.and_then(|you| scene.mirror.frozen_for(you, scene.now)) {
            return vec![Line::styled(
                format!("Frozen for {}", describe::seconds_left(left)),
                theme.cold(),
            )];
        }
        if self.awaited_hint.as_ref().is_some_and(|hint| scene.now >= hint.since + TICK) {
            return vec![Line::styled("Looking for a hint…", theme.muted())];
        }
        if let Some(line) = self.why.line(scene, theme) {
            return vec![line];
        }
        if let Some(hint) = &self.hint {
            let (mark, style) = board::hint_mark(hint, theme);
            return vec![
                vec![Span::styled(format!("Hint {mark} "), style), hint.because.clone().into()]
                    .into(),
            ];
        }
        let mut lines = match (&self.ended, guidance::lines(scene, theme)) {
            (Some(ended), _) if ended.game == state.game => {
                let news = ended.news.first().cloned().or_else(|| standings::line(scene, theme));
                ended.brief.iter().cloned().chain(news).collect()
            }
            (Some(ended), guidance) if state.status == Status::Waiting => {
                // The rules are told once for each mode.
                let told = if ended.mode == scene.mode() { 1 } else { 2 };
                guidance.into_iter().take(told).chain([ended.headline(scene, theme)]).collect()
            }
            (_, guidance) => guidance,
        };
        if let Some((point, _)) = self.points.last() {
            lines.truncate(1);
            let text = describe::point(scene.mirror, point) + ".";
            lines.push(Line::styled(text, scene.colour(point.by, theme)));
        }
        lines
    }

    fn outage_message(&self, outage: &Outage, scene: Scene) -> Vec<Line<'static>> {
        let muted = |text: &str| Line::styled(describe::sentence(text), self.theme.muted());
        let (headline, detail) = match outage {
            Outage::Stalled => {
                ("No answer from the server…".to_owned(), muted("your moves may still arrive"))
            }
            Outage::Dropped { cause, retry_at } => {
                let wait = retry_at.saturating_duration_since(scene.now);
                let when = if wait > Duration::from_secs(1) {
                    format!(" in {}.", describe::seconds_left(wait))
                } else {
                    "…".to_owned()
                };
                let cause = muted(cause.trim_start_matches("the connection was lost: "));
                (format!("Connection lost. Reconnecting{when}"), cause)
            }
            Outage::ClosedByHost => {
                let result = self.ended.as_ref().map(|ended| ended.headline(scene, self.theme));
                let hope = || muted("if they resume it, you are back in by yourself");
                ("The host closed the room.".to_owned(), result.unwrap_or_else(hope))
            }
        };
        let detail = self.toast.as_ref().map_or(detail, |(toast, _)| toast.clone());
        vec![Line::styled(headline, self.theme.bad()), detail]
    }

    /// In order of importance, but for the last two, which are always shown.
    pub(super) fn key_hints(&self, scene: Scene) -> Vec<KeyHint> {
        let (state, host, plays) = (scene.state(), scene.is_host(), scene.me().is_some());
        let (over, lobby) = (state.status.has_ended(), scene.is_lobby());
        let in_play = scene.you.is_some_and(|you| scene.mirror.is_in_play(you));
        let moves = in_play && !over && !lobby && !state.paused;
        let scrolls = !self.board.camera.shows_everything() && !self.shows_track(scene);
        // An open coop game waits for nobody to be ready.
        let going = going_request(scene, &self.options)
            .filter(|_| lobby || scene.is_contest() || !moves && !over);
        let arranges = host && !self.is_covered && !state.settings.options.daily;
        let offers = [
            (("n", "next race"), self.offers_next_race(scene)),
            (("s", going.as_ref().map_or("", |(_, word)| word)), going.is_some()),
            (("b", "add a bot"), lobby && arranges),
            (
                ("n", if state.settings.options.daily { "again" } else { "rematch" }),
                over && plays && !state.public_race,
            ),
            (("y", "why"), self.why.question(scene).is_some() && self.why.answer.is_none()),
            (("space", "reveal"), moves),
            (("f", "flag"), moves && state.settings.mode != Mode::Flags),
            (("i", "hint"), moves && !scene.is_contest()),
            (("tab", "next board"), watched::next(scene, None).is_some() && !over),
            (
                ("esc", if scene.is_racer() { "your board" } else { "leader" }),
                self.has_chosen_a_board(),
            ),
            (("c", "invite"), self.options.hosting && state.status == Status::Waiting),
            (("v", "review"), over && review::applies_to(&state.settings).is_ok()),
            (("e", "results"), over),
            (("r", "replay"), over),
            (("o", "settings"), arranges && state.status != Status::Playing),
            (("u", "edge"), state.has_map),
            (("w", "map"), state.has_map),
            (("m", "more"), true),
            (("g", "go to"), scrolls),
            (("tab", "follow"), scrolls && !scene.is_race() && scene.others().next().is_some()),
            (("t", "chat"), self.options.link.is_some() && !self.is_muted(scene)),
            (("c", "invite"), self.options.hosting && state.status != Status::Waiting),
            (("tab", "next board"), watched::next(scene, None).is_some() && over),
            (("e", "last game"), !over && self.last_game(scene).is_some()),
            (
                ("n", "new game"),
                host && state.status == Status::Playing && scene.reserved_for().is_none(),
            ),
            (("p", "players"), state.players.len() > 1),
            (("?", "keys"), true),
            (("q", if self.options.returns { "menu" } else { "quit" }), true),
        ];
        offers.into_iter().filter(|(_, offered)| *offered).map(|(hint, _)| hint).collect()
    }
}
