//! A room at one moment, from one person's side.

use std::time::Instant;

use cosweep::{
    board::Pos,
    game::{Mode, PlayerId, Status},
    protocol::{Player, State},
    remote::Mirror,
};
use ratatui::style::Style;

use super::theme::Theme;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub mirror: &'a Mirror,
    /// `None` in a replay.
    pub you: Option<PlayerId>,
    pub now: Instant,
}

impl<'a> Scene<'a> {
    pub fn state(self) -> &'a State {
        self.mirror.state()
    }

    /// One's own seat; a spectator has none.
    pub fn me(self) -> Option<&'a Player> {
        self.mirror.player(self.you?)
    }

    pub fn is_host(self) -> bool {
        self.me().is_some_and(|me| me.host)
    }

    pub fn is_owner(self) -> bool {
        self.me().is_some_and(|me| me.owner)
    }

    /// Whether the user has the only seat.
    pub fn is_solo(self) -> bool {
        self.me().is_some() && self.state().players.len() == 1
    }

    pub fn host(self) -> Option<&'a Player> {
        self.state().players.iter().find(|player| player.host)
    }

    /// The room's owner, where one is the host only because they are away.
    fn absent_owner(self) -> Option<&'a Player> {
        self.state().players.iter().find(|player| player.owner && !player.host)
    }

    pub fn may_kick(self, id: PlayerId) -> bool {
        let is_away = self.mirror.player(id).is_some_and(|player| !player.connected && !player.bot);
        self.is_host() && !(is_away && self.absent_owner().is_some())
    }

    /// The owner, where the game is in play and a host who stands in for them may not end it. A
    /// contest that all its contestants have left is anyone's to end.
    pub fn reserved_for(self) -> Option<&'a Player> {
        let plays =
            |player: &Player| player.connected && self.mirror.is_in_play(player.id) && !player.bot;
        let is_deserted = self.is_contest() && !self.state().players.iter().any(plays);
        self.absent_owner().filter(|_| self.state().status == Status::Playing && !is_deserted)
    }

    pub fn is_contest(self) -> bool {
        self.state().settings.mode != Mode::Coop
    }

    pub fn mode(self) -> Mode {
        self.state().settings.mode
    }

    pub fn is_race(self) -> bool {
        self.mode() == Mode::Race
    }

    /// Whether the user has a board in the race.
    pub fn is_racer(self) -> bool {
        self.you.is_some_and(|you| self.mirror.racer(you).is_some())
    }

    /// Whether a flag is a note that can be taken off again, and no claim.
    pub fn has_plain_flags(self) -> bool {
        matches!(self.mode(), Mode::Coop | Mode::Race)
    }

    /// Whether the game waits for `start`, or for the countdown after it.
    pub fn is_lobby(self) -> bool {
        self.mirror.is_held()
    }

    pub fn is_counting_down(self) -> bool {
        self.state().countdown_ms.is_some()
    }

    /// Whether the user's chat is sure to be kept from those who are still playing.
    pub fn talks_aside(self) -> bool {
        let is_idle = self.me().is_none_or(|me| !me.sitting_out && !self.mirror.is_in_play(me.id));
        let is_on = self.is_contest() && self.state().status == Status::Playing;
        is_on && is_idle
    }

    /// Flags mode: who is to move.
    pub fn turn(self) -> Option<PlayerId> {
        self.state().turn.filter(|_| self.state().status == Status::Playing)
    }

    /// Green for a win and red for a loss, or in a contest that another has won, their colour.
    pub fn outcome_colour(self, theme: Theme) -> Style {
        let winners = self.mirror.summary().map_or(&[][..], |summary| &summary.winners);
        match winners {
            [winner] if Some(*winner) != self.you => self.colour(*winner, theme).bold(),
            _ if self.state().status == Status::Won => theme.good(),
            _ => theme.bad(),
        }
    }

    /// The other players who are connected.
    pub fn others(self) -> impl Iterator<Item = &'a Player> {
        let players = self.state().players.iter();
        players.filter(move |player| player.connected && Some(player.id) != self.you)
    }

    /// The others who are on the same board.
    pub fn company(self) -> impl Iterator<Item = &'a Player> {
        self.others().filter(move |_| !self.is_race())
    }

    pub fn colour(self, id: PlayerId, theme: Theme) -> Style {
        self.mirror.colour(id).map_or(theme.muted(), |seat| theme.seat(seat))
    }

    pub fn cursor_of(self, id: PlayerId) -> Option<Pos> {
        let &(_, row, col) = self.state().cursors.iter().find(|cursor| cursor.0 == id)?;
        Some(Pos::new(row, col))
    }
}
