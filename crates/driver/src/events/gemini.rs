//! The events of `gemini -o stream-json`.

use serde_json::Value;

use super::{Count, Transcript, sum, text};

pub fn read(event: &Value, transcript: &mut Transcript) {
    match text(&event["type"]) {
        "init" => transcript.note_session(&event["session_id"]),
        // The prompt comes back as a message of the user.
        "message" if event["role"] == "assistant" => {
            transcript.reply.push(text(&event["content"]).as_bytes());
            transcript.did("Writing", "");
        }
        "tool_use" => {
            // What it said before a tool call is not its final reply.
            transcript.begin_reply("");
            transcript.used_tool(&event["tool_name"], &event["parameters"]);
        }
        "result" => {
            transcript.has_ended = true;
            transcript.tokens = Some(Count::OfRound(sum(&event["stats"], &["total_tokens"])));
            if event["status"] == "error" {
                transcript.failed(text(&event["error"]["message"]));
            }
        }
        _ => {}
    }
}
