//! Those who are connected to a room, and what they are told when: diffs at once, and the rest merged.

use std::time::Duration;

use super::{
    audience::{Audience, PRESENCE_INTERVAL},
    diff::{Before, Mover, Update},
    full_state::{FullState, entry},
    lookahead::{Cause, Lookahead},
    output::{Context, Encoded, Member},
    players::Players,
    race_feed::RaceFeed,
    turn_clock::TurnClock,
};
use crate::{
    board::{Changes, Rect},
    game::{Game, Millis, Payer, PlayerId, Sight},
    protocol::{Refusal, Role, ServerMessage, Turn},
    room::{
        cells::first_view,
        durable::{DurableState, Identity, Roster},
    },
};

/// Past 25 players presence comes less often, so that its writes stay at 250 a second in a room.
const PRESENCE_INTERVAL_PER_PLAYER: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(super) struct Members {
    pub players: Players,
    pub audience: Audience,
    pub lookahead: Lookahead,
    pub turn_clock: TurnClock,
    pub race_feed: RaceFeed,
    /// In a room with no host: when the contest starts, ready or not.
    pub starts_at: Option<Millis>,
    /// Cursors, `progress`, `race` and the count of spectators wait until this.
    next_presence: Millis,
}

/// Someone who is connected, has a seat, or has said one of the latest lines.
pub(super) struct Known {
    pub who: Identity,
    pub name: String,
    pub address: Payer,
}

impl Members {
    /// Bots keep no room awake.
    pub fn is_empty(&self) -> bool {
        self.players.people().next().is_none() && self.audience.is_empty()
    }

    /// `None` for a connection that has been replaced or sent away.
    pub fn role(&self, member: Member) -> Option<Role> {
        match self.players.get(member.id) {
            Some(player) => (player.member == member).then_some(Role::Player),
            None => self
                .get(member.id)
                .filter(|&spectator| spectator == member)
                .map(|_| Role::Spectator),
        }
    }

    pub fn get(&self, id: PlayerId) -> Option<Member> {
        self.players
            .get(id)
            .map(|player| player.member)
            .or_else(|| Some(self.audience.get(id)?.member(id)))
    }

    pub fn address(&self, id: PlayerId) -> Option<Payer> {
        self.players
            .get(id)
            .map(|player| player.address)
            .or_else(|| Some(self.audience.get(id)?.address))
    }

    pub fn all(&self) -> impl Iterator<Item = (Member, Payer)> {
        let spectators = self
            .audience
            .newest_first()
            .map(|(id, spectator)| (spectator.member(id), spectator.address));
        self.players.iter().map(|player| (player.member, player.address)).chain(spectators)
    }

    pub fn find(&self, state: &DurableState, id: PlayerId) -> Result<Known, Refusal> {
        let (who, name, address) = match (state.roster.seats.get(id), self.audience.get(id)) {
            (Some(seat), _) => (seat.identity(), &*seat.name, seat.address),
            (None, Some(spectator)) => {
                (spectator.identity(id), &*spectator.name, spectator.address)
            }
            (None, None) => {
                let line = state.chat.by_visitors().rfind(|line| line.chat.by == id);
                let line =
                    line.ok_or_else(|| Refusal::not_allowed("nobody in this room has that id"))?;
                (line.author(), &*line.chat.name, line.address)
            }
        };
        Ok(Known { who, name: name.into(), address })
    }

    /// Each tab or terminal in which `who` plays or watches.
    pub fn of_person(&self, roster: &Roster, who: Identity) -> Vec<Member> {
        let key = roster.people.key(who);
        let watching = self
            .audience
            .newest_first()
            .filter(|&(id, spectator)| roster.people.key(spectator.identity(id)) == key);
        let playing = roster.seats_of(who).filter_map(|seat| self.get(seat.id));
        playing.chain(watching.map(|(id, spectator)| spectator.member(id))).collect()
    }

    /// Ends the connection of `id`, if there is one, with a last error.
    pub fn dismiss(&mut self, id: PlayerId, why: &Refusal, context: &mut Context) {
        self.get(id)
            .into_iter()
            .for_each(|member| context.out.dismiss(member.connection, why.clone()));
        self.remove(id);
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.players.remove(id);
        self.audience.remove(id);
    }

    /// For a game that they have yet to be told of. `sync_all` must follow.
    pub fn reset_game(&mut self, game: &Game) {
        (self.race_feed, self.turn_clock, self.starts_at) = Default::default();
        let view = first_view(game.rules.size);
        self.players.set_all_views(view, game.is_open_to_all());
        self.audience.set_all_views(view);
    }

    pub fn restart_turn_clock(&mut self, game: &Game, now: Millis) {
        self.turn_clock.restart(game, |id| self.players.contains(id), now);
    }

    /// When `send_news` next has something to send.
    pub fn news_due(&self) -> Option<Millis> {
        self.presence_due().into_iter().chain(self.audience.round_due()).min()
    }

    /// Sends the merged news that is due by now.
    pub fn send_news(&mut self, state: &DurableState, context: &mut Context) {
        if self.presence_due().is_some_and(|due| due <= context.now) {
            self.send_presence(state, context);
        }
        if self.audience.round_due().is_some_and(|due| due <= context.now) {
            self.audience.run_round(state, self.turn_clock.remaining_ms(context.now), context);
        }
    }

    /// Tells the spectators what they have yet to hear.
    pub fn catch_audience_up(&mut self, state: &DurableState, context: &mut Context) {
        self.audience.catch_up(state, self.turn_clock.remaining_ms(context.now), context);
    }

    /// Sends one member a `state`, of a new view or of the one that it has.
    pub fn sync(
        &mut self,
        state: &DurableState,
        member: Member,
        view: Option<Rect>,
        context: &mut Context,
    ) {
        let player = self.players.get(member.id).map(|player| player.view());
        let current = player.or_else(|| Some(self.audience.get(member.id)?.view()));
        let Some(view) = view.or(current).filter(|_| self.role(member).is_some()) else { return };
        let (game, sight) = (state.game(), state.game().sight(player.map(|_| member.id)));
        self.players.mark_synced(member.id, view, game);
        self.audience.mark_synced(member.id, view, state.log.seq(sight.side));
        let whole_boards =
            sight.sees_all.then(|| self.race_feed.whole_boards(game, context)).flatten();
        let (spectators, turn_ms) =
            (self.audience.len(), self.turn_clock.remaining_ms(context.now));
        let full = FullState {
            state,
            players: &self.players,
            spectators,
            turn_ms,
            starts_at: self.starts_at,
            whole_boards,
        };
        let messages = full.encode(sight, view, context);
        context.out.send(member.connection, messages);
        if player.is_some() {
            self.lookahead.tell((game, &self.players), Cause::State(member.id), context);
        }
    }

    /// Sends everyone a `state` of their own view.
    pub fn sync_all(&mut self, state: &DurableState, context: &mut Context) {
        let game = state.game();
        self.players.mark_all_synced(game);
        let whole_boards = self.race_feed.whole_boards(game, context);
        let (spectators, turn_ms) =
            (self.audience.len(), self.turn_clock.remaining_ms(context.now));
        let full = FullState {
            state,
            players: &self.players,
            spectators,
            turn_ms,
            starts_at: self.starts_at,
            whole_boards,
        };
        let mut made = Vec::<((Sight, Rect), Encoded)>::new();
        for player in self.players.iter() {
            let key @ (sight, view) = (game.sight(Some(player.member.id)), player.view());
            if !made.iter().any(|&(other, _)| other == key) {
                made.push((key, full.encode(sight, view, context)));
            }
            let own = made.iter().filter(|&&(other, _)| other == key);
            own.for_each(|&(_, messages)| context.out.send(player.member.connection, messages));
        }
        self.lookahead.tell((game, &self.players), Cause::States, context);
        self.audience.send_states(state, context, |view, context| {
            full.encode(game.sight(None), view, context)
        });
    }

    /// Tells everyone but the player `except`. Spectators hear with their next round.
    pub fn announce(
        &mut self,
        message: ServerMessage,
        except: Option<PlayerId>,
        context: &mut Context,
    ) {
        self.players.send(&message, |id| Some(id) != except, context.out);
        self.audience.notify(message);
    }

    /// As `announce`, to those whose sight allows it.
    pub fn announce_where(
        &mut self,
        game: &Game,
        message: ServerMessage,
        allows: fn(Sight) -> bool,
        context: &mut Context,
    ) {
        self.players.send(&message, |id| allows(game.sight(Some(id))), context.out);
        if allows(game.sight(None)) {
            self.audience.notify(message);
        }
    }

    /// Tells those who follow `side` of its `changes`. Without a `mover` a turn has passed.
    pub fn send_diff(
        &mut self,
        state: &DurableState,
        (side, changes): (u8, &Changes),
        mover: Option<Mover>,
        before: Before,
        context: &mut Context,
    ) {
        let (now, turn_ms) = (context.now, self.turn_clock.remaining_ms(context.now));
        self.players
            .send_diff(&Update { state, side, changes, before, mover, turn_ms, now }, context.out);
        self.lookahead.tell((state.game(), &self.players), Cause::Move(side, changes), context);
        if state.game().followed_side(None) == Some(side) {
            self.audience.note_changes(changes);
        }
    }

    /// Tells the others that the player `id` has come, gone or lost the seat, and what that has
    /// changed: who is the host, and the turn's clock.
    pub fn announce_attendance(
        &mut self,
        state: &DurableState,
        id: PlayerId,
        host_before: Option<PlayerId>,
        context: &mut Context,
    ) {
        let host = self.players.host(&state.roster);
        let hosts = [host_before, host].into_iter().flatten().filter(|_| host != host_before);
        for changed in [id].into_iter().chain(hosts.filter(|&other| other != id)) {
            let seat = state.roster.seats.get(changed);
            let message =
                seat.map(|seat| ServerMessage::Player(entry(state, &self.players, seat, host)));
            self.announce(
                message.unwrap_or(ServerMessage::Left { id: changed }),
                Some(id),
                context,
            );
        }
        self.adjust_turn_clock(state.game(), id, Some(id), context);
    }

    pub fn adjust_turn_clock(
        &mut self,
        game: &Game,
        id: PlayerId,
        except: Option<PlayerId>,
        context: &mut Context,
    ) {
        let (now, before) = (context.now, self.turn_clock.remaining_ms(context.now));
        self.turn_clock.note_attendance(id, game, |id| self.players.contains(id), now);
        let turn_ms = self.turn_clock.remaining_ms(now);
        if let Some(turn) = game.state.turn.filter(|_| turn_ms != before) {
            self.announce(ServerMessage::Turn(Turn { turn, turn_ms }), except, context);
        }
    }

    /// Tells everyone of a seat that has changed.
    pub fn announce_player(&mut self, state: &DurableState, id: PlayerId, context: &mut Context) {
        if let Some(seat) = state.roster.seats.get(id) {
            let entry = entry(state, &self.players, seat, self.players.host(&state.roster));
            self.announce(ServerMessage::Player(entry), None, context);
        }
    }

    pub fn announce_standings(
        &mut self,
        state: &DurableState,
        except: Option<PlayerId>,
        context: &mut Context,
    ) {
        self.announce(ServerMessage::Standings(state.standings()), except, context);
    }

    pub fn send_race_news(&mut self, game: &Game, context: &mut Context) {
        if let Some(boards) = self.race_feed.take_boards(game) {
            self.announce_where(
                game,
                ServerMessage::Boards(boards),
                |sight| sight.sees_all,
                context,
            );
        }
        if let Some(race) = self.race_feed.take_race(game, context.now) {
            self.announce(ServerMessage::Race(race), None, context);
        }
    }

    /// The first after a quiet spell goes at once.
    fn presence_due(&self) -> Option<Millis> {
        (self.players.has_news() || self.race_feed.has_news() || self.audience.has_turnover())
            .then_some(self.next_presence)
    }

    fn send_presence(&mut self, state: &DurableState, context: &mut Context) {
        let interval = PRESENCE_INTERVAL_PER_PLAYER * self.players.len() as u32;
        self.next_presence = context.now + interval.max(PRESENCE_INTERVAL);
        if self.audience.take_turnover() {
            let count = self.audience.len() as u32;
            self.announce(ServerMessage::Spectators { count }, None, context);
        }
        self.send_race_news(state.game(), context);
        let at = self.players.flush_news(state, context.out);
        if !at.is_empty() {
            self.announce_where(
                state.game(),
                ServerMessage::Cursors { at },
                |sight| sight.sees_all,
                context,
            );
        }
    }
}
