//! Calls to the issuer, each bounded in time and size.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, de::DeserializeOwned};
use ureq::{
    Agent, Body,
    http::{Response, StatusCode},
    tls::{RootCerts, TlsConfig},
};
use url::{Host, Url};

use crate::error::{Error, shown};

const PATIENCE: Duration = Duration::from_secs(15);
const MAX_ANSWER_BYTES: u64 = 1024 * 1024;
/// The fields of a form whose values an issuer might quote back in an error.
const SECRET_FIELDS: [&str; 2] = ["device_code", "refresh_token"];

/// An OAuth error: the issuer understood the request, and says no.
#[derive(Deserialize)]
pub(crate) struct Refusal {
    pub error: String,
    error_description: Option<String>,
}

impl Refusal {
    pub fn reason(&self) -> String {
        match &self.error_description {
            Some(description) => shown(&format!("{}: {description}", self.error)),
            None => shown(&self.error),
        }
    }
}

pub(crate) fn get<T: DeserializeOwned>(url: &Url) -> Result<T, Error> {
    let (status, body) = read(url, agent(url).get(url.as_str()).call())?;
    parse(url, status, &body)
}

/// The outer error may pass, so that the call is worth making again. A refusal is the issuer's own word.
pub(crate) fn post<T: DeserializeOwned>(
    url: &Url,
    form: &[(&str, &str)],
) -> Result<Result<T, Refusal>, Error> {
    let (status, body) = read(url, agent(url).post(url.as_str()).send_form(form.iter().copied()))?;
    // Issuers disagree on the status: Auth0 says "pending" with 403 and "slow down" with 429.
    let Ok(mut refusal) = serde_json::from_slice::<Refusal>(&body) else {
        return parse(url, status, &body).map(Ok);
    };
    for (_, secret) in form.iter().filter(|(field, _)| SECRET_FIELDS.contains(field)) {
        refusal.error = refusal.error.replace(secret, "…");
        refusal.error_description = refusal.error_description.map(|text| text.replace(secret, "…"));
    }
    let is_busy = status.is_server_error()
        || (status == StatusCode::TOO_MANY_REQUESTS && refusal.error != "slow_down")
        || matches!(refusal.error.as_str(), "server_error" | "temporarily_unavailable");
    if is_busy {
        return Err(Error::issuer(format!(
            "{url} cannot answer now ({}). Try again later.",
            refusal.reason()
        )));
    }
    Ok(Err(refusal))
}

/// Whether plain text to it stays on this machine.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// For every ureq agent in a program that links this crate: with its features, one that has none panics on https.
#[allow(deprecated, reason = "The provider with post-quantum key exchange is a large C build.")]
pub fn tls_config() -> TlsConfig {
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}

fn agent(url: &Url) -> Agent {
    let config = Agent::config_builder()
        .tls_config(tls_config())
        .accept("application/json")
        .user_agent(concat!("loopback/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        // A redirect could lead to plain http, or take a token to another host.
        .max_redirects(0)
        .timeout_global(Some(PATIENCE));
    // A company's proxy cannot reach this machine's own ports.
    if is_loopback(url) { config.proxy(None) } else { config }.build().into()
}

fn read(url: &Url, sent: Result<Response<Body>, ureq::Error>) -> Result<(StatusCode, Vec<u8>), Error> {
    let answer = sent.and_then(|mut response| {
        Ok((response.status(), response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?))
    });
    answer.map_err(|error| match error {
        ureq::Error::BodyExceedsLimit(_) => {
            Error::issuer(format!("{url} answered with more than 1 MB. Check the issuer's address."))
        }
        error => Error::issuer(format!(
            "Cannot reach {url} ({}). Check the network and the issuer's address.",
            shown(&error.to_string())
        )),
    })
}

fn parse<T: DeserializeOwned>(url: &Url, status: StatusCode, body: &[u8]) -> Result<T, Error> {
    if !status.is_success() {
        return Err(Error::issuer(format!(
            "{url} answered {status}. Check the issuer's address, and that the issuer is up."
        )));
    }
    // The parser's own message may quote the body, which may hold a token.
    serde_json::from_slice(body).map_err(|_| {
        Error::issuer(format!(
            "{url} did not answer with the JSON that OpenID Connect asks for. Check the issuer's address."
        ))
    })
}
