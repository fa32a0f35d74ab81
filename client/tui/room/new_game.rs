//! Asking for the next game.

use cosweep::{
    game::{Mode, Settings, Status},
    protocol::{GameSettings, Request},
};

use super::{RoomScreen, buttons::Buttons, overlays};
use crate::tui::{dialog::fresh_board, scene::Scene};

impl RoomScreen {
    /// Asks first where a game is in play. A daily countdown may end before the request arrives.
    pub(super) fn propose_new_game(&mut self, settings: Option<Box<Settings>>, scene: Scene) {
        let is_in_play = scene.state().status == Status::Playing
            || (scene.state().settings.options.daily && scene.is_counting_down());
        if is_in_play && scene.is_host() {
            let is_ranked = self.is_in_ranked_attempt(scene);
            self.overlay = Some(overlays::confirm_new_game(settings, is_ranked, scene));
        } else {
            self.ask_for_game(settings, scene);
        }
    }

    pub(super) fn ask_for_game(&mut self, settings: Option<Box<Settings>>, scene: Scene) {
        let (current, usual) = (scene.state().settings, self.usual_settings(scene));
        let ends_retry = usual != current && scene.is_host();
        let settings = settings.or_else(|| ends_retry.then(|| fresh_board(usual).into()));
        let is_retry = settings.as_ref().is_some_and(|settings| settings.layout.is_some());
        let is_live = settings.is_none() && current.mode == Mode::Coop && !current.options.hold;
        let request = Request::NewGame { settings };
        if !self.may_ask(&request, scene) {
            return;
        } else if is_retry {
            self.options.before_retry = Some(usual);
        }
        self.asked_new_game = true;
        self.early_presses = (is_live && scene.is_solo()).then(Vec::new);
        self.buttons = Buttons::default();
        self.outbox.send(request);
    }

    /// The room's own settings. The server would deal a board that is tried again for ever.
    pub(super) fn usual_settings(&self, scene: Scene) -> GameSettings {
        let current = scene.state().settings;
        self.options.before_retry.filter(|_| current.custom).unwrap_or(current)
    }
}
