//! What an app threw: its stack, and what led up to it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    text::{counted, cut, one_line},
    vocabulary::MatchedBy,
};

const BRIEF_FRAMES: usize = 6;
const BRIEF_MESSAGE: usize = 500;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Exception {
    /// What was thrown last, and then its causes.
    pub chain: Vec<Thrown>,
    /// Oldest first.
    pub breadcrumbs: Vec<Breadcrumb>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Thrown {
    /// Absent for a logged message.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    pub message: String,
    /// Innermost first. They are the app's own, unless it has none on the stack.
    pub frames: Vec<Frame>,
    /// How many more the stack had.
    pub omitted_frames: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Frame {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// The frame's line, and those around it.
    pub source: Vec<SourceLine>,
    pub variables: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SourceLine {
    pub line: u32,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Breadcrumb {
    /// How long before the exception.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms_before: Option<u64>,
    pub category: String,
    pub message: String,
}

/// An exception that another item reported, and that explains this one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct JoinedException {
    /// Names the join, to accept or dismiss it.
    pub id: String,
    /// The exception's own item, which has all of it.
    pub item_id: String,
    /// The failed request, as method and path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    pub matched_by: MatchedBy,
    pub exception: Exception,
}

impl Exception {
    /// What is kept of each occurrence: the top of the stack, for what was thrown and for its root cause.
    pub fn brief(&self) -> Self {
        let ends = self.chain.first().into_iter().chain(self.chain.iter().skip(1).next_back());
        let shorten = |thrown: &Thrown| {
            let frames = thrown.frames.iter().take(BRIEF_FRAMES).enumerate().map(|(depth, frame)| {
                let source =
                    frame.source.iter().filter(|source| depth == 0 || Some(source.line) == frame.line);
                Frame { source: source.cloned().collect(), variables: BTreeMap::new(), ..frame.clone() }
            });
            Thrown {
                kind: thrown.kind.clone(),
                message: cut(&thrown.message, BRIEF_MESSAGE).into_owned(),
                frames: frames.collect(),
                omitted_frames: thrown.omitted_frames + thrown.frames.len().saturating_sub(BRIEF_FRAMES),
            }
        };
        Self { chain: ends.map(shorten).collect(), breadcrumbs: Vec::new() }
    }

    /// What matters most comes first, so the text can lose its end.
    pub fn in_words(&self) -> String {
        let chain: Vec<String> = self.chain.iter().map(Thrown::in_words).collect();
        let mut text = chain.join("\nCaused by ");
        if !self.breadcrumbs.is_empty() {
            text += "\n\nBreadcrumbs, newest first:";
        }
        for Breadcrumb { ms_before, category, message } in self.breadcrumbs.iter().rev() {
            let time = ms_before
                .map(|ms| format!("{}{:.1} s ", if ms < 50 { "" } else { "-" }, ms as f64 / 1000.0))
                .unwrap_or_default();
            text += &format!("\n  {}", one_line(&format!("{time}{category}: {message}")));
        }
        text
    }
}

impl Thrown {
    /// `TypeError: x is not a function`.
    pub fn heading(&self) -> String {
        match (&self.kind, self.message.as_str()) {
            (Some(kind), "") => kind.clone(),
            (Some(kind), message) => format!("{kind}: {message}"),
            (None, message) => message.into(),
        }
    }

    fn in_words(&self) -> String {
        let mut lines = vec![self.heading()];
        for frame in &self.frames {
            lines.push(format!("  at {}", frame.place()));
            lines.extend(frame.source.iter().map(|SourceLine { line, text }| {
                format!("  {} {line:>4} | {text}", if Some(*line) == frame.line { '>' } else { ' ' })
            }));
            lines.extend(
                frame.variables.iter().map(|(name, value)| one_line(&format!("    {name} = {value}"))),
            );
        }
        if self.omitted_frames > 0 {
            lines.push(format!("  and {}", counted(self.omitted_frames as u64, "other frame")));
        }
        lines.join("\n")
    }
}

impl Frame {
    /// `file:line (function)`.
    pub fn place(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let function = self.function.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        one_line(&format!("{}{line}{function}", self.file))
    }
}

impl JoinedException {
    pub fn in_words(&self) -> String {
        let request = self.request.as_ref().map(|request| format!("For {request}, ")).unwrap_or_default();
        let grounds = match self.matched_by {
            MatchedBy::Event => "Named by the reporter's SDK",
            MatchedBy::Trace => "matched by trace id",
            MatchedBy::Request => "matched by method, path and time",
        };
        format!("{request}{grounds}. Its own item is {}.\n{}", self.item_id, self.exception.in_words())
    }
}
