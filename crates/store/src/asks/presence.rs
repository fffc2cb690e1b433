//! Where a hub serves this store, and whether a person has the inbox open. Both are lock files, so both end with
//! their process.

use std::{fs, time::Duration};

use loopback_core::{id, time::Timestamp};

use crate::{
    Result, Store,
    lock_files::{self, LockFile},
    private,
    readers::blocking,
    sql::{Connection, params},
};

const HUB_PREFIX: &str = "hub";
const TAB_PREFIX: &str = "tab";
const PAGE_PORT: &str = "page-port";

/// Time for a browser to start and connect, during which a second question opens no second tab.
const LAUNCH_PATIENCE: Duration = Duration::from_secs(15);

/// Holds for as long as it is kept.
pub struct Presence {
    _lock: LockFile,
}

impl Store {
    pub async fn announce_hub(&self, address: String) -> Result<Presence> {
        let locks = self.context.locks.clone();
        blocking(move || {
            drop(lock_files::abandoned(&locks, HUB_PREFIX));
            let lock = LockFile::create(&locks, &id::generate(HUB_PREFIX).0)?;
            lock.write_note(&address)?;
            Ok(Presence { _lock: lock })
        })
        .await
    }

    /// The address of the hub that has served this store longest.
    pub fn announced_hub(&self) -> Option<String> {
        let mut held = lock_files::held(&self.context.locks, HUB_PREFIX);
        held.sort();
        held.into_iter().find_map(|path| {
            fs::read_to_string(lock_files::note_of(&path)).ok().filter(|note| !note.is_empty())
        })
    }

    /// The port on which an asking process last served the page.
    pub fn last_page_port(&self) -> Option<u16> {
        fs::read_to_string(self.context.locks.join(PAGE_PORT)).ok()?.parse().ok()
    }

    /// Only a hint for the next one, so a failure does not matter.
    pub fn note_page_port(&self, port: u16) {
        let locks = &self.context.locks;
        let _ =
            private::create_folders(locks).and_then(|()| fs::write(locks.join(PAGE_PORT), port.to_string()));
    }

    pub async fn announce_tab(&self) -> Result<Presence> {
        let locks = self.context.locks.clone();
        let lock = blocking(move || {
            drop(lock_files::abandoned(&locks, TAB_PREFIX));
            Ok(LockFile::create(&locks, &id::generate(TAB_PREFIX).0)?)
        });
        let lock = lock.await?;
        self.write(|connection, _| forget_launch(connection)).await?;
        Ok(Presence { _lock: lock })
    }

    /// Whether the caller should open a tab: none is open, and none is on its way.
    pub async fn claim_launch(&self) -> Result<bool> {
        self.write(|connection, context| {
            let (now, sql) = (
                Timestamp::now(),
                "UPDATE inbox SET launched_at = ?1 WHERE COALESCE(launched_at < ?2, TRUE)",
            );
            Ok(lock_files::held(&context.locks, TAB_PREFIX).is_empty()
                && connection.execute(sql, params![&now, &now.minus(LAUNCH_PATIENCE)])? == 1)
        })
        .await
    }
}

pub fn forget_launch(connection: &dyn Connection) -> Result<()> {
    connection.execute("UPDATE inbox SET launched_at = NULL WHERE launched_at IS NOT NULL", &[]).map(drop)
}
