//! Which racer's board is on the screen, live and in a replay.

use cosweep::{game::PlayerId, remote::Mirror};
use ratatui::text::Line;

use super::{scene::Scene, theme::Theme};
use crate::describe;

/// The racers other than the user whose boards may be seen, in order of seating.
pub fn choices(scene: Scene<'_>) -> impl Iterator<Item = PlayerId> {
    let racers = scene.state().racers.iter().map(|racer| racer.id);
    racers.filter(move |&id| Some(id) != scene.you && scene.mirror.has_copy_of(id))
}

/// The choice after `current`, or after the last one `None`.
pub fn next(scene: Scene, current: Option<PlayerId>) -> Option<PlayerId> {
    choices(scene).find(|&id| Some(id) > current)
}

/// The room with that racer's board.
pub struct Watched {
    racer: PlayerId,
    mirror: Mirror,
}

impl Watched {
    pub fn of(racer: PlayerId, scene: Scene) -> Option<Self> {
        Some(Self { racer, mirror: scene.mirror.copy_of(racer)? })
    }

    /// `scene` from the racer's side.
    pub fn scene(&self, scene: Scene) -> Scene<'_> {
        Scene { mirror: &self.mirror, you: Some(self.racer), now: scene.now }
    }

    pub fn title(&self, scene: Scene, theme: Theme) -> Line<'static> {
        let title = format!(" {}'s board ", describe::name(scene.mirror, self.racer));
        Line::styled(title, scene.colour(self.racer, theme))
    }
}
