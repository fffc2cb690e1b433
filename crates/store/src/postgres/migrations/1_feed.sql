-- Triggers note each change in `staged`, where only its own transaction sees it. `publish` then moves all of them
-- to the feed and the tallies at once. Were these written directly, a change with a low number could commit after a
-- reader had passed it, and two hubs could deadlock on the tallies.
CREATE UNLOGGED TABLE staged (
    id             BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    feedback_id    TEXT NOT NULL,
    project        TEXT NOT NULL,
    -- Text that is new to the search index.
    words          TEXT,
    -- What to add to both tallies of the item's kind.
    step           INTEGER,
    route          TEXT,
    status         TEXT,
    trusted        BIGINT,
    severity       TEXT,
    type           TEXT,
    source         TEXT,
    assignee_agent TEXT
);

CREATE TABLE changes (seq BIGINT PRIMARY KEY, feedback_id TEXT NOT NULL, project TEXT NOT NULL);

-- How many items there are of each kind. Each is counted under the scope '', and again under '=' and its route.
CREATE TABLE tallies (
    scope          TEXT NOT NULL,
    project        TEXT NOT NULL,
    status         TEXT NOT NULL,
    trusted        BIGINT NOT NULL,
    severity       TEXT NOT NULL,
    type           TEXT NOT NULL,
    source         TEXT NOT NULL,
    assignee_agent TEXT NOT NULL,
    items          INTEGER NOT NULL
) WITH (fillfactor = 50);
-- A whole route beside the rest could be too long for an index.
CREATE UNIQUE INDEX tallies_by_kind
    ON tallies (hashtextextended(scope, 0), project, status, trusted, severity, type, source, assignee_agent);
CREATE INDEX tallies_by_scope ON tallies (scope, project);

-- It only grows: an edited item is still found by its old words, which the trail keeps anyway.
CREATE TABLE search (feedback_id TEXT NOT NULL, words TSVECTOR NOT NULL);
CREATE INDEX search_by_word ON search USING GIN (words) WITH (gin_pending_list_limit = 512);

CREATE FUNCTION publish(staged_after BIGINT, OUT queue_end BIGINT, OUT inbox_end BIGINT) LANGUAGE plpgsql AS $$
DECLARE
    last_fed BIGINT;
    emptied TID[];
BEGIN
    -- Held until the commit.
    PERFORM pg_advisory_xact_lock(hashtext(current_schema()), 2);
    SELECT COALESCE(MAX(seq), 0) INTO queue_end FROM changes;
    WITH taken AS (
        DELETE FROM staged WHERE id > staged_after RETURNING *
    ), fed AS (
        INSERT INTO changes
        SELECT queue_end + ROW_NUMBER() OVER (ORDER BY MIN(id)), feedback_id, project
        FROM taken GROUP BY feedback_id, project
        RETURNING seq
    ), counted AS (
        INSERT INTO tallies
        SELECT scope, project, status, trusted, severity, type, source, COALESCE(assignee_agent, ''), SUM(step)
        FROM taken, LATERAL (VALUES (''), ('=' || route)) AS scopes (scope)
        WHERE step IS NOT NULL AND scope IS NOT NULL
        GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 HAVING SUM(step) <> 0
        ON CONFLICT (hashtextextended(scope, 0), project, status, trusted, severity, type, source, assignee_agent)
        DO UPDATE SET items = tallies.items + excluded.items
        RETURNING ctid, items
    )
    SELECT (SELECT MAX(seq) FROM fed), ARRAY(SELECT ctid FROM counted WHERE items = 0) INTO last_fed, emptied;
    IF last_fed IS NOT NULL THEN
        queue_end := last_fed;
        NOTIFY loopback;
    END IF;
    IF cardinality(emptied) > 0 THEN
        DELETE FROM tallies WHERE ctid = ANY (emptied);
    END IF;
    SELECT version INTO inbox_end FROM inbox;
END $$;

-- Once for each statement, because filings come many at a time.
CREATE FUNCTION stage_new_items() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO staged (feedback_id, project, words, step, route, status, trusted, severity, type, source, assignee_agent)
    SELECT id, project, title || E'\n' || body, 1, route, status, trusted, severity, type, source, assignee_agent FROM added;
    RETURN NULL;
END $$;

CREATE TRIGGER feedback_added AFTER INSERT ON feedback REFERENCING NEW TABLE AS added EXECUTE FUNCTION stage_new_items();

CREATE FUNCTION stage_item() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The old row has the project that it may have left, whose pages must drop its pin.
    INSERT INTO staged (feedback_id, project, step, route, status, trusted, severity, type, source, assignee_agent)
    VALUES (old.id, old.project, -1, old.route, old.status, old.trusted, old.severity, old.type, old.source,
            old.assignee_agent);
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO staged (feedback_id, project, words, step, route, status, trusted, severity, type, source, assignee_agent)
        VALUES (new.id, new.project,
                CASE WHEN (old.title, old.body) IS DISTINCT FROM (new.title, new.body) THEN new.title || E'\n' || new.body END,
                1, new.route, new.status, new.trusted, new.severity, new.type, new.source, new.assignee_agent);
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER feedback_removed AFTER DELETE ON feedback FOR EACH ROW EXECUTE FUNCTION stage_item();

-- Renewing a lease wakes nobody.
CREATE TRIGGER feedback_changed AFTER UPDATE ON feedback FOR EACH ROW
WHEN ((old.route, old.project, old.status, old.trusted, old.severity, old.type, old.source, old.assignee_agent,
       old.title, old.body, old.progress_json)
    IS DISTINCT FROM (new.route, new.project, new.status, new.trusted, new.severity, new.type, new.source,
       new.assignee_agent, new.title, new.body, new.progress_json))
EXECUTE FUNCTION stage_item();

CREATE FUNCTION stage_comment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO staged (feedback_id, project, words) SELECT id, project, new.body FROM feedback WHERE id = new.feedback_id;
    RETURN NULL;
END $$;

CREATE TRIGGER comment_added AFTER INSERT ON comments FOR EACH ROW EXECUTE FUNCTION stage_comment();

CREATE FUNCTION stage_message() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO staged (feedback_id, project)
    SELECT id, project FROM feedback WHERE id = COALESCE(new.feedback_id, old.feedback_id);
    RETURN NULL;
END $$;

CREATE TRIGGER message_added_or_dismissed AFTER INSERT OR DELETE ON messages FOR EACH ROW EXECUTE FUNCTION stage_message();

CREATE FUNCTION notify_listeners() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NOTIFY loopback;
    RETURN NULL;
END $$;

CREATE TRIGGER inbox_changed AFTER UPDATE OF version ON inbox EXECUTE FUNCTION notify_listeners();
