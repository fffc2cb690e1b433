ALTER TABLE feedback ADD COLUMN progress_json TEXT;

-- Progress leaves no trail entry, which would otherwise bring the change to the feed.
CREATE TRIGGER feedback_progressed AFTER UPDATE OF progress_json ON feedback
WHEN new.progress_json IS NOT old.progress_json BEGIN
    INSERT INTO changes (feedback_id, project, kind) VALUES (new.id, new.project, 'state');
END;
