//! The processes under test.

use std::{
    env, fs,
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub const STARTING_PATIENCE: Duration = Duration::from_secs(20);

/// Killed when it is dropped. Its standard error goes to a file, as a service's does.
pub struct Process {
    pub child: Child,
    log: NamedTempFile,
}

pub fn binary() -> Result<String> {
    env::var("LOOPBACK_BIN").context("LOOPBACK_BIN is not set")
}

pub fn loopback(home: &Path, line: &str) -> Result<Command> {
    let mut command = Command::new(binary()?);
    command.args(line.split(' ')).env_clear().env("HOME", home).current_dir(home);
    Ok(command)
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let log = NamedTempFile::new()?;
        Ok(Self {
            child: command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.reopen()?).spawn()?,
            log,
        })
    }

    /// This program again, as the other end of a baseline.
    pub fn helper(arguments: &[&str]) -> Result<Self> {
        Self::start(Command::new(env::current_exe()?).args(arguments))
    }

    pub fn log(&self) -> Result<String> {
        Ok(fs::read_to_string(self.log.path())?)
    }

    /// The rest of the line in which it says this.
    pub fn says(&self, words: &str) -> Result<String> {
        let started = Instant::now();
        loop {
            let log = self.log()?;
            if let Some((rest, _)) = log.split_once(words).and_then(|(_, rest)| rest.split_once('\n')) {
                return Ok(rest.into());
            }
            ensure!(started.elapsed() < STARTING_PATIENCE, "it never said {words:?}, but:\n{log}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn signal(&self, name: &str) -> Result<()> {
        ensure!(Command::new("kill").args(["-s", name, &self.child.id().to_string()]).status()?.success());
        Ok(())
    }

    pub fn peak_megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let kibibytes = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(kibibytes.context("the process has ended")?.parse::<f64>()? * 1024.0 / 1e6)
    }

    /// Of the threads that live now.
    pub fn cpu_time(&self) -> Result<Duration> {
        let mut nanoseconds = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
