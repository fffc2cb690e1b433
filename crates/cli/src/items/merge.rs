//! `loopback merge`.

use std::path::PathBuf;

use anyhow::Result;
use loopback_core::{input, workflow::Name};

use crate::{args::MergeOptions, settings};

pub async fn merge(db: Option<PathBuf>, options: MergeOptions) -> Result<()> {
    let author: Name = input::read(options.writing.author.into())?;
    let store = settings::open_existing_store(db)?;
    let duplicate = settings::find_item(&store, &options.duplicate).await?.id;
    let into = settings::find_item(&store, &options.into).await?.id;
    let survivor = store.merge(duplicate.clone(), into, author.into()).await?;
    super::finish(store, &survivor, options.writing.json, format!("Merged {duplicate} into")).await
}
