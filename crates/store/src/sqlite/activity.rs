//! Waiting until another process may have committed. SQLite has no signal for that.

use std::{path::Path, thread, time::Duration};

use crate::sql::Activity;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

struct Polling;

impl Activity for Polling {
    fn wait(&mut self) {
        thread::sleep(POLL_INTERVAL);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn watch(_log: &Path) -> Box<dyn Activity> {
    Box::new(Polling)
}

/// A user has only so many inotify instances, and past them this polls too.
#[cfg(target_os = "linux")]
pub fn watch(log: &Path) -> Box<dyn Activity> {
    linux::LogWrites::new(log).map_or(Box::new(Polling), |writes| Box::new(writes))
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{os::fd::OwnedFd, time::Instant};

    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        fs::inotify::{self, CreateFlags, WatchFlags},
    };

    use super::{Activity, Duration, POLL_INTERVAL, Path, thread};

    /// A commit shows only once its write to the log is synced, so a write is followed by this much polling.
    const AFTER_A_WRITE: Duration = Duration::from_secs(1);
    const SHORTEST_PAUSE: Duration = Duration::from_millis(2);

    /// For a sync that took longer, and for file systems that send no events.
    const AT_THE_LATEST: Timespec = Timespec { tv_sec: 3, tv_nsec: 0 };

    /// Sleeps for as long as nobody writes to the write-ahead log.
    pub struct LogWrites {
        events: OwnedFd,
        last_write: Instant,
    }

    impl LogWrites {
        pub fn new(log: &Path) -> rustix::io::Result<Self> {
            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
            inotify::add_watch(&events, log, WatchFlags::MODIFY)?;
            Ok(Self { events, last_write: Instant::now() })
        }

        fn note_writes(&mut self) {
            if rustix::io::read(&self.events, &mut [0; 4096]).is_ok() {
                self.last_write = Instant::now();
            }
        }
    }

    impl Activity for LogWrites {
        fn wait(&mut self) {
            self.note_writes();
            if self.last_write.elapsed() > AFTER_A_WRITE {
                // An interruption only makes the caller look sooner.
                let _ = poll(&mut [PollFd::new(&self.events, PollFlags::IN)], Some(&AT_THE_LATEST));
                self.note_writes();
            }
            thread::sleep((self.last_write.elapsed() / 2).clamp(SHORTEST_PAUSE, POLL_INTERVAL));
        }
    }
}
