//! Remote machines, with every process on 127.0.0.1.

pub mod calls;
pub mod download;
mod idle;

use std::{fs, time::Duration};

use anyhow::Result;
use loopback_remote::{
    RelayUrl,
    operator::{Identity, Operator},
    token::{Claims, Secret},
};
use loopback_signin::Credentials;
use tempfile::TempDir;

use crate::{
    process::{Process, loopback},
    selection,
    stdio::StdioServer,
};

const SECRET: &str = "the benchmark's own secret";
const TOKEN_LIFE: Duration = Duration::from_secs(3600);

pub async fn run(only: &[&str]) -> Result<()> {
    let is_wanted = selection(only, &["calls", "download", "slow", "idle"])?;
    if is_wanted("calls") {
        calls::measure(&Site::start()?).await?;
    }
    if is_wanted("download") {
        download::measure(&Site::start()?)?;
    }
    if is_wanted("slow") {
        download::measure_slow_peers(&Site::start()?)?;
    }
    if is_wanted("idle") {
        idle::measure(&Site::start()?).await?;
    }
    Ok(())
}

/// A relay with one device, `kiosk`.
pub struct Site {
    device: Process,
    relay: Process,
    url: String,
    operator_token: String,
    home: TempDir,
}

impl Site {
    fn start() -> Result<Self> {
        let home = TempDir::new()?;
        fs::create_dir(home.path().join("root"))?;
        fs::write(home.path().join("root/small"), "small")?;
        let relay = Process::start(
            loopback(home.path(), "remote relay --port 0")?.env("LOOPBACK_RELAY_SECRET", SECRET),
        )?;
        let url = relay.says("listening on ")?;
        let token = provisioning_token("kiosk")?;
        let line = format!(
            "remote agent --relay {url} --fingerprint kiosk --root root --provisioning-token {token}"
        );
        let device = Process::start(&mut loopback(home.path(), &line)?)?;
        device.says("connected to")?;
        let operator_token = Secret::new(SECRET)?.sign(&Claims::operator("bench", &[], TOKEN_LIFE)?)?;
        Ok(Self { device, relay, url, operator_token, home })
    }

    pub fn bridge(&self) -> Result<StdioServer> {
        let mut command = loopback(self.home.path(), "mcp --tools remote")?;
        command.env("LOOPBACK_RELAY_URL", &self.url).env("LOOPBACK_OPERATOR_TOKEN", &self.operator_token);
        StdioServer::start(&mut command)
    }

    /// The client that the bridge is built on.
    fn operator(&self) -> Operator {
        let identity =
            Identity::new(Some(self.operator_token.clone()), None, Credentials::new(self.home.path().into()));
        Operator::new(RelayUrl::secure(&self.url), identity, None, self.home.path().into())
    }
}

fn provisioning_token(name: &str) -> Result<String> {
    Ok(Secret::new(SECRET)?.sign(&Claims::provisioning(&name.parse()?, TOKEN_LIFE))?)
}
