//! A server that is started as the contract says: `--db PATH`, and for a hub `--http --port N`.

use std::{
    env, fs,
    net::TcpListener,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{
    http::{self, Connection},
    process::{self, Process, STARTING_PATIENCE},
    stdio::StdioServer,
};

pub struct Server {
    program: String,
    arguments: Vec<String>,
    pub is_loopback: bool,
    _installed: Option<TempDir>,
}

pub struct Hub {
    pub process: Process,
    pub address: String,
    pub home: TempDir,
}

impl Server {
    pub fn loopback() -> Result<Self> {
        Ok(Self { is_loopback: true, ..Self::installed(process::binary()?.as_ref())? })
    }

    pub fn floor() -> Result<Self> {
        Self::installed(&env::current_exe()?.with_file_name("loopback-floor"))
    }

    /// A copy, as installing makes. The file that a linker has just written is cached in larger pieces, of which a
    /// process then seems to hold some megabytes more.
    fn installed(binary: &Path) -> Result<Self> {
        let folder = TempDir::new()?;
        let program = folder.path().join("server");
        fs::copy(binary, &program).with_context(|| format!("cannot copy {}", binary.display()))?;
        let program = program.display().to_string();
        Ok(Self { program, arguments: Vec::new(), is_loopback: false, _installed: Some(folder) })
    }

    pub fn other(command: &str) -> Result<Self> {
        let mut words = shlex::split(command).context("--against has an unclosed quote")?.into_iter();
        let program = words.next().context("--against needs a command")?;
        Ok(Self { program, arguments: words.collect(), is_loopback: false, _installed: None })
    }

    /// On the store in this folder.
    pub fn stdio(&self, home: &Path) -> Result<StdioServer> {
        StdioServer::start(&mut self.command(home))
    }

    pub async fn hub(&self) -> Result<Hub> {
        let (home, address) = (TempDir::new()?, TcpListener::bind("127.0.0.1:0")?.local_addr()?);
        let process = Process::start(self.command(home.path()).args([
            "--http",
            "--port",
            &address.port().to_string(),
        ]))?;
        let (address, started) = (address.to_string(), Instant::now());
        loop {
            if let Ok(mut connection) = Connection::open(&address).await {
                connection.send(&http::get("/health")).await?;
                return Ok(Hub { process, address, home });
            }
            ensure!(
                started.elapsed() < STARTING_PATIENCE,
                "{} never listened:\n{}",
                self.program,
                process.log()?
            );
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    fn command(&self, home: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).arg("--db").arg(home.join("store.db"));
        command.env_clear().env("HOME", home).envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }
}
