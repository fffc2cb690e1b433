//! The two connections that mostly wait: one for others' commits, and one whose being open shows that this process lives.

use std::{
    sync::{Arc, Weak},
    thread,
    time::Duration,
};

use super::client::{Client, Dialler};
use crate::{
    Result,
    sql::{Activity, Enlistment, params},
};

const REDIAL_PAUSE: Duration = Duration::from_millis(250);
/// For a connection that has died with no word.
const AT_THE_LATEST: Duration = Duration::from_secs(5);
/// A storm of commits is then looked at in a few hundred reads a second.
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);

pub struct Notices {
    dialler: Arc<Dialler>,
    client: Option<Client>,
}

impl Notices {
    pub fn new(dialler: Arc<Dialler>) -> Self {
        Self { dialler, client: None }
    }
}

impl Activity for Notices {
    /// Also returns on connecting, so that the caller looks for what it missed meanwhile.
    fn wait(&mut self) {
        self.client = match self.client.take() {
            Some(client) => client.await_notice(AT_THE_LATEST).map(|()| client).ok(),
            None => self.dialler.connect("LISTEN loopback").ok(),
        };
        thread::sleep(if self.client.is_some() { SHORTEST_PAUSE } else { REDIAL_PAUSE });
    }

    /// The server would keep every notice for a listener that does not read.
    fn rest(&mut self) {
        self.client = None;
    }
}

/// Holds an advisory lock on the name, and takes it again whenever the database returns.
pub fn hold_name(dialler: Arc<Dialler>, process: &str) -> Result<Enlistment> {
    let process = process.to_owned();
    let take = move || {
        let client = dialler.connect("")?;
        client.execute("SELECT pg_advisory_lock(hashtextextended(?1, 0))", params![&process]).map(|_| client)
    };
    let (mut held, enlistment) = (take().map(Some)?, Arc::new(()));
    let wanted: Weak<()> = Arc::downgrade(&enlistment);
    thread::spawn(move || {
        while wanted.strong_count() > 0 {
            held = held
                .take()
                .filter(|client| client.await_notice(AT_THE_LATEST).is_ok())
                .or_else(|| take().ok());
            if held.is_none() {
                thread::sleep(REDIAL_PAUSE);
            }
        }
    });
    Ok(Box::new(enlistment))
}
