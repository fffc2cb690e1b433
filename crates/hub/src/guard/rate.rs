//! Limits how fast an address can file reports without being known.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::Mutex,
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use loopback_core::sync::lock;

use crate::problem::{Problem, Result};

const REPORTS_PER_WINDOW: u32 = 60;
const WINDOW: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct RateLimit(Mutex<HashMap<(IpAddr, bool), Window>>);

struct Window {
    opened: Instant,
    reports: u32,
}

impl RateLimit {
    /// Trusted reports are counted apart, so that a foreign page cannot use up the allowance of the user's own.
    pub fn count(&self, address: IpAddr, is_trusted: bool) -> Result<()> {
        self.count_at(address, is_trusted, Instant::now()).map_err(|wait| {
            let seconds = wait.as_secs_f64().ceil() as u64;
            let error =
                format!("too many reports: the limit is {REPORTS_PER_WINDOW} a minute from one address");
            Problem::new(StatusCode::TOO_MANY_REQUESTS, error)
                .hint(format!("Try again in {seconds} s."))
                .retry_after(seconds)
        })
    }

    /// On refusal, gives the time until the next window.
    fn count_at(&self, address: IpAddr, is_trusted: bool, now: Instant) -> Result<(), Duration> {
        let mut windows = lock(&self.0);
        // Cleared out only when the table would otherwise grow.
        if windows.len() == windows.capacity() {
            windows.retain(|_, window| now < window.opened + WINDOW);
        }
        let window =
            windows.entry((subscriber(address), is_trusted)).or_insert(Window { opened: now, reports: 0 });
        if now >= window.opened + WINDOW {
            *window = Window { opened: now, reports: 0 };
        }
        if window.reports == REPORTS_PER_WINDOW {
            return Err(window.opened + WINDOW - now);
        }
        window.reports += 1;
        Ok(())
    }
}

/// One IPv6 machine has a whole /64 to choose from.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_is_for_each_subscriber_and_returns_after_a_minute() {
        let (limit, start) = (RateLimit::default(), Instant::now());
        let count = |address: &str, seconds| {
            limit.count_at(address.parse().unwrap(), false, start + Duration::from_secs(seconds))
        };
        for host in 1..=60 {
            assert_eq!(count(&format!("2001:db8::{host}"), 0), Ok(()));
        }
        assert_eq!(count("2001:db8::ffff", 15), Err(Duration::from_secs(45)));
        assert_eq!(count("2001:db8:1::1", 15), Ok(()));
        assert_eq!(count("2001:db8::1", 60), Ok(()));
    }

    #[test]
    fn untrusted_reports_leave_the_trusted_allowance_alone() {
        let (limit, now, address) = (RateLimit::default(), Instant::now(), [192, 0, 2, 1].into());
        assert!((0..100).any(|_| limit.count_at(address, false, now).is_err()));
        assert_eq!(limit.count_at(address, true, now), Ok(()));
    }
}
