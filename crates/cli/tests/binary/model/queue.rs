//! The model: a list of items, changed as docs/reference.md, security.md and errors.md say. It uses none of Loopback's
//! code, and nothing in it is indexed or counted ahead.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    expectation::{Answer, Refusal, holding, label, refuse},
    item::{Actor, Item, Lease, Pen, Time, Verification},
    steps::{Action, Door, MISSING, Step},
};
use crate::support::text;

#[derive(Default)]
pub struct Queue {
    pub items: Vec<Item>,
    /// Each with the id that a retry is given.
    pub keyed_filings: Vec<(Action, Value)>,
    keyed_comments: Vec<Action>,
    /// For each bulk change, its time and its items as they were. Undoing it empties the list.
    pub undos: Vec<(Time, Vec<(usize, Item)>)>,
    now: Time,
}

impl Queue {
    pub fn take(&mut self, Step { door, name, action }: &Step) -> Answer {
        self.now += 1;
        let process = if let Door::Stdio(process) = door { Some(*process) } else { None };
        let pen = Pen { actor: Actor { name, process }, now: self.now };
        let by_person = *door == Door::Http && *name == "human";
        match *action {
            _ if action.item() == Some(MISSING) => return refuse(404, "no item"),
            Action::Merge { into: MISSING, .. } => return refuse(404, "no item"),
            Action::File { ref report, .. } | Action::Edit { fields: ref report, .. }
                if report["title"] == "x" =>
            {
                return refuse(400, "title");
            }
            Action::Comment { ref body, .. } if body.is_empty() => return refuse(400, "body"),
            Action::Link { ref links, .. } if *links == json!({}) => return refuse(400, "links nothing"),

            Action::File { ref report, is_foreign, key } => {
                if let Some((_, id)) = self.keyed_filings.iter().find(|(earlier, _)| earlier == action) {
                    return Ok(json!({ "id": id, "is_retry": true }));
                }
                let (id, id_of_retry) = self.file(pen, report, !is_foreign);
                self.keyed_filings.extend(key.map(|_| (action.clone(), id_of_retry)));
                return Ok(json!({ "id": id, "is_retry": (*door == Door::Http).then_some(false) }));
            }
            Action::Edit { item, ref fields } => self.items[item].edit(pen, fields),
            Action::Claim { item, force } => match self.items[item].rival_of(pen.actor) {
                Some(rival) if !force => return refuse(409, &format!("held by \"{}\"", rival.name)),
                _ => self.items[item].claim(pen),
            },
            Action::Next { project } => return Ok(self.next(pen, project)),
            Action::Release { item, ref note } => self.release(pen, item, note.as_deref())?,
            Action::Status { item, status, ref note } => {
                // The terminal says "Already open".
                if *door != Door::Terminal || note.is_some() || self.items[item].status != status {
                    self.set_status(pen, item, status, by_person, &[status, note.as_deref().unwrap_or("")]);
                }
            }
            Action::Comment { item, ref body, key } => {
                if !self.keyed_comments.contains(action) {
                    self.items[item].comment(pen, body);
                    self.keyed_comments.extend(key.map(|_| action.clone()));
                }
            }
            Action::Link { item, ref links } => {
                let (item, links) = (&mut self.items[item], links.as_object().unwrap());
                item.links.as_object_mut().unwrap().extend(links.clone());
                item.lease = item.lease.filter(|_| *name != "agent");
                item.record(pen, &links.values().map(text).collect::<Vec<_>>());
            }
            Action::Accept { item } => {
                self.items[item].accept(pen);
                if self.items[item].is_asked_to_reopen {
                    self.reopen(pen.named("reporter"), item);
                }
            }
            Action::Stop { item } => {
                let Item { status: "in_progress", holder: Some(holder), .. } = self.items[item] else {
                    return refuse(409, "nobody");
                };
                self.set_status(pen, item, "open", false, &[holder.name]);
                self.items[item].given_up_by = Some(holder.name);
            }
            Action::Merge { item, into } => return self.merge_if_allowed(pen, item, self.survivor(into)),
            Action::Bulk { ref items, ref fields } => return self.bulk(pen, items, fields, by_person),
            Action::Undo { number } => return self.undo(pen, number),
            Action::Get { .. } => {}
            Action::List { ref filter, offset, limit, as_pins } => {
                return Ok(self.page(filter, offset, limit, as_pins));
            }
            Action::Stats { project } => return Ok(self.stats(project)),
            Action::Expire { item } => {
                self.items[item].lease = self.items[item].lease.and(Some(Lease::Expired));
                return Ok(Value::Null);
            }
            Action::Restart {} => {
                let remembered = self.undos.iter_mut().flat_map(|(_, items)| items).map(|(_, item)| item);
                for holder in self.items.iter_mut().chain(remembered).filter_map(|item| item.holder.as_mut())
                {
                    holder.process = holder.process.filter(|own| Some(*own) != process);
                }
                return Ok(Value::Null);
            }
        }
        Ok(self.whole(action.item().unwrap()))
    }

    /// Gives the id in the answer, and in the answer to a retry.
    fn file(&mut self, pen: Pen, report: &Value, is_trusted: bool) -> (Value, Value) {
        let pen = pen.named("loopback");
        let namesakes = self.those(|item| {
            report["fingerprint"].is_string()
                && ["project", "fingerprint"].iter().all(|field| item.report[field] == report[field])
        });
        let groups = namesakes.iter().map(|item| self.survivor(*item));
        let group = (groups.filter(|group| self.items[*group].trusted || !is_trusted))
            .min_by_key(|group| !self.items[*group].trusted);
        let Some(group) = group else {
            let new = self.items.len();
            self.items.push(Item::new(report, is_trusted, pen.now));
            for planted in namesakes {
                if self.items[planted].merged_into.is_none() {
                    self.merge(pen, planted, new);
                }
            }
            return (label(new).into(), label(new).into());
        };

        let own = (namesakes.into_iter().filter(|item| self.survivor(*item) == group))
            .min_by_key(|item| (*item != group, !self.items[*item].trusted))
            .unwrap();
        self.items[own].reports += 1;
        let Item { verified, seen_at, trusted, .. } = self.items[group];
        for seen in [Some(own), self.items[own].merged_into].into_iter().flatten() {
            self.items[seen].seen_at = pen.now;
        }
        match verified {
            Some(_) if is_trusted || !trusted => self.reopen(pen, group),
            Some(verified) => self.items[group].is_asked_to_reopen |= seen_at < verified.at,
            None => {}
        }
        // A stranger gets an id that is no item's, and so is not turned into a label.
        if is_trusted {
            (label(group).into(), holding(&["<"]))
        } else {
            (holding(&["fb_"]), holding(&["fb_"]))
        }
    }

    fn next(&mut self, pen: Pen, project: &str) -> Value {
        let free = self.those(|item| {
            item.report["project"] == project && item.trusted && (item.is_waiting() || item.has_lapsed())
        });
        let rank = |number: &usize| {
            let item = &self.items[*number];
            (item.given_up_by == Some(pen.actor.name), text(&item.report["severity"]), *number)
        };
        let Some(item) = free.into_iter().min_by_key(rank) else {
            return json!({ "item": null, "awaiting_acceptance": self.awaiting_acceptance(project) });
        };
        self.items[item].claim(pen);
        json!({ "item": self.whole(item) })
    }

    fn release(&mut self, pen: Pen, item: usize, note: Option<&str>) -> Result<(), Refusal> {
        let item = &mut self.items[item];
        if let Some(rival) = item.rival_of(pen.actor) {
            return refuse(409, &format!("held by \"{}\"", rival.name));
        }
        if item.holder.take().is_none() {
            return refuse(409, "nobody holds it");
        }
        if item.status == "in_progress" {
            item.status = "open";
        }
        item.record(pen, &["Released", note.unwrap_or("")]);
        item.given_up_by = note.and(Some(pen.actor.name));
        Ok(())
    }

    fn set_status(&mut self, pen: Pen, item: usize, status: &'static str, by_person: bool, entry: &[&str]) {
        self.items[item].move_to(status, Verification { at: pen.now, by_person });
        self.items[item].record(pen, entry);
        if let Some(left) = self.items[item].merged_into.take_if(|_| status != "wontfix") {
            self.items[left].trail.push(json!({ "author": "loopback", "body": holding(&[&label(item)]) }));
        }
    }

    fn reopen(&mut self, pen: Pen, item: usize) {
        self.set_status(pen, item, "open", false, &["verified", "open"]);
    }

    fn merge_if_allowed(&mut self, pen: Pen, item: usize, into: usize) -> Answer {
        let (duplicate, survivor) = (&self.items[item], &self.items[into]);
        if duplicate.merged_into != Some(into) {
            if item == into
                || duplicate.merged_into.or(survivor.merged_into).is_some()
                || duplicate.report["project"] != survivor.report["project"]
                || (duplicate.trusted && !survivor.trusted)
            {
                return refuse(409, &label(item));
            }
            self.merge(pen, item, into);
        }
        Ok(self.whole(into))
    }

    fn merge(&mut self, pen: Pen, item: usize, into: usize) {
        let duplicate = self.items[item].clone();
        for moved in [self.duplicates(item), vec![item]].concat() {
            self.set_status(pen, moved, "wontfix", false, &[&label(into)]);
            self.items[moved].merged_into = Some(into);
        }
        let survivor = &mut self.items[into];
        survivor.comment(pen, &label(item));
        (survivor.shows_count, survivor.seen_at) = (true, survivor.seen_at.max(duplicate.seen_at));
        let is_later = survivor.verified.is_some_and(|verified| verified.at < duplicate.seen_at);
        if is_later && duplicate.trusted && !duplicate.is_finished() {
            self.reopen(pen, into);
        }
    }

    fn bulk(&mut self, pen: Pen, items: &[usize], fields: &Value, by_person: bool) -> Answer {
        let mut edit = fields.clone();
        edit.as_object_mut().unwrap().retain(|name, _| name == "severity" || name == "type");
        let statuses = ["open", "triaged", "in_progress", "fixed", "verified", "wontfix"];
        let status = statuses.into_iter().find(|status| fields["status"] == *status);
        if *fields == json!({}) {
            return refuse(400, "changes nothing");
        }
        let mut changed = Vec::new();
        for &item in BTreeSet::from_iter(items).into_iter().filter(|item| **item != MISSING) {
            let before = self.items[item].clone();
            if let Some(status) = status.filter(|status| *status != before.status) {
                self.set_status(
                    pen,
                    item,
                    status,
                    by_person,
                    &[status, fields["note"].as_str().unwrap_or("")],
                );
            }
            if edit != json!({}) {
                self.items[item].edit(pen, &edit);
            }
            if fields["accept"] == true {
                self.items[item].accept(pen);
            }
            changed.extend((self.items[item].changed_at == pen.now).then_some((item, before)));
        }
        let answer = json!({
            "changed": changed.iter().map(|(item, _)| label(*item)).collect::<Vec<_>>(),
            "refused": Vec::from_iter(items.contains(&MISSING).then(|| json!({ "id": "fb_none" }))),
            "undo": (!changed.is_empty()).then(|| holding(&[])),
        });
        self.undos.extend((!changed.is_empty()).then_some((pen.now, changed)));
        Ok(answer)
    }

    fn undo(&mut self, pen: Pen, number: usize) -> Answer {
        let (made_at, items) = (self.undos[number].0, std::mem::take(&mut self.undos[number].1));
        if items.is_empty() {
            return refuse(404, "nothing to undo");
        }
        let (mut changed, mut refused) = (Vec::new(), Vec::new());
        for (number, before) in items {
            let item = &mut self.items[number];
            if item.changed_at != made_at {
                refused.push(json!({ "id": label(number) }));
                continue;
            }
            for field in ["severity", "type"] {
                item.report[field] = before.report[field].clone();
            }
            (item.status, item.trusted, item.holder) = (before.status, before.trusted, before.holder);
            (item.verified, item.was_reopened) = (before.verified, before.was_reopened);
            item.is_asked_to_reopen &= item.status == "verified";
            item.record(pen, &["Undone"]);
            // So that the change before this one can be undone in its turn.
            item.changed_at = before.changed_at;
            changed.push(label(number));
        }
        Ok(json!({ "changed": changed, "refused": refused, "undo": null }))
    }

    /// A duplicate stands for the item that it is merged into, while the two are in one project.
    pub fn survivor(&self, item: usize) -> usize {
        let project = |item: usize| &self.items[item].report["project"];
        self.items[item].merged_into.filter(|into| project(*into) == project(item)).unwrap_or(item)
    }

    pub fn duplicates(&self, of: usize) -> Vec<usize> {
        self.those(|item| item.merged_into == Some(of))
    }

    pub fn those(&self, fits: impl Fn(&Item) -> bool) -> Vec<usize> {
        (0..self.items.len()).filter(|item| fits(&self.items[*item])).collect()
    }
}
