-- Stores one commit for each of some rooms. Returns the claims that are still good, and for each
-- whether its commit was stored before. Even then a row is written, so that the answer waits for a
-- synchronous standby.
WITH fenced AS (
    UPDATE leases SET appends = change.number, repeated = (appends = change.number)
    FROM unnest(
        $1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bool[], $6::bool[],
        $7::bytea[], $8::bool[], $9::text[], $10::bigint[]
    ) AS change (room, claim, number, game, begins, ends, listing, listed, payer, at)
    WHERE leases.room = change.room AND leases.claim = change.claim
        AND appends IN (change.number - 1, change.number)
    RETURNING change.*, repeated
), fresh AS (
    SELECT * FROM fenced WHERE NOT repeated
), appended AS (
    -- IS TRUE makes the planner hash the claims, where it would go through them for each row.
    INSERT INTO journal SELECT room, game, first, deals::int, payer, data
    FROM unnest($11::bigint[], $12::text[], $13::bigint[], $14::bigint[], $15::bool[], $16::text[], $17::bytea[])
        AS batches (claim, room, game, first, deals, payer, data)
    WHERE (claim IN (SELECT claim FROM fresh)) IS TRUE
), changed_parts AS (
    SELECT * FROM unnest($18::bigint[], $19::text[], $20::text[], $21::text[], $22::bytea[])
        AS part (claim, room, part, payer, data)
    WHERE (claim IN (SELECT claim FROM fresh)) IS TRUE
), put_parts AS (
    INSERT INTO parts SELECT room, part, payer, data FROM changed_parts WHERE data IS NOT NULL
    ON CONFLICT (room, part) DO UPDATE SET (payer, data) = (excluded.payer, excluded.data)
), deleted_parts AS (
    DELETE FROM parts USING changed_parts AS gone
    WHERE (parts.room, parts.part) = (gone.room, gone.part) AND gone.data IS NULL
), begun AS (
    SELECT room, game - 1 AS last_game FROM fresh WHERE begins
), old_checkpoints AS (
    DELETE FROM checkpoints USING begun WHERE checkpoints.room = begun.room
), abandoned AS (
    DELETE FROM journal USING begun
    WHERE (journal.room, journal.game) = (begun.room, last_game)
        AND NOT EXISTS (SELECT 1 FROM replays WHERE (replays.room, replays.game) = (begun.room, last_game))
), relisted AS (
    INSERT INTO rooms SELECT room, game, listed::int, at, at, NULL, NULL, payer, listing
    FROM fresh WHERE listing IS NOT NULL
    ON CONFLICT (name) DO UPDATE
    SET (game, listed, used_at, used_copy, stopped_at, stopped_copy, payer, data) = (
        excluded.game, excluded.listed, excluded.used_at, excluded.used_at, NULL, NULL, excluded.payer, excluded.data
    )
), ended AS (
    INSERT INTO replays SELECT room, game, at, at, payer FROM fresh
    WHERE ends AND (begins OR NOT EXISTS (SELECT 1 FROM checkpoints WHERE checkpoints.room = fresh.room AND is_base = 1))
    ON CONFLICT DO NOTHING
)
SELECT claim, repeated FROM fenced
