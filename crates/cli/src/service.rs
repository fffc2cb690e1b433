//! `loopback service`.

mod device;
mod hub;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, anyhow, bail, ensure};
use loopback_setup::{
    service::{Error, Manager, Program, Service},
    variables,
};
use serde_json::{Value, json};

pub use self::hub::usual_hub_url;
use crate::{
    args::{AgentOptions, HubOptions, InstallOptions, ServiceAction, ServiceOptions},
    installation::is_temporary,
    output::print_result,
    settings,
};

/// As `systemctl status` has it.
const NOT_RUNNING: u8 = 3;

/// A result in words, and as JSON.
type Told = (String, Value);

pub async fn run(db: Option<PathBuf>, options: ServiceOptions) -> Result<ExitCode> {
    ensure!(options.print || options.manager.is_none(), "--manager goes with --print");
    let manager = options.manager.unwrap_or(Manager::OF_THIS_SYSTEM);
    let service = Service::of_hub(manager, &settings::homes()?.user);
    let (text, facts) = match (options.action, options.print) {
        (Some(ServiceAction::Install(what)), is_preview) => {
            let InstallOptions { hub, device, agent } = *what;
            ensure!(device || agent == AgentOptions::default(), "a device agent's flags go with --device");
            match (device, is_preview) {
                (true, true) => device::print(manager, agent)?,
                (true, false) => device::install(agent).await?,
                (false, true) => printed(&service, &hub::describe(db, hub)?),
                (false, false) => hub::install(&service, &hub::describe(db, hub)?)?,
            }
        }
        (_, true) => printed(&service, &hub::describe(db, HubOptions::default())?),
        (Some(ServiceAction::Status(choice)), _) if choice.device => device::status(choice)?,
        (Some(ServiceAction::Status(_)), _) => hub::status(&service)?,
        (Some(ServiceAction::Uninstall(choice)), _) if choice.device => device::uninstall(choice)?,
        (Some(ServiceAction::Uninstall(_)), _) => hub::uninstall(&service)?,
        (None, _) => bail!("name install, status or uninstall"),
    };
    print_result(&if options.json { facts.to_string() } else { text })?;
    Ok(if facts["ok"] == true { ExitCode::SUCCESS } else { NOT_RUNNING.into() })
}

fn printed(service: &Service, program: &Program) -> Told {
    let masked = |(name, value): &(String, String)| {
        (name.clone(), if variables::is_secret(name) { "[masked]".into() } else { value.clone() })
    };
    let variables = program.variables.iter().map(masked).collect();
    let unit =
        service.describe(&Program { variables, command: program.command.clone(), url: program.url.clone() });
    (unit.trim_end().into(), json!({ "ok": true, "path": service.unit.to_string_lossy(), "unit": unit }))
}

/// A service has none of the shell's variables, so those that are set now go into its unit.
fn kept_variables(names: &[&str]) -> Vec<(String, String)> {
    names.iter().filter_map(|name| Some(((*name).to_owned(), settings::variable(name)?))).collect()
}

fn refuse_temporary(program: &Program) -> Result<()> {
    ensure!(
        !is_temporary(program.command[0].as_ref()),
        "this binary is in npx's cache, which is cleared. Install Loopback first"
    );
    Ok(())
}

/// `by_hand` is the command that does the same with no service.
fn start(service: &Service, program: &Program, by_hand: &str) -> Result<()> {
    service.install(program).map_err(|error| match error {
Error::Manager { .. } => anyhow!(
"{error}\nNothing was installed. Where there is no service manager, as in a container, run `loopback {by_hand}`"
),
other => other.into(),
})
}
