//! The events of `codex exec --json`.

use serde_json::Value;

use super::{Count, Transcript, sum, text};

pub fn read(event: &Value, transcript: &mut Transcript) {
    let item = &event["item"];
    // An event or item of the type `error` may be a mere warning. Only `turn.failed` is a failure.
    match (text(&event["type"]), text(&item["type"])) {
        ("thread.started", _) => transcript.note_session(&event["thread_id"]),
        ("item.completed", "agent_message") => {
            transcript.begin_reply(text(&item["text"]));
            transcript.did("", text(&item["text"]));
        }
        ("item.started", "command_execution") => transcript.did("Running", text(&item["command"])),
        ("item.started", "mcp_tool_call") => transcript.did("Calling", text(&item["tool"])),
        ("item.completed", "file_change") => transcript.did("Editing", text(&item["changes"][0]["path"])),
        ("turn.completed", _) => {
            transcript.has_ended = true;
            transcript.tokens =
                Some(Count::OfSession(sum(&event["usage"], &["input_tokens", "output_tokens"])));
        }
        ("turn.failed", _) => transcript.failed(text(&event["error"]["message"])),
        _ => {}
    }
}
