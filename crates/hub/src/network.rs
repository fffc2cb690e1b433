//! How a hub stands on a network: its public name, and the proxies in front of it.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    str::FromStr,
    time::Duration,
};

use axum::{
    extract::ConnectInfo,
    http::{Uri, request::Parts},
};
use ipnet::IpNet;
use loopback_core::trust::Origin;

#[derive(Debug, Clone, Default)]
pub struct Network {
    pub public_url: Option<PublicUrl>,
    pub trusted_proxies: Vec<ProxyRange>,
    /// How long a hub that was told to stop goes on serving, while `/ready` turns its balancer away.
    pub drain: Duration,
}

/// The origin at which everybody reaches a hub.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PublicUrl(pub Origin);

/// One address, or a range of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProxyRange(IpNet);

impl Network {
    pub fn is_public(&self) -> bool {
        self.public_url.is_some()
    }

    /// Each proxy appends its own peer to `X-Forwarded-For`, so the list is true from its end as far back as
    /// trusted proxies wrote it. No other header is read: a proxy passes on those that it does not set.
    pub(crate) fn client_address(&self, request: &Parts) -> IpAddr {
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let mut client = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let lines = request.headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.rev().flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
        while self.trusted_proxies.iter().any(|range| range.0.contains(&client))
            && let Some(hop) = hops.next().and_then(read_hop)
        {
            client = hop;
        }
        client
    }
}

/// Some balancers add the port.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address =
        hop.trim_matches(['[', ']']).parse().or_else(|_| hop.parse().map(|hop: SocketAddr| hop.ip()));
    address.ok().as_ref().map(IpAddr::to_canonical)
}

impl PublicUrl {
    pub fn is_https(&self) -> bool {
        self.0.as_str().starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, &'static str> {
        let origin = typed.parse().ok().filter(Origin::is_web);
        let origin = origin.ok_or("give a scheme and a host, such as https://loopback.example.com")?;
        // An origin is read from any URL, and here the rest would be dropped in silence.
        let rest = typed.trim().trim_end_matches('/').split_once("://").map_or("", |(_, rest)| rest);
        if rest.contains(['/', '?', '#', '@']) || origin.as_str().parse::<Uri>().is_err() {
            return Err("give only the scheme, host and port: a hub cannot be served under a path");
        }
        Ok(Self(origin))
    }
}

impl FromStr for ProxyRange {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, &'static str> {
        let typed = typed.trim();
        let one =
            || typed.trim_matches(['[', ']']).parse().map(|address: IpAddr| address.to_canonical().into());
        let range: IpNet = (typed.parse().or_else(|_| one()))
            .map_err(|_| "give an IP address or a range, such as 127.0.0.1 or 10.0.0.0/8")?;
        if range.prefix_len() == 0 {
            return Err("this range would let every client choose its own address: give the proxies' range");
        }
        Ok(Self(range))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for ProxyRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use axum::http::Request;

    use super::*;

    #[test]
    fn the_client_is_the_last_hop_that_is_no_trusted_proxy() {
        let trusted_proxies = ["10.0.0.0/8", " [::1] "].map(|range| range.parse().unwrap()).into();
        let network = Network { trusted_proxies, ..Network::default() };
        for (peer, lines, client) in [
            ("192.0.2.9:1", &["198.51.100.1"][..], "192.0.2.9"),
            ("10.0.0.1:1", &[], "10.0.0.1"),
            ("10.0.0.1:1", &["203.0.113.5, 198.51.100.1, 10.2.0.1"], "198.51.100.1"),
            ("[::ffff:10.0.0.1]:1", &["203.0.113.5", "198.51.100.1:4711"], "198.51.100.1"),
            ("[::1]:1", &["é, [2001:db8::7]:443"], "2001:db8::7"),
            ("10.0.0.1:1", &["198.51.100.1, unknown, 10.2.0.1"], "10.2.0.1"),
        ] {
            let request = Request::builder().extension(ConnectInfo(peer.parse::<SocketAddr>().unwrap()));
            let request = lines
                .iter()
                .fold(request, |request, line| request.header("x-forwarded-for", line.as_bytes()));
            assert_eq!(network.client_address(&request.body(()).unwrap().into_parts().0).to_string(), client);
        }
    }
}
