-- Triggers keep the counts and the change feed, so that they stay true while a 0.9.4 server that some agent
-- still starts writes to the same file. For that reason too they call no function of ours.

ALTER TABLE feedback ADD COLUMN trusted INTEGER NOT NULL DEFAULT 1;
ALTER TABLE feedback ADD COLUMN origin TEXT;
ALTER TABLE feedback ADD COLUMN lease_expires_at TEXT;
ALTER TABLE feedback ADD COLUMN holder_process TEXT;
ALTER TABLE feedback ADD COLUMN given_up_by TEXT;
ALTER TABLE feedback ADD COLUMN retry_key TEXT;

-- Lists read these backwards. New rows thus go to the end of their range, which keeps pages full.
CREATE INDEX feedback_by_status
    ON feedback (status, trusted, severity DESC, created_at, id, type, source);
CREATE INDEX feedback_by_project
    ON feedback (project, status, trusted, severity DESC, created_at, id, type, source);
CREATE INDEX feedback_by_route
    ON feedback (route, project, status, trusted, severity DESC, created_at, id, type, source)
    WHERE route IS NOT NULL;
CREATE INDEX feedback_by_assignee
    ON feedback (assignee_agent, status, trusted, severity DESC, created_at, id, project, type, source)
    WHERE assignee_agent IS NOT NULL;
CREATE INDEX feedback_by_lease
    ON feedback (project, status, trusted, severity, COALESCE(lease_expires_at, ''))
    WHERE status = 'in_progress' AND assignee_agent IS NOT NULL;
CREATE INDEX feedback_by_holder ON feedback (holder_process, lease_expires_at)
    WHERE holder_process IS NOT NULL AND lease_expires_at IS NOT NULL;
CREATE UNIQUE INDEX feedback_by_retry_key ON feedback (retry_key) WHERE retry_key IS NOT NULL;

CREATE TABLE allowed_origins (origin TEXT PRIMARY KEY, created_at TEXT NOT NULL);

-- One row. Every later format keeps `written_by`, so that an older Loopback can name what it refuses.
CREATE TABLE store_state (written_by TEXT NOT NULL, indexed_seq INTEGER NOT NULL);
INSERT INTO store_state VALUES ('', 0);

-- How many items there are of each kind. Each is counted under the scope '', and again under '=' and its route.
CREATE TABLE tallies (
    scope          TEXT NOT NULL,
    project        TEXT NOT NULL,
    status         TEXT NOT NULL,
    trusted        INTEGER NOT NULL,
    severity       TEXT NOT NULL,
    type           TEXT NOT NULL,
    source         TEXT NOT NULL,
    assignee_agent TEXT NOT NULL,
    items          INTEGER NOT NULL,
    PRIMARY KEY (scope, project, status, trusted, severity, type, source, assignee_agent)
) WITHOUT ROWID;

-- Inserting here adds `step` to both tallies of an item.
CREATE VIEW tally_steps (route, project, status, trusted, severity, type, source, assignee_agent, step)
    AS SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE FALSE;

CREATE TRIGGER tally_step INSTEAD OF INSERT ON tally_steps BEGIN
    INSERT INTO tallies
    VALUES ('', new.project, new.status, new.trusted, new.severity, new.type, new.source,
            COALESCE(new.assignee_agent, ''), new.step)
    ON CONFLICT (scope, project, status, trusted, severity, type, source, assignee_agent)
    DO UPDATE SET items = items + new.step;

    INSERT INTO tallies
    SELECT '=' || new.route, new.project, new.status, new.trusted, new.severity, new.type, new.source,
           COALESCE(new.assignee_agent, ''), new.step
    WHERE new.route IS NOT NULL
    ON CONFLICT (scope, project, status, trusted, severity, type, source, assignee_agent)
    DO UPDATE SET items = items + new.step;
END;

CREATE TRIGGER tally_emptied AFTER UPDATE ON tallies WHEN new.items = 0 BEGIN
    DELETE FROM tallies
    WHERE (scope, project, status, trusted, severity, type, source, assignee_agent)
        = (new.scope, new.project, new.status, new.trusted, new.severity, new.type, new.source, new.assignee_agent);
END;

-- The change feed. `kind` is 'text' when the title or body is new, 'trail' for a comment, otherwise 'state'.
CREATE TABLE changes (
    seq         INTEGER PRIMARY KEY,
    feedback_id TEXT NOT NULL,
    project     TEXT NOT NULL,
    kind        TEXT NOT NULL,
    comment_id  INTEGER
);

-- A row's id is the `seq` of the change that brought its words.
CREATE VIRTUAL TABLE search USING fts5 (
    words, content = '', columnsize = 0, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co So'"
);

CREATE TRIGGER feedback_added AFTER INSERT ON feedback BEGIN
    INSERT INTO tally_steps
    VALUES (new.route, new.project, new.status, new.trusted, new.severity, new.type, new.source, new.assignee_agent, 1);
    INSERT INTO changes (feedback_id, project, kind) VALUES (new.id, new.project, 'text');
END;

CREATE TRIGGER feedback_removed AFTER DELETE ON feedback BEGIN
    INSERT INTO tally_steps
    VALUES (old.route, old.project, old.status, old.trusted, old.severity, old.type, old.source, old.assignee_agent, -1);
    INSERT INTO changes (feedback_id, project, kind) VALUES (old.id, old.project, 'state');
END;

CREATE TRIGGER feedback_regrouped AFTER UPDATE ON feedback
WHEN (old.route, old.project, old.status, old.trusted, old.severity, old.type, old.source, old.assignee_agent)
    IS NOT (new.route, new.project, new.status, new.trusted, new.severity, new.type, new.source, new.assignee_agent)
BEGIN
    INSERT INTO tally_steps
    VALUES (old.route, old.project, old.status, old.trusted, old.severity, old.type, old.source, old.assignee_agent, -1);
    INSERT INTO tally_steps
    VALUES (new.route, new.project, new.status, new.trusted, new.severity, new.type, new.source, new.assignee_agent, 1);
    INSERT INTO changes (feedback_id, project, kind) VALUES (new.id, new.project, 'state');
    -- The pages of the project that it left must drop its pin.
    INSERT INTO changes (feedback_id, project, kind) SELECT old.id, old.project, 'state' WHERE old.project <> new.project;
END;

CREATE TRIGGER feedback_reworded AFTER UPDATE OF title, body ON feedback
WHEN (old.title, old.body) <> (new.title, new.body) BEGIN
    INSERT INTO changes (feedback_id, project, kind) VALUES (new.id, new.project, 'text');
END;

CREATE TRIGGER comment_added AFTER INSERT ON comments BEGIN
    INSERT INTO changes (feedback_id, project, kind, comment_id)
    SELECT id, project, 'trail', new.id FROM feedback WHERE id = new.feedback_id;
END;

INSERT INTO tally_steps SELECT route, project, status, trusted, severity, type, source, assignee_agent, 1 FROM feedback;
INSERT INTO changes (feedback_id, project, kind) SELECT id, project, 'text' FROM feedback;
INSERT INTO changes (feedback_id, project, kind, comment_id)
SELECT feedback.id, project, 'trail', comments.id FROM comments JOIN feedback ON feedback.id = feedback_id;
