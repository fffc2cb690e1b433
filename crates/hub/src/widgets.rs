//! Which projects' widgets have called in since the hub started.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
};

use loopback_core::{report::MAX_PROJECT, sync::lock, time::Timestamp};

/// Any page can name any project, so the longest unheard make room.
const MOST_PROJECTS: usize = 200;

#[derive(Default)]
pub struct Widgets(Mutex<BTreeMap<String, Timestamp>>);

impl Widgets {
    pub fn note(&self, project: &str) {
        if project.chars().count() > MAX_PROJECT {
            return;
        }
        let mut seen = self.seen();
        seen.insert(project.to_owned(), Timestamp::now());
        if seen.len() > MOST_PROJECTS
            && let Some(oldest) = seen.iter().min_by_key(|(_, at)| *at).map(|(project, _)| project.clone())
        {
            seen.remove(&oldest);
        }
    }

    pub fn seen(&self) -> MutexGuard<'_, BTreeMap<String, Timestamp>> {
        lock(&self.0)
    }
}
