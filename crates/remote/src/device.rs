//! The device agent: dials the relay, and does for operators what the machine's owner allows.

mod actions;
mod audit;
mod enrolment;
mod link;
mod run;
mod session;

use std::{
    env,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use loopback_core::VERSION;
use loopback_files::Root;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{audit::Audit, enrolment::Enrolment};
use crate::{
    Fault, Fingerprint, RelayUrl, Result, random_id,
    wire::{Capability, Machine},
};

/// For commands to be ended, and their operators told.
const STOPPING_PATIENCE: Duration = Duration::from_secs(5);

pub struct Config {
    pub relay: RelayUrl,
    pub fingerprint: Fingerprint,
    pub provisioning_token: Option<String>,
    pub root: PathBuf,
    pub allow: Vec<Capability>,
    pub notes: Option<PathBuf>,
    pub log: Option<PathBuf>,
    /// Loopback's own folder of settings, in which the device's token and, by default, its log are kept.
    pub config_folder: PathBuf,
    /// Further files that operators must not reach.
    pub protected: Vec<PathBuf>,
}

pub struct Device {
    relay: RelayUrl,
    name: Fingerprint,
    instance: String,
    /// The account whose rights commands have. One in a container may have no name.
    user: Option<String>,
    allow: Vec<Capability>,
    root: Root,
    notes: Option<PathBuf>,
    audit: Audit,
    enrolment: Enrolment,
    /// Two operators' keys must not interleave.
    desktop: Mutex<()>,
    stopping: CancellationToken,
    sessions: TaskTracker,
}

/// Holds a folder for each device that this user has enrolled.
pub fn devices_folder(config_folder: &Path) -> PathBuf {
    config_folder.join("devices")
}

impl Device {
    pub fn open(config: Config, stopping: CancellationToken) -> Result<Self> {
        let own_folder = devices_folder(&config.config_folder).join(config.fingerprint.as_str());
        let audit = Audit::new(config.log.clone().unwrap_or_else(|| own_folder.join("audit.log")));

        let mut protected = config.protected;
        // Each path costs every call a look, and the default log's old files are in a protected folder.
        let logs = audit.files().take(if config.log.is_some() { usize::MAX } else { 1 });
        protected.extend(logs.chain(config.notes.clone()).chain(env::current_exe().ok()));
        protected.push(config.config_folder);
        if cfg!(target_os = "linux") {
            // Its arguments, its environment and its memory.
            protected.push(format!("/proc/{}", std::process::id()).into());
        }
        let root = Root::open(&config.root, protected)?;
        if let Some(log) = config.log.filter(|log| root.contains(log)) {
            return Err(Fault::new("EINVAL", format!("the log {} must lie outside the root", log.display())));
        }
        config.notes.as_deref().map(actions::read_notes).transpose()?;

        let mut allow = config.allow;
        allow.sort();
        allow.dedup();
        Ok(Self {
            enrolment: Enrolment::open(&own_folder, config.provisioning_token)?,
            relay: config.relay,
            name: config.fingerprint,
            instance: random_id(),
            user: whoami::username().ok(),
            notes: config.notes,
            desktop: Mutex::default(),
            sessions: TaskTracker::new(),
            allow,
            root,
            audit,
            stopping,
        })
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn log(&self) -> &Path {
        self.audit.path()
    }

    pub fn allow(&self) -> &[Capability] {
        &self.allow
    }

    /// Trades the provisioning token, if there is one, so that a later start needs none.
    pub async fn enrol(&self) -> Result<()> {
        self.enrolment.ensure(&self.relay, &self.name).await
    }

    /// Until it is told to stop, is turned down before it ever got in, or another agent takes its name.
    pub async fn serve(self) -> Result<()> {
        let device = Arc::new(self);
        device.audit.started(&device)?;
        let ended = device.stopping.run_until_cancelled(link::keep_up(&device)).await;
        device.stopping.cancel();
        device.sessions.close();
        let _ = tokio::time::timeout(STOPPING_PATIENCE, device.sessions.wait()).await;
        ended.map_or(Ok(()), Err)
    }

    fn machine(&self) -> Machine {
        Machine {
            hostname: gethostname::gethostname().to_string_lossy().into_owned(),
            system: format!("{} {}", env::consts::OS, env::consts::ARCH),
            version: VERSION.into(),
            allow: self.allow.iter().map(|capability| capability.as_str().into()).collect(),
        }
    }
}
