//! What is asked.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    input::Invalid,
    vocabulary::{AskKind, InputType},
};

/// For a prompt, and for an answer.
pub const MAX_TEXT: usize = 200_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Question {
    /// Default: choice if there are choices, and otherwise input
    #[serde(default)]
    pub kind: AskKind,
    #[schemars(length(max = 1_000), extend("x-trim" = true))]
    pub title: String,
    /// Markdown
    #[serde(default)]
    #[schemars(length(max = MAX_TEXT))]
    pub prompt: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = MAX_TEXT))]
    pub default_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_type: Option<InputType>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 1_000), inner(length(min = 1, max = 2_000)))]
    pub choices: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub allow_multiple: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 1_000))]
    pub default_values: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 200))]
    pub confirm_label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 200))]
    pub cancel_label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 200))]
    pub acknowledge_label: Option<String>,
}

impl Question {
    /// The question in its one spelling, or why it could not be answered.
    pub fn settled(mut self) -> Result<Self, Invalid> {
        if self.kind == AskKind::Input && !self.choices.is_empty() {
            self.kind = AskKind::Choice;
        }
        if self.kind == AskKind::Choice && self.choices.is_empty() {
            return Err(Invalid::field("choices", "must have at least one entry"));
        }
        if self.kind != AskKind::Input && self.input_type == Some(InputType::Password) {
            return Err(Invalid::field("input_type", "can be password only where the kind is input"));
        }
        if self.title.is_empty() && self.prompt.trim().is_empty() && self.kind != AskKind::Checkpoint {
            return Err(Invalid::field("", "asks nothing: give a title or a text"));
        }
        self.input_type = (self.kind == AskKind::Input).then(|| self.input_type.unwrap_or(InputType::Text));
        let mut choices = HashSet::new();
        self.choices.retain(|choice| choices.insert(choice.clone()));
        self.default_values.retain(|value| choices.remove(value));
        if !self.allow_multiple {
            self.default_values.truncate(1);
        }
        for text in [
            &mut self.default_value,
            &mut self.confirm_label,
            &mut self.cancel_label,
            &mut self.acknowledge_label,
        ] {
            text.take_if(|text| text.is_empty());
        }
        Ok(self)
    }

    pub fn is_password(&self) -> bool {
        self.input_type == Some(InputType::Password)
    }

    pub fn takes_files(&self) -> bool {
        matches!(self.kind, AskKind::Multiline | AskKind::Checkpoint)
    }
}
