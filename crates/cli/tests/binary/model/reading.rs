//! What the model expects of an item, a list, a search and the counts.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    expectation::{holding, label},
    item::Item,
    queue::Queue,
};
use crate::support::text;

impl Queue {
    pub fn whole(&self, number: usize) -> Value {
        let (item, mut whole) = (&self.items[number], self.listed(number));
        let duplicates: Vec<String> = self.duplicates(number).into_iter().map(label).collect();
        whole["duplicates"] = json!((!duplicates.is_empty()).then_some(duplicates));
        whole["held_messages"] = json!(item.is_asked_to_reopen.then_some(1));
        whole["comments"] = json!(item.trail);
        whole
    }

    fn listed(&self, number: usize) -> Value {
        let (item, time) = (&self.items[number], || holding(&["T", "Z"]));
        let repeats: usize = self.duplicates(number).iter().map(|other| self.items[*other].reports).sum();
        let mut listed = json!({
            "id": label(number),
            "status": item.status,
            "trusted": item.trusted,
            "assignee_agent": item.holder.map(|holder| holder.name),
            "lease_expires_at": item.lease.map(|_| time()),
            "resolution": matches!(item.status, "verified" | "wontfix").then_some(item.status),
            "verified_by": item.verified_by(),
            "verified_at": item.verified.map(|_| time()),
            "reopened_at": item.was_reopened.then(time),
            "merged_into": item.merged_into.map(label),
            "occurrences": item.shows_count.then_some(item.reports + repeats),
            "links": item.links,
        });
        listed.as_object_mut().unwrap().extend(item.report.as_object().unwrap().clone());
        listed
    }

    fn pin(&self, number: usize) -> Value {
        let item = &self.items[number];
        let followed = if item.trusted { &self.items[self.survivor(number)] } else { item };
        json!({
            "id": label(number),
            "title": item.report["title"],
            "trusted": item.trusted,
            "status": followed.status,
            "verified_by": followed.verified_by(),
            "assignee_agent": followed.holder.map(|holder| holder.name),
            "body": null,
        })
    }

    pub fn page(&self, filter: &Value, offset: usize, limit: usize, as_pins: bool) -> Value {
        let mut found = self.those(|item| {
            filter.as_object().unwrap().iter().all(|(name, wanted)| match name.as_str() {
                "q" => text(wanted).split(' ').all(|word| has_word(item, word)),
                "status" => wanted == item.status,
                "trusted" => *wanted == item.trusted,
                "assignee_agent" => item.holder.is_some_and(|holder| wanted == holder.name),
                _ => item.report[name] == *wanted,
            })
        });
        found.reverse();
        found.sort_by_key(|item| text(&self.items[*item].report["severity"]));
        let shown = found.iter().skip(offset).take(limit);
        let items: Vec<Value> =
            shown.map(|item| if as_pins { self.pin(*item) } else { self.listed(*item) }).collect();
        let next_offset = Some(offset + limit).filter(|next| *next < found.len());
        json!({
            "total": found.len(), "count": items.len(), "offset": offset, "items": items,
            "has_more": next_offset.is_some(), "next_offset": next_offset,
        })
    }

    pub fn stats(&self, only: Option<&str>) -> Value {
        let items: Vec<&Item> =
            self.items.iter().filter(|item| only.is_none_or(|only| item.report["project"] == only)).collect();
        let names: BTreeSet<&str> = items.iter().map(|item| text(&item.report["project"])).collect();
        let of_project = |project: &str| {
            let own = || items.iter().filter(|item| item.report["project"] == project);
            let mut by_status = json!({});
            for status in ["open", "triaged", "in_progress", "fixed", "verified", "wontfix"] {
                by_status[status] = unless_zero(own().filter(|item| item.status == status).count());
            }
            json!({
                "project": project, "total": own().count(), "by_status": by_status,
                "awaiting_acceptance": self.awaiting_acceptance(project),
            })
        };
        json!({ "total": items.len(), "projects": names.into_iter().map(of_project).collect::<Vec<_>>() })
    }

    pub fn awaiting_acceptance(&self, project: &str) -> Value {
        unless_zero(
            self.those(|item| item.report["project"] == project && !item.trusted && item.is_waiting()).len(),
        )
    }
}

fn unless_zero(count: usize) -> Value {
    json!((count > 0).then_some(count))
}

fn has_word(item: &Item, word: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace('é', "e");
    let word = plain(word);
    let finds_longer = word.chars().rev().take_while(char::is_ascii_alphabetic).count() >= 3;
    plain(&item.words).split(' ').any(|own| {
        // What is left outside ASCII is Chinese, which needs no spaces.
        own == word || (finds_longer && own.starts_with(&word)) || (!word.is_ascii() && own.contains(&word))
    })
}
