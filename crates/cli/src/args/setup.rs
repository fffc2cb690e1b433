//! The arguments of `loopback init`, `doctor` and `service`.

use clap::Subcommand;
use loopback_remote::Fingerprint;
use loopback_setup::{Client, Project, service::Manager};

use super::{AgentOptions, HubOptions, remote::fingerprint};

#[derive(clap::Args)]
pub struct InitOptions {
    /// The name under which this app's reports are filed [default: the repo's name]
    #[arg(long, value_name = "SLUG", conflicts_with = "global")]
    pub project: Option<Project>,

    /// The clients to set up
    #[arg(long, value_name = "LIST", value_delimiter = ',', num_args = 1.., default_value = "claude,codex,gemini")]
    pub agents: Vec<Client>,

    /// Make the changes. Without it, they are only shown
    #[arg(long)]
    pub write: bool,

    /// Register for every repo of this user, and change none
    #[arg(long)]
    pub global: bool,

    /// Also bring every finished turn to the inbox, by each client's hook. With --remove, take out only that
    #[arg(long)]
    pub checkpoint: bool,

    /// Take out what init added
    #[arg(long)]
    pub remove: bool,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct DoctorOptions {
    /// The project whose widget is looked for [default: this repo's]
    #[arg(long, value_name = "SLUG")]
    pub project: Option<String>,

    /// The hub's port [default: the service's, or 7077]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
#[command(arg_required_else_help = true)]
pub struct ServiceOptions {
    #[command(subcommand)]
    pub action: Option<ServiceAction>,

    /// Show the unit that would be installed, and change nothing
    #[arg(long, global = true)]
    pub print: bool,

    /// With --print, the unit of another system: systemd, launchd or schtasks
    #[arg(long, global = true, value_name = "NAME")]
    pub manager: Option<Manager>,

    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum ServiceAction {
    /// Start the hub, or a device agent, now and whenever you sign in
    Install(Box<InstallOptions>),
    /// Say whether it is installed and answers; exits with 3 if not
    Status(DeviceChoice),
    /// Stop it and remove it. The store stays
    Uninstall(DeviceChoice),
}

#[derive(clap::Args)]
pub struct InstallOptions {
    #[command(flatten)]
    pub hub: HubOptions,

    /// In place of the hub, keep `loopback remote agent` running
    #[arg(long, conflicts_with_all = ["port", "host", "allow_host", "public_url", "trusted_proxy", "log_format"], help_heading = "Device agent")]
    pub device: bool,

    #[command(flatten, next_help_heading = "Device agent")]
    pub agent: AgentOptions,
}

#[derive(clap::Args)]
pub struct DeviceChoice {
    /// A device agent, in place of the hub
    #[arg(long)]
    pub device: bool,

    /// Which one, if there are several
    #[arg(long, value_name = "NAME", requires = "device", value_parser = fingerprint)]
    pub fingerprint: Option<Fingerprint>,
}
