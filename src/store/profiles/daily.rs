//! First attempts at the daily boards, and their rankings.

use rusqlite::Connection;

use super::{
    ProfileId,
    people::{Person, preset_of},
    seconds,
};
use crate::{
    game::{Day, Preset},
    protocol::{Attempt, Daily, DailyBoard, DailyBoards, Finisher},
    store::{
        error::StoreError,
        format::GameResult,
        tables::sql::{Sql, execute, select, select_value},
    },
};

/// Counting those who were faster would take longer with each finisher. So `finishes` counts them
/// by spans of time of about a hundredth of their length, and only one span is counted by rows.
const SCHEMA: &str = "
    CREATE TABLE daily_key (key BLOB NOT NULL) STRICT;
    CREATE TABLE attempts (
        profile BLOB NOT NULL,
        day INTEGER NOT NULL,
        preset TEXT NOT NULL,
        room TEXT NOT NULL,
        game INTEGER NOT NULL,
        payer TEXT NOT NULL,
        name TEXT, -- null until it has ended
        ms INTEGER, -- null unless it is ranked
        span INTEGER, -- where its span begins
        mines_hit INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (profile, day, preset)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX ranking ON attempts (day, preset, ms, mines_hit, name) WHERE ms NOT NULL;
    CREATE TABLE finishes (
        day INTEGER NOT NULL,
        preset TEXT NOT NULL,
        span INTEGER NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (day, preset, span)
    ) STRICT, WITHOUT ROWID;
    CREATE TRIGGER finished AFTER UPDATE OF ms ON attempts WHEN new.ms NOT NULL BEGIN
        INSERT INTO finishes VALUES (new.day, new.preset, new.span, 1)
        ON CONFLICT DO UPDATE SET count = count + 1;
    END;
    CREATE TRIGGER struck AFTER UPDATE OF ms ON attempts WHEN old.ms NOT NULL BEGIN
        UPDATE finishes SET count = count - 1 WHERE (day, preset, span) = (old.day, old.preset, old.span);
    END;
    CREATE TRIGGER forgotten AFTER DELETE ON attempts WHEN old.ms NOT NULL BEGIN
        UPDATE finishes SET count = count - 1 WHERE (day, preset, span) = (old.day, old.preset, old.span);
    END";

const RANKING_LENGTH: i64 = 50;
/// A time's span is its leading bits.
const SPAN_BITS: u32 = 7;

pub(super) fn create_tables(database: &Connection) -> Result<(), StoreError> {
    database.execute_batch(SCHEMA)?;
    execute(database, "INSERT INTO daily_key VALUES (?)", (rand::random::<[u8; 32]>(),)).map(drop)
}

pub(in crate::store) fn read_key(database: &dyn Sql) -> Result<[u8; 32], StoreError> {
    select_value(database, "SELECT key FROM daily_key", ())
}

/// A later attempt changes nothing.
pub(super) fn begin(
    transaction: &dyn Sql,
    person: &Person,
    day: Day,
    preset: Preset,
    room: &str,
    game: u64,
) -> Result<(), StoreError> {
    let sql =
        "INSERT INTO attempts (profile, day, preset, room, game, payer) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING";
    let values = (person.id, day.0, preset.to_string(), room, game as i64, &person.payer);
    execute(transaction, sql, values).map(drop)
}

/// Says whether this was the first attempt.
pub(super) fn end(
    transaction: &dyn Sql,
    id: &ProfileId,
    name: &str,
    room: &str,
    result: &GameResult,
) -> Result<bool, StoreError> {
    let sql = "UPDATE attempts SET name = ?, ms = ?, span = ?, mines_hit = ?
        WHERE (profile, day, preset, room, game) = (?, ?, ?, ?, ?) AND name IS NULL";
    let (ms, preset) =
        (result.won.then_some(result.ms as i64), preset_of(result).map(|it| it.to_string()));
    let (mines_hit, game) = (result.mines_hit as i64, result.game as i64);
    let values = (name, ms, ms.map(span_of), mines_hit, id, result.day, preset, room, game);
    Ok(execute(transaction, sql, values)? > 0)
}

fn span_of(ms: i64) -> i64 {
    let dropped = (i64::BITS - ms.leading_zeros()).saturating_sub(SPAN_BITS);
    ms >> dropped << dropped
}

/// The attempt stays, so that the next is still practice.
pub(super) fn strike(
    transaction: &dyn Sql,
    id: &ProfileId,
    day: Day,
    preset: Preset,
) -> Result<(), StoreError> {
    let sql = "UPDATE attempts SET ms = NULL WHERE (profile, day, preset) = (?, ?, ?)";
    execute(transaction, sql, (id, day.0, preset.to_string())).map(drop)
}

pub(super) fn find(
    database: &dyn Sql,
    day: Day,
    preset: Preset,
    name: &str,
) -> Result<Option<(ProfileId, Finisher)>, StoreError> {
    let sql = "SELECT profile, name, ms, mines_hit FROM attempts
        WHERE day = ? AND preset = ? AND ms IS NOT NULL AND name = ? ORDER BY ms LIMIT 1";
    let found = select(database, sql, (day.0, preset.to_string(), name))?.pop();
    Ok(found.map(|(id, name, ms, mines_hit)| (id, finisher((name, ms, mines_hit)))))
}

fn finisher((name, ms, mines_hit): (String, i64, i64)) -> Finisher {
    Finisher { name, seconds: seconds(ms as u64), mines_hit: mines_hit as u64 }
}

pub(super) fn read(
    database: &dyn Sql,
    day: Day,
    asker: Option<&ProfileId>,
) -> Result<Daily, StoreError> {
    let [beginner, intermediate, expert] = Preset::CLASSIC
        .map(|preset| Ranking { database, day, preset: preset.to_string() }.board(asker));
    Ok(Daily {
        date: day.to_string(),
        boards: DailyBoards { beginner: beginner?, intermediate: intermediate?, expert: expert? },
        streak: asker.map(|id| streak(database, id, day)).transpose()?,
    })
}

/// Of one board of one day.
struct Ranking<'a> {
    database: &'a dyn Sql,
    day: Day,
    preset: String,
}

impl Ranking<'_> {
    fn board(&self, asker: Option<&ProfileId>) -> Result<DailyBoard, StoreError> {
        let sql = "SELECT name, ms, mines_hit FROM attempts
            WHERE day = ? AND preset = ? AND ms IS NOT NULL ORDER BY ms, mines_hit LIMIT ?";
        let fastest = select(self.database, sql, (self.day.0, &self.preset, RANKING_LENGTH))?;
        let finishers = self.faster_than(i64::MAX)?;
        let you = asker.map(|id| self.attempt(id, finishers)).transpose()?.flatten();
        Ok(DailyBoard { ranking: fastest.into_iter().map(finisher).collect(), finishers, you })
    }

    fn faster_than(&self, ms: i64) -> Result<u64, StoreError> {
        let sql = "SELECT
            (SELECT CAST(coalesce(sum(count), 0) AS BIGINT) FROM finishes WHERE day = ?1 AND preset = ?2 AND span < ?3)
            + (SELECT count(*) FROM attempts WHERE day = ?1 AND preset = ?2 AND ms >= ?3 AND ms < ?4)";
        let bounds = (self.day.0, &self.preset, span_of(ms), ms);
        Ok(select_value::<i64>(self.database, sql, bounds)? as u64)
    }

    fn attempt(&self, id: &ProfileId, finishers: u64) -> Result<Option<Attempt>, StoreError> {
        let &Self { database, day, ref preset } = self;
        let sql = "SELECT room, game, ms, mines_hit FROM attempts WHERE (profile, day, preset) = (?, ?, ?)";
        let found: Option<(_, i64, Option<i64>, i64)> =
            select(database, sql, (id, day.0, preset))?.pop();
        let Some((room, game, ms, mines_hit)) = found else { return Ok(None) };
        let place = ms.map(|ms| self.faster_than(ms)).transpose()?.map(|faster| faster + 1);
        let seconds = ms.map(|ms| seconds(ms as u64));
        let share = seconds.zip(place).map(|(seconds, place)| {
            let mines = match mines_hit {
                0 => "no mine".to_owned(),
                1 => "1 mine".to_owned(),
                _ => format!("{mines_hit} mines"),
            };
            format!("cosweep daily {day}, {preset}: {seconds:.3} s, {mines} hit, place {place} of {finishers}")
        });
        Ok(Some(Attempt {
            room,
            game: game as u64,
            seconds,
            mines_hit: mines_hit as u64,
            place,
            share,
        }))
    }
}

fn streak(database: &dyn Sql, id: &ProfileId, Day(day): Day) -> Result<u32, StoreError> {
    let sql = "SELECT DISTINCT day FROM attempts WHERE profile = ? AND day <= ? AND +ms IS NOT NULL ORDER BY day DESC";
    let (mut streak, mut later) = (0, day);
    for (finished,) in select::<(u32,)>(database, sql, (id, day))? {
        if later - finished > 1 {
            break;
        }
        (streak, later) = (streak + 1, finished);
    }
    Ok(streak)
}
