//! The arguments of the commands that read and change items.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ListOptions {
    /// Only this project
    #[arg(long, value_name = "SLUG")]
    pub project: Option<String>,

    /// Any of open, triaged, in_progress, fixed, verified, wontfix, separated by commas
    #[arg(long, value_name = "STATUSES")]
    pub status: Vec<String>,

    /// p0 (the worst), p1, p2 or p3
    #[arg(long)]
    pub severity: Option<String>,

    /// ui, backend, usage or ux
    #[arg(long = "type", value_name = "TYPE")]
    pub item_type: Option<String>,

    /// manual, widget, stagewise, sentry, posthog, jam or other
    #[arg(long)]
    pub source: Option<String>,

    /// Only this route, such as /checkout
    #[arg(long)]
    pub route: Option<String>,

    /// Only what this agent holds
    #[arg(long, value_name = "AGENT", aliases = ["assignee-agent", "assignee_agent"])]
    pub assignee: Option<String>,

    /// false: only reports that no person has accepted
    #[arg(long, value_name = "BOOL")]
    pub trusted: Option<bool>,

    /// Words that must all occur in the title, body or comments
    #[arg(long, short = 'q', value_name = "WORDS")]
    pub search: Option<String>,

    /// How many to show, at most 1000
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..=1000))]
    pub limit: u64,

    /// How many to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub offset: u64,

    /// Print the page as GET /feedback gives it
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct ShowOptions {
    /// The item's id
    pub id: String,

    /// Print the text that an agent is given
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,

    /// Print the item as GET /feedback/ID gives it
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct AddOptions {
    /// What is wrong, in a line
    #[arg(value_name = "TITLE", required_unless_present_any = ["title", "file"])]
    pub words: Option<String>,

    /// The same as TITLE
    #[arg(long, conflicts_with = "words")]
    pub title: Option<String>,

    /// Its project [default: the one that `loopback init` set this repo up with]
    #[arg(long, value_name = "SLUG")]
    pub project: Option<String>,

    /// ui, backend, usage or ux [default: ui]
    #[arg(long = "type", value_name = "TYPE")]
    pub item_type: Option<String>,

    /// p0 (the worst), p1, p2 or p3 [default: p2]
    #[arg(long)]
    pub severity: Option<String>,

    /// What happened, and what was expected; - reads standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub body: Option<String>,

    /// The app's route, such as /checkout
    #[arg(long)]
    pub route: Option<String>,

    /// The page's URL
    #[arg(long)]
    pub url: Option<String>,

    /// Reports that share one are one item
    #[arg(long, value_name = "TEXT")]
    pub fingerprint: Option<String>,

    /// A whole report in JSON, as /ingest takes it; - reads standard input. Flags replace its fields
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,

    /// Print {ok, id, item}
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct CommentOptions {
    /// The item's id
    pub id: String,

    /// The comment, in Markdown; - reads standard input
    #[arg(value_name = "TEXT", required_unless_present = "body", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub words: Option<String>,

    /// The same as TEXT
    #[arg(long, value_name = "TEXT", conflicts_with = "words", allow_hyphen_values = true)]
    pub body: Option<String>,

    #[command(flatten)]
    pub writing: Writing,
}

#[derive(clap::Args)]
pub struct StatusOptions {
    /// The item's id
    pub id: String,

    /// open, triaged, in_progress, fixed, verified or wontfix
    pub status: String,

    /// Why; it goes on the trail
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub note: Option<String>,

    #[command(flatten)]
    pub writing: Writing,
}

#[derive(clap::Args)]
pub struct MergeOptions {
    /// The id of the item to close
    pub duplicate: String,

    /// The id of the item that stays
    pub into: String,

    #[command(flatten)]
    pub writing: Writing,
}

#[derive(clap::Args)]
pub struct Writing {
    /// The name on the trail
    #[arg(long, value_name = "NAME", default_value = "human")]
    pub author: String,

    /// Print {ok, item}
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct ArchiveOptions {
    /// The archive, a zip file
    pub file: PathBuf,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

/// A Markdown list may open a text, and a mistyped flag may not.
pub fn not_a_flag(text: &str) -> Result<String, String> {
    let is_flag = text.starts_with("--") && !text.contains(char::is_whitespace);
    if is_flag { Err("it looks like a flag, and there is no such flag".into()) } else { Ok(text.into()) }
}
