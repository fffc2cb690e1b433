//! Keeps the hub or a device agent running for the user, through the system's own service manager.

mod units;

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    str::FromStr,
};

use loopback_core::text::{cut, one_line};

pub use self::units::Program;
use self::units::Role;
use crate::file::{self, Readers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manager {
    Systemd,
    Launchd,
    /// Windows' Task Scheduler.
    Schtasks,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("`{command}` failed: {cause}")]
    Manager { command: String, cause: String },
    #[error("cannot write {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{} was not written by `loopback service`, and is left alone. Move it away first", .0.display())]
    Foreign(PathBuf),
}

pub struct Service {
    pub manager: Manager,
    /// The file that describes it.
    pub unit: PathBuf,
    role: Role,
    /// By which its manager knows it.
    name: String,
    launchd_log: PathBuf,
}

impl Manager {
    pub const OF_THIS_SYSTEM: Self = if cfg!(target_os = "macos") {
        Self::Launchd
    } else if cfg!(windows) {
        Self::Schtasks
    } else {
        Self::Systemd
    };
}

impl FromStr for Manager {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "systemd" => Ok(Self::Systemd),
            "launchd" => Ok(Self::Launchd),
            "schtasks" => Ok(Self::Schtasks),
            _ => Err("give systemd, launchd or schtasks"),
        }
    }
}

impl Service {
    pub fn of_hub(manager: Manager, home: &Path) -> Self {
        Self::new(manager, home, Role::Hub)
    }

    pub fn of_device(manager: Manager, home: &Path, fingerprint: &str) -> Self {
        Self::new(manager, home, Role::Device(fingerprint.into()))
    }

    fn new(manager: Manager, home: &Path, role: Role) -> Self {
        let (suffix, label, task) = match &role {
            Role::Hub => (String::new(), "hub".into(), "Loopback".into()),
            Role::Device(name) => {
                (format!("-device-{name}"), format!("device.{name}"), format!("Loopback device {name}"))
            }
        };
        let (name, unit) = match manager {
            Manager::Systemd => {
                let config =
                    env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
                let name = format!("loopback{suffix}.service");
                (name.clone(), config.unwrap_or_else(|| home.join(".config")).join("systemd/user").join(name))
            }
            Manager::Launchd => {
                let label = format!("local.loopback.{label}");
                (label.clone(), home.join(format!("Library/LaunchAgents/{label}.plist")))
            }
            Manager::Schtasks => (task, home.join(".loopback").join(format!("task{suffix}.xml"))),
        };
        Self {
            manager,
            unit,
            role,
            name,
            launchd_log: home.join(format!("Library/Logs/loopback{suffix}.log")),
        }
    }

    pub fn describe(&self, program: &Program) -> String {
        match self.manager {
            Manager::Systemd => units::systemd(program, &self.role),
            Manager::Launchd => units::launchd(program, &self.role, &self.name, &self.launchd_log),
            Manager::Schtasks => units::task(program, &self.role),
        }
    }

    /// Starts it now, anew if it was running, and at every sign-in. A failure leaves the unit as it was.
    pub fn install(&self, program: &Program) -> Result<(), Error> {
        let old = self.own_unit()?;
        let failed = |cause| Error::File { path: self.unit.clone(), cause };
        let text = self.describe(program);
        let bytes = match self.manager {
            Manager::Schtasks => format!("\u{feff}{}", text.replacen("?>", " encoding=\"UTF-16\"?>", 1))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            _ => text.into_bytes(),
        };
        // It may hold the hub's token.
        file::write(&self.unit, &bytes, Readers::Owner).map_err(failed)?;
        self.start().or_else(|error| {
            old.map_or_else(
                || fs::remove_file(&self.unit),
                |old| file::write(&self.unit, &old, Readers::Owner),
            )
            .map_err(failed)?;
            Err(error)
        })
    }

    /// Gives whether there was one.
    pub fn uninstall(&self) -> Result<bool, Error> {
        if self.own_unit()?.is_none() {
            return Ok(false);
        }
        match self.manager {
            Manager::Systemd => drop(run("systemctl", &["--user", "disable", "--now", &self.name])?),
            // It fails for a service that is not loaded, which is as good.
            Manager::Launchd => drop(run("launchctl", &["bootout", &self.launchd_target()?])),
            Manager::Schtasks => {
                let _ = run("schtasks", &["/End", "/TN", &self.name]);
                run("schtasks", &["/Delete", "/TN", &self.name, "/F"])?;
            }
        }
        fs::remove_file(&self.unit).map_err(|cause| Error::File { path: self.unit.clone(), cause })?;
        if self.manager == Manager::Systemd {
            run("systemctl", &["--user", "daemon-reload"])?;
        }
        Ok(true)
    }

    /// The address of the installed service's hub, or of its relay.
    pub fn installed_url(&self) -> Result<Option<String>, Error> {
        Ok(self.own_unit()?.and_then(|bytes| self.role.url_in(&text_of(&bytes))))
    }

    /// None where the manager's answer is in the user's language.
    pub fn is_running(&self) -> Option<bool> {
        match self.manager {
            Manager::Systemd => Some(run("systemctl", &["--user", "is-active", &self.name]).is_ok()),
            Manager::Launchd => {
                let state = self.launchd_target().and_then(|target| run("launchctl", &["print", &target]));
                Some(state.is_ok_and(|state| state.contains("state = running")))
            }
            Manager::Schtasks => None,
        }
    }

    /// Completes "See …".
    pub fn where_logs_are(&self) -> String {
        match self.manager {
            Manager::Systemd => format!("`journalctl --user -u {}`", self.name.trim_end_matches(".service")),
            Manager::Launchd => self.launchd_log.display().to_string(),
            Manager::Schtasks => {
                format!("the task {} in Task Scheduler, or run its command by hand", self.name)
            }
        }
    }

    fn start(&self) -> Result<(), Error> {
        let unit = self.unit.to_string_lossy();
        match self.manager {
            Manager::Systemd => {
                run("systemctl", &["--user", "daemon-reload"])?;
                run("systemctl", &["--user", "enable", &self.name])?;
                run("systemctl", &["--user", "restart", &self.name])?;
            }
            Manager::Launchd => {
                let _ = run("launchctl", &["bootout", &self.launchd_target()?]);
                run("launchctl", &["bootstrap", &launchd_domain()?, &unit])?;
            }
            Manager::Schtasks => {
                let _ = run("schtasks", &["/End", "/TN", &self.name]);
                run("schtasks", &["/Create", "/TN", &self.name, "/XML", &unit, "/F"])?;
                run("schtasks", &["/Run", "/TN", &self.name])?;
            }
        }
        Ok(())
    }

    fn own_unit(&self) -> Result<Option<Vec<u8>>, Error> {
        match fs::read(&self.unit) {
            Ok(bytes) if self.role.url_in(&text_of(&bytes)).is_none() => {
                Err(Error::Foreign(self.unit.clone()))
            }
            found => Ok(found.ok()),
        }
    }

    fn launchd_target(&self) -> Result<String, Error> {
        Ok(format!("{}/{}", launchd_domain()?, self.name))
    }
}

fn text_of(unit: &[u8]) -> String {
    loopback_core::json::decode(unit).unwrap_or_default().into_owned()
}

fn launchd_domain() -> Result<String, Error> {
    Ok(format!("gui/{}", run("id", &["-u"])?.trim()))
}

fn run(program: &str, arguments: &[&str]) -> Result<String, Error> {
    let failed =
        |cause: String| Error::Manager { command: format!("{program} {}", arguments.join(" ")), cause };
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().map_err(|error| {
        match error.kind() {
            io::ErrorKind::NotFound => failed(format!("{program} is not installed")),
            _ => failed(error.to_string()),
        }
    })?;
    if !output.status.success() {
        let said = one_line(&cut(String::from_utf8_lossy(&output.stderr).trim(), 400));
        return Err(failed(if said.is_empty() { output.status.to_string() } else { said }));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
