//! The two dialog tools that ask nothing.

use loopback_core::vocabulary::Role;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::waiting::as_json;
use crate::{
    answer::Outcome,
    tool::{Call, Operation},
};

const GUIDANCE: &str = "\
Ask when a wrong guess would cost more than the interruption:
- before something that cannot be undone, or that reaches beyond the repo: show_confirmation_dialog
- when sound options differ in a way that only the person can weigh: get_user_choice, with your favourite as the default
- for a fact that you cannot find: get_user_input, with input_type password for a secret
- for a description, a log or a screenshot: get_multiline_input
- to tell of something that they must see before you go on: show_info_message

Do not ask what the code, the docs or a quick experiment can tell you, for leave to do what you were told to do, or \
merely to report progress. For a pinned report, ask its reporter with loopback_ask_reporter.

Ask one thing at a time, and say what depends on it: the person may be reading on a phone, without your conversation. \
Prompts are Markdown.

A cancel is a no: do not ask the same again. {action: \"pending\"} is neither yes nor no: call loopback_wait_for_answer with \
its ticket. If a call was cut off, ask the same again, and you get the answer that was given meanwhile.";

#[derive(Deserialize, JsonSchema)]
pub struct Guidance {}

impl Operation for Guidance {
    const NAME: &str = "get_human_loop_prompt";
    const DESCRIPTION: &str = "When to ask the person, with which tool, and when not to.";
    const IS_READ_ONLY: bool = true;
    const ROLE: Role = Role::Read;
    const IGNORES_UNKNOWN_ARGUMENTS: bool = true;

    async fn run(self, _: Call) -> Outcome {
        Ok(as_json(json!({ "guidance": GUIDANCE })))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Health {}

impl Operation for Health {
    const NAME: &str = "health_check";
    const DESCRIPTION: &str = "Whether questions can reach the person, and at which address.";
    const IS_READ_ONLY: bool = true;
    const IGNORES_UNKNOWN_ARGUMENTS: bool = true;

    async fn run(self, call: Call) -> Outcome {
        call.store().try_writing().await?;
        let (asker, tools) = (&call.server.asker, call.server.tools(&call.context));
        let base_url = asker.base_url().await;
        Ok(as_json(json!({
            "status": if base_url.is_some() { "healthy" } else { "degraded" },
            "gui_available": base_url.is_some() && asker.can_open_a_browser(),
            "server_name": "loopback",
            // As Node spells them.
            "platform": match std::env::consts::OS { "macos" => "darwin", "windows" => "win32", other => other },
            "base_url": base_url,
            "tools_available": tools.iter().map(|tool| tool.name).collect::<Vec<_>>(),
        })))
    }
}
