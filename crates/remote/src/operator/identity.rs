//! Who the operator is: the holder of a token, or somebody who signs in at an issuer.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, SystemTime},
};

use loopback_signin::{Access, Credentials, Issuer};
use tokio::sync::{Mutex, watch};

use super::SignIn;
use crate::{
    Fault, Result, blocking,
    token::{self, Claims, Kind},
};

/// So that a login or logout in another process is soon noticed, and the keychain is not asked at every call.
const TRUSTED_FOR: Duration = Duration::from_secs(2);

pub struct Identity {
    token: Option<String>,
    issuer: Option<Issuer>,
    credentials: Credentials,
    recent: Mutex<Option<(String, SystemTime)>>,
    flow: Mutex<Option<Flow>>,
}

struct Flow {
    pending: SignIn,
    outcome: watch::Receiver<Option<Result<Access>>>,
    should_stop: Arc<AtomicBool>,
}

impl Drop for Flow {
    fn drop(&mut self) {
        self.should_stop.store(true, Ordering::Relaxed);
    }
}

impl Identity {
    pub fn new(token: Option<String>, issuer: Option<Issuer>, credentials: Credentials) -> Self {
        Self { token, issuer, credentials, recent: Mutex::default(), flow: Mutex::default() }
    }

    pub(super) async fn token(&self) -> Result<String> {
        if let Some(token) = &self.token {
            return Ok(token.clone());
        }
        let mut recent = self.recent.lock().await;
        if let Some((token, _)) = recent.as_ref().filter(|(_, until)| SystemTime::now() < *until) {
            return Ok(token.clone());
        }
        let access = self.access().await?.ok_or_else(|| self.nobody())?;
        let now = SystemTime::now();
        // Past its time to be refreshed, the issuer is away, and is not asked again at once.
        let until = Some(access.refresh_at).filter(|time| *time > now).unwrap_or(access.expires_at);
        Ok(recent.insert((access.token, until.min(now + TRUSTED_FOR))).0.clone())
    }

    /// Never pending.
    pub async fn current(&self) -> Result<SignIn> {
        match &self.token {
            Some(token) => read_token(token),
            None => self.access().await?.map(SignIn::Done).ok_or_else(|| self.nobody()),
        }
    }

    /// Starts the device flow, which then goes on by itself. If one is under way, waits a while for its end.
    pub async fn sign_in(&self, patience: Duration) -> Result<SignIn> {
        let under_way =
            self.flow.lock().await.as_ref().map(|flow| (flow.pending.clone(), flow.outcome.clone()));
        let Some((pending, mut outcome)) = under_way else { return self.begin().await };
        let ended = match tokio::time::timeout(patience, outcome.wait_for(Option::is_some)).await {
            Ok(ended) => ended.ok().and_then(|ended| ended.clone()),
            Err(_) => return Ok(pending),
        };
        self.flow.lock().await.take();
        self.recent.lock().await.take();
        ended.unwrap_or_else(|| Err(Fault::new("EIO", "the sign-in broke off"))).map(SignIn::Done)
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    pub async fn is_signing_in(&self) -> bool {
        self.flow.lock().await.is_some()
    }

    /// Whether anybody was signed in.
    pub async fn sign_out(&self) -> Result<bool> {
        let credentials = self.credentials.clone();
        blocking(move || Ok(credentials.logout()?)).await
    }

    async fn begin(&self) -> Result<SignIn> {
        let no_issuer = "there is nowhere to sign in: set LOOPBACK_ISSUER to your OIDC issuer, which the relay's first \
            page names. Without one, set LOOPBACK_OPERATOR_TOKEN to a token from `loopback remote enroll --operator NAME`";
        let issuer = self.issuer.clone().ok_or_else(|| Fault::new("EAUTH", no_issuer))?;
        let credentials = self.credentials.clone();
        let begun = blocking(move || Ok(credentials.begin(&issuer)?)).await?;
        let pending = SignIn::Pending {
            address: begun
                .verification_uri_complete
                .clone()
                .unwrap_or_else(|| begun.verification_uri.clone()),
            code: begun.user_code.clone(),
            expires_at: SystemTime::now() + begun.expires_in(),
        };
        let ((sender, outcome), should_stop) = (watch::channel(None), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&should_stop);
        tokio::task::spawn_blocking(move || {
            sender.send_replace(Some(begun.finish(&flag).map_err(Fault::from)))
        });
        *self.flow.lock().await = Some(Flow { pending: pending.clone(), outcome, should_stop });
        Ok(pending)
    }

    async fn access(&self) -> Result<Option<Access>> {
        let (credentials, issuer) = (self.credentials.clone(), self.issuer.clone());
        blocking(move || Ok(credentials.access(issuer.as_ref())?)).await
    }

    fn nobody(&self) -> Fault {
        let mend = match self.issuer {
            Some(_) => "Sign in with the tool remote_login, or with `loopback remote login`",
            None => "Set LOOPBACK_OPERATOR_TOKEN, or set LOOPBACK_ISSUER and run `loopback remote login`",
        };
        Fault::new("EAUTH", format!("nobody is signed in. {mend}"))
    }
}

/// Refuses what no relay would take.
fn read_token(token: &str) -> Result<SignIn> {
    let cause = match Claims::peek(token) {
        None if token::signer_of(token).is_none() => token::NOT_A_TOKEN,
        Some(claims) if claims.kind != Kind::Operator => "it is not an operator's token, but is for a device",
        Some(claims) if claims.expires_at() <= SystemTime::now() => "it has expired",
        claims => return Ok(SignIn::Token(claims)),
    };
    Err(Fault::new("EAUTH", format!("LOOPBACK_OPERATOR_TOKEN cannot work: {cause}")))
}
