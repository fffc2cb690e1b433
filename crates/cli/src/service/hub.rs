//! `loopback service`, for the hub.

use std::{
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use loopback_core::{VERSION, text::one_line, trust::Origin};
use loopback_setup::{
    service::{Manager, Program, Service},
    variables,
};
use serde_json::json;

use super::{Told, kept_variables, refuse_temporary, start};
use crate::{
    args::{HubOptions, LogFormat},
    hub_client::{Listener, listener_at},
    installation::lasting_path,
    settings,
};

const STARTING_PATIENCE: Duration = Duration::from_secs(10);

pub fn describe(db: Option<PathBuf>, options: HubOptions) -> Result<Program> {
    let is_json = settings::log_format(&options)? == LogFormat::Json;
    let config = settings::hub_config(options)?;
    ensure!(config.port != 0, "a service needs a port that stays the same");
    let is_local = format!("http://{}", config.host).parse::<Origin>().is_ok_and(|origin| origin.is_local())
        || config.host == "::1";
    ensure!(
        is_local || config.token.is_some() || config.network.is_public(),
        "other machines could reach {}, so set LOOPBACK_TOKEN first. A service would make a new token at every start",
        one_line(&config.host)
    );
    let (store, mut variables) = (settings::store_location(db)?, kept_variables(&variables::of_the_hub()));
    let mut command = vec![lasting_path()?.to_string_lossy().into_owned(), "serve".into()];
    match store.file() {
        Some(path) => command.extend(["--db".into(), path.to_string_lossy().into_owned()]),
        // Any user can read a command line.
        None => {
            let is_set = settings::variable("LOOPBACK_DB").is_some_and(|set| store.variable() == *set);
            ensure!(
                !cfg!(windows) || is_set,
                "a Windows task has no variables of its own. Put the database's URL in your account's LOOPBACK_DB"
            );
            variables.push(("LOOPBACK_DB".into(), store.variable().to_string_lossy().into_owned()));
        }
    }
    command.extend(["--host".into(), config.host.clone(), "--port".into(), config.port.to_string()]);
    command.extend(config.allowed_hosts.iter().flat_map(|name| ["--allow-host".into(), name.clone()]));
    command.extend(config.network.public_url.iter().flat_map(|url| ["--public-url".into(), url.to_string()]));
    command.extend(
        config.network.trusted_proxies.iter().flat_map(|range| ["--trusted-proxy".into(), range.to_string()]),
    );
    command.extend(is_json.then(|| "--log-format=json".into()));
    Ok(Program { command, variables, url: settings::hub_url(&config) })
}

pub fn install(service: &Service, hub: &Program) -> Result<Told> {
    let url = &hub.url;
    refuse_temporary(hub)?;
    let is_ours = service.installed_url()?.as_ref() == Some(url) && service.is_running() != Some(false);
    match listener_at(url) {
        _ if is_ours => {}
        Listener::Nothing => {}
        Listener::Hub { .. } => {
            bail!("a hub is already running at {url}. Stop it first, and the service takes its place")
        }
        Listener::Other => bail!("another program listens at {url}. Choose another port with --port"),
    }
    start(service, hub, "serve")?;
    let deadline = Instant::now() + STARTING_PATIENCE;
    while !matches!(listener_at(url), Listener::Hub { .. }) {
        ensure!(
            Instant::now() < deadline,
            "the service is installed, but no hub answers at {url}. See {}",
            service.where_logs_are()
        );
        thread::sleep(Duration::from_millis(100));
    }
    let public = hub.command.iter().skip_while(|word| *word != "--public-url").nth(1);
    let dashboard = public.unwrap_or(url);
    let text = format!(
        "The hub is running, and starts whenever you sign in.\n  Dashboard  {dashboard}/queue\n  Unit       {}",
        service.unit.display()
    );
    Ok((text, json!({ "ok": true, "url": url, "path": service.unit.to_string_lossy() })))
}

pub fn status(service: &Service) -> Result<Told> {
    let Some(url) = service.installed_url()? else {
        let text = "The service is not installed. `loopback service install` keeps the hub running.";
        return Ok((text.into(), json!({ "ok": false, "installed": false, "running": false })));
    };
    let version = match listener_at(&url) {
        Listener::Hub { version } if service.is_running() != Some(false) => Some(one_line(&version)),
        _ => None,
    };
    let text = match &version {
        Some(version) if version == VERSION => format!("The service is running: Loopback {version} at {url}"),
        Some(version) => format!(
            "The service runs Loopback {version} at {url}. `loopback service install` restarts it as {VERSION}."
        ),
        None => format!(
            "The service is installed, but is not running. See {}. `loopback service install` starts it anew.",
            service.where_logs_are()
        ),
    };
    Ok((
        text,
        json!({ "ok": version.is_some(), "installed": true, "running": version.is_some(), "url": url }),
    ))
}

pub fn uninstall(service: &Service) -> Result<Told> {
    let removed = service.uninstall()?;
    let text = if removed {
        "The service is stopped and removed. The store stays."
    } else {
        "No service is installed."
    };
    Ok((text.into(), json!({ "ok": true, "removed": removed })))
}

/// Where the hub is, for a command that was not told: as the environment has it, or else the service.
pub fn usual_hub_url() -> Result<String> {
    let is_told =
        ["LOOPBACK_HTTP_PORT", "LOOPBACK_HOST"].into_iter().any(|name| settings::variable(name).is_some());
    let installed =
        || Service::of_hub(Manager::OF_THIS_SYSTEM, &settings::homes().ok()?.user).installed_url().ok()?;
    let configured = settings::hub_url(&settings::hub_config(HubOptions::default())?);
    Ok(installed().filter(|_| !is_told).unwrap_or(configured))
}
