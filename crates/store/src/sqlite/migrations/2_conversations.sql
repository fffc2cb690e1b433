-- Kept as it is, not hashed, because a retried report must be given the same secret again.
ALTER TABLE feedback ADD COLUMN reporter_secret TEXT;
-- A copy of `extra.anchor`, so that listing pins never parses captured context.
ALTER TABLE feedback ADD COLUMN anchor_json TEXT;
ALTER TABLE feedback ADD COLUMN awaits_reply INTEGER NOT NULL DEFAULT 0;

ALTER TABLE attachments ADD COLUMN retry_key TEXT;

-- What the reporter may read. A message that is not held is on the trail too, and `comment_id` names it there.
CREATE TABLE messages (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    feedback_id TEXT NOT NULL REFERENCES feedback (id),
    created_at  TEXT NOT NULL,
    kind        TEXT NOT NULL,
    author      TEXT NOT NULL,
    body        TEXT NOT NULL,
    comment_id  INTEGER,
    retry_key   TEXT
);
CREATE INDEX messages_by_item ON messages (feedback_id);
CREATE INDEX messages_held ON messages (id) WHERE comment_id IS NULL;

CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    INSERT INTO changes (feedback_id, project, kind) SELECT id, project, 'state' FROM feedback WHERE id = new.feedback_id;
END;

CREATE TRIGGER message_dismissed AFTER DELETE ON messages BEGIN
    INSERT INTO changes (feedback_id, project, kind) SELECT id, project, 'state' FROM feedback WHERE id = old.feedback_id;
END;
