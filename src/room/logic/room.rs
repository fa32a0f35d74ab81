//! The room, which joins its parts.

use std::sync::Arc;

use super::{
    config::RoomConfig,
    costs::{BotSeat, Costs},
    members::Members,
    output::{Context, Member},
    public_race,
    schedule::{self, Task, Uptime},
    status::RoomStatus,
    world::MapCache,
};
use crate::{
    board::Changes,
    game::{Millis, Payer, PlayerId, Rules, Status},
    protocol::{Refusal, RoomName},
    room::durable::DurableState,
};

pub(crate) struct Room {
    pub name: RoomName,
    pub state: DurableState,
    pub(super) config: Arc<RoomConfig>,
    pub(super) members: Members,
    pub(super) costs: Costs,
    pub(super) map: MapCache,
    loaded_at: Millis,
    /// Scratch for the move in hand. It is cleared afterwards, since a huge flood's is megabytes.
    pub(super) changes: Changes,
    /// Whether a search for a no-guess board has failed since this was last cleared.
    pub search_has_failed: bool,
}

impl Room {
    /// Takes `state` into a room, where the server has a place and the memory for `payer`.
    pub fn new(
        name: RoomName,
        config: Arc<RoomConfig>,
        state: &mut Option<DurableState>,
        payer: Payer,
        now: Millis,
    ) -> Result<Self, Refusal> {
        let loaded = state.as_mut().expect("a room is opened for a state");
        loaded.roster.is_permanent = config.permanent_rules(&name).is_some();
        loaded.roster.is_public_race = public_race::is_room_name(&name, &config.daily_key);
        let costs = Costs::new(&config, loaded, payer)?;
        let (state, (members, map, changes)) =
            (state.take().expect("it is there still"), Default::default());
        let mut room = Self {
            name,
            state,
            config,
            members,
            costs,
            map,
            loaded_at: now,
            changes,
            search_has_failed: false,
        };
        room.apply_declaration(now);
        room.go_on(now);
        room.settle(room.costs.payer());
        Ok(room)
    }

    fn apply_declaration(&mut self, now: Millis) {
        let Some(rules) = self.changed_rules() else { return };
        // A world may hold months of play, which a slip in the configuration must not end.
        if self.state.game().status() == Status::Playing {
            tracing::warn!(room = %self.name, "the room's new settings wait for its next game; `admin close` starts it afresh");
        } else {
            self.state.next_game(Some(rules), None, now);
            self.costs.recount(&self.state);
        }
    }

    fn go_on(&mut self, now: Millis) {
        self.state.go_on((!self.config.is_node).then_some(self.config.server_started), now);
    }

    /// The rules that the configuration declares, where the game has others.
    pub(super) fn changed_rules(&self) -> Option<Rules> {
        let declared = self.config.permanent_rules(&self.name);
        declared.filter(|&rules| *rules != self.state.game().rules).cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn status(&self) -> RoomStatus {
        let (players, spectators) =
            (self.members.players.len() as u32, self.members.audience.len() as u32);
        let mut listing = self.state.listing();
        // A public race is of no use to anyone once its people have left.
        listing.unlisted &= !self.state.roster.is_public_race || self.is_empty();
        RoomStatus { listing, players, spectators, permanent: self.state.roster.is_permanent }
    }

    pub(super) fn host(&self) -> Option<PlayerId> {
        self.members.players.host(&self.state.roster)
    }

    /// Who holds the room's place and its board.
    pub fn payer(&self) -> Payer {
        self.costs.payer()
    }

    /// Who pays for what a member causes.
    pub fn payer_for(&self, id: PlayerId) -> Payer {
        self.members.address(id).unwrap_or(self.costs.starter)
    }

    pub fn payer_for_timers(&self) -> Payer {
        self.costs.starter
    }

    /// Charges all that has changed since the last call to `payer`.
    #[inline]
    pub fn settle(&mut self, payer: Payer) {
        self.costs.settle(&mut self.state, payer);
    }

    pub fn count_memory(&mut self, journal_bytes: usize, writer: Payer) {
        self.costs.count(&self.state, self.members.lookahead.memory_bytes(), journal_bytes, writer);
    }

    pub fn memory_charged(&self) -> usize {
        self.costs.memory_bytes()
    }

    pub fn bots_to_run(&mut self) -> Vec<BotSeat> {
        self.costs.bots_to_run(&self.config, &self.state, self.members.is_empty())
    }

    pub(super) fn uptime(&self) -> Uptime {
        Uptime { server_started: self.config.server_started, room_loaded: self.loaded_at }
    }

    pub(super) fn next_task(&self) -> Option<(Millis, Task)> {
        schedule::next_task(&self.state, &self.members, self.uptime())
    }

    /// When `tick` or `run_task` next has something to do.
    pub fn deadline(&self, tasks_from: Millis) -> Option<Millis> {
        self.next_task()
            .map(|(at, _)| at.max(tasks_from))
            .into_iter()
            .chain(self.members.news_due())
            .chain(self.members.lookahead.due())
            .min()
    }

    pub fn sync(&mut self, member: Member, context: &mut Context) {
        self.members.sync(&self.state, member, None, context);
    }

    pub fn sync_all(&mut self, context: &mut Context) {
        self.members.sync_all(&self.state, context);
    }

    pub fn catch_audience_up(&mut self, context: &mut Context) {
        self.members.catch_audience_up(&self.state, context);
    }

    /// For a room that is about to be deleted. Returns how many people were there.
    pub fn dismiss_all(&mut self, why: &Refusal, context: &mut Context) -> usize {
        self.members
            .all()
            .for_each(|(member, _)| context.out.dismiss(member.connection, why.clone()));
        self.members.players.people().count() + self.members.audience.len()
    }

    /// Goes back to what is stored, after a write has failed. `sync_all` must follow.
    ///
    /// Returns the members who have lost their place by it.
    pub fn roll_back(&mut self, stored: DurableState, now: Millis) -> Vec<Member> {
        let is_another_game = stored.log.number() != self.state.log.number();
        self.state.revert_to(stored);
        self.costs.recount(&self.state);
        self.go_on(now);
        self.settle(self.payer());
        let Self { state, members, .. } = self;
        members.audience.discard();
        members.race_feed = Default::default();
        if is_another_game {
            members.reset_game(state.game());
        }
        // A spectator's new seat may be gone again. Its connection starts over.
        let connected = members.players.iter().map(|player| player.member);
        let seatless: Vec<_> =
            connected.filter(|member| state.roster.seats.get(member.id).is_none()).collect();
        seatless.iter().for_each(|member| members.remove(member.id));
        members.restart_turn_clock(state.game(), now);
        seatless
    }
}
