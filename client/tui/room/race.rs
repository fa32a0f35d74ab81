//! Looking at the other racers' boards.

use cosweep::{game::PlayerId, protocol::Boards};
use crossterm::event::MouseEvent;
use ratatui::{layout::Position, text::Line};

use super::{Following, RoomScreen};
use crate::{
    describe,
    tui::{canvas::Canvas, layout::Layout, race::Tiles, scene::Scene, watched},
};

impl RoomScreen {
    /// Someone with no board of their own follows the leader, until they choose or steer.
    pub(super) fn settle_watched(&mut self, scene: Scene) {
        self.race.places.update(scene);
        self.watched.take_if(|id| !scene.mirror.has_copy_of(*id));
        let has_chosen =
            self.watched.is_some() && (self.race.is_pinned || self.following == Following::Nobody);
        if !scene.is_racer() && !has_chosen && self.watched != self.race.places.leader(scene) {
            self.stop_watching(scene);
        }
    }

    pub(super) fn watch_next(&mut self, scene: Scene) {
        let order = &self.race.places.order;
        let mut choices: Vec<_> = watched::choices(scene).collect();
        choices.sort_by_key(|id| order.iter().position(|other| other == id));
        let Some(&first) = choices.first() else {
            return self.say("there is no other board to see yet", scene);
        };
        let current = choices.iter().position(|&id| Some(id) == self.watched);
        let next = choices.get(current.map_or(0, |at| at + 1)).copied();
        self.watch(next.or(Some(first).filter(|_| !scene.is_racer())), scene);
    }

    /// `None` is one's own board.
    pub(super) fn watch(&mut self, racer: Option<PlayerId>, scene: Scene) {
        (self.watched, self.race.is_pinned) = (racer, true);
        self.following = racer.map_or(Following::Nobody, Following::Player);
        self.go_to_latest_change(scene);
    }

    /// Goes back to one's own board, or else to the leader's.
    pub(super) fn stop_watching(&mut self, scene: Scene) {
        self.watch(self.race.places.leader(scene).filter(|_| !scene.is_racer()), scene);
        self.race.is_pinned = false;
    }

    /// Whether the user has chosen a board, and could go back from it.
    pub(super) fn has_chosen_a_board(&self) -> bool {
        self.watched.is_some() && self.race.is_pinned
    }

    /// Says whether the press was on another board. One who is racing cannot lose theirs by a slip.
    pub(super) fn watch_at(&mut self, mouse: MouseEvent, scene: Scene) -> bool {
        let at = Position::new(mouse.column, mouse.row);
        let is_racing = scene.you.is_some_and(|you| scene.mirror.is_in_play(you))
            && !scene.state().status.has_ended();
        let pressed = self.race.shown.iter().find(|(area, _)| area.contains(at) && !is_racing);
        pressed.copied().map(|(_, racer)| self.watch(Some(racer), scene)).is_some()
    }

    pub(super) fn on_boards(&mut self, changed: &Boards, scene: Scene) {
        if changed.boards.iter().any(|board| self.following == Following::Player(board.id)) {
            self.go_to_latest_change(scene);
        }
    }

    fn go_to_latest_change(&mut self, scene: Scene) {
        let copy = self.watched.and_then(|id| scene.mirror.copy_of(id));
        copy.and_then(|copy| copy.state().last_move)
            .into_iter()
            .for_each(|pos| self.board.go_to(pos));
    }

    /// Whether a race is on of which the user may see no board.
    pub(super) fn shows_track(&self, scene: Scene) -> bool {
        let has_board = scene.is_racer() || self.watched.is_some();
        !scene.state().racers.is_empty() && !has_board && !self.is_covered
    }

    /// Whether `n` leads out of a public race, to the next.
    pub(super) fn offers_next_race(&self, scene: Scene) -> bool {
        let (state, plays) =
            (scene.state(), scene.you.is_some_and(|it| scene.mirror.is_in_play(it)));
        self.options.leads_to_next_race
            && state.public_race
            && (state.status.has_ended() || (!plays && !state.needs_start))
    }

    /// Draws the boards beside the main one, and changes `layout` to make room for them.
    pub(super) fn draw_rivals(&mut self, canvas: &mut Canvas, layout: &mut Layout, scene: Scene) {
        let size = scene.state().settings.size();
        let choices: Vec<_> = watched::choices(scene)
            .filter(|&id| Some(id) != self.watched && !self.is_covered)
            .collect();
        let tiles = match scene.is_racer() {
            true => Tiles::in_sidebar(layout, size, choices.len()),
            false => Tiles::filling(layout, size, choices.len()),
        };
        let racers =
            self.race.places.pick(tiles.areas().len(), scene.you, |id| choices.contains(&id));
        tiles.draw(canvas, &racers, scene);
        self.race.shown = tiles.areas().zip(racers).collect();
    }

    /// The next few racers, of those whose boards there was no room for.
    pub(super) fn rest_of_the_field(&self, width: u16, scene: Scene) -> Option<Line<'static>> {
        /// The most that a racer takes, and so the count of the others.
        const COLUMNS: usize = 20;
        let is_shown =
            |id| self.watched == Some(id) || self.race.shown.iter().any(|&(_, shown)| shown == id);
        let rest = self.race.places.order.iter().filter(|&&id| !is_shown(id));
        let mut rest = rest.filter_map(|&id| scene.mirror.racer(id));
        let named = rest.by_ref().take((usize::from(width) / COLUMNS).saturating_sub(1));
        let mut parts: Vec<_> = named
            .map(|racer| {
                let name = describe::name(scene.mirror, racer.id);
                format!("{} {name:.8} {}", racer.place, describe::racer(racer))
            })
            .collect();
        parts
            .extend(Some(rest.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
        let is_worth_telling = !parts.is_empty() && !self.race.shown.is_empty();
        is_worth_telling.then(|| Line::styled(parts.join(" · "), self.theme.muted()))
    }
}
