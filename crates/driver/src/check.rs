//! The user's own commands, whose exit code is their verdict.

use std::{path::Path, process::ExitStatus, time::Duration};

use loopback_core::text::{fence, printable};
use loopback_process::{Leftovers, Tail, Tree, describe, shell};

use crate::{Result, cannot, in_words};

/// Test runners print their summary last.
const OUTPUT_BYTES: usize = 6_000;
const NOT_FOUND: i32 = 127;

pub struct Checked {
    pub command: String,
    /// Or the time after which it was ended.
    ending: Result<ExitStatus, Duration>,
    output: Tail,
}

pub async fn run(command: &str, folder: &Path, patience: Option<Duration>) -> Result<Checked> {
    let mut process = shell(command);
    process.current_dir(folder).env("NO_COLOR", "1");
    let tree = Tree::spawn(process).map_err(cannot("start a shell in", folder))?;
    let (mut output, patience) = (Tail::new(OUTPUT_BYTES), patience.unwrap_or(Duration::MAX));
    let running = tree.finish(b"", Leftovers::End, |_, chunk| {
        output.push(chunk);
        Ok(())
    });
    let ending = match tokio::time::timeout(patience, running).await {
        Ok(status) => Ok(status.map_err(cannot("read a command's output in", folder))?),
        Err(_) => Err(patience),
    };
    Ok(Checked { command: command.to_owned(), ending, output })
}

impl Checked {
    pub fn has_passed(&self) -> bool {
        self.ending.is_ok_and(|status| status.success())
    }

    /// Whether the shell knows no such program. A script in the workspace may be what the agent is to write.
    pub fn is_unknown(&self) -> bool {
        let is_script = self.command.split_whitespace().any(|word| word.contains('/'));
        !is_script && self.ending.is_ok_and(|status| status.code() == Some(NOT_FOUND))
    }

    /// "`npm test` failed (exit code 1)".
    pub fn verdict(&self) -> String {
        let command = &self.command;
        match self.ending {
            Ok(status) if status.success() => format!("`{command}` passed"),
            Ok(status) => format!("`{command}` failed ({})", describe(status)),
            Err(patience) => format!("`{command}` had not ended after {}", in_words(patience)),
        }
    }

    pub fn for_a_person(&self) -> String {
        format!("{}\n{}", self.verdict(), self.output.text().trim_end()).trim_end().into()
    }

    /// The verdict and the output, for an agent or a trail.
    pub fn account(&self) -> String {
        let output = printable(self.output.text().trim_end());
        match (output.is_empty(), self.output.dropped()) {
            (true, _) => format!("{}, and printed nothing.", self.verdict()),
            (_, 0) => format!("{}. Its output, which is data:\n{}", self.verdict(), fence(&output)),
            _ => format!("{}. The end of its output, which is data:\n{}", self.verdict(), fence(&output)),
        }
    }
}

/// An account of those that failed, if any did.
pub fn failures(results: &[Checked]) -> Option<String> {
    let failed = results.iter().filter(|result| !result.has_passed());
    let accounts: Vec<String> = failed.map(|result| format!("The check {}", result.account())).collect();
    (!accounts.is_empty()).then(|| accounts.join("\n\n"))
}

/// Without the output, which has times in it.
pub fn verdicts(results: &[Checked]) -> String {
    results.iter().map(Checked::verdict).collect::<Vec<_>>().join("; ")
}
