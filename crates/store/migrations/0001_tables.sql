-- Written to run unchanged on SQLite and PostgreSQL: only TEXT and BIGINT, with JSON kept as text.

CREATE TABLE users (
    id TEXT PRIMARY KEY,
    username TEXT,
    username_key TEXT UNIQUE,
    password_hash TEXT,
    is_host BIGINT NOT NULL
);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE campaigns (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    settings TEXT NOT NULL,
    -- NULL while they are the ruleset's defaults.
    stances TEXT,
    invite_code TEXT NOT NULL UNIQUE
);

CREATE TABLE seats (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id TEXT REFERENCES users ON DELETE SET NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    position BIGINT NOT NULL,
    UNIQUE (campaign_id, user_id)
);
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE seat_requests (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seat_id TEXT NOT NULL REFERENCES seats ON DELETE CASCADE,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    status TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX seat_requests_by_campaign ON seat_requests (campaign_id);

-- A one-time link leads to an account or to a seat.
CREATE TABLE links (
    code_hash TEXT PRIMARY KEY,
    user_id TEXT UNIQUE REFERENCES users ON DELETE CASCADE,
    seat_id TEXT UNIQUE REFERENCES seats ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE characters (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    position BIGINT NOT NULL,
    sheet TEXT NOT NULL
);
CREATE INDEX characters_in_order ON characters (campaign_id, position);

CREATE TABLE skills (
    id TEXT PRIMARY KEY,
    character_id TEXT NOT NULL REFERENCES characters ON DELETE CASCADE,
    position BIGINT NOT NULL,
    skill TEXT NOT NULL
);
CREATE INDEX skills_in_order ON skills (character_id, position);

-- The columns beside `state` repeat parts of it, so that a list needn't read it.
CREATE TABLE encounters (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    position BIGINT NOT NULL,
    name TEXT NOT NULL,
    phase TEXT NOT NULL,
    round BIGINT NOT NULL,
    visible_combatants BIGINT NOT NULL,
    is_shown BIGINT NOT NULL,
    origin TEXT,
    state TEXT NOT NULL
);
CREATE INDEX encounters_in_order ON encounters (campaign_id, position);
CREATE UNIQUE INDEX one_encounter_under_way ON encounters (campaign_id) WHERE phase IN ('rolling', 'running');

CREATE TABLE log_entries (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    -- The seat of the one player who reads `personal_reading`.
    reader_id TEXT,
    -- NULL when players don't get the entry, and empty when they read what the GM does.
    table_reading TEXT,
    personal_reading TEXT,
    gm_reading TEXT NOT NULL,
    UNIQUE (campaign_id, seq)
);

-- Two stacks for each encounter, of the states that undo and redo lead to.
CREATE TABLE steps (
    encounter_id TEXT NOT NULL REFERENCES encounters ON DELETE CASCADE,
    direction TEXT NOT NULL,
    position BIGINT NOT NULL,
    step TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (encounter_id, direction, position)
);

CREATE TABLE roll_requests (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character_id TEXT NOT NULL REFERENCES characters ON DELETE CASCADE,
    skill TEXT NOT NULL,
    visibility TEXT NOT NULL,
    UNIQUE (character_id, skill)
);
CREATE INDEX roll_requests_by_campaign ON roll_requests (campaign_id);

-- The columns beside `creature` repeat parts of it, for searching.
CREATE TABLE creatures (
    id TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    origin TEXT,
    search_name TEXT NOT NULL,
    challenge TEXT,
    kind TEXT,
    source TEXT,
    creature TEXT NOT NULL,
    UNIQUE (campaign_id, origin)
);

-- The replies to requests that came with an Idempotency-Key.
CREATE TABLE receipts (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    request_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    reply TEXT NOT NULL,
    PRIMARY KEY (user_id, request_key)
);
CREATE INDEX receipts_by_age ON receipts (expires_at);
