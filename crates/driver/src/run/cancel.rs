//! Stopping a run from another process.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use super::{LOOK_INTERVAL, State, state_file::StateFile};
use crate::{Error, Result, Stop, folder_lock::FolderLock};

const CANCEL_PATIENCE: Duration = Duration::from_secs(20);

/// Whether any driver has this folder, or one above it.
pub fn is_driven(folder: &Path) -> bool {
    folder.ancestors().any(FolderLock::is_held)
}

pub enum Cancelled {
    Nothing,
    /// The run had ended already.
    Ended(State),
    Stopped(State),
}

/// Stops the folder's run, and waits until its agent has ended.
pub async fn cancel(folder: &Path) -> Result<Cancelled> {
    let Some(file) = folder.ancestors().find_map(StateFile::latest) else { return Ok(Cancelled::Nothing) };
    let (started, mut state) = (Instant::now(), file.read()?);
    if !state.active {
        return Ok(Cancelled::Ended(state));
    }
    loop {
        // Again if the driver, between two rounds, has written over the request.
        if state.active {
            (state.active, state.stop_reason) = (false, Some(Stop::Cancelled.as_str().into()));
            file.write(&state)?;
        }
        if !FolderLock::is_held(file.workspace()) {
            return Ok(Cancelled::Stopped(file.read()?));
        }
        if started.elapsed() > CANCEL_PATIENCE {
            let path = file.path.display();
            return Err(Error::Failed(format!(
                "{path} says to stop, and the driver in its folder has not ended yet"
            )));
        }
        tokio::time::sleep(LOOK_INTERVAL / 4).await;
        state = file.read()?;
    }
}
