//! Who gets in, and until when.

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use globset::GlobSet;
use loopback_core::text::one_line;
use loopback_signin::{Issuer, Verifier};
use tokio::sync::watch;

use super::deny::DenyList;
use crate::{
    Fault, Fingerprint, Result, blocking,
    token::{self, Claims, Kind, Secret, Signer},
    wire::ToDevice,
};

/// Timers do not follow a clock that is set, or count a suspension.
const CLOCK_INTERVAL: Duration = Duration::from_secs(60);

pub struct Gate {
    secret: Secret,
    verifier: Option<Arc<Verifier>>,
    denied: watch::Receiver<DenyList>,
    device_token_life: Duration,
}

/// The proof that a token was checked.
#[derive(Clone)]
pub struct Pass {
    pub kind: Kind,
    pub name: String,
    /// All by which an issuer knows an operator.
    pub aliases: Vec<String>,
    pub token_id: Option<String>,
    expires_at: SystemTime,
    hosts: GlobSet,
}

impl Pass {
    pub fn reaches(&self, host: &Fingerprint) -> bool {
        self.hosts.is_empty() || self.hosts.is_match(host.as_str())
    }

    fn of(claims: Claims) -> Result<Self> {
        Ok(Self {
            expires_at: claims.expires_at(),
            hosts: token::host_patterns(&claims.hosts)?,
            kind: claims.kind,
            name: claims.name,
            aliases: Vec::new(),
            token_id: Some(claims.id),
        })
    }
}

impl Gate {
    pub fn new(
        secret: Secret,
        issuer: Option<Issuer>,
        denied: watch::Receiver<DenyList>,
        device_token_life: Duration,
    ) -> Self {
        Self { secret, verifier: issuer.map(Verifier::new).map(Arc::new), denied, device_token_life }
    }

    pub async fn admit_operator(&self, token: &str) -> Result<Pass> {
        let pass = match self.verifier.clone().filter(|_| token::signer_of(token) == Some(Signer::Issuer)) {
            None => Pass::of(self.secret.read(token)?)?,
            Some(verifier) => {
                let token = token.to_owned();
                let operator = blocking(move || Ok(verifier.verify(&token)?)).await?;
                Pass {
                    kind: Kind::Operator,
                    name: one_line(&operator.name),
                    aliases: operator.names,
                    token_id: operator.token_id,
                    expires_at: operator.expires_at,
                    hosts: GlobSet::empty(),
                }
            }
        };
        self.admit(pass, Kind::Operator)
    }

    pub fn admit_device(&self, token: &str, kind: Kind, claimed: &Fingerprint) -> Result<Pass> {
        let pass = self.admit(Pass::of(self.secret.read(token)?)?, kind)?;
        if pass.name != claimed.as_str() {
            return Err(Fault::new(
                "EACCES",
                format!("the token is for the device {}, not for {claimed}", pass.name),
            ));
        }
        Ok(pass)
    }

    fn admit(&self, pass: Pass, wanted: Kind) -> Result<Pass> {
        let noun = |kind| match kind {
            Kind::Provisioning => "a provisioning token",
            Kind::Device => "a device's token",
            Kind::Operator => "an operator's token",
        };
        if pass.kind != wanted {
            return Err(Fault::new(
                "EACCES",
                format!("this is {}, and {} is needed", noun(pass.kind), noun(wanted)),
            ));
        }
        self.objection(&pass).map_or(Ok(pass), Err)
    }

    /// A new token for an admitted device, and the pass that goes with it.
    pub fn renew(&self, pass: &Pass) -> Result<(ToDevice, Pass)> {
        if let Some(objection) = self.objection(pass) {
            return Err(objection);
        }
        let claims =
            Claims::device(&pass.name, pass.token_id.as_deref().unwrap_or_default(), self.device_token_life);
        // Early, so that a device which is then switched off has nearly the whole life to come back in.
        let renew_in_ms = u64::try_from(self.device_token_life.as_millis() / 30).unwrap_or(u64::MAX);
        Ok((ToDevice::Token { token: self.secret.sign(&claims)?, renew_in_ms }, Pass::of(claims)?))
    }

    /// Waits until the pass expires or is revoked.
    pub async fn barred(&self, pass: &Pass) -> Fault {
        let mut denied = self.denied.clone();
        loop {
            denied.mark_unchanged();
            if let Some(objection) = self.objection(pass) {
                return objection;
            }
            let left = pass.expires_at.duration_since(SystemTime::now()).unwrap_or_default();
            tokio::select! {
                () = tokio::time::sleep(left.min(CLOCK_INTERVAL)) => {}
                Ok(()) = denied.changed() => {}
            }
        }
    }

    fn objection(&self, pass: &Pass) -> Option<Fault> {
        let name = &pass.name;
        if self.denied.borrow().holds(pass) {
            return Some(Fault::new("EACCES", format!("{name} is revoked by the relay's deny list")));
        }
        let mend = match pass.kind {
            Kind::Operator if pass.aliases.is_empty() => {
                "Get a new one from `loopback remote enroll --operator`"
            }
            Kind::Operator => "Sign in again with `loopback remote login`",
            _ => "Get a provisioning token from `loopback remote enroll --fingerprint`",
        };
        (pass.expires_at <= SystemTime::now())
            .then(|| Fault::new("EAUTH", format!("the token of {name} has expired. {mend}")))
    }
}
