//! First attempts at the daily boards, and the count of their finishes.

use serde::{Deserialize, Serialize};

use super::result::ProfileId;
use crate::{
    game::{Day, Millis},
    store::{
        error::StoreError,
        tables::{
            sealed::{report_damage, seal, unseal},
            sql::{Parameters, Sql, execute, select, select_value},
        },
    },
};

/// Counting those who were faster would take longer with each finisher. So `finishes` counts them
/// by spans of time, which are a time's leading bits, and only one span is counted by rows.
const SPAN_BITS: u32 = 7;
/// What `finishes.product` must be. It shows damage to the count, and to the row's key.
const PRODUCT: &str = "count * (day + span + length(preset))";

/// A row of `attempts`.
pub(in crate::store) struct Attempt {
    pub profile: ProfileId,
    pub day: Day,
    pub preset: String,
    /// `None` unless it is ranked.
    pub ms: Option<i64>,
    pub payer: String,
    pub details: Details,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::store) struct Details {
    pub room: String,
    pub game: u64,
    /// Tells it from a later game with the same number, in a room that was made again.
    pub started: Option<Millis>,
    /// `None` until it has ended.
    pub name: Option<String>,
    pub mines_hit: u64,
}

impl Attempt {
    fn key(&self) -> impl Parameters {
        (&self.profile, self.day.0, &self.preset, self.ms)
    }

    /// Says whether it is the first.
    pub fn insert(&self, transaction: &dyn Sql) -> Result<bool, StoreError> {
        let sql = "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        let data = seal("attempts", self.key(), &self.details);
        let is_first = execute(
            transaction,
            sql,
            (&self.profile, self.day.0, &self.preset, self.ms, &self.payer, data),
        )? > 0;
        self.count(transaction, is_first.into()).map(|()| is_first)
    }

    pub fn delete(&self, transaction: &dyn Sql) -> Result<(), StoreError> {
        let sql = "DELETE FROM attempts WHERE (profile, day, preset) = (?, ?, ?)";
        let deleted = execute(transaction, sql, (&self.profile, self.day.0, &self.preset))?;
        self.count(transaction, -(deleted as i64))
    }

    pub fn update(
        mut self,
        transaction: &dyn Sql,
        change: impl FnOnce(&mut Self),
    ) -> Result<(), StoreError> {
        self.delete(transaction)?;
        change(&mut self);
        self.insert(transaction).map(drop)
    }

    fn count(&self, transaction: &dyn Sql, more: i64) -> Result<(), StoreError> {
        let Some(span) = self.ms.filter(|_| more != 0).map(span_of) else { return Ok(()) };
        let product = more * (i64::from(self.day.0) + span + self.preset.len() as i64);
        let sql = "INSERT INTO finishes VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (day, preset, span)
            DO UPDATE SET count = finishes.count + ?4, product = finishes.product + ?5";
        execute(transaction, sql, (self.day.0, &self.preset, span, more, product)).map(drop)
    }
}

/// Those that `condition` picks, but for damaged ones.
pub(super) fn find(
    database: &dyn Sql,
    condition: &str,
    values: impl Parameters,
) -> Result<Vec<Attempt>, StoreError> {
    let sql =
        format!("SELECT profile, day, preset, ms, payer, data FROM attempts WHERE {condition}");
    let attempt = |(profile, day, preset, ms, payer, data): (_, _, _, _, _, Vec<u8>)| {
        let unread =
            Attempt { profile, day: Day(day), preset, ms, payer, details: Details::default() };
        let details = unseal("attempts", unread.key(), &data)?;
        Some(Attempt { details, ..unread })
    };
    Ok(select(database, &sql, values)?.into_iter().filter_map(attempt).collect())
}

pub(super) fn of(
    database: &dyn Sql,
    id: &ProfileId,
    day: Day,
    preset: &str,
) -> Result<Option<Attempt>, StoreError> {
    Ok(find(database, "(profile, day, preset) = (?, ?, ?)", (id, day.0, preset))?.pop())
}

pub(super) fn faster_than(
    database: &dyn Sql,
    day: Day,
    preset: &str,
    ms: i64,
) -> Result<u64, StoreError> {
    let sql = format!(
        "SELECT CAST(coalesce(sum(count), 0) AS BIGINT), count(CASE WHEN product <> {PRODUCT} THEN 1 END)
        FROM finishes WHERE day = ? AND preset = ? AND span < ?"
    );
    let (counted, from) = match select(database, &sql, (day.0, preset, span_of(ms)))?.pop() {
        Some((counted, 0)) => (counted, span_of(ms)),
        _ => {
            report_damage("finishes", &(day.0, preset).values());
            (0, 0)
        }
    };
    let sql = "SELECT count(*) FROM attempts WHERE day = ? AND preset = ? AND ms >= ? AND ms < ?";
    Ok((counted + select_value::<i64>(database, sql, (day.0, preset, from, ms))?) as u64)
}

/// Where a row of `finishes` is damaged, counts them all again.
pub(in crate::store) fn mend_finishes(transaction: &dyn Sql) -> Result<(), StoreError> {
    let sql = format!("SELECT count(*) FROM finishes WHERE product <> {PRODUCT}");
    if select_value::<i64>(transaction, &sql, ())? == 0 {
        return Ok(());
    }
    report_damage("finishes", &[]);
    count_finishes(transaction)
}

pub(in crate::store) fn count_finishes(transaction: &dyn Sql) -> Result<(), StoreError> {
    execute(transaction, "DELETE FROM finishes", ())?;
    find(transaction, "ms IS NOT NULL", ())?
        .iter()
        .try_for_each(|attempt| attempt.count(transaction, 1))
}

fn span_of(ms: i64) -> i64 {
    let dropped = (i64::BITS - ms.leading_zeros()).saturating_sub(SPAN_BITS);
    ms >> dropped << dropped
}
