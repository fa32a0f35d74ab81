//! The classic Minesweeper mouse: the cursor follows the pointer, and a release acts on its cell.
//! Left opens, right flags on the press, and middle or both chord.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::{
    Following, RoomScreen,
    buttons::{Buttons, Press},
    intent::Gesture,
    outbox::Action,
};
use crate::tui::scene::Scene;

impl RoomScreen {
    pub(super) fn on_mouse(&mut self, mouse: MouseEvent, scene: Scene) {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left)
                if mouse.modifiers.contains(KeyModifiers::ALT) && self.board.point_at(mouse) =>
            {
                self.take_the_cursor();
                self.point(scene);
            }
            MouseEventKind::Down(MouseButton::Left) if self.watch_at(mouse, scene) => {}
            MouseEventKind::Down(button) => self.on_button_down(button, mouse, scene),
            MouseEventKind::Up(button) => {
                // Some terminals report every release as the left button's.
                if self.buttons.down.extract_if(.., |down| *down == button).count() == 0 {
                    self.buttons.down.clear();
                }
                if let Some(request) = self.buttons.idle_click.take() {
                    self.outbox.push(Action::CountClick(request));
                }
                self.release(mouse, scene);
            }
            MouseEventKind::Drag(_) => self.aim(mouse, scene),
            MouseEventKind::Moved => {
                // No button is down, whatever became of its release.
                self.buttons = Buttons::default();
                self.aim(mouse, scene);
            }
            _ if self.board.scroll(mouse) => self.take_the_cursor(),
            _ => {}
        }
    }

    fn on_button_down(&mut self, button: MouseButton, mouse: MouseEvent, scene: Scene) {
        let is_second = self.buttons.down.iter().any(|down| *down != button);
        self.buttons.down.push(button);
        self.buttons.idle_click = None;
        let gesture = match button {
            _ if is_second => Gesture::Chord,
            MouseButton::Middle => Gesture::Chord,
            // Ctrl is a trackpad's way of clicking the right button.
            MouseButton::Left if !mouse.modifiers.contains(KeyModifiers::CONTROL) => Gesture::Open,
            _ => Gesture::Flag,
        };
        // While following, the board goes where someone else points.
        self.buttons.press = (!matches!(self.following, Following::Player(_))).then_some(Press {
            gesture,
            since: scene.now,
            target: None,
        });
        if self.board.point_at(mouse) {
            (self.toast, self.following) = (None, Following::Nobody);
        }
        match gesture {
            Gesture::Flag => self.release(mouse, scene),
            _ => self.aim(mouse, scene),
        }
    }

    fn aim(&mut self, mouse: MouseEvent, scene: Scene) {
        let is_on_board = self.following == Following::Nobody && self.board.point_at(mouse);
        let target = is_on_board.then(|| self.target(scene));
        if let Some(press) = &mut self.buttons.press
            && press.target.map(|it| it.pos) != target.map(|it| it.pos)
        {
            press.target = target;
        }
    }

    fn release(&mut self, mouse: MouseEvent, scene: Scene) {
        self.aim(mouse, scene);
        if let Some(Press { gesture, since, target: Some(target) }) = self.buttons.press.take()
            && self.recogniser.is_click_aimed(since, scene)
        {
            self.play(gesture, target, scene);
            self.take_the_cursor();
        }
    }
}
