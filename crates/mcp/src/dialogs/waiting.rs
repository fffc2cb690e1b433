//! Waiting for an answer, and wording it.

use loopback_ask::{Reply, ReplyFile, Wait, shows_results_to_a_model};
use loopback_core::vocabulary::{AskKind, AskState};
use rmcp::model::ContentBlock;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    answer::{Answer, Outcome},
    tool::{Call, Operation},
    wait,
};

/// Base64 is no use to a model, and more of it would have its client cut the result or move it to a file.
const BYTES_FOR_A_MODEL: usize = 4 * 1024;

/// The official TypeScript client hangs up on a message of 10 MB. In base64, this much leaves room for the words.
const BYTES_IN_A_MESSAGE: usize = 6 * 1024 * 1024;

#[derive(Deserialize, JsonSchema)]
pub struct WaitForAnswer {
    ticket: String,
}

impl Operation for WaitForAnswer {
    const NAME: &str = "loopback_wait_for_answer";
    const DESCRIPTION: &str = "Go on waiting after a question gave {action: \"pending\", ticket}, which is no answer and no \
        approval. Answers as the tool that asked would, or pending again.";
    const IS_READ_ONLY: bool = true;

    async fn run(self, call: Call) -> Outcome {
        let wait = call.server.asker.resume(&self.ticket).await?;
        see_through(&call, wait).await
    }
}

pub async fn see_through(call: &Call, wait: Wait) -> Outcome {
    let message = format!(
        "Waiting for the person{}",
        wait.url.as_ref().map(|url| format!(", at {url}")).unwrap_or_default()
    );
    let ended = wait::during(call, wait.patience, &message, wait.ended()).await.transpose();
    // An answer that nobody will read must stay uncollected.
    let heard = ended.clone().ok().flatten().flatten().filter(|_| !call.context.ct.is_cancelled());
    let reply = wait.finish(heard).await?;
    ended?;
    Ok(match reply {
        None => as_json(wait.pending("call loopback_wait_for_answer with this ticket")),
        Some(reply) if reply.kind == AskKind::Checkpoint => next_instruction(&reply),
        Some(reply) => dialog_result(&reply, shows_results_to_a_model(&call.agent())),
    })
}

/// Files take the room in this order: in the structured content, as pictures, and again in the text.
fn dialog_result(reply: &Reply, is_for_a_model: bool) -> Answer {
    let for_data = if is_for_a_model { BYTES_FOR_A_MODEL } else { BYTES_IN_A_MESSAGE };
    let mut room = BYTES_IN_A_MESSAGE - for_data.min(reply.files.iter().map(ReplyFile::size).sum());
    let further = pictures(reply, &mut room);
    Answer { further, ..Answer::new(reply.result(for_data.min(room)).to_string(), reply.result(for_data)) }
}

pub fn as_json(result: Value) -> Answer {
    Answer::new(result.to_string(), result)
}

pub fn switched_off() -> Answer {
    words("The checkpoint is switched off. Give your reply as usual.")
}

/// It has no structured content, beside which Codex would drop the pictures.
fn next_instruction(reply: &Reply) -> Answer {
    match reply.state {
        AskState::Withdrawn => switched_off(),
        AskState::Cancelled | AskState::Pending => words("[user cancelled]"),
        AskState::Answered => {
            let further = pictures(reply, &mut { BYTES_IN_A_MESSAGE })
                .into_iter()
                .chain(reply.paths_in_words().map(ContentBlock::text))
                .collect();
            // Some models' APIs refuse an empty text.
            let text = reply.given.value.as_deref().filter(|text| !text.trim().is_empty());
            Answer { further, ..words(text.unwrap_or("[files only]")) }
        }
    }
}

fn words(text: &str) -> Answer {
    Answer::new(text.into(), json!(null))
}

fn pictures(reply: &Reply, room: &mut usize) -> Vec<ContentBlock> {
    let if_it_fits = |file: &ReplyFile| {
        let (left, (data, mime)) = (room.checked_sub(file.size())?, file.picture()?);
        *room = left;
        Some(ContentBlock::image(data, mime))
    };
    reply.files.iter().filter_map(if_it_fits).collect()
}
