//! The names by which the hub may be reached. Checking them defeats DNS rebinding.

use std::net::IpAddr;

use axum::http::{StatusCode, uri::Authority};
use loopback_core::{
    text::quoted,
    trust::{Origin, is_localhost},
};

use crate::problem::{Problem, Result};

#[derive(Clone)]
pub struct HostNames(Vec<String>);

impl HostNames {
    pub fn new(mut names: Vec<String>) -> Self {
        names.push("host.docker.internal".into());
        names.push(gethostname::gethostname().to_string_lossy().into_owned());
        Self(names.iter().map(|name| plain(name)).collect())
    }

    /// Gives the request's `Host`, if it is one of the hub's names, on any port.
    pub fn check(&self, host: &str) -> Result<Authority> {
        let authority = host.to_ascii_lowercase().parse::<Authority>().ok().filter(|_| !host.contains('@'));
        let name = plain(authority.as_ref().map_or(host, Authority::host));
        let is_ours = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || is_localhost(&name)
            || self.0.contains(&name);
        authority.filter(|_| is_ours).ok_or_else(|| {
            Problem::new(
                StatusCode::FORBIDDEN,
                format!("{} is not one of this hub's host names", quoted(&name)),
            )
            .hint("If it should be, start the hub with --allow-host and that name.")
        })
    }
}

fn plain(name: &str) -> String {
    name.trim_end_matches('.').to_ascii_lowercase()
}

/// Whether a page came from the very host and port to which it sends its request.
pub fn is_own_origin(origin: &Origin, host: &Authority) -> bool {
    let (page, default_port) = match origin.as_str().split_once("://") {
        Some(("http", page)) => (page, 80),
        Some(("https", page)) => (page, 443),
        _ => return false,
    };
    let is_loopback = |name: &str| matches!(name, "localhost" | "127.0.0.1" | "[::1]");
    page.parse::<Authority>().is_ok_and(|page| {
        page.port_u16().unwrap_or(default_port) == host.port_u16().unwrap_or(default_port)
            && (page.host() == host.host() || (is_loopback(page.host()) && is_loopback(host.host())))
    })
}
