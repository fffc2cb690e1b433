//! A question to a person, and its place in the inbox.

mod answer;
mod question;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::{
    answer::{Answer, AnswerForm, Draft, SentFile, is_stop_word},
    question::{MAX_TEXT, Question},
};
use crate::{time::Timestamp, vocabulary::AskState};

pub const MAX_FILE_BYTES: usize = 5 * 1024 * 1024;
pub const MAX_FILES: usize = 20;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Ask {
    pub id: String,
    #[serde(flatten)]
    pub question: Question,
    /// For a password: an empty answer takes the asker's own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_default: bool,
    #[serde(flatten)]
    pub labels: Labels,
    pub state: AskState,
    /// Whether an asker waits for it at this moment. If none does, the answer is kept for one.
    pub waiting: bool,
    /// Present on a password that was given before, to a process that has since gone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asked_again: bool,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// When an asker was handed the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collected_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft: Option<Draft>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// The draft's files, and then the answer's.
    pub files: Vec<AskFile>,
    #[serde(skip)]
    pub asker_process: Option<String>,
    /// The public key to which a password is sealed.
    #[serde(skip)]
    pub seal_key: Option<String>,
    #[serde(skip)]
    pub sealed: Option<String>,
}

/// Who asks, and from where.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Labels {
    #[serde(default = "unnamed")]
    #[schemars(length(min = 1, max = 200), extend("x-trim" = true))]
    pub agent: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 100))]
    pub project: Option<String>,
    /// The folder whose files, issues and commands the dialog completes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 4_096))]
    pub folder: Option<String>,
}

fn unnamed() -> String {
    "program".into()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AskFile {
    pub id: String,
    pub name: String,
    #[serde(rename = "type")]
    pub mime: String,
    pub size: u64,
    pub url: String,
}

/// The checkpoint's switch, and the replies that wait for a turn to end.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Checkpoint {
    pub enabled: bool,
    pub replies: Vec<QueuedReply>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct QueuedReply {
    pub id: String,
    pub body: String,
    /// Only a turn in this folder, or below it, takes the reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    pub created_at: Timestamp,
}
