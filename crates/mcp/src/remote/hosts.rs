//! Finding a host, choosing it, and learning what it is.

use loopback_core::text::{counted, fence, one_line};
use loopback_remote::wire::{self, Host, Machine, Request};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{answer, ask, operator};
use crate::{
    answer::Outcome,
    tool::{Call, Operation, Reach},
};

const PAGE: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub struct ListHosts {
    /// Only hosts whose name holds this
    #[serde(default)]
    query: String,
    /// Hosts to skip
    offset: Option<usize>,
}

impl Operation for ListHosts {
    const NAME: &str = "remote_list_hosts";
    const DESCRIPTION: &str =
        "The remote machines that you may reach: system, status, last seen, and what each allows.";
    const IS_READ_ONLY: bool = true;
    const REACH: Reach = Reach::Bridge;

    async fn run(self, call: Call) -> Outcome {
        let operator = operator(&call)?;
        let (mut hosts, query) = (operator.hosts().await?, self.query.trim().to_lowercase());
        hosts.retain(|host| {
            format!("{}\n{}", host.host, host.machine.hostname).to_lowercase().contains(&query)
        });
        let (total, offset) = (hosts.len(), self.offset.unwrap_or(0));
        let page: Vec<Host> = hosts.into_iter().skip(offset).take(PAGE).collect();

        let mut text = match total {
            0 if query.is_empty() => {
                "No host that you may reach is connected. A machine joins with `loopback remote agent`."
                    .to_owned()
            }
            0 => "No host matches.".to_owned(),
            _ => {
                let lines: Vec<String> = page.iter().map(line).collect();
                format!("{}:\n{}", counted(total as u64, "host"), fence(&lines.join("\n")))
            }
        };
        let mut structured = json!({ "hosts": page, "total": total });
        if let Some(next) = Some(offset.saturating_add(PAGE)).filter(|next| *next < total) {
            text += &format!("\nFor more, give offset {next}.");
            structured["next_offset"] = next.into();
        }
        if let Some(attached) = operator.attached() {
            text += &format!("\nCalls go to {attached}.");
            structured["attached"] = attached.as_str().into();
        }
        answer(text, structured)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Use {
    /// As remote_list_hosts names it
    host: String,
}

impl Operation for Use {
    const NAME: &str = "remote_use";
    const DESCRIPTION: &str =
        "Choose the machine that later remote_ calls go to. A lone host needs no choosing.";
    const IS_READ_ONLY: bool = true;
    const REACH: Reach = Reach::Bridge;

    async fn run(self, call: Call) -> Outcome {
        let host = operator(&call)?.attach(&self.host).await?;
        answer(format!("Calls now go to {}.\n{}", host.host, fence(&line(&host))), host)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Info {}

impl Operation for Info {
    const NAME: &str = "remote_info";
    const DESCRIPTION: &str = "The remote machine's system, root folder, clock and what it allows, with its owner's notes \
        on how to work it. Call this first.";
    const IS_READ_ONLY: bool = true;
    const REACH: Reach = Reach::Machine;

    async fn run(self, call: Call) -> Outcome {
        let (host, info): (_, wire::Info) = ask(&call, Request::Info).await?;
        let facts = [
            ("hostname", info.machine.hostname.clone()),
            ("system", info.machine.system.clone()),
            ("allows", info.machine.allow.join(", ")),
            ("root", info.root.clone()),
            ("user", info.user.clone().unwrap_or_default()),
            ("shells", info.shells.join(", ")),
            ("time", info.time.to_string()),
            ("loopback", info.machine.version.clone()),
        ];
        let known = facts.iter().filter(|(_, value)| !value.is_empty());
        let lines: Vec<String> = known.map(|(name, value)| format!("{name}: {}", one_line(value))).collect();
        let notes = info
            .notes
            .as_deref()
            .map(|notes| format!("\nIts owner's notes on this machine:\n{}", fence(notes)));
        answer(
            format!("{host}:\n{}{}", fence(&lines.join("\n")), notes.unwrap_or_default()),
            wire::Info { host, ..info },
        )
    }
}

fn line(Host { host, status, last_seen, machine: Machine { hostname, system, allow, .. } }: &Host) -> String {
    one_line(&format!(
        "{host}: {status}, {system}, allows {}, last seen {last_seen}, hostname {hostname}",
        allow.join(",")
    ))
}
