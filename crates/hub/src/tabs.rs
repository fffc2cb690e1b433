//! How many inbox tabs are connected to this hub.

use std::time::Duration;

use tokio::{sync::watch, time::timeout};

#[derive(Clone, Default)]
pub struct Tabs(watch::Sender<usize>);

pub struct OpenTab(Tabs);

impl Tabs {
    pub(crate) fn open(&self) -> OpenTab {
        self.0.send_modify(|count| *count += 1);
        OpenTab(self.clone())
    }

    pub fn is_any_open(&self) -> bool {
        *self.0.borrow() > 0
    }

    /// Returns once there has been none for this long, which lets a page reload.
    pub async fn all_closed(&self, grace: Duration) {
        let mut count = self.0.subscribe();
        loop {
            drop(count.wait_for(|count| *count == 0).await);
            if timeout(grace, count.changed()).await.is_err() {
                return;
            }
        }
    }
}

impl Drop for OpenTab {
    fn drop(&mut self) {
        self.0.0.send_modify(|count| *count -= 1);
    }
}
