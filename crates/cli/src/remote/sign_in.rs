//! `loopback remote login`, `whoami` and `logout`.

use std::{
    io::{IsTerminal, stderr},
    time::Duration,
};

use anyhow::Result;
use loopback_remote::operator::SignIn;
use serde_json::json;

use crate::{
    output::{print_json, print_result, spinner},
    settings::variable,
};

pub async fn login(no_open: bool, as_json: bool) -> Result<()> {
    let identity = super::identity(None)?;
    let mut state = identity.sign_in(Duration::ZERO).await?;
    eprintln!("{state}");
    if let SignIn::Pending { address, .. } = &state
        && !no_open
        && stderr().is_terminal()
    {
        // The address is on the screen for a machine that has no browser.
        let _ = loopback_ask::open_in_browser(address, variable("BROWSER").as_deref());
    }
    let waiting = spinner("Waiting for you to confirm".into());
    while matches!(state, SignIn::Pending { .. }) {
        state = identity.sign_in(Duration::from_secs(60)).await?;
    }
    drop(waiting);
    warn_of_token();
    print(&state, as_json)
}

pub async fn whoami(as_json: bool) -> Result<()> {
    print(&super::identity(variable("LOOPBACK_OPERATOR_TOKEN"))?.current().await?, as_json)
}

pub async fn logout(as_json: bool) -> Result<()> {
    let was_signed_in = super::identity(None)?.sign_out().await?;
    warn_of_token();
    match (as_json, was_signed_in) {
        (true, _) => print_json(&json!({ "ok": true, "signed_out": was_signed_in })),
        (false, true) => print_result("Signed out."),
        (false, false) => print_result("Nobody was signed in."),
    }
}

fn print(state: &SignIn, as_json: bool) -> Result<()> {
    if as_json { print_json(&state.to_json()) } else { print_result(&state.to_string()) }
}

fn warn_of_token() {
    if variable("LOOPBACK_OPERATOR_TOKEN").is_some() {
        eprintln!("warning: LOOPBACK_OPERATOR_TOKEN is set, and is used in place of any sign-in");
    }
}
