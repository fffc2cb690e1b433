CREATE TABLE IF NOT EXISTS feedback (
    id              TEXT PRIMARY KEY,
    project         TEXT NOT NULL,
    created_at      TEXT NOT NULL,
    updated_at      TEXT NOT NULL,
    source          TEXT NOT NULL DEFAULT 'manual',
    reporter        TEXT NOT NULL DEFAULT 'human',
    type            TEXT NOT NULL,
    severity        TEXT NOT NULL DEFAULT 'p2',
    title           TEXT NOT NULL,
    body            TEXT NOT NULL DEFAULT '',
    route           TEXT,
    url             TEXT,
    dom_selector    TEXT,
    screenshot_path TEXT,
    replay_url      TEXT,
    console_json    TEXT NOT NULL DEFAULT '[]',
    network_json    TEXT NOT NULL DEFAULT '[]',
    repro_json      TEXT NOT NULL DEFAULT '[]',
    status          TEXT NOT NULL DEFAULT 'open',
    assignee_agent  TEXT,
    resolution      TEXT,
    links_json      TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE IF NOT EXISTS comments (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    feedback_id TEXT NOT NULL REFERENCES feedback (id),
    created_at  TEXT NOT NULL,
    author      TEXT NOT NULL,
    body        TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_comments_feedback ON comments (feedback_id);

CREATE TABLE IF NOT EXISTS attachments (
    id          TEXT PRIMARY KEY,
    feedback_id TEXT NOT NULL REFERENCES feedback (id),
    created_at  TEXT NOT NULL,
    name        TEXT NOT NULL,
    mime        TEXT NOT NULL,
    size        INTEGER NOT NULL,
    intent      TEXT NOT NULL DEFAULT 'reference',
    target_path TEXT,
    file        TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_attachments_feedback ON attachments (feedback_id);
