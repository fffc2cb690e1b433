//! The devices that have connected since the relay started, and the sessions that wait for one to dial back.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::extract::ws::WebSocket;
use loopback_core::{sync::lock, time::Timestamp};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::gate::Pass;
use crate::{
    Fault, Fingerprint, Result, random_id,
    wire::{Host, MISSED_BEATS, Machine, Presence, ToDevice},
};

const MAX_SESSIONS: usize = 32;
const OFFLINE_MEMORY: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// Less than an operator waits for the relay.
const LONGEST_DIAL_BACK: Duration = Duration::from_secs(30);

pub const REPLACED: &str = "EREPLACED";

pub struct Hosts {
    entries: Mutex<BTreeMap<Fingerprint, Entry>>,
    invited: Mutex<HashMap<(Fingerprint, String), oneshot::Sender<DeviceEnd>>>,
    silence: Duration,
}

struct Entry {
    machine: Machine,
    instance: String,
    /// Closed when the device's link has ended.
    link: mpsc::Sender<ToDevice>,
    heard: (Instant, Timestamp),
    places: Arc<Semaphore>,
}

pub struct DeviceEnd {
    pub socket: WebSocket,
    pub pass: Pass,
}

impl Hosts {
    pub fn new(heartbeat: Duration) -> Self {
        Self { entries: Mutex::default(), invited: Mutex::default(), silence: heartbeat * MISSED_BEATS }
    }

    /// The newest link wins, since the old one may be dead with nobody knowing. Gives what to send on this one.
    pub fn join(&self, name: Fingerprint, instance: String, machine: Machine) -> mpsc::Receiver<ToDevice> {
        let (link, orders) = mpsc::channel(MAX_SESSIONS + 1);
        let (heard, places) = ((Instant::now(), Timestamp::now()), Arc::new(Semaphore::new(MAX_SESSIONS)));
        let entry = Entry { machine, instance: instance.clone(), link, heard, places };
        if let Some(old) =
            lock(&self.entries).insert(name.clone(), entry).filter(|old| old.instance != instance)
        {
            let cause =
                format!("another agent has connected as {name}. Each machine needs a fingerprint of its own");
            // It fails for a link that has ended.
            let _ = old.link.try_send(ToDevice::End(Fault::new(REPLACED, cause)));
        }
        orders
    }

    pub fn hear(&self, name: &Fingerprint) {
        if let Some(entry) = lock(&self.entries).get_mut(name) {
            entry.heard = (Instant::now(), Timestamp::now());
        }
    }

    pub fn list(&self, operator: &Pass) -> Vec<Host> {
        let mut entries = lock(&self.entries);
        entries.retain(|_, entry| entry.heard.0.elapsed() < OFFLINE_MEMORY);
        let describe = |(name, entry): (&Fingerprint, &Entry)| Host {
            host: name.clone(),
            status: self.presence(entry),
            last_seen: entry.heard.1.clone(),
            machine: entry.machine.clone(),
        };
        entries.iter().filter(|(name, _)| operator.reaches(name)).map(describe).collect()
    }

    /// Asks the device to dial back. The permit is the session's place.
    pub async fn open(
        &self,
        name: &Fingerprint,
        operator: &Pass,
    ) -> Result<(DeviceEnd, OwnedSemaphorePermit)> {
        if !operator.reaches(name) {
            return Err(Fault::new(
                "EACCES",
                format!("the token of {} does not cover the host {name}", operator.name),
            ));
        }
        let (link, place) = self.place_at(name)?;
        let (sender, answered) = oneshot::channel();
        let session = random_id();
        {
            let mut invited = lock(&self.invited);
            invited.retain(|_, waiting| !waiting.is_closed());
            invited.insert((name.clone(), session.clone()), sender);
        }
        let dial_back = async {
            link.send(ToDevice::Open { session, operator: operator.name.clone() }).await.ok()?;
            tokio::select! {
                end = answered => end.ok(),
                () = link.closed() => None,
            }
        };
        match tokio::time::timeout(self.silence.min(LONGEST_DIAL_BACK), dial_back).await {
            Ok(Some(end)) => Ok((end, place)),
            Ok(None) => Err(Fault::new("ENOCLIENT", format!("{name} has just disconnected"))),
            Err(_) => Err(Fault::new("ETIMEDOUT", format!("{name} does not answer. Nothing was sent to it"))),
        }
    }

    /// An invitation is good once, and only for the device that it went to.
    pub fn accept(&self, name: Fingerprint, session: String) -> Result<oneshot::Sender<DeviceEnd>> {
        let waiting = lock(&self.invited).remove(&(name, session)).filter(|waiting| !waiting.is_closed());
        waiting.ok_or_else(|| Fault::new("ENOENT", "no operator is waiting for this session"))
    }

    fn place_at(&self, name: &Fingerprint) -> Result<(mpsc::Sender<ToDevice>, OwnedSemaphorePermit)> {
        let entries = lock(&self.entries);
        let entry = entries.get(name).ok_or_else(|| {
            Fault::new(
                "ENOCLIENT",
                format!("{name} is not connected. remote_list_hosts names those that are"),
            )
        })?;
        let seen = &entry.heard.1;
        match self.presence(entry) {
            Presence::Offline => {
                Err(Fault::new("ENOCLIENT", format!("{name} is offline, and was last seen at {seen}")))
            }
            Presence::Unresponsive => Err(Fault::new(
                "ETIMEDOUT",
                format!("{name} is unresponsive, and was last seen at {seen}. Nothing was sent to it"),
            )),
            Presence::Online => match Arc::clone(&entry.places).try_acquire_owned() {
                Ok(place) => Ok((entry.link.clone(), place)),
                Err(_) => Err(Fault::new(
                    "EBUSY",
                    format!("{name} has {MAX_SESSIONS} sessions open. Try again shortly"),
                )),
            },
        }
    }

    fn presence(&self, entry: &Entry) -> Presence {
        if entry.link.is_closed() {
            Presence::Offline
        } else if entry.heard.0.elapsed() > self.silence {
            Presence::Unresponsive
        } else {
            Presence::Online
        }
    }
}
