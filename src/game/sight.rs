//! Who may see which side of a game. All that a room sends of boards goes by this.

use super::{side::Side, state::Game, types::PlayerId};

/// What someone may know of a game. Those with the same sight can be sent the same messages.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sight {
    /// The side whose moves they are told of as diffs. With none, their board stays hidden.
    pub side: Option<u8>,
    /// Whether they may see every side, and where everyone points.
    pub sees_all: bool,
    /// Whether they are playing a contest, and so must not hear what onlookers say.
    pub is_competing: bool,
}

impl Game {
    /// `None` is a spectator.
    pub fn sight(&self, viewer: Option<PlayerId>) -> Sight {
        let player = viewer.and_then(|id| self.player(id));
        let can_play = viewer.is_some_and(|id| self.can_still_play(id));
        // One who is out sees no more than before, or a spare seat would be a cheap way to look.
        let sees_all = self.is_open_to_all()
            || player.is_some_and(|player| self.has_finished(player))
            || (self.rules.options.show_boards && !can_play);
        Sight {
            side: self.followed_side(viewer),
            sees_all,
            is_competing: can_play && self.is_contest_on(),
        }
    }

    /// [`Sight::side`] alone, which every move needs for each player.
    #[inline]
    pub fn followed_side(&self, viewer: Option<PlayerId>) -> Option<u8> {
        self.common_side().map(|_| 0).or_else(|| self.player(viewer?)?.side)
    }

    /// Whether no side tells anything of another.
    pub fn is_open_to_all(&self) -> bool {
        self.status().has_ended() || !self.mode_rules().hides_sides(&self.rules)
    }

    /// Whether anyone at all may see every side.
    pub fn are_sides_seen(&self) -> bool {
        self.is_open_to_all() || self.rules.options.show_boards || self.overtime_end().is_some()
    }

    /// The board of a `state`: the side that is followed, or after the end the best one.
    pub fn shown_side(&self, sight: Sight) -> Option<&Side> {
        let ended = self.sides.iter().filter(|_| self.status().has_ended());
        let followed = sight.side.map(|side| &self.sides[usize::from(side)]);
        followed.or_else(|| ended.max_by_key(|side| side.state.solved))
    }

    /// The moves on other sides than `followed`. Even their number tells something of a board.
    #[inline]
    pub fn unseen_moves(&self, followed: Option<u8>) -> u64 {
        let others = (0..).zip(&self.sides).filter(|&(index, _)| Some(index) != followed);
        if self.status().has_ended() { 0 } else { others.map(|(_, side)| side.state.moves).sum() }
    }
}
