ALTER TABLE feedback ADD COLUMN verified_at TEXT;
-- The nearest that earlier formats recorded.
UPDATE feedback SET verified_at = updated_at WHERE status = 'verified';
CREATE INDEX feedback_by_verification ON feedback (project, verified_at, created_at) WHERE verified_at IS NOT NULL;

-- For a 0.9.4 server, which does not know the column.
CREATE TRIGGER feedback_dated AFTER UPDATE OF status ON feedback
WHEN (new.status = 'verified') <> (new.verified_at IS NOT NULL) BEGIN
    UPDATE feedback SET verified_at = CASE new.status WHEN 'verified' THEN new.updated_at END WHERE id = new.id;
END;

ALTER TABLE comments ADD COLUMN retry_key TEXT;

-- What a bulk change replaced, which took the item's `updated_at` from `found_at` to `changed_at`.
CREATE TABLE undo_steps (
    token       TEXT NOT NULL,
    feedback_id TEXT NOT NULL,
    found_at    TEXT NOT NULL,
    changed_at  TEXT NOT NULL,
    before_json TEXT NOT NULL,
    PRIMARY KEY (token, feedback_id)
);
CREATE INDEX undo_steps_by_age ON undo_steps (changed_at);
