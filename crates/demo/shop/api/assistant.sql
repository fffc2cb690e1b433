-- POST /api/assistant
-- The assistant answers from the help page that suits the question. It calls no real model.
SELECT answer,
       path AS source,
       'run_' || lower(hex(randomblob(4))) AS run_id,
       'help-lookup-1' AS model
FROM help_pages
WHERE instr(lower(:question), keyword)
ORDER BY path
LIMIT 1;
