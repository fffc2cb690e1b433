//! The hub, and the widgets that it has heard from.

use loopback_core::{
    VERSION,
    text::{counted, quoted},
};
use loopback_store::Location;
use serde_json::Value;

use super::Finding;
use crate::{
    hub_client::{self, Listener},
    settings,
};

const HUB: &str = "Hub";
const WIDGET: &str = "Widget";
const RESTART: &str = "Restart it: `loopback service install`, or stop it and run `loopback serve`.";

/// `reports` is how many the project's widget has filed in the store.
pub fn check(url: &str, store: &Location, project: &str, reports: u64) -> (Finding, Finding) {
    match status(url, store) {
        Ok(status) => {
            (Finding::sound(HUB, format!("Loopback {VERSION} at {url}")), widget(&status, project, reports))
        }
        Err(hub) => (hub, Finding::skipped(WIDGET, "Only a working hub can tell whether one has called in.")),
    }
}

fn status(url: &str, store: &Location) -> Result<Value, Finding> {
    let failed = |detail: String, mend: &str| Err(Finding::failed(HUB, detail, mend));
    match hub_client::listener_at(url) {
        Listener::Nothing => {
            return failed(
                format!("Nothing listens at {url}."),
                "Run `loopback service install`, or `loopback serve`.",
            );
        }
        Listener::Other => {
            return failed(
                format!("What listens at {url} is not Loopback."),
                "Stop that program, or choose another port in LOOPBACK_HTTP_PORT.",
            );
        }
        Listener::Hub { version } if version != VERSION => {
            return failed(
                format!("The hub at {url} is version {}, and this is {VERSION}.", quoted(&version)),
                RESTART,
            );
        }
        Listener::Hub { .. } => {}
    }
    match hub_client::get(&format!("{url}/status"), settings::variable("LOOPBACK_TOKEN").as_deref()) {
        Ok((200, status)) => match status["store"].as_str() {
            Some(its) if !store.may_be(its) => failed(
                format!("The hub at {url} keeps its reports in {its}, which is not the store above."),
                "Hub and agents need one store. Restart the hub on the one above, or set LOOPBACK_DB to the hub's wherever agents run.",
            ),
            _ => Ok(status),
        },
        Ok((401, _)) => failed(
            format!("The hub at {url} wants a token."),
            "Set LOOPBACK_TOKEN to the hub's own, or to one from `loopback token create`, and run this again.",
        ),
        _ => failed(format!("The hub at {url} is an older build, and does not tell its status."), RESTART),
    }
}

fn widget(status: &Value, project: &str, reports: u64) -> Finding {
    let name = quoted(project);
    if let Some(at) = status["widgets"][project].as_str() {
        return Finding::sound(WIDGET, format!("A page of project {name} called in at {at}"));
    }
    if reports > 0 {
        return Finding::sound(
            WIDGET,
            format!(
                "Project {name} has {} from it. No page has been open since the hub started",
                counted(reports, "report")
            ),
        );
    }
    let others: Vec<String> =
        status["widgets"].as_object().into_iter().flatten().take(5).map(|(other, _)| quoted(other)).collect();
    let mend = if others.is_empty() {
        "Add the tag that `loopback init` shows, and open your app in a browser.".into()
    } else {
        format!(
            "Pages have called in as {}. If one is yours, correct its data-project. Otherwise add the tag that `loopback init` shows.",
            others.join(", ")
        )
    };
    Finding::failed(WIDGET, format!("No page of project {name} has called in."), mend)
}
