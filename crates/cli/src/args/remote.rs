//! The arguments of `loopback remote`.

use std::{path::PathBuf, time::Duration};

use clap::Subcommand;
use loopback_remote::{Fingerprint, RelayUrl, relay::DEFAULT_PORT, wire::Capability};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub const AFTER_HELP: &str = "\
A coding agent reaches the machines through `loopback mcp --tools remote`.

Environment:
  LOOPBACK_RELAY_SECRET                  What relay and enroll sign tokens with
  LOOPBACK_RELAY_URL                     The relay, for the bridge and in place of --relay
  LOOPBACK_PROVISIONING_TOKEN            Stands in for --provisioning-token
  LOOPBACK_ISSUER                        The OIDC issuer at which operators sign in
  LOOPBACK_CLIENT_ID, LOOPBACK_AUDIENCE  As the issuer knows Loopback [default: loopback]
  LOOPBACK_OPERATOR_TOKEN                An operator's token from enroll, in place of a sign-in
  LOOPBACK_CLIENT                        The host that the bridge starts attached to
  LOOPBACK_DOWNLOADS                     Where the bridge saves files [default: ~/Downloads/loopback]
  LOOPBACK_NO_KEYCHAIN                   1: keep credentials in a file, and leave the keychain alone
  LOOPBACK_INSECURE                      1: allow plain ws:// to another machine
  LOOPBACK_DEBUG                         1: say more on standard error";

#[derive(Subcommand)]
pub enum RemoteCommand {
    /// Run the relay that joins operators to devices
    Relay(RelayOptions),
    /// Print a token for a device or an operator. It needs the relay's secret
    Enroll(EnrollOptions),
    /// Let operators reach this machine through a relay
    Agent(AgentOptions),
    /// Sign in at the OIDC issuer
    Login {
        /// Do not open the browser
        #[arg(long)]
        no_open: bool,

        #[command(flatten)]
        output: Output,
    },
    /// Say who is signed in; exits with 1 if nobody is
    Whoami(Output),
    /// Forget the sign-in
    Logout(Output),
}

#[derive(clap::Args)]
pub struct Output {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct RelayOptions {
    /// The address to listen on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    pub host: String,

    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub port: u16,

    /// The certificate chain, in PEM. Without it, put a proxy with TLS in front
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,

    /// Its private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,

    /// The revoked devices, operators and token ids, one on a line. It is read again when it changes
    #[arg(long, value_name = "FILE")]
    pub deny: Option<PathBuf>,

    /// Serve the binaries in this folder at /download, to anyone
    #[arg(long, value_name = "DIR")]
    pub downloads: Option<PathBuf>,

    /// The URL that the first page gives [default: the one by which it was asked for]
    #[arg(long, value_name = "URL", value_parser = |typed: &str| RelayUrl::any(typed).map_err(|fault| fault.message))]
    pub public_url: Option<RelayUrl>,

    /// How often devices show that they live. After three silent periods one is unresponsive
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = |typed: &str| time(typed, Duration::from_secs(300)))]
    pub heartbeat: Duration,

    /// How long a device may stay away before it has to be enrolled again
    #[arg(long, value_name = "TIME", default_value = "90d", value_parser = life)]
    pub device_expires: Duration,
}

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("who").required(true))]
pub struct EnrollOptions {
    /// A provisioning token, good only for the device of this name
    #[arg(long, value_name = "NAME", group = "who", value_parser = fingerprint)]
    pub fingerprint: Option<Fingerprint>,

    /// An operator's token, for LOOPBACK_OPERATOR_TOKEN. Devices log actions under this name
    #[arg(long, value_name = "NAME", group = "who")]
    pub operator: Option<String>,

    /// The hosts that the operator may reach, such as 'kiosk-*,lab' [default: all]
    #[arg(long, value_name = "GLOB", conflicts_with = "fingerprint")]
    pub hosts: Vec<String>,

    /// How long the token lasts [default: 24h for a device, 30d for an operator]
    #[arg(long, value_name = "TIME", value_parser = life)]
    pub expires: Option<Duration>,

    #[command(flatten)]
    pub output: Output,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct AgentOptions {
    /// The relay, such as wss://relay.example.com
    #[arg(long, value_name = "URL")]
    pub relay: Option<String>,

    /// This machine's name, as it was enrolled
    #[arg(long, value_name = "NAME", value_parser = fingerprint)]
    pub fingerprint: Option<Fingerprint>,

    /// From `loopback remote enroll`. It is needed only the first time
    #[arg(long, value_name = "TOKEN")]
    pub provisioning_token: Option<String>,

    /// The folder whose files operators may read and change
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,

    /// Of files, run, screen and input. run and input are not confined to the root [default: files]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub allow: Vec<Capability>,

    /// Your runbook for this machine, which remote_info hands to the coding agent
    #[arg(long, value_name = "FILE")]
    pub notes: Option<PathBuf>,

    /// The log of who did what [default: ~/.config/loopback/devices/NAME/audit.log]
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Allow plain ws:// to another machine
    #[arg(long)]
    pub insecure: bool,
}

impl EnrollOptions {
    pub fn life(&self) -> Duration {
        self.expires.unwrap_or(if self.operator.is_some() { 30 * DAY } else { DAY })
    }
}

pub fn fingerprint(typed: &str) -> Result<Fingerprint, String> {
    typed.parse().map_err(|fault: loopback_remote::Fault| fault.message)
}

fn life(typed: &str) -> Result<Duration, String> {
    time(typed, 3653 * DAY)
}

fn time(typed: &str, longest: Duration) -> Result<Duration, String> {
    let time = humantime::parse_duration(typed.trim())
        .map_err(|_| "give a time with its unit, such as 30s, 12h or 7d")?;
    let wanted = || format!("give a time from 50ms to {}", humantime::format_duration(longest));
    (Duration::from_millis(50)..=longest).contains(&time).then_some(time).ok_or_else(wanted)
}
