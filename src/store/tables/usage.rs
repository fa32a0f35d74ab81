//! `disk_use`: the bytes that each address is charged. Triggers keep it, and each value twice.

use super::{
    schema::{ROW_BYTES, charged},
    sealed::report_damage,
    sql::{Parameters, Sql, execute, select},
};
use crate::{game::Payer, store::error::StoreError};

pub(in crate::store) const COLUMNS: &str = "payer TEXT NOT NULL, bytes BIGINT NOT NULL, payer_copy TEXT NOT NULL, bytes_copy BIGINT NOT NULL";

/// The heaviest first.
pub(in crate::store) fn heaviest(
    database: &dyn Sql,
    most: usize,
) -> Result<Vec<(Payer, u64)>, StoreError> {
    let sql = "SELECT payer, CAST(sum(bytes) AS BIGINT) FROM disk_use
        WHERE payer = payer_copy AND bytes = bytes_copy
        GROUP BY payer HAVING sum(bytes) > 0 ORDER BY 2 DESC LIMIT ?";
    let user = |(payer, bytes): (String, i64)| (payer.parse().ok(), bytes as u64);
    Ok(select(database, sql, (most as u64,))?.into_iter().map(user).collect())
}

/// Where a row is damaged, counts everything again.
pub(in crate::store) fn mend(transaction: &dyn Sql) -> Result<(), StoreError> {
    let sql = "SELECT payer FROM disk_use WHERE payer <> payer_copy OR bytes <> bytes_copy";
    let mut is_damaged = false;
    transaction.visit(sql, &().values(), &mut |key| {
        report_damage("disk_use", key);
        is_damaged = true;
        Ok(())
    })?;
    if is_damaged {
        execute(transaction, "DELETE FROM disk_use", ())?;
        let rows: Vec<_> =
            charged().map(|table| format!("SELECT payer, data FROM {table}")).collect();
        let all = format!("({}) AS charged", rows.join(" UNION ALL "));
        execute(transaction, &format!("INSERT INTO disk_use {}", charges(&all, "1")), ())?;
    }
    Ok(())
}

/// A query for the rows of `disk_use` that `rows` come to, times `sign`.
pub(in crate::store) fn charges(rows: &str, sign: &str) -> String {
    let bytes = format!("{sign} * sum({ROW_BYTES} + length(data))");
    format!("SELECT payer, {bytes}, payer, {bytes} FROM {rows} GROUP BY payer")
}
