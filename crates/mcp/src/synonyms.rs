//! Other names for an argument, which agents carry over from one tool to the next. No schema lists them.

use rmcp::model::JsonObject;

/// Gives the argument the tool's own name. If both are given, that one counts.
pub fn rename(tool: &str, arguments: &mut JsonObject) {
    let (synonym, own) = match tool.trim_start_matches("loopback_") {
        "next_feedback" | "claim_feedback" | "release_feedback" | "verify_feedback" | "resolve_feedback"
        | "ask_reporter" => ("author", "agent"),
        "add_comment" | "link_change" | "update_status" | "update_feedback" => ("agent", "author"),
        "remote_run" => ("timeout_ms", "timeoutMs"),
        _ => return,
    };
    if let Some(value) = arguments.remove(synonym) {
        arguments.entry(own).or_insert(value);
    }
}
