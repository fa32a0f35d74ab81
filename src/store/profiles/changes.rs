//! The changes to profiles: those that a game brings, and the others.

use ipnet::IpNet;

use super::{
    attempts::{self, Attempt, Details},
    people,
    result::{GameResult, ProfileId, RecordBoard},
};
use crate::{
    game::{Day, Millis, Payer, Preset},
    store::{
        error::StoreError,
        tables::sql::{Sql, execute, payer_text, select},
    },
};

/// Stands in a ranking for someone who is banned.
const NO_NAME: &str = "[removed]";

/// A change that is no part of a game.
#[derive(Clone)]
pub(crate) enum ProfileChange {
    /// Makes the profile, where there is none.
    Seen {
        id: ProfileId,
        name: String,
        payer: Payer,
        at: Millis,
    },
    Forget(Vec<ProfileId>),
    /// Takes an attempt out of its ranking. It stays spent.
    Strike {
        id: ProfileId,
        day: Day,
        preset: Preset,
    },
    /// Takes the names of those who played from these addresses out of every ranking.
    HideNames(IpNet),
    /// Ends the attempts that are being played in a room that is deleted.
    GiveUpAttempts {
        room: String,
    },
}

impl ProfileChange {
    pub(in crate::store) fn apply(&self, transaction: &dyn Sql) -> Result<(), StoreError> {
        match self {
            Self::Seen { id, name, payer, at } => {
                people::see(transaction, id, name, &payer_text(*payer), *at)
            }
            Self::Forget(ids) => ids.iter().try_for_each(|id| {
                people::forget(transaction, id)?;
                attempts::find(transaction, "profile = ?", (id,))?
                    .iter()
                    .try_for_each(|it| it.delete(transaction))?;
                execute(transaction, "DELETE FROM attempts WHERE profile = ?", (id,)).map(drop)
            }),
            Self::Strike { id, day, preset } => {
                let attempt = attempts::of(transaction, id, *day, &preset.to_string())?;
                attempt
                    .into_iter()
                    .try_for_each(|attempt| attempt.update(transaction, |it| it.ms = None))
            }
            Self::HideNames(network) => {
                let payers =
                    select::<(String,)>(transaction, "SELECT DISTINCT payer FROM attempts", ())?;
                let is_banned = |(payer,): &(String,)| {
                    payer.parse().is_ok_and(|at: std::net::IpAddr| network.contains(&at))
                };
                let mut banned = payers.into_iter().filter(is_banned);
                banned.try_for_each(|payer| {
                    rename(transaction, attempts::find(transaction, "payer = ?", payer)?, NO_NAME)
                })
            }
            Self::GiveUpAttempts { room } => {
                let unranked = attempts::find(transaction, "ms IS NULL", ())?.into_iter();
                let mut playing =
                    unranked.filter(|it| it.details.room == *room && it.details.name.is_none());
                playing.try_for_each(|attempt| {
                    attempt.update(transaction, |it| it.details.name = Some(String::new()))
                })
            }
        }
    }
}

/// What a game means for a profile. It is stored in the commit that tells of it.
#[derive(Clone)]
pub(crate) struct ProfileEvent {
    pub id: ProfileId,
    pub payer: Payer,
    pub event: GameEvent,
}

#[derive(Clone)]
pub(crate) enum GameEvent {
    DailyBegun {
        day: Day,
        preset: Preset,
        game: u64,
        started: Millis,
    },
    /// A game that began ranked has lost its rank: it counts as played, and ends the streak.
    Forfeited(RecordBoard),
    /// By the admin, in every ranking.
    Renamed(Box<str>),
    /// `started` is that of a daily attempt.
    Ended {
        name: Box<str>,
        result: GameResult,
        started: Option<Millis>,
    },
}

impl ProfileEvent {
    /// A profile that was forgotten meanwhile stays so. `journal` gives all of the game's entries.
    pub(in crate::store) fn apply(
        &self,
        transaction: &dyn Sql,
        room: &str,
        at: Millis,
        journal: impl FnOnce() -> Result<Vec<u8>, StoreError>,
    ) -> Result<(), StoreError> {
        let (id, payer) = (&self.id, payer_text(self.payer));
        if !people::mark_used(transaction, id, at)? {
            return Ok(());
        }
        match &self.event {
            &GameEvent::DailyBegun { day, preset, game, started } => {
                let details = Details {
                    room: room.into(),
                    game,
                    started: Some(started),
                    ..Details::default()
                };
                Attempt { profile: *id, day, preset: preset.to_string(), ms: None, payer, details }
                    .insert(transaction)
                    .map(drop)
            }
            &GameEvent::Forfeited(board) => {
                people::add_to_record(transaction, id, &payer, board, None).map(drop)
            }
            GameEvent::Renamed(name) => {
                rename(transaction, attempts::find(transaction, "profile = ?", (id,))?, name)
            }
            GameEvent::Ended { name, result, started } => {
                let mut result = GameResult { room: room.into(), ..result.clone() };
                if result.day.is_some() {
                    result.ranked = end_attempt(transaction, id, name, &result, *started)?;
                } else if let Some(board) = result.board().filter(|_| result.ranked) {
                    result.best = people::add_to_record(
                        transaction,
                        id,
                        &payer,
                        board,
                        result.won.then_some(&result),
                    )?;
                    if result.best {
                        people::put_best_game(
                            transaction,
                            id,
                            &board.name(),
                            &payer,
                            (room, &journal()?),
                        )?;
                    }
                }
                people::add_result(transaction, id, &payer, &result)
            }
        }
    }
}

fn rename(transaction: &dyn Sql, attempts: Vec<Attempt>, name: &str) -> Result<(), StoreError> {
    let mut ended = attempts.into_iter().filter(|attempt| attempt.details.name.is_some());
    ended.try_for_each(|attempt| {
        attempt.update(transaction, |it| it.details.name = Some(name.into()))
    })
}

/// Says whether this was the first attempt.
fn end_attempt(
    transaction: &dyn Sql,
    id: &ProfileId,
    name: &str,
    result: &GameResult,
    started: Option<Millis>,
) -> Result<bool, StoreError> {
    let Some((day, board)) = result.day.zip(result.board()) else { return Ok(false) };
    let is_this = |Attempt { details, .. }: &Attempt| {
        (&details.room, details.game, details.started) == (&result.room, result.game, started)
            && details.name.is_none()
    };
    let Some(attempt) =
        attempts::of(transaction, id, day, &board.preset.to_string())?.filter(is_this)
    else {
        return Ok(false);
    };
    attempt.update(transaction, |attempt| {
        attempt.ms = result.won.then_some(result.ms as i64);
        (attempt.details.name, attempt.details.mines_hit) = (Some(name.into()), result.mines_hit);
    })?;
    Ok(true)
}
