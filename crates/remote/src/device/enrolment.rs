//! The device's token: got for a provisioning token, kept on disk, and replaced at each renewal.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use futures_util::StreamExt;
use loopback_disk::{create_private_folder, write_private};
use tokio::sync::watch;
use tokio_tungstenite::tungstenite::Message;

use super::link;
use crate::{Fault, Fingerprint, RelayUrl, Result, wire::ToDevice};

pub struct Enrolment {
    path: PathBuf,
    provisioning_token: Option<String>,
    token: watch::Sender<Option<String>>,
}

impl Enrolment {
    pub fn open(folder: &Path, provisioning_token: Option<String>) -> Result<Self> {
        let path = folder.join("token");
        let kept = match fs::read(&path) {
            Ok(bytes) => Some(String::from_utf8_lossy(&bytes).trim().to_owned()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(Fault::io(&error, &path.to_string_lossy())),
        };
        Ok(Self { path, provisioning_token, token: watch::Sender::new(kept) })
    }

    pub fn token(&self) -> Option<String> {
        self.token.borrow().clone()
    }

    pub async fn ensure(&self, relay: &RelayUrl, name: &Fingerprint) -> Result<()> {
        match self.trade(relay, name).await {
            Some(traded) => traded.map(drop),
            None => self.token().map(drop).ok_or_else(|| not_enrolled(name)),
        }
    }

    /// None without a provisioning token.
    pub async fn trade(&self, relay: &RelayUrl, name: &Fingerprint) -> Option<Result<String>> {
        let provisioning_token = self.provisioning_token.as_ref()?;
        let trade = async {
            let mut dialled =
                relay.dial(&format!("enroll/{name}"), provisioning_token, link::config()).await?;
            let answer = tokio::time::timeout(link::PATIENCE, dialled.socket.next()).await;
            let Ok(Some(Ok(Message::Text(answer)))) = answer else { return Err(link::lost()) };
            let ToDevice::Token { token, .. } = serde_json::from_str(&answer)? else {
                return Err(link::lost());
            };
            self.keep(token.clone()).map(|()| token)
        };
        Some(trade.await)
    }

    /// It is used from now on, even if it cannot be saved.
    pub fn keep(&self, token: String) -> Result<()> {
        self.token.send_replace(Some(token.clone()));
        let save = || {
            self.path.parent().map(create_private_folder).transpose()?;
            write_private(&self.path, token.as_bytes())
        };
        save().map_err(|error| {
            Fault::new("EIO", format!("cannot save the token in {}: {error}", self.path.display()))
        })
    }
}

pub fn not_enrolled(name: &Fingerprint) -> Fault {
    let message = format!(
        "{name} is not enrolled yet. Get a token from `loopback remote enroll --fingerprint {name}`, and give it as \
         --provisioning-token or LOOPBACK_PROVISIONING_TOKEN"
    );
    Fault::new("EAUTH", message)
}
