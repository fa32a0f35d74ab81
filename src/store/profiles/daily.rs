//! A day's rankings, as they are shown.

use super::{
    attempts::{self, Attempt},
    result::ProfileId,
};
use crate::{
    game::{Day, Preset, seconds},
    protocol::{self, Daily, DailyBoard, DailyBoards, Finisher},
    store::{error::StoreError, tables::sql::Sql},
};

const RANKING_LENGTH: u32 = 50;
const RANKED: &str = "day = ? AND preset = ? AND ms IS NOT NULL ORDER BY ms";

/// The best entry that has this name.
pub(super) fn find(
    database: &dyn Sql,
    day: Day,
    preset: Preset,
    name: &str,
) -> Result<Option<(ProfileId, Finisher)>, StoreError> {
    let ranked = attempts::find(database, RANKED, (day.0, preset.to_string()))?;
    let found = ranked.into_iter().find(|attempt| attempt.details.name.as_deref() == Some(name));
    Ok(found.map(|attempt| (attempt.profile, finisher(attempt, None))))
}

fn finisher(attempt: Attempt, asker: Option<&ProfileId>) -> Finisher {
    Finisher {
        name: attempt.details.name.unwrap_or_default(),
        seconds: seconds(attempt.ms.unwrap_or(0) as u64),
        mines_hit: attempt.details.mines_hit,
        you: asker == Some(&attempt.profile),
    }
}

pub(super) fn read(
    database: &dyn Sql,
    day: Day,
    asker: Option<&ProfileId>,
) -> Result<Daily, StoreError> {
    let [beginner, intermediate, expert] =
        Preset::CLASSIC.map(|preset| board(database, day, &preset.to_string(), asker));
    Ok(Daily {
        date: day.to_string(),
        ends_in_s: day.ends_in().as_secs(),
        boards: DailyBoards { beginner: beginner?, intermediate: intermediate?, expert: expert? },
        streak: asker.map(|id| streak(database, id, day)).transpose()?,
    })
}

fn board(
    database: &dyn Sql,
    day: Day,
    preset: &str,
    asker: Option<&ProfileId>,
) -> Result<DailyBoard, StoreError> {
    let mut fastest =
        attempts::find(database, &format!("{RANKED} LIMIT ?"), (day.0, preset, RANKING_LENGTH))?;
    fastest.sort_by_key(|attempt| (attempt.ms, attempt.details.mines_hit));
    let finishers = attempts::faster_than(database, day, preset, i64::MAX)?;
    let own = asker.map(|id| attempts::of(database, id, day, preset)).transpose()?.flatten();
    let you = own.map(|attempt| own_attempt(database, attempt, finishers)).transpose()?;
    let ranking = fastest.into_iter().map(|attempt| finisher(attempt, asker)).collect();
    Ok(DailyBoard { ranking, finishers, you })
}

fn own_attempt(
    database: &dyn Sql,
    attempt: Attempt,
    finishers: u64,
) -> Result<protocol::Attempt, StoreError> {
    let Attempt { day, preset, ms, details, .. } = attempt;
    let attempts::Details { room, game, mines_hit, name, .. } = details;
    let place = ms
        .map(|ms| attempts::faster_than(database, day, &preset, ms))
        .transpose()?
        .map(|faster| faster + 1);
    let seconds = ms.map(|ms| seconds(ms as u64));
    let share = seconds.zip(place).map(|(seconds, place)| {
        let mines = match mines_hit {
            0 => "no mine".to_owned(),
            1 => "1 mine".to_owned(),
            _ => format!("{mines_hit} mines"),
        };
        format!("cosweep daily {day}, {preset}: {seconds:.3} s, {mines} hit, place {place} of {finishers}")
    });
    Ok(protocol::Attempt { room, game, playing: name.is_none(), seconds, mines_hit, place, share })
}

fn streak(database: &dyn Sql, id: &ProfileId, Day(day): Day) -> Result<u32, StoreError> {
    // The plus keeps the planner to the person's own rows.
    let finished = attempts::find(
        database,
        "profile = ? AND day <= ? AND +ms IS NOT NULL ORDER BY day DESC",
        (id, day),
    )?;
    let mut days: Vec<_> = finished.iter().map(|attempt| attempt.day.0).collect();
    days.dedup();
    let later = [day].into_iter().chain(days.iter().copied());
    Ok(later.zip(&days).take_while(|&(later, &earlier)| later - earlier <= 1).count() as u32)
}
