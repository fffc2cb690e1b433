//! The commands that hold the relay's secret.

use anyhow::{Context, Result};
use loopback_core::{VERSION, text::printable, time::Timestamp};
use loopback_remote::{
    relay::{BoundRelay, Config},
    token::{Claims, Secret},
};
use serde_json::json;

use crate::{
    args::{EnrollOptions, RelayOptions},
    output::{print_json, print_result},
    settings::variable,
    signals,
};

pub async fn serve(options: RelayOptions) -> Result<()> {
    let (secret, issuer) = (secret()?, super::issuer()?);
    let operators = match &issuer {
        Some(issuer) => format!("sign in at {}, for the audience {}", issuer.url(), issuer.audience()),
        None => "need a token from `loopback remote enroll --operator NAME`".into(),
    };
    let revoked = match &options.deny {
        Some(path) => format!("as {} lists", path.display()),
        None => "nobody: to be able to revoke, start it with --deny FILE".into(),
    };
    let RelayOptions { host, port, deny, downloads, public_url, heartbeat, .. } = options;
    let (tls, device_token_life) = (options.tls_cert.zip(options.tls_key), options.device_expires);
    let config =
        Config { host, port, secret, issuer, deny, downloads, tls, public_url, heartbeat, device_token_life };
    let relay = BoundRelay::bind(config).await?;
    let stopping = signals::stop_requests()?;

    let banner = format!(
        "Loopback relay {VERSION} is listening on {}\n\
         \x20 Devices    need a token from `loopback remote enroll --fingerprint NAME`\n\
         \x20 Operators  {operators}\n\
         \x20 Revoked    {revoked}",
        relay.url()
    );
    eprintln!("{}", printable(&banner));
    if relay.is_exposed() {
        eprintln!(
            "warning: it speaks plain text. Give it --tls-cert and --tls-key, or let only a proxy with TLS reach it"
        );
    }
    relay.serve(stopping).await;
    Ok(())
}

pub fn enroll(options: &EnrollOptions) -> Result<()> {
    let (claims, usage) = match &options.fingerprint {
        Some(fingerprint) => (Claims::provisioning(fingerprint, options.life()), "--provisioning-token"),
        None => {
            let name = options.operator.as_deref().unwrap_or_default();
            (Claims::operator(name, &options.hosts, options.life())?, "LOOPBACK_OPERATOR_TOKEN")
        }
    };
    let (token, expires_at) = (secret()?.sign(&claims)?, Timestamp::from(claims.expires_at()));
    let Claims { kind, name, id, .. } = claims;
    if options.output.json {
        return print_json(
            &json!({ "token": token, "kind": kind, "name": name, "id": id, "expires_at": expires_at }),
        );
    }
    print_result(&token)?;
    let told = format!(
        "Made a token for {name}, to give as {usage}. It is good until {expires_at}.\nTo revoke it, add token:{id} to the relay's deny list.\n"
    );
    // In one write, as two of these may run at once.
    eprint!("{told}");
    Ok(())
}

fn secret() -> Result<Secret> {
    let missing = "LOOPBACK_RELAY_SECRET is not set. The relay signs its tokens with it, and `enroll` needs the same one. \
        Make one with `openssl rand -hex 32`, and keep it";
    Ok(Secret::new(&variable("LOOPBACK_RELAY_SECRET").context(missing)?)?)
}
