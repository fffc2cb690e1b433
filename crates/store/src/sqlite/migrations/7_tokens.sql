-- A token itself is never stored, and a revoked one has no row.
CREATE TABLE tokens (
    name          TEXT PRIMARY KEY,
    digest        TEXT NOT NULL UNIQUE,
    role          TEXT NOT NULL,
    -- A JSON list, or NULL for every project.
    projects_json TEXT,
    created_at    TEXT NOT NULL
);

-- The name of the token with which an entry was made.
ALTER TABLE comments ADD COLUMN token TEXT;
