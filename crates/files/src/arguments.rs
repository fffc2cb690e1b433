//! The tools' arguments. A field's comment is its description in the schema, which a model reads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct ReadFile {
    /// Relative to the root, or absolute
    pub path: String,
    /// First line, from 1 (base64: bytes to skip)
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    /// Most lines (base64: bytes)
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Read the last N lines
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tail: Option<u64>,
    /// Start at this byte, as within a long line
    #[serde(skip_serializing_if = "Option::is_none")]
    pub byte_offset: Option<u64>,
    /// base64 for binary
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<Encoding>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct WriteFile {
    pub path: String,
    pub content: String,
    /// Add to the end
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub append: bool,
    /// base64 for binary
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<Encoding>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct EditFile {
    pub path: String,
    /// Exact text, found once
    pub old_string: String,
    pub new_string: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replace_all: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct ListDir {
    /// Default: the root
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Results to skip
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    /// Most results
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Stat {
    pub path: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Mkdir {
    pub path: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    pub path: String,
    /// Also what a folder holds
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recursive: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    pub from: String,
    /// The whole new path
    pub to: String,
    /// Replace a file at `to`
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overwrite: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Glob {
    /// Such as **/*.log
    pub pattern: String,
    /// Default: the root
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Results to skip
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    /// Most results
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Grep {
    /// Regular expression
    pub pattern: String,
    /// File or folder. Default: the root
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Only files such as *.log
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glob: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    /// Lines around each match, up to 10
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<u64>,
    /// Results to skip
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    /// Most results
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Encoding {
    #[serde(alias = "utf8", alias = "utf-8")]
    Text,
    Base64,
}
