//! The course of a game: its start, a pause, its end, and the next one.

use std::time::Duration;

use super::{
    moderation, notices,
    output::Context,
    room::Room,
    schedule::{self, Task},
};
use crate::{
    board::Pos,
    game::{Illegal, Millis, Pause, PauseCause, PlayerId, Rules, Settings, Status},
    protocol::{Abandoned, NoticeKind, Refusal, ServerMessage},
    room::durable::{Event, Spoiler, memory_reserved},
};

impl Room {
    /// Sends the news that is due by now.
    pub fn tick(&mut self, context: &mut Context) {
        self.close_race_if_due();
        if schedule::is_vote_on(&self.state, &self.members.players)
            != self.members.starts_at.is_some()
        {
            let starts_at = context.now + schedule::vote_time(&self.state);
            self.members.starts_at = self.members.starts_at.xor(Some(starts_at));
            // Where it starts at once, there is nothing to count down to.
            if !self.has_task(context.now) {
                self.sync_all(context);
            }
        }
        let Self { state, members, config, costs, .. } = self;
        members.lookahead.tick((state.game(), &members.players), (config, costs.payer()), context);
        members.send_news(state, context);
    }

    pub fn has_task(&self, now: Millis) -> bool {
        self.next_task().is_some_and(|(at, _)| at <= now)
    }

    /// Does the first task that is due. All that came before must be stored.
    pub fn run_task(&mut self, context: &mut Context) {
        let Some((_, task)) = self.next_task().filter(|&(at, _)| at <= context.now) else { return };
        match task {
            Task::Start => {
                self.members.starts_at = None;
                if self.state.roster.is_public_race {
                    let racers = schedule::line_up(&self.state, &self.members.players).len();
                    self.fill_race_with_bots(racers, context);
                }
                if let Err(refusal) = self.start(context) {
                    self.call_vote_off(refusal, context);
                }
            }
            Task::BeginPlay => self.begin_play(context),
            Task::End => self.end(context),
            Task::NextGame => self.begin_next_game(self.changed_rules(), context),
            Task::PassTurn => self.pass_turn(context),
            Task::Unrank => self.give_up_on_player(Spoiler::Absence, context),
        }
    }

    fn call_vote_off(&mut self, why: Refusal, context: &mut Context) {
        let seats = &mut self.state.roster.seats;
        self.members.players.send(
            &ServerMessage::Error(why),
            |id| seats.get(id).is_some_and(|seat| seat.ready),
            context.out,
        );
        seats.update_where(|seat| seat.ready, |seat| seat.ready = false);
        self.sync_all(context);
    }

    pub(super) fn start(&mut self, context: &mut Context) -> Result<(), Refusal> {
        let (game, willing) =
            (self.state.game(), schedule::line_up(&self.state, &self.members.players));
        let benched = game.check_start(&willing)?;
        let sides = game.sides_for(game.state.players.len() - benched.len());
        self.costs.hand_to(
            &self.state,
            context.payer,
            (sides > 1).then(|| sides * memory_reserved(&game.rules)),
        )?;
        let countdown = Duration::from_secs(game.rules.options.countdown_s.into());
        if game.is_contest() || game.opening().is_some() {
            self.deal(game.opening(), sides)?;
        }
        benched.iter().for_each(|&id| self.state.log.record(Event::Bench(id)));
        if countdown.is_zero() {
            self.begin_play(context);
        } else {
            self.state.log.record(Event::Countdown(context.now + countdown));
            self.sync_all(context);
        }
        willing.into_iter().for_each(|id| self.note_turn_taken(id, benched.contains(&id), context));
        Ok(())
    }

    fn note_turn_taken(&mut self, id: PlayerId, is_left_out: bool, context: &mut Context) {
        let (game, roster) = (self.state.log.number(), &mut self.state.roster);
        let Some(who) = roster.seats.get(id).map(|seat| seat.identity()) else { return };
        if is_left_out {
            roster.people.update(who, |person| {
                (person.games_waited, person.left_out_of) = (person.games_waited + 1, game)
            });
            notices::tell(&mut self.state, &self.members, who, NoticeKind::LeftOut, None, context);
        } else if roster.people.get(who).is_some_and(|person| person.games_waited > 0) {
            roster.people.update(who, |person| person.games_waited = 0);
        }
    }

    pub(super) fn deal(&mut self, first: Option<Pos>, sides: usize) -> Result<(), Refusal> {
        let (rules, config) = (&self.state.game().rules, &self.config);
        let day = rules.options.daily.then(config.today);
        let layouts = match day {
            Some(day) => rules.seeded_for(day, &config.daily_key).deal_sides(0, first, sides),
            None => rules.deal_sides(self.state.log.index_in_series(), first, sides),
        };
        self.search_has_failed = layouts.is_err();
        self.state.log.deal(&layouts?);
        self.costs.recount(&self.state);
        day.into_iter().for_each(|day| self.state.log.record(Event::Day(day)));
        Ok(())
    }

    fn begin_play(&mut self, context: &mut Context) {
        let Self { state, members, .. } = self;
        state.start(context.now, |id| members.players.contains(id));
        members.race_feed.mark_stale();
        members.restart_turn_clock(state.game(), context.now);
        members.sync_all(state, context);
    }

    /// Ends the game as it stands. `conclude` must follow.
    pub(super) fn end(&mut self, context: &mut Context) {
        let Self { state, members, .. } = self;
        members.catch_audience_up(state, context);
        state.log.record(Event::End(context.now));
        members.restart_turn_clock(state.game(), context.now);
        if state.game().common_side().is_some() {
            members.sync_all(state, context);
        }
    }

    /// Works out the result of a game that has just ended, and tells everyone.
    pub fn conclude(&mut self, context: &mut Context) {
        let Self { state, members, costs, .. } = self;
        if state.game().common_side().is_none() {
            members.race_feed.mark_stale();
            members.send_race_news(state.game(), context);
            state.conclude_if_owed(costs.starter);
            // Everyone may now see all, which no diff can tell.
            members.sync_all(state, context);
        } else {
            let were_ready: Vec<_> =
                state.roster.seats.iter().filter(|seat| seat.ready).map(|seat| seat.id).collect();
            members.catch_audience_up(state, context);
            state.conclude_if_owed(costs.starter);
            let summary =
                state.log.summary().map(|summary| ServerMessage::Summary(summary.clone().into()));
            summary.into_iter().for_each(|summary| members.announce(summary, None, context));
            were_ready.into_iter().for_each(|id| members.announce_player(state, id, context));
            let game = state.game();
            for aside in state.chat.lines().filter(|line| line.aside && game.is_contest()) {
                members.players.send(
                    &ServerMessage::Chat(aside.clone()),
                    |id| game.can_still_play(id),
                    context.out,
                );
            }
        }
        members.announce_standings(state, None, context);
        members.catch_audience_up(state, context);
    }

    pub(super) fn pause(&mut self, on: bool, context: &mut Context) -> Result<(), Refusal> {
        let game = self.state.game();
        if game.status().has_ended() {
            return Err(Illegal::GameOver.into());
        } else if game.state.clock.pause.is_some() != on {
            self.set_pause(on.then_some(PauseCause::Host), context);
            notices::unrank(&mut self.state, &self.members, Spoiler::Pause, context);
        }
        Ok(())
    }

    pub(super) fn set_pause(&mut self, cause: Option<PauseCause>, context: &mut Context) {
        let since = context.now;
        self.members.turn_clock.set_pause(cause.is_some(), since);
        self.state.log.record(
            cause.map_or(Event::Resume(since), |cause| Event::Pause(Pause { since, cause })),
        );
        self.sync_all(context);
    }

    /// Whether the game is playing, and is one person's alone. The daily board has no pause.
    fn is_solo_game(&self) -> bool {
        let (game, roster) = (self.state.game(), &self.state.roster);
        let mut people =
            roster.seats.iter().filter(|seat| seat.bot.is_none()).map(|seat| seat.identity());
        let is_one = people
            .next()
            .is_some_and(|first| people.all(|other| roster.is_same_person(first, other)));
        is_one
            && roster.has_host()
            && !game.rules.options.daily
            && game.status() == Status::Playing
            && game.state.clock.pause.is_none()
    }

    /// Stops the clock of a game whose only person has left. A ranked one runs on for a while.
    pub(super) fn pause_if_left_alone(&mut self, context: &mut Context) {
        if self.members.players.people().next().is_none()
            && self.state.log.ranked().is_none()
            && self.is_solo_game()
        {
            self.set_pause(Some(PauseCause::Absence), context);
        }
    }

    /// Waits no longer for the player of a ranked game, as when the room leaves memory.
    pub fn give_up_on_player(&mut self, why: Spoiler, context: &mut Context) {
        self.state.unrank_in_absence(why);
        self.pause_if_left_alone(context);
    }

    /// Stops the clocks, since the server is going down. Nobody need hear of it.
    pub fn stop(&mut self, context: &mut Context) {
        // Where another node goes on at once, waiting for the player would only spoil a record.
        if self.is_solo_game() && !self.config.is_node {
            self.state.unrank_in_absence(Spoiler::Restart);
            self.state
                .log
                .record(Event::Pause(Pause { since: context.now, cause: PauseCause::Absence }));
        }
        self.state.stop(context.now);
    }

    /// The new rules, if `by` may begin the next game.
    pub(super) fn check_new_game(
        &self,
        by: PlayerId,
        settings: Option<&Settings>,
        context: &Context,
    ) -> Result<Option<Rules>, Refusal> {
        let (state, status) = (&self.state, self.state.game().status());
        if state.roster.is_public_race {
            return Err(Refusal::not_allowed("this room is for one race; go on to the next race"));
        } else if settings.is_some() {
            moderation::require_host(state, &self.members, by, "change the settings")?;
        } else if !status.has_ended() {
            moderation::require_host(
                state,
                &self.members,
                by,
                "start over before the game has ended",
            )?;
        }
        if status == Status::Playing && !state.roster.is_owner(by) {
            let in_play =
                || Refusal::not_allowed("only the room's owner can abandon a game that is playing");
            let deserted_at = schedule::deserted_at(state, &self.members.players, self.uptime())
                .ok_or_else(in_play)?;
            if let seconds @ 1.. = deserted_at.since(context.now).div_ceil(1000) {
                let message = format!(
                    "this game's players may come back; you can start afresh in {seconds} s"
                );
                return Err(Refusal::not_allowed(message));
            }
        }
        Ok(settings.map(Settings::resolve).transpose()?.or_else(|| self.changed_rules()))
    }

    pub(super) fn new_game(
        &mut self,
        by: PlayerId,
        settings: Option<&Settings>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let rules = self.check_new_game(by, settings, context)?;
        self.costs.hand_to(&self.state, context.payer, rules.as_ref().map(memory_reserved))?;
        if self.state.game().status() == Status::Playing {
            self.catch_audience_up(context);
            let abandoned = Abandoned { game: self.state.log.number(), by };
            self.members.announce(ServerMessage::Abandoned(abandoned), None, context);
        }
        if self.host() == Some(by) {
            self.state.evening.set_podium(false);
        }
        self.begin_next_game(rules, context);
        Ok(())
    }

    fn begin_next_game(&mut self, rules: Option<Rules>, context: &mut Context) {
        self.catch_audience_up(context);
        self.state.next_game(rules, self.costs.starter, context.now);
        self.costs.recount(&self.state);
        self.members.reset_game(self.state.game());
        self.sync_all(context);
    }
}
