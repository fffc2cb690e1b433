//! Files that come with an item.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{input::Invalid, text::quoted, time::Timestamp, vocabulary::Intent};

pub const MAX_ATTACHMENT_BYTES: usize = 10 * 1024 * 1024;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Attachment {
    pub id: String,
    pub created_at: Timestamp,
    pub name: String,
    pub mime: String,
    pub size: u64,
    /// A reference is context and never ships. An asset is copied to `target_path` and committed.
    pub intent: Intent,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_path: Option<String>,
    /// The absolute path of the stored file.
    pub path: String,
    pub url: String,
}

/// A file that is about to be attached.
#[derive(Debug, Clone)]
pub struct Upload {
    pub name: String,
    pub mime: String,
    pub intent: Intent,
    pub target: Option<TargetPath>,
    pub bytes: Vec<u8>,
}

/// A path that stays inside a repo's working tree, on every system.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TargetPath(String);

impl TargetPath {
    pub fn new(typed: &str) -> Result<Self, Invalid> {
        let refusal = |reason: &str| {
            let mend = "give a path from the repo's root, such as public/logo.svg";
            Invalid::field("target", format!("{} {reason}: {mend}", quoted(typed)))
        };
        let path = typed.trim().replace('\\', "/");
        if path.starts_with(['/', '~']) || path.get(1..2) == Some(":") {
            return Err(refusal("is outside the repo"));
        }
        if path.contains(char::is_control) {
            return Err(refusal("holds a control character"));
        }
        let mut parts = Vec::new();
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or_else(|| refusal("leaves the repo"))?),
                // An agent that copied a file there could be installing a hook.
                _ if part.trim_end_matches(['.', ' ']).eq_ignore_ascii_case(".git") => {
                    return Err(refusal("is inside Git's own folder"));
                }
                _ => parts.push(part),
            }
        }
        match parts.first() {
            None => Err(refusal("names no file")),
            Some(first) if first.starts_with('~') || first.get(1..2) == Some(":") => {
                Err(refusal("is outside the repo"))
            }
            Some(_) => Ok(Self(parts.join("/") + if path.ends_with('/') { "/" } else { "" })),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The name under which an attachment is kept on disk: unique, harmless in a shell, and with its extension.
pub fn file_name(attachment_id: &str, name: &str) -> String {
    const MAX_NAME_BYTES: usize = 120;
    let harmless =
        name.replace(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '.' | '-'), "_");
    let start =
        (harmless.len().saturating_sub(MAX_NAME_BYTES)..).find(|index| harmless.is_char_boundary(*index));
    format!("{attachment_id}-{}", harmless[start.unwrap_or(0)..].trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_stay_in_the_working_tree() {
        for outside in [
            "../x",
            "a/../../x",
            "/etc/x",
            "C:\\x",
            "\\\\host\\x",
            "..\\x",
            "~/x",
            "./~/x",
            ".git/hooks/x",
            "a\nb",
            ".",
        ] {
            assert!(TargetPath::new(outside).is_err(), "{outside}");
        }
        for (typed, kept) in [
            ("./public/a..b.svg", "public/a..b.svg"),
            ("a\\b\\..\\c.png", "a/c.png"),
            (".github/", ".github/"),
        ] {
            assert_eq!(TargetPath::new(typed).unwrap().as_str(), kept);
        }
    }

    #[test]
    fn file_names_are_short_and_keep_their_extension() {
        assert_eq!(file_name("att_1", "../$(x) é.pdf"), "att_1-..___x__é.pdf");
        let long = file_name("att_1", &format!("{}.png", "ス".repeat(200)));
        assert!(long.len() < 130 && long.ends_with("ス.png"));
    }
}
