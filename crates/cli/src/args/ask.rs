//! The arguments of `loopback ask` and `hook`.

use std::{path::PathBuf, time::Duration};

use clap::Subcommand;

use super::items::not_a_flag;

#[derive(Subcommand)]
pub enum AskCommand {
    /// List the questions that await an answer
    List {
        /// The latest 50, with those that have ended
        #[arg(long)]
        all: bool,

        /// Print them as GET /api/asks does
        #[arg(long)]
        json: bool,
    },
    /// Answer a question. At a terminal, with no answer given, it is asked there
    Answer(AnswerOptions),
    /// Ask for a yes or a no, for a script: exits with 0 for yes, 1 for no, 2 on an error and 3 with no answer in time
    Confirm(ConfirmOptions),
    /// Switch the checkpoint on or off, for every agent on this store; with neither, say which it is
    Checkpoint {
        #[arg(value_parser = ["on", "off"])]
        switch: Option<String>,
    },
    /// Serve the inbox on loopback until standard input closes, and print its address as JSON. For editors
    Serve {
        /// The port, if it is free [default: any]
        #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
        port: u16,
    },
    /// Take over the page of an asker that has ended, until its tabs close
    #[command(hide = true)]
    Succeed { host: String, port: u16 },
}

#[derive(clap::Args)]
pub struct AnswerOptions {
    /// The question's id [default: the only one that is pending]
    pub id: Option<String>,

    /// The text; choices, by their words or numbers; yes or no. - reads standard input
    #[arg(value_name = "ANSWER", allow_negative_numbers = true)]
    pub words: Vec<String>,

    /// Confirm, or acknowledge
    #[arg(long, conflicts_with_all = ["words", "cancel"])]
    pub yes: bool,

    /// Decline, or cancel
    #[arg(long, visible_alias = "no", conflicts_with = "words")]
    pub cancel: bool,

    /// A note to go with a choice
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub note: Option<String>,

    /// A file to go with a multiline answer or a checkpoint's (repeatable)
    #[arg(long, value_name = "FILE")]
    pub attach: Vec<PathBuf>,

    /// Print {ok, ask}
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct ConfirmOptions {
    /// Such as "Deploy?"
    pub question: String,

    /// More about it, in Markdown; - reads standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub message: Option<String>,

    /// Give up after this long, such as 90s or 5m; a bare number counts seconds [default: never]
    #[arg(long, value_name = "TIME", value_parser = patience)]
    pub timeout: Option<Duration>,

    /// Who asks, as the inbox shows it
    #[arg(long, value_name = "NAME", default_value = "script")]
    pub agent: String,
}

#[derive(Subcommand)]
pub enum HookCommand {
    /// Bring a finished turn to the inbox, and send the reply back as the next instruction
    Stop,
}

fn patience(typed: &str) -> Result<Duration, String> {
    let time = loopback_driver::parse_duration(typed)?;
    if time.is_zero() { Err("nobody could answer in no time".into()) } else { Ok(time) }
}
