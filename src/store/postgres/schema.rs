//! Making the tables, or bringing those that are there up to date.

use super::session::Session;
use crate::store::{
    error::StoreError,
    format::FORMAT,
    migration,
    tables::{
        schema::{FINISHES, TABLES, charged},
        server,
        sql::{execute, exists, select_value},
        usage,
    },
};

/// The keys of advisory locks. They begin with "SWEP".
const SCHEMA_LOCK: i64 = 0x5357_4550_0001;
pub(super) const UPKEEP_LOCK: i64 = SCHEMA_LOCK + 1;

/// Those of format 2, with the ones that an append locks first at the front.
const OLD_TABLES: [&str; 18] = [
    "leases",
    "nodes",
    "journal",
    "rooms",
    "checkpoints",
    "replays",
    "profiles",
    "results",
    "records",
    "best_games",
    "attempts",
    "finishes",
    "disk_use",
    "bans",
    "clock",
    "daily_key",
    "imports",
    "cosweep",
];

/// Of nodes that start at once, one does this, and the others wait for its commit.
pub(super) fn prepare(transaction: &Session) -> Result<(), StoreError> {
    execute(transaction, "SELECT pg_advisory_xact_lock(?)", (SCHEMA_LOCK,))?;
    let sql = "SELECT 1::bigint FROM pg_tables WHERE (schemaname, tablename) = (current_schema(), 'cosweep')";
    if !exists(transaction, sql, ())? {
        create(transaction, &hex::encode(rand::random::<[u8; 32]>()))?;
    }
    match select_value(transaction, "SELECT format FROM cosweep", ())? {
        FORMAT => {}
        old @ 2 => migrate(transaction, old)?,
        found => return Err(StoreError::NewerFormat { found, known: FORMAT }),
    }
    server::daily_key(transaction).map(drop)
}

fn create(transaction: &Session, node_secret: &str) -> Result<(), StoreError> {
    transaction.script(include_str!("schema.sql"))?;
    for table in TABLES.iter().chain([&FINISHES]) {
        transaction.script(&table.definition(""))?;
    }
    // Charges are added as rows and summed later, so that no two nodes wait for one payer's row.
    // With no key, logical replication must be told to know them by all their columns.
    transaction.script(&format!(
        "CREATE TABLE disk_use ({});
        ALTER TABLE disk_use REPLICA IDENTITY FULL;
        CREATE FUNCTION charge() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO disk_use {};
            RETURN NULL;
        END $$",
        usage::COLUMNS,
        usage::charges("changed", "TG_ARGV[0]::bigint"),
    ))?;
    for table in charged() {
        for (change, rows, sign) in [
            ("INSERT", "NEW", 1),
            ("UPDATE", "NEW", 1),
            ("UPDATE", "OLD", -1),
            ("DELETE", "OLD", -1),
        ] {
            transaction.script(&format!(
                "CREATE TRIGGER charge_{change}_{rows} AFTER {change} ON {table}
                REFERENCING {rows} TABLE AS changed EXECUTE FUNCTION charge('{sign}')"
            ))?;
        }
    }
    // A node of another format may still be running. Each connection says which it writes.
    for table in
        TABLES.iter().map(|table| table.name).chain(["finishes", "disk_use", "nodes", "leases"])
    {
        transaction.script(&format!(
            "CREATE TRIGGER format_checked BEFORE INSERT OR UPDATE OR DELETE ON {table}
            WHEN (current_setting('cosweep.format', true) IS DISTINCT FROM '{FORMAT}')
            EXECUTE FUNCTION refuse_other_formats('{FORMAT}')"
        ))?;
    }
    execute(transaction, "INSERT INTO cosweep VALUES (?, ?)", (FORMAT, node_secret)).map(drop)
}

/// A write of an old node commits before this takes its locks, or fails.
fn migrate(transaction: &Session, format: i32) -> Result<(), StoreError> {
    tracing::info!("migrating the database from format {format}");
    let each = |statement: &str| {
        transaction.script(&OLD_TABLES.map(|table| statement.replace("{}", table)).join(";"))
    };
    each("ALTER TABLE {} RENAME TO old_{}")?;
    each("DROP FUNCTION IF EXISTS charge_{}, count_finish CASCADE")?;
    create(
        transaction,
        &select_value::<String>(transaction, "SELECT node_secret FROM old_cosweep", ())?,
    )?;
    execute(transaction, "INSERT INTO imports SELECT * FROM old_imports", ())?;
    migration::migrate(transaction, format, false, transaction.now()?)?;
    each("DROP TABLE old_{} CASCADE")?;
    tracing::info!(
        "the database is in format {FORMAT}; nodes of format {format} can no longer use it"
    );
    Ok(())
}
