//! Running a command on a device.

use loopback_core::text::fence;
use loopback_remote::wire::{Detached, Ran, Request, Run};
use serde_json::json;

use super::{answer, ask};
use crate::{
    answer::Outcome,
    tool::{Call, Operation, Reach},
};

impl Operation for Run {
    const NAME: &str = "remote_run";
    const DESCRIPTION: &str = "Run a shell command on the remote machine, with no input. Gives exitCode, and the start \
        and end of stdout and stderr. Use background for a program that should keep running.";
    const REACH: Reach = Reach::Machine;

    async fn run(self, call: Call) -> Outcome {
        if self.background {
            let (host, Detached { pid }) = ask(&call, Request::Run(self)).await?;
            let text = format!(
                "{host}: started in the background, as process {pid}. Its output and exit code are not kept."
            );
            return answer(text, json!({ "background": true, "pid": pid }));
        }
        let (host, ran): (_, Ran) = ask(&call, Request::Run(self)).await?;
        let streams = [("stdout", &ran.stdout), ("stderr", &ran.stderr)]
            .into_iter()
            .filter(|(_, text)| !text.is_empty());
        let printed: String =
            streams.map(|(name, text)| format!("\n{name}:\n{}", fence(text.trim_end()))).collect();
        let ending = if printed.is_empty() { ", and no output." } else { "." };
        answer(format!("{host}: exit code {}{ending}{printed}", ran.exit_code), ran)
    }
}
