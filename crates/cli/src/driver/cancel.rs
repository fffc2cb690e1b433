//! `loopback cancel`.

use std::env;

use anyhow::{Result, bail};
use loopback_driver::run::{self, Cancelled};
use serde_json::json;

use crate::{
    args::CancelOptions,
    output::{print_json, print_result},
};

pub async fn cancel(options: CancelOptions) -> Result<()> {
    let folder = env::current_dir()?;
    let (is_cancelled, round, text) = match run::cancel(&folder).await? {
        Cancelled::Nothing | Cancelled::Ended(_) if run::is_driven(&folder) => {
            bail!(
                "`loopback work` has this checkout. End it with Ctrl-C, or stop its item on the pin or in the dashboard"
            )
        }
        Cancelled::Nothing => (false, None, "No loop is running here.".into()),
        Cancelled::Ended(state) => {
            let reason = state.stop_reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
            let text =
                format!("No loop is running here. The last one ended in round {}{reason}.", state.iteration);
            (false, Some(state.iteration), text)
        }
        Cancelled::Stopped(state) => {
            let text = format!(
                "Cancelled the loop in round {}. `loopback run --resume` goes on from there.",
                state.iteration
            );
            (true, Some(state.iteration), text)
        }
    };
    if options.json {
        print_json(&json!({ "cancelled": is_cancelled, "iteration": round }))
    } else {
        print_result(&text)
    }
}
