//! What error trackers may ask of a hub at once and in a minute. Pins draw on none of it.
//!
//! The store has budgets of its own, for what stays on disk.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::Mutex,
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use loopback_core::sync::lock;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::problem::{Problem, Result};

const MEGABYTE: usize = 1024 * 1024;
const WINDOW: Duration = Duration::from_secs(60);

/// In a minute, from one address. All addresses together have [`SHARES`] times as much.
const TRUSTED: Usage = Usage { events: 6_000, bytes: 400 * MEGABYTE };
const UNTRUSTED: Usage = Usage { events: 1_500, bytes: 100 * MEGABYTE };
const SHARES: usize = 4;

const MAX_IN_FLIGHT: usize = 1_024;

/// An address, and whether it is trusted.
pub type Account = (IpAddr, bool);

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub events: usize,
    /// Unpacked.
    pub bytes: usize,
}

pub struct Storm {
    minute: Mutex<Minute>,
    /// The untrusted one, and the trusted one.
    lanes: [Lane; 2],
}

/// What senders of one trust share.
pub struct Lane {
    in_flight: Semaphore,
    /// Bytes of the bodies that are arriving or waiting.
    pub arriving: Semaphore,
    /// One at a time is unpacked, which bounds the memory and the processor time of bombs.
    pub reading: Semaphore,
    /// Bytes of the files that have been unpacked and are not yet stored.
    pub unpacked: Semaphore,
    /// A pin never waits behind more writes than these.
    pub writing: Semaphore,
}

struct Minute {
    opened: Instant,
    /// With no address, for all of them together.
    used: HashMap<(Option<IpAddr>, bool), Usage>,
}

impl Default for Storm {
    fn default() -> Self {
        let lane = || Lane {
            in_flight: Semaphore::new(MAX_IN_FLIGHT),
            arriving: Semaphore::new(64 * MEGABYTE),
            reading: Semaphore::new(1),
            unpacked: Semaphore::new(40 * MEGABYTE),
            writing: Semaphore::new(16),
        };
        Self {
            minute: Mutex::new(Minute { opened: Instant::now(), used: HashMap::new() }),
            lanes: [lane(), lane()],
        }
    }
}

impl Storm {
    /// Lets a request in, before its body is read.
    pub fn enter(&self, account: Account) -> Result<(&Lane, SemaphorePermit<'_>)> {
        self.spend(account, Usage::default())?;
        let lane = &self.lanes[usize::from(account.1)];
        let place = lane.in_flight.try_acquire().map_err(|_| Self::crowded())?;
        Ok((lane, place))
    }

    /// Refuses once the allowance is gone. What uses up the last of it still passes.
    pub fn spend(&self, account: Account, usage: Usage) -> Result<()> {
        self.spend_at(account, usage, Instant::now())
    }

    pub fn crowded() -> Problem {
        too_many("too many errors are arriving at once", 1)
    }

    fn spend_at(&self, (address, is_trusted): Account, usage: Usage, now: Instant) -> Result<()> {
        let mut minute = lock(&self.minute);
        if now >= minute.opened + WINDOW {
            *minute = Minute { opened: now, used: HashMap::new() };
        }
        let limit = if is_trusted { TRUSTED } else { UNTRUSTED };
        let scopes = [(Some(address), 1, "one address"), (None, SHARES, "all addresses")];
        for (address, shares, scope) in scopes {
            let used = minute.used.get(&(address, is_trusted)).copied().unwrap_or_default();
            let (events, bytes) = (limit.events * shares, limit.bytes * shares);
            if used.events >= events || used.bytes >= bytes {
                let error = format!(
                    "too many errors: the limit for {scope} is {events} events and {} MB a minute",
                    bytes / MEGABYTE
                );
                return Err(too_many(error, (minute.opened + WINDOW - now).as_secs() + 1));
            }
        }
        for (address, ..) in scopes.into_iter().filter(|_| usage.events + usage.bytes > 0) {
            let used = minute.used.entry((address, is_trusted)).or_default();
            *used = Usage { events: used.events + usage.events, bytes: used.bytes + usage.bytes };
        }
        Ok(())
    }
}

pub fn too_many(error: impl Into<String>, seconds: u64) -> Problem {
    Problem::new(StatusCode::TOO_MANY_REQUESTS, error)
        .hint(format!("Try again in {seconds} s."))
        .retry_after(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_is_for_one_address_and_trust_within_one_for_all() {
        let (storm, start) = (Storm::default(), Instant::now());
        let passes = |host: u8, is_trusted, events, seconds| {
            let (account, now) =
                (([192, 0, 2, host].into(), is_trusted), start + Duration::from_secs(seconds));
            storm.spend_at(account, Usage { events, bytes: 0 }, now).is_ok()
        };
        assert!(passes(1, false, 1_499, 0) && passes(1, false, 1, 0) && !passes(1, false, 1, 0));
        assert!((2..=4).all(|host| passes(host, false, 1_500, 0)) && !passes(5, false, 1, 0));
        assert!(passes(1, true, 6_000, 0) && !passes(1, true, 1, 30));
        assert!(passes(1, false, 1, 60));
    }

    #[test]
    fn bytes_use_up_an_allowance_too() {
        let (storm, account, now) = (Storm::default(), ([192, 0, 2, 1].into(), false), Instant::now());
        let usage = Usage { events: 0, bytes: UNTRUSTED.bytes };
        assert!(storm.spend_at(account, usage, now).is_ok() && storm.spend_at(account, usage, now).is_err());
    }

    #[test]
    fn a_crowd_of_untrusted_requests_is_bounded_and_leaves_the_trusted_their_lane() {
        let storm = Storm::default();
        let enter = |is_trusted| storm.enter(([192, 0, 2, 1].into(), is_trusted)).ok();
        let crowd: Vec<_> = (0..=MAX_IN_FLIGHT).map_while(|_| enter(false)).collect();
        assert!(crowd.len() == MAX_IN_FLIGHT && enter(true).is_some());
    }
}
