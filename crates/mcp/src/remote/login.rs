//! Signing in from within a conversation.

use std::time::Duration;

use loopback_core::text::quoted;
use loopback_remote::{Fault, operator::SignIn};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{answer, operator};
use crate::{
    answer::Outcome,
    tool::{Call, Operation, Reach},
    wait,
};

/// Under the shortest limit that a client sets on a call.
const PATIENCE: Duration = Duration::from_secs(50);

#[derive(Deserialize, JsonSchema)]
pub struct Login {
    /// Sign in anew, even if somebody is signed in
    #[serde(default)]
    force: bool,
}

impl Operation for Login {
    const NAME: &str = "remote_login";
    const DESCRIPTION: &str = "Sign in to reach remote machines. Gives an address and a code: show both to the person, \
        then call this again to wait for them.";
    const REACH: Reach = Reach::Bridge;

    async fn run(self, call: Call) -> Outcome {
        let identity = &operator(&call)?.identity;
        let state = match identity.current().await {
            by_token if identity.has_token() => by_token?,
            Ok(done) if !self.force && !identity.is_signing_in().await => done,
            _ => {
                let waited =
                    wait::during(&call, PATIENCE, "Waiting for the sign-in", identity.sign_in(PATIENCE))
                        .await;
                waited.ok_or_else(|| Fault::new("ECANCELED", "the wait was stopped"))??
            }
        };
        let text = match &state {
            SignIn::Pending { address, code, .. } => format!(
                "Ask the person to open {address} and confirm the code {}. Then call remote_login again, which waits for them.",
                quoted(code)
            ),
            signed_in => signed_in.to_string(),
        };
        let mut structured = state.to_json();
        structured["message"] = text.as_str().into();
        answer(text, structured)
    }
}
