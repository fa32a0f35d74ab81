//! A room's stored state, and the changes that concern both its game and its people.

use std::{mem, time::Duration};

use super::{
    chat::ChatLog,
    evening::Evening,
    events::{Entrant, Event, Header, Spoiler},
    game_log::GameLog,
    people::Identity,
    results::{self, record_board},
    roster::{NewRoom, Roster},
    seats::Seat,
    table::{Charge, Table},
};
use crate::{
    board::{Board, Layout},
    game::{Game, Millis, Pause, PauseCause, Payer, PlayerId, Preset, Rules, Status},
    protocol::{NoticeKind, SitOut, Standings},
    store::{GameEvent, Listing, ProfileEvent, StoreError, StoredRoom, Unstored},
};

/// A reload or a dropped line this short keeps a game ranked.
pub(crate) const RANKED_ABSENCE: Duration = Duration::from_secs(10);

pub(crate) struct DurableState {
    pub log: GameLog,
    pub roster: Roster,
    pub chat: ChatLog,
    pub evening: Evening,
    /// As the store gave it, until the room has gone on from there.
    stopped_at: Option<Millis>,
}

fn entrant(seat: &Seat, roster: &Roster, rules: &Rules) -> Entrant {
    let payer = seat.address.filter(|_| Board::new(rules.size).grows());
    Entrant {
        id: seat.id,
        name: seat.name.clone(),
        sitting_out: roster.sit_out(seat).is_some(),
        payer,
    }
}

impl DurableState {
    pub fn create(new_room: NewRoom, now: Millis) -> Self {
        let (rules, players) = (new_room.rules.clone(), Vec::new());
        let header =
            Header { number: 1, seq: 0, previous_game: None, index_in_series: 0, rules, players };
        let (log, roster) = (GameLog::begin(header, Unstored::default()), Roster::new(new_room));
        let mut state = Self {
            log,
            roster,
            chat: ChatLog::default(),
            evening: Evening::default(),
            stopped_at: None,
        };
        state.make_opening(now);
        state
    }

    pub fn restore(stored: &StoredRoom) -> Result<Self, StoreError> {
        let (log, parts) = (GameLog::restore(stored)?, &stored.parts);
        let (roster, chat, evening) =
            (Roster::load(parts)?, ChatLog(Table::load(parts)?), Evening(Table::load(parts)?));
        let mut state = Self { log, roster, chat, evening, stopped_at: stored.stopped_at };
        if let (true, Some(summary)) =
            (state.evening.take_lacks_current_game(), state.log.summary())
        {
            state.evening.count(summary, state.log.game().is_contest(), &mut state.roster);
        }
        Ok(state)
    }

    /// Becomes `stored`, after a write has failed. The ids that were given out stay used.
    pub fn revert_to(&mut self, mut stored: Self) {
        (stored.roster.is_permanent, stored.roster.last_id) =
            (self.roster.is_permanent, self.roster.last_id);
        stored.roster.is_public_race = self.roster.is_public_race;
        *self = stored;
    }

    pub fn game(&self) -> &Game {
        self.log.game()
    }

    /// The `seq` that `viewer` is told. `None` is a spectator.
    pub fn seq_for(&self, viewer: Option<PlayerId>) -> u64 {
        self.log.seq(self.game().followed_side(viewer))
    }

    pub fn standings(&self) -> Standings {
        self.evening.standings(&self.roster)
    }

    pub fn listing(&self) -> Listing {
        let Rules { mode, size, options, .. } = self.game().rules;
        let (unlisted, locked) = (self.roster.is_unlisted(), self.roster.password().is_some());
        Listing {
            unlisted,
            mode,
            size,
            status: self.game().status(),
            locked,
            no_guess: options.no_guess,
        }
    }

    /// Charges all that has changed since the last call to `payer`: in the store, and through
    /// `charge` in memory. Nothing is stored in any other way.
    #[inline]
    pub fn settle(&mut self, payer: Payer, charge: Charge) {
        self.log.settle(payer);
        let parts = &mut self.log.unstored.parts;
        self.roster.settle(payer, parts, charge);
        self.chat.0.settle(payer, parts, charge);
        self.evening.0.settle(payer, parts, charge);
    }

    /// For a state that has just been loaded.
    pub fn charge_all(&self, charge: Charge) {
        self.roster.charge_all(charge);
        self.chat.0.charge_all(charge);
        self.evening.0.charge_all(charge);
    }

    /// What has been settled.
    pub fn take_unstored(&mut self) -> Unstored {
        self.log.unstored.events.sort_by_key(|event| event.id);
        mem::take(&mut self.log.unstored)
    }

    /// Takes the time in which its server was down out of a room that has just been loaded.
    /// `started` is when this server did, unless others share its store.
    pub fn go_on(&mut self, started: Option<Millis>, now: Millis) {
        let stopped_at = self.stopped_at.take();
        stopped_at.into_iter().for_each(|since| self.roster.shift_times(since, now));
        let after_crash = started.filter(|&started| self.log.notes.latest <= started);
        stopped_at.or(after_crash).into_iter().for_each(|since| self.stop(since));
        if let Some(Pause { since, cause: PauseCause::Outage }) = self.game().state.clock.pause {
            self.log.record(Event::Resume(now));
            // A server that is alone cannot tell for how long it was down.
            if started.is_some() || now.0.abs_diff(since.0) > RANKED_ABSENCE.as_millis() as u64 {
                self.unrank_in_absence(Spoiler::Restart);
            }
        }
    }

    /// Stops the clocks of a room whose server is going down.
    pub fn stop(&mut self, since: Millis) {
        let (game, clock) = (self.game(), &self.game().state.clock);
        if clock.pause.is_none() && (game.status() == Status::Playing || clock.countdown.is_some())
        {
            self.log.record(Event::Pause(Pause { since, cause: PauseCause::Outage }));
        }
    }

    /// Begins the next game, under new rules or as a rematch. The last must be stored.
    pub fn next_game(&mut self, rules: Option<Rules>, starter: Payer, now: Millis) {
        let (log, roster) = (&mut self.log, &mut self.roster);
        if log.game().status() == Status::Playing {
            let abandoned = results::of_game(log, roster, starter, now);
            log.unstored.events.extend(abandoned);
        }
        roster.seats.update_where(
            |seat| seat.sit_out == Some(SitOut::MissedTurns),
            |seat| seat.sit_out = None,
        );
        let index_in_series = if rules.is_some() { 0 } else { log.index_in_series() + 1 };
        let rules = rules.unwrap_or_else(|| log.game().rules.clone());
        let header = Header {
            number: log.number() + 1,
            seq: log.notes.seq + 1,
            previous_game: log
                .game()
                .status()
                .has_ended()
                .then_some(log.number())
                .or(log.previous_game()),
            index_in_series,
            players: roster.seats.iter().map(|seat| entrant(seat, roster, &rules)).collect(),
            rules,
        };
        *log = GameLog::begin(header, mem::take(&mut log.unstored));
        self.make_opening(now);
    }

    /// A game that has an opening, and needs no `start`, begins with it.
    fn make_opening(&mut self, now: Millis) {
        if let Rules { layout: Some(mines), opening: Some(_), size, .. } = &self.game().rules
            && !self.game().is_held()
        {
            self.log.deal(&[Layout::from_mines(*size, mines)]);
            self.log.start(now, |_| false);
            self.conclude_if_owed(None);
        }
    }

    /// Lets play begin after `start`, or after its countdown.
    pub fn start(&mut self, now: Millis, is_present: impl Fn(PlayerId) -> bool) {
        self.roster.seats.update_where(|seat| seat.ready, |seat| seat.ready = false);
        self.evening.set_podium(false);
        let preset = Preset::of_board(self.game().rules.size, self.game().rules.mines);
        if let Some((day, preset)) = self.log.notes.day.zip(preset) {
            self.log.record(Event::Attempt(now));
            let begun =
                GameEvent::DailyBegun { day, preset, game: self.log.number(), started: now };
            let racer = self.game().contestants().next().map(|player| player.id);
            self.log
                .unstored
                .events
                .extend(racer.and_then(|id| results::for_seat(&self.roster, id, begun)));
        }
        self.log.start(now, is_present);
    }

    /// Works out the result of a game that has just ended, and counts it. `starter` began it.
    pub fn conclude_if_owed(&mut self, starter: Payer) {
        let Self { log, roster, evening, .. } = self;
        if log.owes_summary() {
            log.conclude();
            log.summary()
                .into_iter()
                .for_each(|summary| evening.count(summary, log.game().is_contest(), roster));
            // With no host, those who have been waiting stay ready, and the next game comes for them.
            let (has_host, game) = (roster.has_host(), log.game());
            let is_cleared = |seat: &Seat| {
                has_host || game.player(seat.id).is_some_and(|player| !player.benched)
            };
            roster
                .seats
                .update_where(|seat| seat.ready && is_cleared(seat), |seat| seat.ready = false);
            let results = results::of_game(log, roster, starter, Millis::default());
            log.unstored.events.extend(results);
        }
    }

    /// Whether a first reveal by `id` would count for a record. `is_present` tells of company.
    pub fn can_be_ranked(&self, id: PlayerId, is_present: impl Fn(PlayerId) -> bool) -> bool {
        let (game, Some(seat)) = (self.game(), self.roster.seats.get(id)) else { return false };
        let is_stranger =
            |other: &Seat| !self.roster.is_same_person(seat.identity(), other.identity());
        game.status() == Status::Waiting
            && seat.profile.is_some()
            && record_board(&game.rules).is_some()
            && (game.state.players.iter().chain(game.state.former.values()))
                .all(|player| player.hints == 0 && (player.id == id || player.moves == 0))
            && !self.roster.seats.iter().any(|other| is_present(other.id) && is_stranger(other))
    }

    /// Takes a running game's rank, which ends its player's streak. Returns who that is.
    pub fn unrank(&mut self, why: Spoiler) -> Option<PlayerId> {
        let id = self.log.ranked().filter(|_| !self.game().status().has_ended())?;
        let forfeited = record_board(&self.game().rules).map(GameEvent::Forfeited);
        self.log
            .unstored
            .events
            .extend(forfeited.and_then(|event| results::for_seat(&self.roster, id, event)));
        self.log.record(Event::Unranked(why));
        Some(id)
    }

    /// As `unrank`, for a player who is told on their return.
    pub fn unrank_in_absence(&mut self, why: Spoiler) {
        if let Some(seat) = self.unrank(why).and_then(|id| self.roster.seats.get(id)) {
            self.roster
                .people
                .update(seat.identity(), |person| person.untold.push((NoticeKind::Unranked, None)));
        }
    }

    pub fn seat(&mut self, seat: Seat) {
        self.log.record(Event::Seat(entrant(&seat, &self.roster, &self.game().rules)));
        self.roster.add_seat(seat);
    }

    pub fn vacate(&mut self, id: PlayerId) {
        self.log.record(Event::Unseat(id));
        self.roster.seats.set_vacated(id, true);
    }

    /// Puts a vacated seat back in its place, with all that it had.
    pub fn reseat(&mut self, id: PlayerId) {
        self.roster.seats.set_vacated(id, false);
        let seat =
            self.roster.seats.get(id).map(|seat| entrant(seat, &self.roster, &self.game().rules));
        seat.into_iter().for_each(|entrant| self.log.record(Event::Seat(entrant)));
    }

    /// Whether a vacated seat has more to come back to than its name.
    pub fn has_history(&self, seat: &Seat) -> bool {
        self.game().state.former.contains_key(&seat.id)
            || self.roster.people.get(seat.identity()).is_some()
    }

    /// Deletes a vacated seat, and its person where that has no other.
    pub fn forget(&mut self, id: PlayerId) {
        if self.game().state.former.contains_key(&id) {
            self.log.record(Event::Forget(id));
        }
        let Some(who) = self.roster.seats.table.remove(id.0).map(|seat| seat.identity()) else {
            return;
        };
        let roster = &mut self.roster;
        if roster.people.get(who).is_some()
            && !roster.seats.table.iter().any(|seat| roster.is_same_person(seat.identity(), who))
        {
            roster.people.forget(who);
        }
    }

    /// Tells the game what has changed about a seat: whether it sits out, and who pays for it.
    pub fn update_player(&mut self, id: PlayerId) {
        let (Some(seat), Some(player)) = (self.roster.seats.get(id), self.game().player(id)) else {
            return;
        };
        let (Entrant { sitting_out: on, payer, .. }, was) =
            (entrant(seat, &self.roster, &self.game().rules), (player.sitting_out, player.payer));
        if on != was.0 {
            self.log.record(Event::SitOut { id, on });
        }
        if payer.is_some() && payer != was.1 {
            self.log.record(Event::Payer { id, payer });
        }
    }

    /// Renames a seat, with its part in the game, or a spectator's lines of chat.
    pub fn rename(&mut self, id: PlayerId, name: &str) {
        self.roster.seats.update(id, |seat| seat.name = name.into());
        self.chat.rename(id, name);
        if self.game().player(id).is_some() {
            self.log.record(Event::Rename { id, name: name.into() });
        }
    }

    /// Makes `name` the one that a person gets from now on, here and in the daily rankings.
    pub fn impose_name(&mut self, who: Identity, name: &str) {
        self.roster.people.update(who, |person| {
            (person.imposed_name, person.name) = (Some(name.into()), name.into())
        });
        let event = GameEvent::Renamed(name.into());
        self.log.unstored.events.extend(who.profile.map(|profile| ProfileEvent {
            id: profile.0,
            payer: None,
            event,
        }));
    }

    pub fn reset_standings(&mut self) {
        self.evening.reset(&mut self.roster);
    }
}
