//! The tools that put a question. Limits are checked on [`Question`], which keeps them out of every schema.

use loopback_ask::Request;
use loopback_core::{
    ask::{MAX_TEXT, Question},
    input,
    text::cut,
    vocabulary::{AskKind, InputType},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::waiting::{see_through, switched_off};
use crate::{
    answer::Outcome,
    tool::{Call, Operation},
};

async fn ask(call: Call, kind: AskKind, arguments: impl Serialize) -> Outcome {
    let question = Question { kind, ..input::read(json!(arguments))? };
    let request = Request { question, labels: call.labels(), hook: None, may_be_retry: true };
    let wait = call.server.asker.ask(request).await?;
    see_through(&call, wait).await
}

macro_rules! dialog {
    ($arguments:ident, $name:literal, $description:literal) => {
        impl Operation for $arguments {
            const NAME: &str = $name;
            const DESCRIPTION: &str = $description;
            const IS_READ_ONLY: bool = true;
            const IGNORES_UNKNOWN_ARGUMENTS: bool = true;

            async fn run(self, call: Call) -> Outcome {
                ask(call, AskKind::$arguments, self).await
            }
        }
    };
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Input {
    title: String,
    /// Markdown
    prompt: String,
    #[schemars(extend("x-scalar" = true))]
    default_value: Option<String>,
    input_type: Option<InputType>,
}
dialog!(
    Input,
    "get_user_input",
    "Ask the person for one line, a number or a password. Answers {action: submit|cancel, value}."
);

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    title: String,
    /// Markdown
    prompt: String,
    #[schemars(length(min = 1))]
    choices: Vec<String>,
    allow_multiple: Option<bool>,
    default_values: Option<Vec<String>>,
}
dialog!(
    Choice,
    "get_user_choice",
    "Ask the person to choose. Answers {action: submit|cancel, selections, note?}. Heed the note: it may replace a choice."
);

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Multiline {
    title: String,
    /// Markdown
    prompt: String,
    default_value: Option<String>,
}
dialog!(
    Multiline,
    "get_multiline_input",
    "Ask the person for longer text, and files. Answers {action: submit|cancel, value, attachments?}. Read a file at its path."
);

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Confirmation {
    title: String,
    /// Markdown
    #[serde(rename(serialize = "prompt"))]
    message: String,
    confirm_label: Option<String>,
    cancel_label: Option<String>,
}
dialog!(
    Confirmation,
    "show_confirmation_dialog",
    "Ask the person to approve something before you do it. Only {confirmed: true} is a yes."
);

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Info {
    title: String,
    /// Markdown
    #[serde(rename(serialize = "prompt"))]
    message: String,
    acknowledge_label: Option<String>,
}
dialog!(
    Info,
    "show_info_message",
    "Show the person a message, and wait until they have read it. Answers {acknowledged}."
);

#[derive(Deserialize, JsonSchema)]
pub struct Checkpoint {
    /// Your whole intended reply, in Markdown
    summary: String,
}

impl Operation for Checkpoint {
    const NAME: &str = "interactive_feedback";
    const DESCRIPTION: &str = "Show the person your intended reply, and get their next instruction. The top-level agent calls \
        this before every reply, and again after acting on the result, until the person's whole answer is done, end, 结束, \
        停止 or 拜拜, or they cancel. Subagents never call it.";
    const IS_READ_ONLY: bool = true;
    const IGNORES_UNKNOWN_ARGUMENTS: bool = true;

    async fn run(self, call: Call) -> Outcome {
        if call.server.is_unattended || !call.store().checkpoint().await?.enabled {
            return Ok(switched_off());
        }
        ask(
            call,
            AskKind::Checkpoint,
            json!({ "title": "Turn finished", "prompt": cut(&self.summary, MAX_TEXT) }),
        )
        .await
    }
}
