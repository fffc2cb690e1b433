//! Events from error trackers: each is a new item, or one more occurrence of an old one.

mod budgets;
mod files;
#[cfg(test)]
mod tests;

use loopback_core::{
    event::Event,
    id,
    item::Item,
    joining::{Lead, Sighting},
    time::Timestamp,
    trust::Provenance,
};

use crate::{
    Result, Store, grouping, joins,
    new_item::{self, NewItem},
    sightings,
};

impl Store {
    /// Files or counts the event. A second delivery changes nothing.
    pub async fn record(&self, event: Event, provenance: Provenance) -> Result<()> {
        let Event { key, mut report, exception, served, happened_at, about } = event;
        report.mask_secrets();
        let brief =
            exception.as_ref().map(|exception| serde_json::to_string(&exception.brief())).transpose()?;
        let (id, created_at) = id::generate("fb");
        let mut item = Item { exception, ..Item::new(id, created_at, report, provenance) };
        let seen_at = happened_at.clone().unwrap_or_else(Timestamp::now);
        item.last_seen_at = item.last_seen_at.and(Some(seen_at.clone()));
        let leads = Vec::from_iter(about.map(|key| Lead { event_key: Some(key), ..Lead::default() }));
        let (is_trusted, event_key) = (item.trusted, key.clone());
        let new = NewItem::new(item, leads)?;

        let store = self.on_project(&new.item.report.project);
        let has_early_files = store.write(move |connection, context| {
            let item = &new.item;
            if sightings::item_of(connection, &event_key, is_trusted)?.is_some() {
                return files::are_waiting(connection, &event_key, is_trusted);
            }
            let item_id = match grouping::find(connection, item)? {
                Some(group) => {
                    grouping::count(connection, context, &group, item, happened_at.as_ref())?;
                    group.id
                }
                None => {
                    budgets::admit_item(connection, item)?;
                    new_item::insert(connection, &[&new])?;
                    grouping::take_over(connection, context, item)?;
                    item.id.clone()
                }
            };
            let (project, sighting) =
                (&item.report.project, Sighting { event_key, item_id, happened_at: seen_at, served });
            sightings::insert(connection, project, &sighting, is_trusted, brief.as_deref())?;
            if brief.is_some() {
                joins::offer(connection, project, &sighting, is_trusted)?;
            }
            files::are_waiting(connection, &sighting.event_key, is_trusted)
        });
        if has_early_files.await? { store.attach_early_files(key, is_trusted).await } else { Ok(()) }
    }
}
