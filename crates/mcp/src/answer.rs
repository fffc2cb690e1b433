//! What a tool gives back.

use loopback_core::{input::Invalid, vocabulary::Status, workflow::Refusal};
use loopback_store::Error;
use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::Value;

pub type Outcome = Result<Answer, Failure>;

/// Claude Code and Codex show their model only `structured`, and Gemini CLI only `text`. Each must be enough.
#[derive(Debug)]
pub struct Answer {
    pub text: String,
    pub structured: Value,
}

/// The cause of a failure, and what to do about it.
#[derive(Debug)]
pub struct Failure(pub String);

pub fn into_result(outcome: Outcome) -> CallToolResult {
    match outcome {
        Ok(Answer { text, structured }) => {
            let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
            result.structured_content = Some(structured);
            result
        }
        Err(Failure(message)) => CallToolResult::error(vec![ContentBlock::text(format!("Error: {message}"))]),
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self(format!("{invalid}."))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mend = match &error {
            Error::NoItem(_) => " Find its id with loopback_list_feedback.",
            Error::Refused(Refusal::Held { status: Status::InProgress, .. }) => {
                " Take another item with loopback_next_feedback, or claim this one with force if you are sure that its holder has stopped."
            }
            Error::Refused(Refusal::Held { .. }) => {
                " To work on it again, first set it open with loopback_update_status."
            }
            Error::Busy => " Try again in a moment.",
            _ => "",
        };
        Self(format!("{error}.{mend}"))
    }
}
