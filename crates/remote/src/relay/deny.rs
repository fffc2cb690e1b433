//! The file that revokes devices, operators and single tokens.

mod list;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use loopback_core::json;
use tokio::sync::watch;

pub use self::list::DenyList;
use crate::{Fault, Result, blocking};

const LOOK_INTERVAL: Duration = Duration::from_millis(250);
const MAX_MEGABYTES: u64 = 4;

pub struct DenyFile {
    path: Option<PathBuf>,
    text: String,
    list: watch::Sender<DenyList>,
}

impl DenyFile {
    /// A missing file is refused, since a slip in its name would revoke nobody.
    pub fn open(path: Option<PathBuf>) -> Result<Self> {
        let text = path.as_deref().map(read).transpose()?.unwrap_or_default();
        Ok(Self { path, list: watch::Sender::new(DenyList::parse(&text)), text })
    }

    pub fn subscribe(&self) -> watch::Receiver<DenyList> {
        self.list.subscribe()
    }

    /// Never ends.
    pub async fn follow(self) {
        let Some(path) = self.path else { return std::future::pending().await };
        self.list.borrow().tell();
        let mut applied = Ok(self.text);
        let mut previous = applied.clone();
        loop {
            tokio::time::sleep(LOOK_INTERVAL).await;
            let file = path.clone();
            let found = blocking(move || read(&file)).await;
            // Only what is seen twice counts: a file that is being saved is empty for a moment.
            if found == previous && found != applied {
                match &found {
                    Ok(text) => {
                        self.list.send_replace(DenyList::parse(text));
                        self.list.borrow().tell();
                    }
                    Err(fault) => tracing::warn!("{}. The last list stays in force", fault.message),
                }
                applied = found.clone();
            }
            previous = found;
        }
    }
}

fn read(path: &Path) -> Result<String> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Fault::new("EINVAL", format!("cannot read the deny list {}: {cause}", path.display()))
    };
    let bytes = loopback_disk::read_file(path, MAX_MEGABYTES).map_err(|error| unreadable(&error))?;
    // As when one shell has appended to a file in UTF-16 that another wrote.
    let text = json::decode(&bytes).ok().filter(|text| !text.contains('\0'));
    Ok(text.ok_or_else(|| unreadable(&"it is not UTF-8 text"))?.into_owned())
}
