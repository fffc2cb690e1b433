//! Ends the sockets and waiting calls of a token that is revoked, on whichever hub or terminal that was done.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, Once},
    time::Duration,
};

use loopback_core::sync::lock;
use loopback_store::{NamedToken, Store};
use tokio_util::sync::CancellationToken;

/// New requests do not wait for this: each looks its token up.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Revocations {
    store: Store,
    stopping: CancellationToken,
    /// By digest, for each token that has been used here.
    ends: Arc<Mutex<HashMap<String, CancellationToken>>>,
    watcher: Arc<Once>,
}

impl Revocations {
    pub fn new(store: Store, stopping: CancellationToken) -> Self {
        Self { store, stopping, ends: Arc::default(), watcher: Arc::new(Once::new()) }
    }

    /// Fires when the token is revoked, or the hub stops.
    pub fn end_of(&self, token: &NamedToken) -> CancellationToken {
        self.watcher.call_once(|| {
            tokio::spawn(self.stopping.clone().run_until_cancelled_owned(self.clone().watch()));
        });
        self.ends().entry(token.digest.clone()).or_insert_with(|| self.stopping.child_token()).clone()
    }

    async fn watch(self) {
        loop {
            tokio::time::sleep(CHECK_INTERVAL).await;
            // Taken first, because a token that is made after the read would seem revoked.
            let used: Vec<String> = self.ends().keys().cloned().collect();
            // A store that does not answer gives those calls nothing either.
            let Ok(valid) = self.store.tokens().await else { continue };
            for digest in used.iter().filter(|digest| valid.iter().all(|token| token.digest != **digest)) {
                self.ends().remove(digest).inspect(|end| end.cancel());
            }
        }
    }

    fn ends(&self) -> MutexGuard<'_, HashMap<String, CancellationToken>> {
        lock(&self.ends)
    }
}
