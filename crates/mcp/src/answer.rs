//! What a tool gives back.

use base64::{Engine, engine::general_purpose::STANDARD};
use loopback_core::{
    attachment::Attachment, input::Invalid, item::Item, screenshot, vocabulary::Status, workflow::Refusal,
};
use loopback_store::{Error, Store};
use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::Value;

pub const MAX_IMAGE_BYTES: u64 = 2 * 1024 * 1024;

pub type Outcome = Result<Answer, Failure>;

/// Claude Code and Codex show their model only `structured`, and Gemini CLI only `text`. Each must be enough.
#[derive(Debug)]
pub struct Answer {
    pub text: String,
    /// Null for a result that has none.
    pub structured: Value,
    /// What follows the text.
    pub further: Vec<ContentBlock>,
}

impl Answer {
    pub fn new(text: String, structured: Value) -> Self {
        Self { text, structured, further: Vec::new() }
    }

    /// Codex drops an image that comes beside structured content, and reads it by the attachment's path instead.
    /// A picture cannot be fenced, so an untrusted item's is left at its path too.
    pub async fn with_screenshot(self, item: &Item, store: &Store) -> Self {
        self.with_picture(screenshot::among(item.attachments.as_deref().unwrap_or_default()), item, store)
            .await
    }

    pub async fn with_picture(self, file: Option<&Attachment>, item: &Item, store: &Store) -> Self {
        let Some(file) = file.filter(|file| item.trusted && file.size <= MAX_IMAGE_BYTES) else {
            return self;
        };
        let image = store.blob(item.id.clone(), file.id.clone()).await.ok().and_then(|blob| {
            Some(ContentBlock::image(STANDARD.encode(&blob.bytes), screenshot::picture_type(&blob.bytes)?))
        });
        Self { further: image.into_iter().collect(), ..self }
    }
}

/// The cause of a failure, and what to do about it.
#[derive(Debug)]
pub struct Failure(pub String);

pub fn into_result(outcome: Outcome) -> CallToolResult {
    match outcome {
        Ok(Answer { text, structured, further }) => {
            let mut result =
                CallToolResult::success([ContentBlock::text(text)].into_iter().chain(further).collect());
            result.structured_content = Some(structured).filter(|content| !content.is_null());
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
            Error::Refused(Refusal::Unproven(_)) => {
                " Prove the fix with loopback_verify_feedback, or set the status fixed and leave it for a person to confirm."
            }
            Error::NoAsk(_) => {
                " Give the ticket exactly as a pending result gave it, or ask the question again."
            }
            Error::Busy | Error::Unavailable(_) => " Try again in a moment.",
            _ => "",
        };
        Self(format!("{error}.{mend}"))
    }
}

impl From<loopback_replay::Error> for Failure {
    fn from(error: loopback_replay::Error) -> Self {
        match error {
            loopback_replay::Error::Store(error) => error.into(),
            other => Self(format!("{other}.")),
        }
    }
}
