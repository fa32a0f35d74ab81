//! What a game means for its players' profiles.

use super::{game_log::GameLog, roster::Roster};
use crate::{
    game::{Millis, Payer, PlayerId, PlayerStats, Rules, Status},
    store::{GameEvent, GameResult, ProfileEvent, RecordBoard},
};

/// The record that a game under these rules can count for.
pub(super) fn record_board(rules: &Rules) -> Option<RecordBoard> {
    let is_plain = rules.mode.features().contest.is_none()
        && rules.lives == Some(1)
        && (rules.seed, &rules.layout) == (None, &None);
    RecordBoard::of(rules.size, rules.mines, rules.options.no_guess).filter(|_| is_plain)
}

/// An event for the profile of the seat `id`, if it has one, at the cost of that seat's address.
pub(super) fn for_seat(roster: &Roster, id: PlayerId, event: GameEvent) -> Option<ProfileEvent> {
    let seat = roster.seats.get(id)?;
    Some(ProfileEvent { id: seat.profile?.0, payer: seat.address, event })
}

/// For a game that has its summary, or is being abandoned at `now`. Someone who never moved has
/// caused nothing, so `starter` pays for their result.
pub(super) fn of_game(
    log: &GameLog,
    roster: &Roster,
    starter: Payer,
    now: Millis,
) -> Vec<ProfileEvent> {
    let (game, summary) = (log.game(), log.summary());
    let took_part =
        |player: &&PlayerStats| player.moves > 0 || (game.is_contest() && !player.benched);
    let players = game.state.players.iter().filter(took_part);
    let has_profile = |player: &&PlayerStats| {
        roster.seats.get(player.id).is_some_and(|seat| seat.profile.is_some())
    };
    let event = |player: &PlayerStats| {
        let own_finish = game.side_of(player).and_then(|side| side.state.finish);
        let result = GameResult {
            room: String::new(),
            game: log.number(),
            ended_at: Millis::system_time(),
            mode: game.rules.mode,
            size: game.rules.size,
            mines: game.rules.mines,
            no_guess: game.rules.options.no_guess,
            players: players.clone().count() as u32,
            won: summary.is_some_and(|summary| {
                summary.status == Status::Won
                    && (!game.is_contest() || summary.winners.contains(&player.id))
            }),
            abandoned: summary.is_none(),
            ms: own_finish.map_or(game.elapsed_ms(now), |finish| finish.elapsed_ms),
            three_bv: summary.and_then(|summary| summary.three_bv),
            clicks: player.moves + player.idle_clicks,
            mines_hit: player.mines_hit,
            ranked: log.ranked() == Some(player.id),
            best: false,
            day: log.notes.day,
        };
        let ended =
            GameEvent::Ended { name: player.name.clone(), result, started: log.notes.attempt };
        let event = for_seat(roster, player.id, ended)?;
        Some(if player.moves > 0 { event } else { ProfileEvent { payer: starter, ..event } })
    };
    players.clone().filter(has_profile).filter_map(event).collect()
}
