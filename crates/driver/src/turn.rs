//! One run of the agent's program.

use std::{fs::OpenOptions, io::Write, path::Path, time::Duration};

use loopback_core::text::{cut, last_chars};
use loopback_process::{Leftovers, Stream, Tail, Tree, describe};
use loopback_setup::Client;
use tokio::process::Command;

use crate::{
    Error, Result, cannot,
    events::{Failure, Transcript},
};

const ERROR_LENGTH: usize = 1_500;

/// Gemini CLI exits with the HTTP status, modulo 256.
const GEMINI_RATE_LIMIT: i32 = 429 % 256;

pub enum Ending {
    Replied,
    TimedOut,
    Failed(Failure),
}

pub struct Turn<'a> {
    pub command: Command,
    pub client: Option<Client>,
    pub prompt: &'a str,
    pub log: &'a Path,
    pub patience: Duration,
}

impl Turn<'_> {
    /// The transcript is the caller's, so that the conversation's id survives a turn that is dropped.
    pub async fn take(
        self,
        transcript: &mut Transcript,
        mut on_activity: impl FnMut(&str),
    ) -> Result<Ending> {
        let Self { command, client, prompt, log, patience } = self;
        let mut file =
            OpenOptions::new().create(true).append(true).open(log).map_err(cannot("write", log))?;
        let program = command.as_std().get_program().to_owned();
        let tree = Tree::spawn(command).map_err(cannot("start", program.as_ref()))?;
        let mut complaints = Tail::new(ERROR_LENGTH);
        let running = tree.finish(prompt.as_bytes(), Leftovers::End, |stream, chunk| {
            if stream == Stream::Out {
                transcript.feed(chunk)
            } else {
                complaints.push(chunk)
            }
            transcript.activity.take().inspect(|activity| on_activity(activity));
            file.write_all(chunk)
        });
        let Ok(status) = tokio::time::timeout(patience, running).await else {
            return Ok(Ending::TimedOut);
        };
        let status = status.map_err(|error| {
            Error::Failed(format!("cannot keep the output in {}: {error}", log.display()))
        })?;
        transcript.end_line();

        let is_whole = client.is_none() || transcript.has_ended;
        let mut failure = match transcript.failure.take() {
            Some(failure) => Failure { message: cut(&failure.message, ERROR_LENGTH).into(), ..failure },
            None if transcript.has_ended || (status.success() && is_whole) => return Ok(Ending::Replied),
            None => {
                let said =
                    [complaints.text(), transcript.reply()].into_iter().find(|said| !said.trim().is_empty());
                let said = said
                    .map(|said| format!(": {}", last_chars(said.trim(), ERROR_LENGTH)))
                    .unwrap_or_default();
                let how =
                    if status.success() { "it ended without a result".into() } else { describe(status) };
                Failure { message: format!("{how}{said}"), is_rate_limit: false }
            }
        };
        failure.is_rate_limit |= client == Some(Client::Gemini) && status.code() == Some(GEMINI_RATE_LIMIT);
        Ok(Ending::Failed(failure))
    }
}
