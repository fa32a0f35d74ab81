//! What a room does with no message, and when. Nobody who is idle or gone keeps the others waiting.

use std::{cmp::Reverse, time::Duration};

use super::{members::Members, players::Players, public_race::GATHERING_TIME};
use crate::{
    game::{Millis, PlayerId, Status},
    room::durable::{DurableState, RANKED_ABSENCE, Seat},
};

/// With no host: from the first `ready` until the contest starts, whoever else is ready.
const VOTE_TIME: Duration = Duration::from_secs(15);
/// With no host: how long a result stays where someone is ready for the next game.
const RESULT_TIME: Duration = Duration::from_secs(5);
/// With no host: how long a contest may go without a cell being opened, while others wait.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// The same where there are turns, each of which may run out.
const IDLE_TIMEOUT_WITH_TURNS: Duration = Duration::from_secs(90);
/// The same in a public race, which those who wait can leave for the next.
const IDLE_TIMEOUT_IN_PUBLIC: Duration = Duration::from_secs(60);
/// And how long it may take in all, so that a click now and then does not hold the room either.
const LONGEST_PER_CELL: Duration = Duration::from_secs(2);
const LONGEST_AT_LEAST: Duration = Duration::from_secs(300);
/// How long those who are done with a race wait for racers who have left. It outlasts a reload.
const GONE_TIMEOUT: Duration = Duration::from_secs(15);
/// After this long without those who could play it, a game is no longer theirs to come back to.
const DESERTED_AFTER: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// What the host's `start` does.
    Start,
    /// The countdown has run out.
    BeginPlay,
    End,
    NextGame,
    PassTurn,
    /// The player of a ranked game has been gone for too long.
    Unrank,
}

/// Nobody counts as gone from before they could have come.
#[derive(Clone, Copy)]
pub(super) struct Uptime {
    pub server_started: Millis,
    pub room_loaded: Millis,
}

impl Uptime {
    /// A seat with no departure was in use when the room's server went down.
    fn gone_since(self, seat: &Seat) -> Millis {
        seat.departure.map_or(self.room_loaded, |departure| departure.at.max(self.server_started))
    }
}

pub(super) fn next_task(
    state: &DurableState,
    members: &Members,
    uptime: Uptime,
) -> Option<(Millis, Task)> {
    let (game, players) = (state.game(), &members.players);
    if game.state.clock.pause.is_some() {
        return None;
    }
    let by_the_rules = if game.status() == Status::Waiting { Task::BeginPlay } else { Task::End };
    let tasks = [
        game.deadline().map(|at| (at, by_the_rules)),
        members.turn_clock.due().map(|at| (at, Task::PassTurn)),
        ranked_player_gone(state, players, uptime).map(|at| (at + RANKED_ABSENCE, Task::Unrank)),
        racers_gone(state, players, uptime).map(|at| (at + GONE_TIMEOUT, Task::End)),
        match &state.roster {
            roster if roster.is_public_race => in_a_public_race(state, members, uptime),
            roster if roster.has_host() => None,
            _ => in_place_of_a_host(state, members),
        },
    ];
    tasks.into_iter().flatten().min()
}

fn ranked_player_gone(state: &DurableState, players: &Players, uptime: Uptime) -> Option<Millis> {
    let id = state
        .log
        .ranked()
        .filter(|&id| state.game().status() == Status::Playing && !players.contains(id))?;
    Some(state.roster.seats.get(id).map_or(Millis(0), |seat| uptime.gone_since(seat)))
}

/// Since when every racer who could go on is gone, while one who is done waits.
fn racers_gone(state: &DurableState, players: &Players, uptime: Uptime) -> Option<Millis> {
    let game = state.game();
    if game.common_side().is_some() || game.status() != Status::Playing {
        return None;
    }
    let racers = game.racers().map(|(racer, _)| racer).filter(|racer| !racer.sitting_out);
    let racing = racers.map(|racer| racer.id).filter(|&id| game.can_still_play(id));
    let is_done =
        |id| game.player(id).is_some_and(|player| !player.benched) && !game.can_still_play(id);
    if racing.clone().any(|id| players.contains(id))
        || !players.people().any(|player| is_done(player.member.id))
    {
        return None;
    }
    racing.filter_map(|id| state.roster.seats.get(id)).map(|seat| uptime.gone_since(seat)).max()
}

fn in_place_of_a_host(state: &DurableState, members: &Members) -> Option<(Millis, Task)> {
    let (game, clock) = (state.game(), &state.game().state.clock);
    let mut voters = voters(state, &members.players);
    match game.status() {
        Status::Waiting => {
            let starts_at = members.starts_at?;
            let has_majority =
                2 * voters.clone().filter(|seat| seat.ready).count() > voters.count();
            Some((if has_majority { Millis(0) } else { starts_at }, Task::Start))
        }
        Status::Playing
            if game.is_contest() && voters.any(|seat| !game.can_still_play(seat.id)) =>
        {
            let longest = (LONGEST_PER_CELL * game.rules.size.cells() as u32).max(LONGEST_AT_LEAST);
            let at = match game.state.turn {
                Some(_) => clock.last_opened? + IDLE_TIMEOUT_WITH_TURNS,
                None => (clock.last_opened? + IDLE_TIMEOUT).min(clock.started? + longest),
            };
            // A game in which nobody has moved has no result.
            Some((
                at,
                if game.contestants().any(|player| player.moves > 0) {
                    Task::End
                } else {
                    Task::NextGame
                },
            ))
        }
        Status::Playing => None,
        Status::Won | Status::Lost => {
            voters.any(|seat| seat.ready).then_some((clock.ended? + RESULT_TIME, Task::NextGame))
        }
    }
}

/// It starts once all are ready. When a person has finished, it waits for people and for no bot.
fn in_a_public_race(
    state: &DurableState,
    members: &Members,
    uptime: Uptime,
) -> Option<(Millis, Task)> {
    let (game, players) = (state.game(), &members.players);
    if game.status() == Status::Waiting {
        let starts_at = members.starts_at?;
        let are_ready = voters(state, players).all(|seat| seat.ready);
        return Some((if are_ready { Millis(0) } else { starts_at }, Task::Start));
    }
    let has_finished = |id| game.player(id).is_some_and(|player| game.has_finished(player));
    if game.status().has_ended() || !players.people().any(|it| has_finished(it.member.id)) {
        return None;
    }
    let idle_until = game.state.clock.last_opened? + IDLE_TIMEOUT_IN_PUBLIC;
    let racing = state.roster.seats.iter().filter(|seat| {
        seat.bot.is_none() && game.can_still_play(seat.id) && seat.sit_out.is_none()
    });
    let waited_for_until = racing.map(|seat| match players.contains(seat.id) {
        true => idle_until,
        false => uptime.gone_since(seat) + GONE_TIMEOUT,
    });
    Some((waited_for_until.max().unwrap_or_default(), Task::End))
}

/// The people who are present, and not sitting out.
fn voters<'a>(
    state: &'a DurableState,
    players: &'a Players,
) -> impl Iterator<Item = &'a Seat> + Clone {
    let seats = players.people().filter_map(|player| state.roster.seats.get(player.member.id));
    seats.filter(|seat| state.roster.sit_out(seat).is_none())
}

pub(super) fn vote_time(state: &DurableState) -> Duration {
    if state.roster.is_public_race { GATHERING_TIME } else { VOTE_TIME }
}

/// Whether a room with no host has a contest that could start, and someone who is ready for it. To
/// come to a public race is enough.
pub(super) fn is_vote_on(state: &DurableState, players: &Players) -> bool {
    !state.roster.has_host()
        && state.game().needs_start()
        && voters(state, players).any(|seat| seat.ready || state.roster.is_public_race)
        && state.game().check_start(&line_up(state, players)).is_ok()
}

/// Those who would play, with the first claim to a place first, so that all take turns at sitting out.
pub(super) fn line_up(state: &DurableState, players: &Players) -> Vec<PlayerId> {
    let roster = &state.roster;
    let mut willing: Vec<_> = roster
        .seats
        .iter()
        // A bot that has just been added is still on its way.
        .filter(|seat| players.contains(seat.id) || seat.bot.is_some())
        .filter(|seat| roster.sit_out(seat).is_none())
        .collect();
    willing.sort_by_cached_key(|seat| {
        let waited = roster
            .people
            .get(seat.identity())
            .map(|person| (person.games_waited, person.left_out_of));
        (seat.bot.is_some(), Reverse(waited.unwrap_or_default()))
    });
    willing.into_iter().map(|seat| seat.id).collect()
}

/// From when the game counts as deserted. `None` while someone present can play it.
pub(super) fn deserted_at(
    state: &DurableState,
    players: &Players,
    uptime: Uptime,
) -> Option<Millis> {
    let able = state
        .roster
        .seats
        .iter()
        .filter(|seat| seat.bot.is_none() && state.game().can_still_play(seat.id));
    let latest =
        able.clone().map(|seat| uptime.gone_since(seat)).fold(uptime.server_started, Millis::max);
    (!able.clone().any(|seat| players.contains(seat.id))).then_some(latest + DESERTED_AFTER)
}
