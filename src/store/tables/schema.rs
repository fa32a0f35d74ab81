//! The tables, described once for both databases.
//!
//! No stored value is believed unchecked. Most are in a column `data`, as JSON with a checksum
//! that also covers the row's key. What a query must compare or add up is stored twice.

/// The types are PostgreSQL's: `BIGINT`, `TEXT` and `BYTEA`.
pub(in crate::store) struct Table {
    pub name: &'static str,
    pub columns: &'static str,
    pub key: &'static str,
    pub indexes: &'static [&'static str],
    /// The columns that the checksum in `data` covers, where [`super::sealed`] made it.
    pub sealed_with: Option<&'static str>,
    /// Whether each row is charged to its `payer`.
    pub is_charged: bool,
    /// Whether a row may be much larger than a page.
    pub has_large_rows: bool,
}

/// What a row is charged beside its `data`, for its key and its place in an index.
pub(in crate::store) const ROW_BYTES: usize = 64;

const fn table(name: &'static str, key: &'static str, columns: &'static str) -> Table {
    Table {
        name,
        columns,
        key,
        indexes: &[],
        sealed_with: Some(key),
        is_charged: true,
        has_large_rows: false,
    }
}

pub(in crate::store) const TABLES: [Table; 12] = [
    // `data` is the room's line in the list, and `payer` began its current game.
    Table {
        sealed_with: Some("name, game"),
        is_charged: false,
        ..table(
            "rooms",
            "name",
            "name TEXT, game BIGINT NOT NULL, listed BIGINT NOT NULL, used_at BIGINT NOT NULL,
            used_copy BIGINT NOT NULL, stopped_at BIGINT, stopped_copy BIGINT,
            payer TEXT NOT NULL, data BYTEA NOT NULL",
        )
    },
    table("parts", "room, part", "room TEXT, part TEXT, payer TEXT NOT NULL, data BYTEA NOT NULL"),
    // A row holds batches of one payer, from the index `first`. Each has a checksum of its own.
    Table {
        sealed_with: None,
        has_large_rows: true,
        ..table(
            "journal",
            "room, game, first",
            "room TEXT, game BIGINT, first BIGINT, deals BIGINT NOT NULL, payer TEXT NOT NULL,
            data BYTEA NOT NULL",
        )
    },
    // With `is_base`, the batches before it have been deleted, and the game will have no replay.
    Table {
        sealed_with: None,
        has_large_rows: true,
        ..table(
            "checkpoints",
            "room",
            "room TEXT, is_base BIGINT NOT NULL, payer TEXT NOT NULL, data BYTEA NOT NULL",
        )
    },
    Table {
        indexes: &["(payer, ended_at)"],
        sealed_with: None,
        is_charged: false,
        ..table(
            "replays",
            "room, game",
            "room TEXT, game BIGINT, ended_at BIGINT NOT NULL, ended_copy BIGINT NOT NULL,
            payer TEXT NOT NULL",
        )
    },
    Table { is_charged: false, ..table("bans", "network", "network TEXT, data BYTEA NOT NULL") },
    // The server's clock and the key of its daily boards, each in two rows.
    Table {
        is_charged: false,
        ..table("server", "name, copy", "name TEXT, copy BIGINT, data BYTEA NOT NULL")
    },
    // A person's rows lie together, so that reading them costs the same however many others there are.
    Table {
        indexes: &["(used_at)"],
        ..table(
            "profiles",
            "profile",
            "profile BYTEA, used_at BIGINT NOT NULL, used_copy BIGINT NOT NULL,
            payer TEXT NOT NULL, data BYTEA NOT NULL",
        )
    },
    table(
        "results",
        "profile, number",
        "profile BYTEA, number BIGINT, payer TEXT NOT NULL, data BYTEA NOT NULL",
    ),
    // `board` is such as 'expert' or 'expert-no-guess'.
    table(
        "records",
        "profile, board",
        "profile BYTEA, board TEXT, payer TEXT NOT NULL, data BYTEA NOT NULL",
    ),
    Table {
        has_large_rows: true,
        ..table(
            "best_games",
            "profile, board",
            "profile BYTEA, board TEXT, payer TEXT NOT NULL, data BYTEA NOT NULL",
        )
    },
    // First attempts at the daily boards. `ms` is null unless one is ranked.
    Table {
        indexes: &["(day, preset, ms) WHERE ms IS NOT NULL"],
        sealed_with: Some("profile, day, preset, ms"),
        ..table(
            "attempts",
            "profile, day, preset",
            "profile BYTEA, day BIGINT, preset TEXT, ms BIGINT, payer TEXT NOT NULL,
            data BYTEA NOT NULL",
        )
    },
];

/// A tally of `attempts`, from which it can be made again.
pub(in crate::store) const FINISHES: Table = Table {
    sealed_with: None,
    is_charged: false,
    ..table(
        "finishes",
        "day, preset, span",
        "day BIGINT, preset TEXT, span BIGINT, count BIGINT NOT NULL, product BIGINT NOT NULL",
    )
};

impl Table {
    /// The statements that make it, with `options` after its columns.
    pub fn definition(&self, options: &str) -> String {
        let Self { name, columns, key, .. } = self;
        let index = |(number, on)| format!("CREATE INDEX {name}_{number} ON {name} {on};");
        let indexes: String = self.indexes.iter().enumerate().map(index).collect();
        format!("CREATE TABLE {name} ({columns}, PRIMARY KEY ({key})) {options}; {indexes}")
    }
}

pub(in crate::store) fn charged() -> impl Iterator<Item = &'static str> {
    TABLES.iter().filter(|table| table.is_charged).map(|table| table.name)
}

/// SQLite's strict tables know other names for the types.
pub(in crate::store) fn for_sqlite(statements: &str) -> String {
    statements.replace("BIGINT", "INTEGER").replace("BYTEA", "BLOB")
}

pub(in crate::store) fn sqlite_tables() -> String {
    let define = |table: &Table| {
        table.definition(if table.has_large_rows { "STRICT" } else { "STRICT, WITHOUT ROWID" })
    };
    for_sqlite(&TABLES.iter().chain([&FINISHES]).map(define).collect::<String>())
}
