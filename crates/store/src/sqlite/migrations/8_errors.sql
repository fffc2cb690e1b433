-- `occurrences` and `last_seen_at` are NULL until an item has a fingerprint or takes in a duplicate.
ALTER TABLE feedback ADD COLUMN fingerprint TEXT;
ALTER TABLE feedback ADD COLUMN occurrences INTEGER;
ALTER TABLE feedback ADD COLUMN last_seen_at TEXT;
ALTER TABLE feedback ADD COLUMN merged_into TEXT;
ALTER TABLE feedback ADD COLUMN exception_json TEXT;
-- The report's failed requests, so that an exception finds its pin without parsing captured context.
ALTER TABLE feedback ADD COLUMN leads_json TEXT;

CREATE INDEX feedback_by_fingerprint ON feedback (project, fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX feedback_by_survivor ON feedback (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX feedback_with_leads ON feedback (project, trusted, created_at) WHERE leads_json IS NOT NULL;
CREATE INDEX feedback_from_trackers ON feedback (trusted, created_at, project, type)
    WHERE source IN ('sentry', 'posthog');

-- Set on a file that an SDK sent: 1 if its sender was trusted, and otherwise 0.
ALTER TABLE attachments ADD COLUMN sdk_trusted INTEGER;
CREATE INDEX attachments_from_sdks ON attachments (sdk_trusted, created_at, size) WHERE sdk_trusted IS NOT NULL;

-- The latest events, by which a redelivery is known and files and pins find theirs. `trusted` is the sender's.
-- `seq` counts them all and `item_seq` those of one item, each for one value of `trusted`.
CREATE TABLE sightings (
    event_key       TEXT NOT NULL,
    trusted         INTEGER NOT NULL,
    seq             INTEGER NOT NULL,
    feedback_id     TEXT NOT NULL REFERENCES feedback (id),
    item_seq        INTEGER NOT NULL,
    project         TEXT NOT NULL,
    happened_at     TEXT NOT NULL,
    trace_id        TEXT,
    trace_continued INTEGER NOT NULL,
    method          TEXT,
    path            TEXT,
    exception_json  TEXT,
    PRIMARY KEY (event_key, trusted)
);
CREATE INDEX sightings_by_age ON sightings (trusted, seq);
CREATE INDEX sightings_by_item ON sightings (feedback_id, trusted, item_seq);
CREATE INDEX sightings_by_trace ON sightings (project, trace_id, trusted, happened_at) WHERE trace_id IS NOT NULL;
CREATE INDEX sightings_by_request ON sightings (project, method, trusted, happened_at) WHERE method IS NOT NULL;

-- For each lead of an item, the best trusted exception and the best untrusted one.
-- `state` is joined, held, ambiguous or dismissed. `follows_item` is 1 if accepting `error_id` joins it too.
CREATE TABLE joins (
    feedback_id    TEXT NOT NULL REFERENCES feedback (id),
    lead_index     INTEGER NOT NULL,
    trusted        INTEGER NOT NULL,
    id             TEXT NOT NULL,
    state          TEXT NOT NULL,
    follows_item   INTEGER NOT NULL,
    error_id       TEXT NOT NULL,
    event_key      TEXT NOT NULL,
    fit            INTEGER NOT NULL,
    distance_ms    INTEGER NOT NULL,
    request        TEXT,
    exception_json TEXT NOT NULL,
    PRIMARY KEY (feedback_id, lead_index, trusted)
);
CREATE INDEX joins_by_error ON joins (error_id);

-- Files that came before their event, in base64.
CREATE TABLE early_files (
    id         TEXT PRIMARY KEY,
    event_key  TEXT NOT NULL,
    trusted    INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    name       TEXT NOT NULL,
    mime       TEXT NOT NULL,
    size       INTEGER NOT NULL,
    content    TEXT NOT NULL
);
CREATE INDEX early_files_by_event ON early_files (event_key, trusted);
