//! What came of a question to the reporter.

use loopback_core::{conversation::Message, item::Item, text::fence};
use serde_json::{Value, json};

use super::{BUDGET, NOTICE, shrink::shrink};
use crate::answer::Answer;

/// `answers` is everything that the reporter has sent since the question. The first is the reply.
pub fn reply(item: &Item, can_be_answered: bool, answers: &[Message]) -> Answer {
    let mut structured = json!({ "id": item.id, "status": item.status, "reply": null });
    let Some((reply, later)) = answers.split_first() else {
        let hint = match (can_be_answered, item.held_messages) {
            (false, _) => {
                "The question is on the trail, but this item has no pin on which to answer it. Ask the user instead."
            }
            (true, Some(_)) => {
                "The reporter has written, but is not trusted, so a person must accept the message first. This is not a \
                 fault. Tell the user: that is done in the dashboard or with `loopback accept ID`. Do not accept it yourself."
            }
            (true, None) => {
                "No reply yet. The question stays on the pin, and the reply will go on the trail. To wait for it, ask the \
                 same again with wait_seconds."
            }
        };
        structured["hint"] = hint.into();
        return Answer::new(hint.into(), structured);
    };
    let body = shrink(&Value::from(reply.body.as_str()), BUDGET);
    let mut text =
        format!("The reporter sent a {}, and {} is {}. {NOTICE}", reply.kind.noun(), item.id, item.status);
    text.extend(body.as_str().filter(|body| !body.is_empty()).map(|body| format!("\n{}", fence(body))));
    structured["reply"] = json!({ "kind": reply.kind, "body": body, "created_at": reply.created_at });
    structured["notice"] = NOTICE.into();
    if !later.is_empty() {
        let hint = "The reporter has sent more since. Read the trail with loopback_get_feedback.";
        text += &format!("\n{hint}");
        structured["hint"] = hint.into();
    }
    Answer::new(text, structured)
}
