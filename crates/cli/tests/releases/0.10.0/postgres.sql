--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: notify_listeners(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.notify_listeners() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NOTIFY loopback;
    RETURN NULL;
END $$;


--
-- Name: publish(bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.publish(staged_after bigint, OUT queue_end bigint, OUT inbox_end bigint) RETURNS record
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: remove_attachments_file(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.remove_attachments_file() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM files WHERE owner = old.feedback_id AND name = old.file;
    RETURN NULL;
END $$;


--
-- Name: remove_unnamed_files(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.remove_unnamed_files() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM files WHERE owner = new.id AND strpos(new.files_json, '"' || split_part(name, '-', 1) || '"') = 0;
    RETURN NULL;
END $$;


--
-- Name: stage_comment(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.stage_comment() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO staged (feedback_id, project, words) SELECT id, project, new.body FROM feedback WHERE id = new.feedback_id;
    RETURN NULL;
END $$;


--
-- Name: stage_item(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.stage_item() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: stage_message(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.stage_message() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO staged (feedback_id, project)
    SELECT id, project FROM feedback WHERE id = COALESCE(new.feedback_id, old.feedback_id);
    RETURN NULL;
END $$;


--
-- Name: stage_new_items(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.stage_new_items() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO staged (feedback_id, project, words, step, route, status, trusted, severity, type, source, assignee_agent)
    SELECT id, project, title || E'\n' || body, 1, route, status, trusted, severity, type, source, assignee_agent FROM added;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: allowed_origins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.allowed_origins (
    origin text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: asks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.asks (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    project text COLLATE pg_catalog."C",
    folder text COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    updated_at text NOT NULL COLLATE pg_catalog."C",
    ended_at text COLLATE pg_catalog."C",
    collected_at text COLLATE pg_catalog."C",
    asked_again bigint DEFAULT 0 NOT NULL,
    asker_process text COLLATE pg_catalog."C",
    waiter text COLLATE pg_catalog."C",
    waiter_process text COLLATE pg_catalog."C",
    waiting_until text COLLATE pg_catalog."C",
    seal_key text COLLATE pg_catalog."C",
    sealed text COLLATE pg_catalog."C",
    hook_session text COLLATE pg_catalog."C",
    hook_offset bigint,
    files_json text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    question_json text NOT NULL COLLATE pg_catalog."C",
    draft_json text COLLATE pg_catalog."C",
    answer_json text COLLATE pg_catalog."C"
);


--
-- Name: attachments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attachments (
    id text NOT NULL COLLATE pg_catalog."C",
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    mime text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    intent text DEFAULT 'reference'::text NOT NULL COLLATE pg_catalog."C",
    target_path text COLLATE pg_catalog."C",
    file text NOT NULL COLLATE pg_catalog."C",
    retry_key text COLLATE pg_catalog."C",
    sdk_trusted bigint
);


--
-- Name: changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.changes (
    seq bigint NOT NULL,
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: checks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checks (
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    check_json text NOT NULL COLLATE pg_catalog."C",
    confirmed bigint NOT NULL
);


--
-- Name: comments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.comments (
    id bigint NOT NULL,
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    retry_key text COLLATE pg_catalog."C",
    token text COLLATE pg_catalog."C"
);


--
-- Name: comments_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.comments ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.comments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: early_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.early_files (
    id text NOT NULL COLLATE pg_catalog."C",
    event_key text NOT NULL COLLATE pg_catalog."C",
    trusted bigint NOT NULL,
    created_at text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    mime text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    content text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: feedback; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feedback (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    updated_at text NOT NULL COLLATE pg_catalog."C",
    source text DEFAULT 'manual'::text NOT NULL COLLATE pg_catalog."C",
    reporter text DEFAULT 'human'::text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    severity text DEFAULT 'p2'::text NOT NULL COLLATE pg_catalog."C",
    status text DEFAULT 'open'::text NOT NULL COLLATE pg_catalog."C",
    trusted bigint DEFAULT 1 NOT NULL,
    title text NOT NULL COLLATE pg_catalog."C",
    body text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    route text COLLATE pg_catalog."C",
    url text COLLATE pg_catalog."C",
    dom_selector text COLLATE pg_catalog."C",
    screenshot_path text COLLATE pg_catalog."C",
    replay_url text COLLATE pg_catalog."C",
    console_json text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    network_json text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    repro_json text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    extra_json text DEFAULT '{}'::text NOT NULL COLLATE pg_catalog."C",
    links_json text DEFAULT '{}'::text NOT NULL COLLATE pg_catalog."C",
    anchor_json text COLLATE pg_catalog."C",
    progress_json text COLLATE pg_catalog."C",
    origin text COLLATE pg_catalog."C",
    assignee_agent text COLLATE pg_catalog."C",
    lease_expires_at text COLLATE pg_catalog."C",
    holder_process text COLLATE pg_catalog."C",
    given_up_by text COLLATE pg_catalog."C",
    resolution text COLLATE pg_catalog."C",
    retry_key text COLLATE pg_catalog."C",
    reporter_secret text COLLATE pg_catalog."C",
    awaits_reply bigint DEFAULT 0 NOT NULL,
    verified_by text COLLATE pg_catalog."C",
    verified_at text COLLATE pg_catalog."C",
    reopened_at text COLLATE pg_catalog."C",
    standing text COLLATE pg_catalog."C",
    fingerprint text COLLATE pg_catalog."C",
    occurrences bigint,
    last_seen_at text COLLATE pg_catalog."C",
    merged_into text COLLATE pg_catalog."C",
    exception_json text COLLATE pg_catalog."C",
    leads_json text COLLATE pg_catalog."C"
)
WITH (toast_tuple_target='8160');


--
-- Name: files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.files (
    owner text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    bytes bytea NOT NULL
);
ALTER TABLE ONLY public.files ALTER COLUMN bytes SET STORAGE EXTERNAL;


--
-- Name: inbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inbox (
    version bigint NOT NULL,
    checkpoint_enabled bigint NOT NULL,
    launched_at text COLLATE pg_catalog."C"
);


--
-- Name: joins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.joins (
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    lead_index bigint NOT NULL,
    trusted bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    follows_item bigint NOT NULL,
    error_id text NOT NULL COLLATE pg_catalog."C",
    event_key text NOT NULL COLLATE pg_catalog."C",
    fit bigint NOT NULL,
    distance_ms bigint NOT NULL,
    request text COLLATE pg_catalog."C",
    exception_json text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    id bigint NOT NULL,
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    comment_id bigint,
    retry_key text COLLATE pg_catalog."C"
);


--
-- Name: messages_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.messages ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: proofs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.proofs (
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    evidence_only bigint NOT NULL,
    created_at text NOT NULL COLLATE pg_catalog."C",
    screenshot text COLLATE pg_catalog."C",
    proof_json text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: queued_replies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.queued_replies (
    id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    folder text COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: replay_origins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.replay_origins (
    origin text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: search; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.search (
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    words tsvector NOT NULL
);


--
-- Name: sightings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sightings (
    event_key text NOT NULL COLLATE pg_catalog."C",
    trusted bigint NOT NULL,
    seq bigint NOT NULL,
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    item_seq bigint NOT NULL,
    project text NOT NULL COLLATE pg_catalog."C",
    happened_at text NOT NULL COLLATE pg_catalog."C",
    trace_id text COLLATE pg_catalog."C",
    trace_continued bigint NOT NULL,
    method text COLLATE pg_catalog."C",
    path text COLLATE pg_catalog."C",
    exception_json text COLLATE pg_catalog."C"
);


--
-- Name: staged; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.staged (
    id bigint NOT NULL,
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    words text COLLATE pg_catalog."C",
    step integer,
    route text COLLATE pg_catalog."C",
    status text COLLATE pg_catalog."C",
    trusted bigint,
    severity text COLLATE pg_catalog."C",
    type text COLLATE pg_catalog."C",
    source text COLLATE pg_catalog."C",
    assignee_agent text COLLATE pg_catalog."C"
);


--
-- Name: staged_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.staged ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.staged_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: store_state; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.store_state (
    format bigint NOT NULL,
    written_by text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tallies (
    scope text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    trusted bigint NOT NULL,
    severity text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    assignee_agent text NOT NULL COLLATE pg_catalog."C",
    items integer NOT NULL
)
WITH (fillfactor='50');


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    name text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    projects_json text COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: undo_steps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.undo_steps (
    token text NOT NULL COLLATE pg_catalog."C",
    feedback_id text NOT NULL COLLATE pg_catalog."C",
    found_at text NOT NULL COLLATE pg_catalog."C",
    changed_at text NOT NULL COLLATE pg_catalog."C",
    before_json text NOT NULL COLLATE pg_catalog."C"
);


--
-- Data for Name: allowed_origins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allowed_origins (origin, created_at) FROM stdin;
https://staging.example.com	2026-12-29T04:09:43.171Z
\.


--
-- Data for Name: asks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.asks (id, kind, state, agent, project, folder, created_at, updated_at, ended_at, collected_at, asked_again, asker_process, waiter, waiter_process, waiting_until, seal_key, sealed, hook_session, hook_offset, files_json, question_json, draft_json, answer_json) FROM stdin;
ask_my86tfi5_17640688ca5b	choice	answered	codex	shop	\N	2026-12-29T04:09:49.757Z	2026-12-29T04:09:49.790Z	2026-12-29T04:09:49.790Z	\N	0	process_my86tfho_50567891888d	wait_my86tfi3_142ce76b999f	process_my86tfho_50567891888d	2026-12-29T04:09:49.755Z	\N	\N	\N	\N	[]	{"kind":"choice","title":"Which?","prompt":"","choices":["a","b"]}	\N	{"action":"submit","selections":["b"],"note":"Cheaper"}
ask_my86tfjq_38d976c272f7	multiline	pending	program	\N	/srv/shop	2026-12-29T04:09:49.814Z	2026-12-29T04:09:49.867Z	\N	\N	0	process_my86tfho_50567891888d	wait_my86tfjk_7fb1ebfac428	process_my86tfho_50567891888d	2026-12-29T04:09:49.808Z	\N	\N	\N	\N	[{"id":"file_my86tfl5_4e63927ee000","name":"a.log","type":"text/plain","size":6,"url":"/api/asks/ask_my86tfjq_38d976c272f7/files/file_my86tfl5_4e63927ee000"}]	{"kind":"multiline","title":"Logs?","prompt":""}	{"value":"Half a thought"}	\N
\.


--
-- Data for Name: attachments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attachments (id, feedback_id, created_at, name, mime, size, intent, target_path, file, retry_key, sdk_trusted) FROM stdin;
att_my86takl_0382d8b3e1c0	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.365Z	screenshot.png	image/png	8	reference	\N	att_my86takl_0382d8b3e1c0-screenshot.png	\N	\N
att_my86talg_6fd9611bd132	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.396Z	logo.bin	application/octet-stream	5	asset	public/logo.bin	att_my86talg_6fd9611bd132-logo.bin	\N	\N
att_my86tdch_006588bb0f58	fb_my86tavz_019e8b4ce930	2026-12-29T04:09:46.961Z	replay-still-failing.jpg	image/jpeg	6679	reference	\N	att_my86tdch_006588bb0f58-replay-still-failing.jpg	\N	\N
att_my86teyl_7b4081da3407	fb_my86tavz_019e8b4ce930	2026-12-29T04:09:49.053Z	replay-fixed.jpg	image/jpeg	6557	reference	\N	att_my86teyl_7b4081da3407-replay-fixed.jpg	\N	\N
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (seq, feedback_id, project) FROM stdin;
1	fb_my86takk_60e7698c0ae3	shop
2	fb_my86takk_60e7698c0ae3	shop
3	fb_my86takk_60e7698c0ae3	shop
4	fb_my86takk_60e7698c0ae3	shop
5	fb_my86takk_60e7698c0ae3	shop
6	fb_my86takk_60e7698c0ae3	shop
7	fb_my86takk_60e7698c0ae3	shop
8	fb_my86takk_60e7698c0ae3	shop
9	fb_my86taqh_1c7b9954b9a1	shop
10	fb_my86tara_4435c39103bf	shop
11	fb_my86taqh_1c7b9954b9a1	shop
12	fb_my86tara_4435c39103bf	shop
13	fb_my86tasl_2c6095fb4d67	shop
14	fb_my86tasl_2c6095fb4d67	shop
15	fb_my86taqh_1c7b9954b9a1	shop
16	fb_my86tavz_019e8b4ce930	shop
17	fb_my86tavz_019e8b4ce930	shop
18	fb_my86tavz_019e8b4ce930	shop
19	fb_my86tavz_019e8b4ce930	shop
20	fb_my86tfgv_1006ed799b17	blog
21	fb_my86tfgv_1006ed799b17	blog
\.


--
-- Data for Name: checks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checks (feedback_id, check_json, confirmed) FROM stdin;
fb_my86tavz_019e8b4ce930	{"check":"text_present","value":"Paid","on":"page"}	1
\.


--
-- Data for Name: comments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.comments (id, feedback_id, created_at, author, body, retry_key, token) FROM stdin;
1	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.402Z	human	Attached logo.bin, an asset for public/logo.bin.	\N	\N
2	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.434Z	codex	Claimed by codex.	\N	\N
3	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.471Z	agent	Linked a change.\nbranch: fix-pay\ncommit: abc\npr_url: https://git.example/7	\N	\N
4	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.492Z	codex	Asked the reporter:\nWhich card?	\N	\N
5	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.527Z	reporter	Added on the pin:\nAny card	\N	\N
6	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.561Z	human	The ledger was locked	\N	ci
7	fb_my86tasl_2c6095fb4d67	2026-12-29T04:09:43.724Z	human	Merged into fb_my86taqh_1c7b9954b9a1.	\N	\N
8	fb_my86taqh_1c7b9954b9a1	2026-12-29T04:09:43.730Z	human	Merged fb_my86tasl_2c6095fb4d67 into this.	\N	\N
9	fb_my86tavz_019e8b4ce930	2026-12-29T04:09:46.988Z	replay	Replayed on http://127.0.0.1:44865: still failing.\nA check fails, because it reads "Oops". Expected: The page shows "Paid".	\N	\N
10	fb_my86tavz_019e8b4ce930	2026-12-29T04:09:49.086Z	replay	Replayed on http://127.0.0.1:44865: passed. Status: open → fixed. A person has to confirm it.\nA check that had failed now holds: The page shows "Paid".\nThe steps ran, and nothing new broke.\nOnly checks of the agent's own choice show this, so a person has to confirm it.	\N	\N
11	fb_my86tavz_019e8b4ce930	2026-12-29T04:09:49.695Z	human	Status: fixed → verified.	\N	\N
12	fb_my86tfgv_1006ed799b17	2026-12-29T04:09:49.728Z	human	Edited.\nSeverity: p2 → p3.	\N	\N
\.


--
-- Data for Name: early_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.early_files (id, event_key, trusted, created_at, name, mime, size, content) FROM stdin;
early_my86tavk_5ff516336631	77db58d64d69cb52e5b2100cdf826d58	1	2026-12-29T04:09:43.760Z	a.log	text/plain	5	RWFybHk=
\.


--
-- Data for Name: feedback; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feedback (id, project, created_at, updated_at, source, reporter, type, severity, status, trusted, title, body, route, url, dom_selector, screenshot_path, replay_url, console_json, network_json, repro_json, extra_json, links_json, anchor_json, progress_json, origin, assignee_agent, lease_expires_at, holder_process, given_up_by, resolution, retry_key, reporter_secret, awaits_reply, verified_by, verified_at, reopened_at, standing, fingerprint, occurrences, last_seen_at, merged_into, exception_json, leads_json) FROM stdin;
fb_my86tasl_2c6095fb4d67	shop	2026-12-29T04:09:43.653Z	2026-12-29T04:09:43.724Z	manual	human	ui	p2	wontfix	1	The button is broken		\N	\N	\N	\N	\N	[]	[]	[]	{}	{}	\N	\N	\N	\N	\N	\N	\N	wontfix	\N	cfe36685bbeef6f25b590f0259cdcf93	0	\N	\N	\N	\N	\N	\N	\N	fb_my86taqh_1c7b9954b9a1	\N	\N
fb_my86taqh_1c7b9954b9a1	shop	2026-12-29T04:09:43.577Z	2026-12-29T04:09:43.730Z	manual	human	ui	p2	open	1	The button is broken		\N	\N	\N	\N	\N	[]	[]	[]	{"failed_responses":[{"url":"https://shop.test/api/pay","method":"POST","status":500,"body":"Oops","trace_id":"4bf92f3577b34da6a3ce929d0e0e4736"}],"source":[{"file":"src/Pay.tsx","line":7,"component":"PayButton"}]}	{}	\N	\N	\N	\N	\N	\N	\N	\N	\N	6a70f5aea9fd9c24e857cb014072f7a3	0	\N	\N	\N	\N	\N	2	2026-12-29T04:09:43.653Z	\N	\N	[{"event_key":null,"trace_id":"4bf92f3577b34da6a3ce929d0e0e4736","method":"POST","path":"/api/pay","spans":[["2026-12-29T04:04:43.577Z","2026-12-29T04:10:43.577Z"]],"is_timed":false}]
fb_my86takk_60e7698c0ae3	shop	2026-12-29T04:09:43.364Z	2026-12-29T04:09:43.561Z	widget	human	ui	p1	in_progress	1	支払いが失敗 😀	Words	/pay	https://shop.test/pay	#pay	\N	https://replay.example/1	["[error] Refused"]	[{"url":"/api","method":"PUT","status":409,"ms":1.25}]	["Press Pay"]	{"anchor":{"path":"main > button"},"context":{"run_id":"r1"}}	{"branch":"fix-pay","commit":"abc","pr_url":"https://git.example/7"}	{"path":"main > button"}	\N	\N	codex	2026-12-29T04:39:43.492Z	\N	\N	\N	\N	c5d7dbd4121715d2ca6716965e2e9cb0	0	\N	\N	\N	\N	\N	\N	\N	\N	\N	[{"event_key":null,"trace_id":null,"method":"PUT","path":"/api","spans":[["2026-12-29T04:04:43.364Z","2026-12-29T04:10:43.364Z"]],"is_timed":false}]
fb_my86tara_4435c39103bf	shop	2026-12-29T04:09:43.606Z	2026-12-29T04:09:43.606Z	sentry	system	backend	p2	open	1	TypeError: order 17 has no card		/api/pay	https://shop.test/api/pay	\N	\N	\N	[]	[]	[]	{"event_id":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","platform":"node","trace_id":"4bf92f3577b34da6a3ce929d0e0e4736","request":{"method":"POST"}}	{}	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	\N	f27472d227c39ff18f8a2408a6347886	2	2026-12-29T04:09:43.639Z	\N	{"chain":[{"type":"TypeError","message":"order 17 has no card","frames":[{"file":"/app/pay.js","line":12,"function":"charge","source":[{"line":12,"text":"order.card.id"}],"variables":{}}],"omitted_frames":0}],"breadcrumbs":[{"category":"default","message":"SELECT 1"}]}	\N
fb_my86tavz_019e8b4ce930	shop	2026-12-29T04:09:43.775Z	2026-12-29T04:09:49.695Z	manual	human	ui	p2	verified	1	The button is broken		\N	http://127.0.0.1:44865/	\N	\N	\N	[]	[]	[]	{}	{}	\N	\N	\N	\N	\N	\N	\N	verified	\N	ead1fcb4ce05f89fd55a88a0a34af1fb	0	person	2026-12-29T04:09:49.695Z	\N	proven	\N	\N	\N	\N	\N	\N
fb_my86tfgv_1006ed799b17	blog	2026-12-29T04:09:49.711Z	2026-12-29T04:09:49.728Z	manual	human	ux	p3	open	0	The button is broken		\N	\N	\N	\N	\N	[]	[]	[]	{}	{}	\N	\N	https://foreign.example	\N	\N	\N	\N	\N	\N	ab2db79edfb11b0cb8c528ee86220962	0	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (owner, name, bytes) FROM stdin;
fb_my86takk_60e7698c0ae3	att_my86takl_0382d8b3e1c0-screenshot.png	\\x89504e470d0a1a0a
fb_my86takk_60e7698c0ae3	att_my86talg_6fd9611bd132-logo.bin	\\x00010d0aff
fb_my86tavz_019e8b4ce930	att_my86tdch_006588bb0f58-replay-still-failing.jpg	\\xffd8ffe000104a46494600010100000100010000ffe201d84943435f50524f46494c45000101000001c800000000043000006d6e74725247422058595a2007e00001000100000000000061637370000000000000000000000000000000000000000000000000000000010000f6d6000100000000d32d0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000964657363000000f0000000247258595a00000114000000146758595a00000128000000146258595a0000013c00000014777470740000015000000014725452430000016400000028675452430000016400000028625452430000016400000028637072740000018c0000003c6d6c756300000000000000010000000c656e5553000000080000001c007300520047004258595a200000000000006fa2000038f50000039058595a2000000000000062990000b785000018da58595a2000000000000024a000000f840000b6cf58595a20000000000000f6d6000100000000d32d706172610000000000040000000266660000f2a700000d59000013d000000a5b00000000000000006d6c756300000000000000010000000c656e5553000000200000001c0047006f006f0067006c006500200049006e0063002e00200032003000310036ffdb0043000503040404030504040405050506070c08070707070f0b0b090c110f1212110f111113161c1713141a1511111821181a1d1d1f1f1f13172224221e241c1e1f1effdb0043010505050706070e08080e1e1411141e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1effc000110802d0050003012200021101031101ffc400190001010101010100000000000000000000000705060308ffc400251001000203000202020203010000000000000102030405061112210722134114153171ffc40014010100000000000000000000000000000000ffc40014110100000000000000000000000000000000ffda000c03010002110311003f00fb2c13df18f26f29f36cfdaddf1ccfc5e5f239fd2cfcdd6beee965dacbb77c36f864cbfa66c718e9f389ad63f699f8fbfaf7e81421c0f897e4ce6eff008edb67bd8a79fd5d7eb6c71b6747571e4dabdf6f04cfce30d71d66f92b348fe48f55faacfdff00cf6d1d9fc8fe2183072f2ffb0dbcdfed33e6d7d4a6bf3767364be6c3169cb8ad4a639b532562b6f74b445bf5b7d7d483ad1cb62fc81e279b9ba9bfadd0cfb54dbc99b161c3ada39f36c4df0cfacb59c14a4e5acd27ead1358f8ccc7bf5ee1d1e86d6befe8ebef6a64fe4d7d8c55cb8afea63e54b444c4fa9fb8fa9fec1ec00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000099f83737c8bf1f47738b8bc6777bbccd9eb6d74b9db1a1b1ad59a5362f392d872d7365c7316aded6889afca26bea7ea7dc298022fe35e01e4be3dd7e3f97ec69d3a1d1bf67add3ea73f4b353de3ff0036b58a5715b24d2b79c718b1d66666befdda63dfa889cdd9e5f63c6fcdbc43a7b9cad8cfb7d5f34eb74f1f375f2e29cb8f1e4e6ec5294f95af5c7f2f8d22f6fdfd44ccc44cff0077a63777c638ddbeb727abd1c3b37dce3e6b67d1c98b733618c57b5269699ad2f116f75b5abfb44fd5a63fb904aebe0dd98d2dae9edf8f76f1f5b7bb5d2eb69e6e3f4f062dbe4ce68c78f1d2d37c95c5922f4a7caf5f77ac5a223d5bfec567c429dbc7e29c9c7e4b97066edd74b0c7432608f58efb1f08fe49afd47d4dbdff0051ff0090d400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001fffd9
fb_my86tavz_019e8b4ce930	att_my86teyl_7b4081da3407-replay-fixed.jpg	\\xffd8ffe000104a46494600010100000100010000ffe201d84943435f50524f46494c45000101000001c800000000043000006d6e74725247422058595a2007e00001000100000000000061637370000000000000000000000000000000000000000000000000000000010000f6d6000100000000d32d0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000964657363000000f0000000247258595a00000114000000146758595a00000128000000146258595a0000013c00000014777470740000015000000014725452430000016400000028675452430000016400000028625452430000016400000028637072740000018c0000003c6d6c756300000000000000010000000c656e5553000000080000001c007300520047004258595a200000000000006fa2000038f50000039058595a2000000000000062990000b785000018da58595a2000000000000024a000000f840000b6cf58595a20000000000000f6d6000100000000d32d706172610000000000040000000266660000f2a700000d59000013d000000a5b00000000000000006d6c756300000000000000010000000c656e5553000000200000001c0047006f006f0067006c006500200049006e0063002e00200032003000310036ffdb0043000503040404030504040405050506070c08070707070f0b0b090c110f1212110f111113161c1713141a1511111821181a1d1d1f1f1f13172224221e241c1e1f1effdb0043010505050706070e08080e1e1411141e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1e1effc000110802d0050003012200021101031101ffc400190001010100030000000000000000000000000607010508ffc40026100100020202010402020300000000000000010203040506110712132131411415223233ffc40014010100000000000000000000000000000000ffc40014110100000000000000000000000000000000ffda000c03010002110311003f00f658313e77d49ef3c460f50f97bdbadecf1dd2f7b1d2fab1a39b166dbc1383166b78cbf3dab4bc464988ff000989988fc79fa0db04e6cf77ebbabcaebf19b5b3b783633e6c3af4b5f433fc319b2d62d8f15b37b3e2aded16af8acdbcf9b563f331e7aee2fbdf1b8b8fe7b91e6f95d2aeb71dcddb8dc71afa7b15c95b4c63f8f0db1debeec99a67247fce2627dd1e3f60b4103e98f64dfe77b7777d5cfbbbbb1a1c7efeb53431ee697f1b2e1a64d5c792d59ace3a5fc7bad6f137899f1e3ee57c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000327ea3d1b26f77cef3b9db3ad6dff5bc9f31837b4633ee52fad9eb8b5f0e389be1c79662d3efa4cc45e93feb13f53e1ac00c4fbcf07dff0094ec9b14cfc0f2bca6beaf6ae3393e37630725831ead7430e5d7bdf17c36cb499cd16ae6b79bd2627f57faad5c6c752edd92fcaf238faee78cbaddf71762d5d5c9b582277b5a35f1e1b56b31926b5bc78b5a22f358f35afdc79fadb4040fa6fa5ce63ef3de398e57afee713abcbedea66d3fe466c17b5eb8f571e2b44c62c97f13eea4fe7f531f7f9f17c00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000ffd9
ask_my86tfjq_38d976c272f7	file_my86tfl5_4e63927ee000-a.log	\\x41206c696e65
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inbox (version, checkpoint_enabled, launched_at) FROM stdin;
7	1	\N
\.


--
-- Data for Name: joins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.joins (feedback_id, lead_index, trusted, id, state, follows_item, error_id, event_key, fit, distance_ms, request, exception_json) FROM stdin;
fb_my86taqh_1c7b9954b9a1	0	1	join_my86tasa_2a8b6d7b6964	joined	0	fb_my86tara_4435c39103bf	8ff68de761f73cb77356a4041fbcf674	4	54939	POST /api/pay	{"chain":[{"type":"TypeError","message":"order 17 has no card","frames":[{"file":"/app/pay.js","line":12,"function":"charge","source":[{"line":12,"text":"order.card.id"}],"variables":{}}],"omitted_frames":0}],"breadcrumbs":[]}
\.


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.messages (id, feedback_id, created_at, kind, author, body, comment_id, retry_key) FROM stdin;
1	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.490Z	question	codex	Which card?	4	\N
2	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.526Z	note	reporter	Any card	5	\N
3	fb_my86takk_60e7698c0ae3	2026-12-29T04:09:43.542Z	note	reporter	Held	\N	\N
\.


--
-- Data for Name: proofs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.proofs (feedback_id, outcome, evidence_only, created_at, screenshot, proof_json) FROM stdin;
fb_my86tavz_019e8b4ce930	still_failing	0	2026-12-29T04:09:46.749Z	att_my86tdch_006588bb0f58	{"outcome":"still_failing","reasons":["A check fails, because it reads \\"Oops\\". Expected: The page shows \\"Paid\\"."],"basis":"judgement","created_at":"2026-12-29T04:09:46.749Z","origin":"http://127.0.0.1:44865","ms":2934,"steps":[{"text":"Open /","state":"done"}],"requests":[],"errors":[],"checks":[{"check":{"check":"text_present","value":"Paid","on":"page"},"text":"The page shows \\"Paid\\"","holds":false,"seen":"it reads \\"Oops\\"","counts":true}],"screenshot":"att_my86tdch_006588bb0f58"}
fb_my86tavz_019e8b4ce930	fixed	0	2026-12-29T04:09:48.863Z	att_my86teyl_7b4081da3407	{"outcome":"fixed","reasons":["A check that had failed now holds: The page shows \\"Paid\\".","The steps ran, and nothing new broke.","Only checks of the agent's own choice show this, so a person has to confirm it."],"basis":"judgement","created_at":"2026-12-29T04:09:48.863Z","origin":"http://127.0.0.1:44865","ms":1421,"steps":[{"text":"Open /","state":"done"}],"requests":[],"errors":[],"checks":[{"check":{"check":"text_present","value":"Paid","on":"page"},"text":"The page shows \\"Paid\\"","holds":true,"seen":"it reads \\"Paid\\"","counts":true}],"screenshot":"att_my86teyl_7b4081da3407"}
\.


--
-- Data for Name: queued_replies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.queued_replies (id, body, folder, created_at) FROM stdin;
reply_my86tfks_65f12a4e7ff5	Go on	\N	2026-12-29T04:09:49.852Z
\.


--
-- Data for Name: replay_origins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.replay_origins (origin, created_at) FROM stdin;
https://staging.example.com	2026-12-29T04:09:43.234Z
\.


--
-- Data for Name: search; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.search (feedback_id, words) FROM stdin;
fb_my86takk_60e7698c0ae3	'words':8 'い':3 'が':4 '失':5 '払':2 '支':1 '敗':6 '😀':7
fb_my86takk_60e7698c0ae3	'an':4 'asset':5 'attached':1 'bin':3,9 'for':6 'logo':2,8 'public':7
fb_my86takk_60e7698c0ae3	'by':2 'claimed':1 'codex':3
fb_my86takk_60e7698c0ae3	'7':14 'a':2 'abc':8 'branch':4 'change':3 'commit':7 'example':13 'fix':5 'git':12 'https':11 'linked':1 'pay':6 'pr':9 'url':10
fb_my86takk_60e7698c0ae3	'asked':1 'card':5 'reporter':3 'the':2 'which':4
fb_my86takk_60e7698c0ae3	'added':1 'any':5 'card':6 'on':2 'pin':4 'the':3
fb_my86takk_60e7698c0ae3	'ledger':2 'locked':4 'the':1 'was':3
fb_my86taqh_1c7b9954b9a1	'broken':4 'button':2 'is':3 'the':1
fb_my86tara_4435c39103bf	'17':3 'card':6 'has':4 'no':5 'order':2 'typeerror':1
fb_my86tasl_2c6095fb4d67	'broken':4 'button':2 'is':3 'the':1
fb_my86tasl_2c6095fb4d67	'1c7b9954b9a1':5 'fb':3 'into':2 'merged':1 'my86taqh':4
fb_my86taqh_1c7b9954b9a1	'2c6095fb4d67':4 'fb':2 'into':5 'merged':1 'my86tasl':3 'this':6
fb_my86tavz_019e8b4ce930	'broken':4 'button':2 'is':3 'the':1
fb_my86tavz_019e8b4ce930	'0':5,6 '1':7 '127':4 '44865':8 'a':11 'because':14 'check':12 'expected':18 'failing':10 'fails':13 'http':3 'it':15 'on':2 'oops':17 'page':20 'paid':22 'reads':16 'replayed':1 'shows':21 'still':9 'the':19
fb_my86tavz_019e8b4ce930	'0':5,6 '1':7 '127':4 '44865':8 'a':13,19,48 'agent':41 'and':33 'broke':36 'check':20 'checks':38 'choice':44 'confirm':17,52 'failed':23 'fixed':12 'had':22 'has':15,50 'holds':25 'http':3 'it':18,53 'new':35 'nothing':34 'now':24 'of':39 'on':2 'only':37 'open':11 'own':43 'page':27 'paid':29 'passed':9 'person':14,49 'ran':32 'replayed':1 's':42 'show':45 'shows':28 'so':47 'status':10 'steps':31 'that':21 'the':26,30,40 'this':46 'to':16,51
fb_my86tavz_019e8b4ce930	'fixed':2 'status':1 'verified':3
fb_my86tfgv_1006ed799b17	'broken':4 'button':2 'is':3 'the':1
fb_my86tfgv_1006ed799b17	'edited':1 'p2':3 'p3':4 'severity':2
\.


--
-- Data for Name: sightings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sightings (event_key, trusted, seq, feedback_id, item_seq, project, happened_at, trace_id, trace_continued, method, path, exception_json) FROM stdin;
45738fe35e6a29f3854c8c81d101a47b	1	1	fb_my86tara_4435c39103bf	1	shop	2026-12-29T04:09:43.606Z	4bf92f3577b34da6a3ce929d0e0e4736	0	POST	/api/pay	{"chain":[{"type":"TypeError","message":"order 17 has no card","frames":[{"file":"/app/pay.js","line":12,"function":"charge","source":[{"line":12,"text":"order.card.id"}],"variables":{}}],"omitted_frames":0}],"breadcrumbs":[]}
8ff68de761f73cb77356a4041fbcf674	1	2	fb_my86tara_4435c39103bf	2	shop	2026-12-29T04:09:43.638Z	4bf92f3577b34da6a3ce929d0e0e4736	0	POST	/api/pay	{"chain":[{"type":"TypeError","message":"order 17 has no card","frames":[{"file":"/app/pay.js","line":12,"function":"charge","source":[{"line":12,"text":"order.card.id"}],"variables":{}}],"omitted_frames":0}],"breadcrumbs":[]}
\.


--
-- Data for Name: staged; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.staged (id, feedback_id, project, words, step, route, status, trusted, severity, type, source, assignee_agent) FROM stdin;
\.


--
-- Data for Name: store_state; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.store_state (format, written_by) FROM stdin;
1	0.10.0
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (scope, project, status, trusted, severity, type, source, assignee_agent, items) FROM stdin;
=/pay	shop	in_progress	1	p1	ui	widget	codex	1
	shop	in_progress	1	p1	ui	widget	codex	1
=/api/pay	shop	open	1	p2	backend	sentry		1
	shop	open	1	p2	backend	sentry		1
	shop	wontfix	1	p2	ui	manual		1
	shop	open	1	p2	ui	manual		1
	shop	verified	1	p2	ui	manual		1
	blog	open	0	p3	ux	manual		1
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, digest, role, projects_json, created_at) FROM stdin;
ci	0aad56bcceefef10c7133bed5c6fd81cf1cdf55a714c9598cd88f87dfbdd5adb	write	["shop"]	2026-12-29T04:09:43.057Z
\.


--
-- Data for Name: undo_steps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.undo_steps (token, feedback_id, found_at, changed_at, before_json) FROM stdin;
undo_my86tfg3_7bb5c0b98280	fb_my86tavz_019e8b4ce930	2026-12-29T04:09:49.086Z	2026-12-29T04:09:49.695Z	{"status":"fixed","severity":"p2","item_type":"ui","trusted":true,"assignee_agent":null,"holder_process":null,"verified_by":null,"verified_at":null,"reopened_at":null,"standing":null,"awaits_reply":false}
undo_my86tfhb_41073de6c4aa	fb_my86tfgv_1006ed799b17	2026-12-29T04:09:49.711Z	2026-12-29T04:09:49.728Z	{"status":"open","severity":"p2","item_type":"ux","trusted":false,"assignee_agent":null,"holder_process":null,"verified_by":null,"verified_at":null,"reopened_at":null,"standing":null,"awaits_reply":false}
\.


--
-- Name: comments_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.comments_id_seq', 12, true);


--
-- Name: messages_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.messages_id_seq', 3, true);


--
-- Name: staged_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.staged_id_seq', 33, true);


--
-- Name: allowed_origins allowed_origins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.allowed_origins
    ADD CONSTRAINT allowed_origins_pkey PRIMARY KEY (origin);


--
-- Name: asks asks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.asks
    ADD CONSTRAINT asks_pkey PRIMARY KEY (id);


--
-- Name: attachments attachments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (id);


--
-- Name: changes changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (seq);


--
-- Name: comments comments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (id);


--
-- Name: early_files early_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.early_files
    ADD CONSTRAINT early_files_pkey PRIMARY KEY (id);


--
-- Name: feedback feedback_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (owner, name);


--
-- Name: joins joins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.joins
    ADD CONSTRAINT joins_pkey PRIMARY KEY (feedback_id, lead_index, trusted);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);


--
-- Name: proofs proofs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.proofs
    ADD CONSTRAINT proofs_pkey PRIMARY KEY (feedback_id, outcome, evidence_only);


--
-- Name: queued_replies queued_replies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.queued_replies
    ADD CONSTRAINT queued_replies_pkey PRIMARY KEY (id);


--
-- Name: replay_origins replay_origins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.replay_origins
    ADD CONSTRAINT replay_origins_pkey PRIMARY KEY (origin);


--
-- Name: sightings sightings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (event_key, trusted);


--
-- Name: staged staged_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.staged
    ADD CONSTRAINT staged_pkey PRIMARY KEY (id);


--
-- Name: tokens tokens_digest_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_digest_key UNIQUE (digest);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (name);


--
-- Name: undo_steps undo_steps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.undo_steps
    ADD CONSTRAINT undo_steps_pkey PRIMARY KEY (token, feedback_id);


--
-- Name: asks_by_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX asks_by_state ON public.asks USING btree (state, id);


--
-- Name: asks_checkpoints; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX asks_checkpoints ON public.asks USING btree (agent, id) WHERE (kind = 'checkpoint'::text);


--
-- Name: asks_uncollected; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX asks_uncollected ON public.asks USING btree (agent, kind) WHERE (collected_at IS NULL);


--
-- Name: attachments_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX attachments_by_item ON public.attachments USING btree (feedback_id);


--
-- Name: attachments_from_sdks; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX attachments_from_sdks ON public.attachments USING btree (sdk_trusted, created_at, size) WHERE (sdk_trusted IS NOT NULL);


--
-- Name: checks_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX checks_by_item ON public.checks USING btree (feedback_id, hashtextextended(check_json, (0)::bigint));


--
-- Name: comments_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX comments_by_item ON public.comments USING btree (feedback_id, id);


--
-- Name: early_files_by_event; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX early_files_by_event ON public.early_files USING btree (event_key, trusted);


--
-- Name: feedback_by_assignee; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_assignee ON public.feedback USING btree (assignee_agent, status, trusted, severity DESC, created_at, id) WHERE (assignee_agent IS NOT NULL);


--
-- Name: feedback_by_fingerprint; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_fingerprint ON public.feedback USING btree (project, fingerprint) WHERE (fingerprint IS NOT NULL);


--
-- Name: feedback_by_holder; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_holder ON public.feedback USING btree (holder_process) WHERE ((holder_process IS NOT NULL) AND (lease_expires_at IS NOT NULL));


--
-- Name: feedback_by_lease; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_lease ON public.feedback USING btree (project, trusted, severity, COALESCE(lease_expires_at, ''::text)) WHERE ((status = 'in_progress'::text) AND (assignee_agent IS NOT NULL));


--
-- Name: feedback_by_project; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_project ON public.feedback USING btree (project, status, trusted, severity DESC, created_at, id);


--
-- Name: feedback_by_retry_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX feedback_by_retry_key ON public.feedback USING btree (retry_key) WHERE (retry_key IS NOT NULL);


--
-- Name: feedback_by_route; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_route ON public.feedback USING btree (route, project, status, trusted, severity DESC, created_at, id) WHERE (route IS NOT NULL);


--
-- Name: feedback_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_status ON public.feedback USING btree (status, trusted, severity DESC, created_at, id);


--
-- Name: feedback_by_survivor; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_survivor ON public.feedback USING btree (merged_into) WHERE (merged_into IS NOT NULL);


--
-- Name: feedback_by_verification; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_by_verification ON public.feedback USING btree (project, verified_at) WHERE (verified_at IS NOT NULL);


--
-- Name: feedback_from_trackers; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_from_trackers ON public.feedback USING btree (trusted, created_at, project, type) WHERE (source = ANY (ARRAY['sentry'::text, 'posthog'::text]));


--
-- Name: feedback_regression_tests; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_regression_tests ON public.feedback USING btree (project, created_at) WHERE (standing IS NOT NULL);


--
-- Name: feedback_with_leads; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX feedback_with_leads ON public.feedback USING btree (project, trusted, created_at) WHERE (leads_json IS NOT NULL);


--
-- Name: joins_by_error; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX joins_by_error ON public.joins USING btree (error_id);


--
-- Name: messages_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX messages_by_item ON public.messages USING btree (feedback_id, id);


--
-- Name: messages_held; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX messages_held ON public.messages USING btree (id) WHERE (comment_id IS NULL);


--
-- Name: search_by_word; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX search_by_word ON public.search USING gin (words) WITH (gin_pending_list_limit='512');


--
-- Name: sightings_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sightings_by_age ON public.sightings USING btree (trusted, seq);


--
-- Name: sightings_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sightings_by_item ON public.sightings USING btree (feedback_id, trusted, item_seq);


--
-- Name: sightings_by_request; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sightings_by_request ON public.sightings USING btree (project, method, trusted, happened_at) WHERE (method IS NOT NULL);


--
-- Name: sightings_by_trace; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sightings_by_trace ON public.sightings USING btree (project, trace_id, trusted, happened_at) WHERE (trace_id IS NOT NULL);


--
-- Name: tallies_by_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tallies_by_kind ON public.tallies USING btree (hashtextextended(scope, (0)::bigint), project, status, trusted, severity, type, source, assignee_agent);


--
-- Name: tallies_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tallies_by_scope ON public.tallies USING btree (scope, project);


--
-- Name: undo_steps_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX undo_steps_by_age ON public.undo_steps USING btree (changed_at);


--
-- Name: asks ask_files_changed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER ask_files_changed AFTER UPDATE ON public.asks FOR EACH ROW WHEN ((old.files_json <> new.files_json)) EXECUTE FUNCTION public.remove_unnamed_files();


--
-- Name: attachments attachment_removed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER attachment_removed AFTER DELETE ON public.attachments FOR EACH ROW EXECUTE FUNCTION public.remove_attachments_file();


--
-- Name: comments comment_added; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER comment_added AFTER INSERT ON public.comments FOR EACH ROW EXECUTE FUNCTION public.stage_comment();


--
-- Name: feedback feedback_added; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER feedback_added AFTER INSERT ON public.feedback REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION public.stage_new_items();


--
-- Name: feedback feedback_changed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER feedback_changed AFTER UPDATE ON public.feedback FOR EACH ROW WHEN ((((((((((((old.route IS DISTINCT FROM new.route) OR (old.project IS DISTINCT FROM new.project)) OR (old.status IS DISTINCT FROM new.status)) OR (old.trusted IS DISTINCT FROM new.trusted)) OR (old.severity IS DISTINCT FROM new.severity)) OR (old.type IS DISTINCT FROM new.type)) OR (old.source IS DISTINCT FROM new.source)) OR (old.assignee_agent IS DISTINCT FROM new.assignee_agent)) OR (old.title IS DISTINCT FROM new.title)) OR (old.body IS DISTINCT FROM new.body)) OR (old.progress_json IS DISTINCT FROM new.progress_json))) EXECUTE FUNCTION public.stage_item();


--
-- Name: feedback feedback_removed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER feedback_removed AFTER DELETE ON public.feedback FOR EACH ROW EXECUTE FUNCTION public.stage_item();


--
-- Name: inbox inbox_changed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER inbox_changed AFTER UPDATE OF version ON public.inbox FOR EACH STATEMENT EXECUTE FUNCTION public.notify_listeners();


--
-- Name: messages message_added_or_dismissed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER message_added_or_dismissed AFTER INSERT OR DELETE ON public.messages FOR EACH ROW EXECUTE FUNCTION public.stage_message();


--
-- Name: attachments attachments_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- Name: checks checks_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checks
    ADD CONSTRAINT checks_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- Name: comments comments_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- Name: joins joins_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.joins
    ADD CONSTRAINT joins_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- Name: messages messages_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- Name: proofs proofs_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.proofs
    ADD CONSTRAINT proofs_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- Name: sightings sightings_feedback_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_feedback_id_fkey FOREIGN KEY (feedback_id) REFERENCES public.feedback(id);


--
-- PostgreSQL database dump complete
--


