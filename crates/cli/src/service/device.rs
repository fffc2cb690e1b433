//! `loopback service --device`.

use std::{fs, path::Path, time::Duration};

use anyhow::{Result, bail, ensure};
use loopback_remote::{
    Fingerprint,
    device::{Config, Device, devices_folder},
    wire::Capability,
};
use loopback_setup::{
    service::{Manager, Program, Service},
    variables,
};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{Told, kept_variables, printed, refuse_temporary, start};
use crate::{
    args::{AgentOptions, DeviceChoice},
    installation::lasting_path,
    remote, settings,
};

/// Long enough for an agent that cannot start to have said so.
const SETTLING: Duration = Duration::from_millis(500);

pub fn print(manager: Manager, options: AgentOptions) -> Result<Told> {
    let config = remote::device::config(options)?;
    Ok(printed(&service(manager, &config.fingerprint)?, &describe(&config)?))
}

/// The provisioning token is traded here, so that the unit holds no secret.
pub async fn install(options: AgentOptions) -> Result<Told> {
    let config = remote::device::config(options)?;
    let (service, program) = (service(Manager::OF_THIS_SYSTEM, &config.fingerprint)?, describe(&config)?);
    refuse_temporary(&program)?;
    let name = config.fingerprint.clone();
    let device = Device::open(config, CancellationToken::new())?;
    device.enrol().await?;
    start(&service, &program, "remote agent")?;
    tokio::time::sleep(SETTLING).await;
    ensure!(
        service.is_running() != Some(false),
        "the service is installed, but is not running. See {}",
        service.where_logs_are()
    );

    let text = format!(
        "The operators of {} can reach this machine as {name}, now and whenever you sign in.\n{}\n  Unit     {}\n\
         To end that: loopback service uninstall --device --fingerprint {name}",
        program.url,
        remote::device::terms(&device),
        service.unit.display()
    );
    Ok((
        text,
        json!({ "ok": true, "device": name, "relay": program.url, "path": service.unit.to_string_lossy() }),
    ))
}

pub fn status(choice: DeviceChoice) -> Result<Told> {
    let Some((name, service, relay)) = installed(choice)? else {
        let text = "No device agent is installed. `loopback service install --device` keeps one running.";
        return Ok((text.into(), json!({ "ok": false, "installed": false, "running": false })));
    };
    let (running, logs) = (service.is_running(), service.where_logs_are());
    let state = match running {
        Some(true) => "is running",
        Some(false) => "is installed, but is not running",
        None => "is installed",
    };
    let text = format!("The device agent {name}, for {relay}, {state}. See {logs}.");
    let facts = json!({ "ok": running != Some(false), "installed": true, "running": running, "device": name, "relay": relay });
    Ok((text, facts))
}

pub fn uninstall(choice: DeviceChoice) -> Result<Told> {
    let Some((name, service, _)) = installed(choice)? else {
        return Ok(("No device agent is installed.".into(), json!({ "ok": true, "removed": false })));
    };
    service.uninstall()?;
    let folder = devices_folder(&remote::config_folder()?).join(name.as_str());
    let text = format!(
        "The device agent {name} is stopped and removed. Its token and log stay in {}.",
        folder.display()
    );
    Ok((text, json!({ "ok": true, "removed": true, "device": name })))
}

/// The one that is named, or the only one, with its relay.
fn installed(choice: DeviceChoice) -> Result<Option<(Fingerprint, Service, String)>> {
    let names: Vec<Fingerprint> = match choice.fingerprint {
        Some(name) => vec![name],
        None => {
            let folders =
                fs::read_dir(devices_folder(&remote::config_folder()?)).into_iter().flatten().flatten();
            folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok()).collect()
        }
    };
    let mut found = Vec::new();
    for name in names {
        let service = service(Manager::OF_THIS_SYSTEM, &name)?;
        found.extend(service.installed_url()?.map(|relay| (name, service, relay)));
    }
    if found.len() > 1 {
        let names: Vec<&str> = found.iter().map(|(name, ..)| name.as_str()).collect();
        bail!("several device agents are installed. Name one of {} with --fingerprint", names.join(", "));
    }
    Ok(found.pop())
}

fn service(manager: Manager, name: &Fingerprint) -> Result<Service> {
    Ok(Service::of_device(manager, &settings::homes()?.user, name.as_str()))
}

fn describe(config: &Config) -> Result<Program> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let flags = [
        ("--relay", Some(config.relay.to_string())),
        ("--fingerprint", Some(config.fingerprint.to_string())),
        ("--root", Some(text(&config.root))),
        ("--allow", Some(Capability::list(&config.allow))),
        ("--notes", config.notes.as_deref().map(text)),
        ("--log", config.log.as_deref().map(text)),
    ];
    let mut command = vec![text(&lasting_path()?), "remote".into(), "agent".into()];
    command.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
    command.extend(config.relay.is_exposed().then(|| "--insecure".into()));
    Ok(Program { command, variables: kept_variables(variables::OF_A_DEVICE), url: config.relay.to_string() })
}
