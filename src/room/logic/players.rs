//! The players who are connected. They hear of each move at once.

use std::mem;

use super::{
    diff::{Diff, Update, progress},
    output::{Encoded, Member, Output},
};
use crate::{
    board::{Pos, Rect},
    game::{Game, Payer, PlayerId},
    protocol::ServerMessage,
    room::durable::{DurableState, Roster},
};

pub(super) struct Player {
    pub member: Member,
    /// A bot's is that of whoever added it.
    pub address: Payer,
    pub is_bot: bool,
    /// The side and the window of their last `state`.
    side: Option<u8>,
    view: Rect,
    cursor: Option<Pos>,
    cursor_is_news: bool,
    /// A move was made outside the view, and no `progress` has told of it.
    missed_moves: bool,
}

impl Player {
    pub fn new(member: Member, address: Payer, is_bot: bool, view: Rect) -> Self {
        let (cursor, cursor_is_news, missed_moves) = (None, false, false);
        Self { member, address, is_bot, side: None, view, cursor, cursor_is_news, missed_moves }
    }

    pub fn view(&self) -> Rect {
        self.view
    }

    pub fn cursor(&self) -> Option<Pos> {
        self.cursor
    }

    fn cursor_entry(&self) -> Option<(PlayerId, u32, u32)> {
        self.cursor.map(|pos| (self.member.id, pos.row, pos.col))
    }
}

#[derive(Default)]
pub(super) struct Players {
    /// In order of seating.
    connected: Vec<Player>,
    has_news: bool,
}

impl Players {
    pub fn len(&self) -> usize {
        self.connected.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player> + Clone {
        self.connected.iter()
    }

    pub fn people(&self) -> impl Iterator<Item = &Player> + Clone {
        self.iter().filter(|player| !player.is_bot)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.find(id).ok().map(|index| &self.connected[index])
    }

    pub fn contains(&self, id: PlayerId) -> bool {
        self.find(id).is_ok()
    }

    fn find(&self, id: PlayerId) -> Result<usize, usize> {
        self.connected.binary_search_by_key(&id, |player| player.member.id)
    }

    fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.find(id).ok().map(|index| &mut self.connected[index])
    }

    /// The owner while connected, else the longest-seated person who is, and is under no sanction.
    pub fn host(&self, roster: &Roster) -> Option<PlayerId> {
        let mut ids = self.people().map(|player| player.member.id).filter(|_| roster.has_host());
        let owner = roster.owner().map(|seat| seat.id).filter(|&id| self.contains(id));
        owner
            .or_else(|| ids.clone().find(|&id| roster.is_owner(id)))
            .or_else(|| ids.find(|&id| !roster.is_restricted(id)))
    }

    pub fn insert(&mut self, player: Player) {
        let (Ok(index) | Err(index)) = self.find(player.member.id);
        // Most rooms have a few players, and most of a server's memory is such rooms.
        if self.len() == self.connected.capacity() {
            self.connected.reserve_exact(1 + self.len() / 4);
        }
        self.connected.insert(index, player);
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Player> {
        self.find(id).ok().map(|index| self.connected.remove(index))
    }

    pub fn cursors(&self) -> Vec<(PlayerId, u32, u32)> {
        self.iter().filter_map(Player::cursor_entry).collect()
    }

    /// `is_news` where the others would not learn of it from a diff.
    pub fn move_cursor(&mut self, id: PlayerId, pos: Pos, is_news: bool) {
        self.has_news |= is_news;
        if let Some(player) = self.get_mut(id) {
            player.cursor = Some(pos);
            player.cursor_is_news |= is_news;
        }
    }

    /// Notes that a player is sent a `state` of `view`.
    pub fn mark_synced(&mut self, id: PlayerId, view: Rect, game: &Game) {
        if let Some(player) = self.get_mut(id) {
            (player.side, player.view, player.missed_moves) =
                (game.followed_side(Some(id)), view, false);
        }
    }

    pub fn mark_all_synced(&mut self, game: &Game) {
        for player in &mut self.connected {
            (player.side, player.missed_moves) =
                (game.followed_side(Some(player.member.id)), false);
        }
    }

    pub fn set_all_views(&mut self, view: Rect, keep_cursors: bool) {
        for player in &mut self.connected {
            player.view = view;
            player.cursor = player.cursor.filter(|&pos| keep_cursors && view.contains(pos));
        }
    }

    pub fn send(
        &self,
        message: &ServerMessage,
        is_for: impl Fn(PlayerId) -> bool,
        out: &mut dyn Output,
    ) {
        let mut encoded = None;
        for player in self.iter().filter(|player| is_for(player.member.id)) {
            let encoded = *encoded.get_or_insert_with(|| out.encode(message));
            out.send(player.member.connection, encoded);
        }
    }

    /// Sends a diff to those whom `update` concerns. The others are owed a `progress`.
    pub fn send_diff(&mut self, update: &Update, out: &mut dyn Output) {
        // Players next to each other in the list nearly always share their view, and so a diff.
        let mut latest: Option<(Rect, Encoded)> = None;
        for player in self.connected.iter_mut().filter(|player| player.side == Some(update.side)) {
            let is_mover = update.mover.is_some_and(|mover| mover.by == player.member.id);
            let diff = match latest {
                _ if !is_mover && !update.concerns(player.view) => {
                    (player.missed_moves, self.has_news) = (true, true);
                    continue;
                }
                Some((view, diff)) if view == player.view => diff,
                _ => latest.insert((player.view, out.encode(&Diff(update, player.view)))).1,
            };
            out.send(player.member.connection, diff);
        }
    }

    /// Whether a cursor or a `progress` is owed.
    pub fn has_news(&self) -> bool {
        self.has_news
    }

    /// Sends the `progress` that is owed, and gives the cursors that have moved.
    pub fn flush_news(
        &mut self,
        state: &DurableState,
        out: &mut dyn Output,
    ) -> Vec<(PlayerId, u32, u32)> {
        self.has_news = false;
        let (mut cursors, mut encoded) = (Vec::new(), None);
        for player in &mut self.connected {
            if mem::take(&mut player.cursor_is_news) {
                cursors.extend(player.cursor_entry());
            }
            if mem::take(&mut player.missed_moves) {
                let progress = *encoded.get_or_insert_with(|| out.encode(&progress(state)));
                out.send(player.member.connection, progress);
            }
        }
        cursors
    }
}
