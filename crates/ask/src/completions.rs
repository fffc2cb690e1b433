//! What `@`, `#` and `/` complete to in a question's folder.

mod sources;

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use loopback_core::sync::lock;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;

const MAX_OFFERED: usize = 30;

/// Each key that is typed asks again, and is answered from one listing.
const FRESH_FOR: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CompletionKind {
    Files,
    Issues,
    Commands,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Completion {
    /// What is inserted, with its sigil.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Completions {
    items: Vec<Completion>,
    /// Why there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl Completions {
    pub fn none(reason: &str) -> Self {
        Self { items: Vec::new(), hint: Some(reason.into()) }
    }
}

type Listing = Arc<OnceCell<Result<Vec<Completion>, String>>>;

#[derive(Default)]
pub struct Completer(Mutex<HashMap<(PathBuf, CompletionKind), (Instant, Listing)>>);

impl Completer {
    pub async fn complete(&self, folder: Option<&str>, kind: CompletionKind, typed: &str) -> Completions {
        let Some(folder) = folder.map(PathBuf::from).filter(|folder| folder.is_absolute() && folder.is_dir())
        else {
            return Completions::none("This question names no folder on this machine.");
        };
        let listing = {
            let mut listings = lock(&self.0);
            listings.retain(|_, (made, _)| made.elapsed() < FRESH_FOR);
            Arc::clone(
                &listings
                    .entry((folder.clone(), kind))
                    .or_insert_with(|| (Instant::now(), Listing::default()))
                    .1,
            )
        };
        match listing.get_or_init(|| sources::list(folder, kind)).await {
            Ok(all) => Completions { items: best(all, &typed.to_lowercase()), hint: None },
            Err(hint) => Completions::none(hint),
        }
    }
}

fn best(all: &[Completion], typed: &str) -> Vec<Completion> {
    let mut ranked: Vec<_> = all.iter().filter_map(|entry| Some((rank(entry, typed)?, entry))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().take(MAX_OFFERED).map(|(_, entry)| entry.clone()).collect()
}

/// Lower is better. A match in a file's name beats one in its folders, which beats scattered letters.
fn rank(entry: &Completion, typed: &str) -> Option<u8> {
    let text = entry.text[1..].to_lowercase();
    let name = text.rsplit('/').next().unwrap_or_default();
    let mut letters = text.chars();
    let tests = [
        name.starts_with(typed) || text.starts_with(typed),
        name.contains(typed),
        text.contains(typed),
        entry.detail.as_ref().is_some_and(|detail| detail.to_lowercase().contains(typed)),
        typed.chars().all(|wanted| letters.any(|letter| letter == wanted)),
    ];
    (0..).zip(tests).find_map(|(rank, holds)| holds.then_some(rank))
}
