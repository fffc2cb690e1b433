//! What a person answers, and whether it fits the question.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MAX_FILES, MAX_TEXT, Question};
use crate::{
    input::Invalid,
    text::quoted,
    vocabulary::{Action, AskKind, InputType},
};

const STOP_WORDS: &[&str] = &["done", "end", "结束", "停止", "拜拜"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Draft {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_TEXT), extend("x-scalar" = true))]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 1_000))]
    pub selections: Option<Vec<String>>,
    /// Goes with a choice
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_TEXT))]
    pub note: Option<String>,
}

/// A password is never in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    pub action: Action,
    #[serde(flatten)]
    pub given: Draft,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct AnswerForm {
    #[serde(flatten)]
    pub answer: Answer,
    #[serde(default)]
    #[schemars(length(max = MAX_FILES))]
    pub attachments: Vec<SentFile>,
}

/// One of the draft's files, by `id`, or a new one.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct SentFile {
    pub id: Option<String>,
    #[schemars(length(max = 255))]
    pub name: Option<String>,
    #[serde(rename = "type")]
    #[schemars(length(max = 200))]
    pub mime: Option<String>,
    /// The bytes, in base64
    pub data: Option<String>,
}

impl Question {
    /// The answer as it is kept, with only the parts that this kind of question has.
    pub fn admit(&self, answer: Answer, has_files: bool) -> Result<Answer, Invalid> {
        let Answer { action, given: Draft { value, selections, note } } = answer;
        let wanted = match self.kind {
            AskKind::Confirmation => Action::Confirm,
            AskKind::Info => Action::Acknowledge,
            _ => Action::Submit,
        };
        if action != wanted && action != Action::Cancel {
            return Err(Invalid::field(
                "action",
                format!("must be {wanted} or cancel for this question, not {action}"),
            ));
        }
        if has_files && !self.takes_files() {
            return Err(Invalid::field("attachments", "go only with a multiline answer or a checkpoint's"));
        }
        let text = |value| Draft { value: Some(value), ..Draft::default() };
        let given = match self.kind {
            _ if action != Action::Submit => Draft::default(),
            AskKind::Choice => self.admit_choice(selections, note.or(value))?,
            AskKind::Checkpoint
                if !has_files && value.as_ref().is_none_or(|value| value.trim().is_empty()) =>
            {
                return Err(Invalid::field("value", "must not be empty: give the next instruction, or done"));
            }
            _ if has_files => text(value.unwrap_or_default()),
            _ => text(self.admit_text(value.ok_or_else(|| Invalid::field("value", "is required"))?)?),
        };
        Ok(Answer { action, given })
    }

    pub fn admit_text(&self, value: String) -> Result<String, Invalid> {
        let number = value.trim();
        let (is_sound, wanted) = match self.input_type {
            Some(InputType::Integer) => {
                let digits = number.strip_prefix(['+', '-']).unwrap_or(number);
                (
                    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
                    "a whole number, such as 42",
                )
            }
            Some(InputType::Float) => (number.parse().is_ok_and(f64::is_finite), "a number, such as 1.5"),
            _ => return Ok(value),
        };
        if is_sound {
            Ok(number.into())
        } else {
            Err(Invalid::field("value", format!("must be {wanted}, not {}", quoted(&value))))
        }
    }

    fn admit_choice(&self, selections: Option<Vec<String>>, note: Option<String>) -> Result<Draft, Invalid> {
        let refusal = |message: String| Err(Invalid::field("selections", message));
        let Some(selections) = selections else {
            return refusal("is required: give a list of choices".into());
        };
        let (offered, chosen) =
            (HashSet::<&String>::from_iter(&self.choices), HashSet::<&String>::from_iter(&selections));
        if let Some(unknown) = selections.iter().find(|selection| !offered.contains(selection)) {
            return refusal(format!("has {}, which is not one of the choices", quoted(unknown)));
        }
        let note = note.filter(|note| !note.trim().is_empty());
        if !self.allow_multiple && (chosen.len() > 1 || (chosen.is_empty() && note.is_none())) {
            return refusal(format!("must have one choice, and has {}", chosen.len()));
        }
        let in_order = self.choices.iter().filter(|choice| chosen.contains(choice)).cloned();
        Ok(Draft { value: None, selections: Some(in_order.collect()), note })
    }
}

/// Whether a whole reply ends the checkpoint. "Done." does, and "done with the first, now the second" does not.
pub fn is_stop_word(reply: &str) -> bool {
    STOP_WORDS
        .contains(&reply.trim().trim_end_matches(['.', '!', '。', '！', '~', '～']).to_lowercase().as_str())
}
