//! Clicks that change nothing. Efficiency counts them, so the server must hear of each.

use cosweep::{
    board::{Cell, Pos},
    game::Status,
    protocol::Request,
    remote::Shown,
};

use super::{RoomScreen, intent::Gesture, outbox::Action};
use crate::tui::scene::Scene;

impl RoomScreen {
    /// It goes as a move that asks for the cell as it is, and so can open nothing.
    pub(super) fn count_idle_click(&mut self, gesture: Gesture, pos: Pos, scene: Scene) {
        let plays = scene.you.is_some_and(|you| scene.mirror.is_in_play(you));
        if !(plays && scene.has_plain_flags() && scene.state().status == Status::Playing) {
            return;
        }
        let request = match scene.mirror.shown(pos) {
            Some(Shown::Known(Cell::Open(_) | Cell::Exploded)) => Request::reveal(pos),
            // On a shared board this could undo a friend's flagging that is on its way.
            _ if !scene.is_solo() && !scene.is_race() => return,
            Some(Shown::Known(Cell::Flag)) => Request::flag(pos, true),
            _ => Request::flag(pos, false),
        };
        if gesture == Gesture::Flag && !self.buttons.down.is_empty() {
            self.buttons.idle_click = Some(request);
        } else {
            self.outbox.push(Action::CountClick(request));
        }
    }
}
