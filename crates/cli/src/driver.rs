//! The loop driver's commands.

pub mod cancel;
pub mod run;
mod screen;
mod wizard;
pub mod work;

use anyhow::Result;
use loopback_driver::{Agent, Error, Spent};
use loopback_setup::Client;
use serde_json::{Value, json};

use crate::settings;

const CODEX_ARGUMENTS: &str = "CODEX_LOOPBACK_CODEX_ARGS";

const LIMIT_REACHED: u8 = 3;

/// Those of the environment come first, and are not kept in the state file.
fn with_environment(mut agent: Agent) -> Result<Agent> {
    if let Some(typed) = settings::variable(CODEX_ARGUMENTS).filter(|_| agent.client == Some(Client::Codex)) {
        let words = shlex::split(&typed)
            .ok_or_else(|| usage(format!("{CODEX_ARGUMENTS} has a quote that is not closed")))?;
        agent.arguments.splice(..0, words);
    }
    Ok(agent)
}

fn usage(message: impl Into<String>) -> anyhow::Error {
    Error::Usage(message.into()).into()
}

fn spent_as_json(spent: &Spent, more: Value) -> Value {
    let mut all = more;
    all["rounds"] = spent.rounds.into();
    all["seconds"] = json!((spent.seconds * 1e3).round() / 1e3);
    all["tokens"] = spent.tokens.into();
    all["cost_usd"] = json!((spent.cost_usd > 0.0).then(|| (spent.cost_usd * 1e6).round() / 1e6));
    all
}
