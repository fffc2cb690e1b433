//! The events of `claude -p --output-format stream-json`.

use serde_json::Value;

use super::{Count, Failure, Transcript, sum, text};

const TOKENS: &[&str] =
    &["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

pub fn read(event: &Value, transcript: &mut Transcript) {
    transcript.note_session(&event["session_id"]);
    match text(&event["type"]) {
        "assistant" => {
            for block in event["message"]["content"].as_array().into_iter().flatten() {
                match text(&block["type"]) {
                    "tool_use" => transcript.used_tool(&block["name"], &block["input"]),
                    _ => transcript.did("", text(&block["text"])),
                }
            }
        }
        "system" if event["subtype"] == "api_retry" => transcript.did("Retrying a refused request", ""),
        "rate_limit_event" => {
            let limit = &event["rate_limit_info"];
            transcript.resets_at = limit["resetsAt"].as_u64().filter(|_| limit["status"] == "rejected");
        }
        "result" => {
            transcript.has_ended = true;
            transcript.tokens = Some(Count::OfRound(sum(&event["usage"], TOKENS)));
            transcript.cost = event["total_cost_usd"].as_f64();
            // After a failed request the subtype is still `success`. A user's `--max-turns` merely ends the round.
            if event["is_error"] != true || event["subtype"] == "error_max_turns" {
                transcript.failure = None;
                return transcript.begin_reply(text(&event["result"]));
            }
            let message = [&event["result"], &event["errors"][0], &event["subtype"]]
                .into_iter()
                .find_map(Value::as_str);
            let is_rate_limit = matches!(event["api_error_status"].as_u64(), Some(429 | 529))
                || transcript.resets_at.is_some();
            transcript.failure = Some(Failure { message: message.unwrap_or_default().into(), is_rate_limit });
        }
        _ => {}
    }
}
