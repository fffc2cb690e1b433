CREATE TABLE asks (
    id             TEXT PRIMARY KEY,
    kind           TEXT NOT NULL,
    state          TEXT NOT NULL,
    agent          TEXT NOT NULL,
    project        TEXT,
    folder         TEXT,
    created_at     TEXT NOT NULL,
    updated_at     TEXT NOT NULL,
    ended_at       TEXT,
    collected_at   TEXT,
    asked_again    INTEGER NOT NULL DEFAULT 0,
    asker_process  TEXT,
    -- The call that waits for it now, which has ended by `waiting_until` at the latest.
    waiter         TEXT,
    waiter_process TEXT,
    waiting_until  TEXT,
    -- A password is here alone, sealed to a key whose private half is in the asker's memory.
    seal_key       TEXT,
    sealed         TEXT,
    -- For a checkpoint that a hook brought, or that a hook has let pass.
    hook_session   TEXT,
    hook_offset    INTEGER,
    files_json     TEXT NOT NULL DEFAULT '[]',
    question_json  TEXT NOT NULL,
    draft_json     TEXT,
    answer_json    TEXT
);
CREATE INDEX asks_by_state ON asks (state, id);
CREATE INDEX asks_uncollected ON asks (agent, kind) WHERE collected_at IS NULL;
CREATE INDEX asks_checkpoints ON asks (agent, id) WHERE kind = 'checkpoint';

CREATE TABLE queued_replies (id TEXT PRIMARY KEY, body TEXT NOT NULL, folder TEXT, created_at TEXT NOT NULL);

-- One row. `version` is the inbox's change feed: apart from the queue's, so that a storm of reports wakes no asker.
CREATE TABLE inbox (version INTEGER NOT NULL, checkpoint_enabled INTEGER NOT NULL, launched_at TEXT);
INSERT INTO inbox VALUES (0, 1, NULL);
