//! Holds the store to the ledger, reading it as users do.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    ledger::{Fate, Kind, Ledger, Write},
    writer::{FINGERPRINT, ROUTES, SEVERITIES, STATUSES, content_of},
};
use crate::support::*;

/// The hub and the stdio server are those that lived through it all.
pub fn run(scratch: &Scratch, ledger: &Ledger, hub: &Hub, agent: &mut Agent) {
    let mut writes = ledger.writes.lock().unwrap();
    let retries = retry(hub, &mut writes);
    let items: Vec<Value> = listed(hub, "").iter().map(|id| hub.item(id)).collect();
    assert_eq!(scratch.number("SELECT COUNT(*) FROM feedback"), items.len() as i64);

    let landed = check_writes(&writes, &items);
    let kinds: BTreeMap<&str, Kind> = writes.iter().map(|write| (write.mark.as_str(), write.kind)).collect();
    items.iter().for_each(|item| check_trail(item, &kinds));
    check_counts(hub, agent, &items);
    let searches = check_search(hub, &items);
    let files = check_files(scratch, hub, &items);
    if scratch.url().is_none() {
        assert_eq!(scratch.number("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
    }

    let entries = || items.iter().flat_map(|item| list(&item["comments"]));
    let claims = entries().filter(|entry| text(&entry["body"]).starts_with("Claimed")).count();
    println!("{retries:>7} reports that had no answer, or a full disk's, sent again with their retry keys");
    println!("{landed:>7} other writes that were cut off had been stored, whole");
    println!(
        "checked {} items, {} trail entries of which {claims} are claims, {files} files and {searches} searches",
        items.len(),
        entries().count()
    );
}

/// As a producer does, whether or not its first try landed.
fn retry(hub: &Hub, writes: &mut [Write]) -> usize {
    let mut retries = 0;
    for write in writes.iter_mut().filter(|write| write.fate != Fate::Acknowledged) {
        let Some(report) = &write.keyed_report else { continue };
        let reply = hub.send("POST", "/ingest", &[("Idempotency-Key", &write.mark)], report);
        reply.expect(201);
        assert!(
            write.fate == Fate::Unanswered || reply.header("idempotent-replayed").is_empty(),
            "{write:?}"
        );
        (write.fate, retries) = (Fate::Acknowledged, retries + 1);
    }
    retries
}

/// What was acknowledged is there once, and what was refused is not there. Gives how many unanswered writes are.
fn check_writes(writes: &[Write], items: &[Value]) -> usize {
    let mut stored = BTreeMap::<&str, usize>::new();
    for item in items {
        let marks = list(&item["comments"]).iter().map(mark_of_entry).chain([mark_of_item(item)]);
        marks.for_each(|mark| *stored.entry(mark).or_default() += 1);
    }
    let (repeats, others): (Vec<&Write>, Vec<&Write>) =
        writes.iter().partition(|write| write.kind == Kind::Repeat);
    let mut landed = 0;
    for write in others {
        let times = stored.get(write.mark.as_str()).copied().unwrap_or(0);
        match write.fate {
            Fate::Acknowledged => assert_eq!(times, 1, "{write:?}"),
            Fate::Refused | Fate::Failed(_) => assert_eq!(times, 0, "{write:?}"),
            Fate::Unanswered => {
                assert!(times <= 1, "{write:?} was made {times} times");
                landed += times;
            }
        }
    }

    // A repeat leaves only a count.
    let groups: Vec<&Value> = items.iter().filter(|item| item["fingerprint"] == FINGERPRINT).collect();
    let counted = groups.first().map_or(0, |group| group["occurrences"].as_u64().unwrap() as usize);
    let [sure, unsure] = [Fate::Acknowledged, Fate::Unanswered]
        .map(|fate| repeats.iter().filter(|write| write.fate == fate).count());
    assert!(
        groups.len() <= 1 && (sure..=sure + unsure).contains(&counted),
        "{counted} of {sure} and {unsure}"
    );
    landed + counted - sure
}

/// The trail, played from the start, must give the item as it is, and must never hand out what somebody holds.
fn check_trail(item: &Value, kinds: &BTreeMap<&str, Kind>) {
    let (mut status, mut severity, mut body, mut holder, mut commit) = ("open", "p2", "", None, None);
    let mut files = BTreeSet::from_iter(
        (kinds[mark_of_item(item)] == Kind::FileWithScreenshot).then_some("screenshot.png"),
    );
    for entry in list(&item["comments"]) {
        let (mark, words) = (mark_of_entry(entry), text(&entry["body"]));
        let set_by = |field: &str| {
            let line = words.lines().find(|line| line.starts_with(field))?;
            let (before, after) = line.trim_end_matches('.').split_once(" → ")?;
            Some((before.rsplit(' ').next()?, after))
        };
        for (field, value) in [("Status:", &mut status), ("Severity:", &mut severity)] {
            if let Some((before, after)) = set_by(field) {
                assert_eq!(
                    std::mem::replace(value, after),
                    before,
                    "a change has no entry before {entry}: {item}"
                );
            }
        }
        match kinds[mark] {
            Kind::Claim | Kind::Next => {
                assert_eq!(holder.replace(mark), None, "{mark} is a second holder: {item}");
                status = if matches!(status, "open" | "triaged") { "in_progress" } else { status };
            }
            Kind::Release => {
                assert_eq!(
                    holder.take(),
                    entry["author"].as_str(),
                    "{mark} released another's claim: {item}"
                );
                status = if status == "in_progress" { "open" } else { status };
            }
            Kind::Status => holder = holder.filter(|_| !matches!(status, "open" | "triaged")),
            Kind::Edit => {
                assert!(words.ends_with(body), "an edit has no entry before {entry}: {item}");
                body = mark;
            }
            Kind::Link => commit = Some(mark),
            Kind::Attach => assert!(files.insert(mark)),
            Kind::Detach => {
                assert!(files.remove(words.trim_start_matches("Removed ").trim_end_matches('.')), "{item}")
            }
            _ => {}
        }
    }
    let is = json!([
        item["status"],
        item["severity"],
        item["body"],
        item["assignee_agent"],
        item["links"]["commit"]
    ]);
    assert_eq!(is, json!([status, severity, body, holder, commit]), "the trail does not lead to {item}");
    assert_eq!(BTreeSet::from_iter(each(&item["attachments"], "name")), files, "{item}");
}

fn check_counts(hub: &Hub, agent: &mut Agent, items: &[Value]) {
    let statuses = [&STATUSES[..], &["in_progress"]].concat();
    let count = |field: &str, value: &str| items.iter().filter(|item| item[field] == value).count();
    for (field, values) in [("status", &statuses[..]), ("severity", &SEVERITIES), ("route", &ROUTES)] {
        for value in values {
            let page = hub.get(&format!("/feedback?project=shop&limit=1&{field}={value}")).expect(200);
            assert_eq!(page["total"], count(field, value), "{field} {value}");
        }
    }
    let stats = agent.call("get_stats", json!({}));
    assert_eq!(stats["total"], items.len());
    for status in statuses {
        assert_eq!(
            stats["projects"][0]["by_status"][status].as_u64().unwrap_or(0),
            count("status", status) as u64
        );
    }
}

/// Every word of every title and comment finds exactly the items that have it. Gives the number of words.
fn check_search(hub: &Hub, items: &[Value]) -> usize {
    let mut tagged = BTreeMap::<&str, BTreeSet<String>>::new();
    for item in items {
        let texts = each(&item["comments"], "body").into_iter().chain([text(&item["title"])]);
        for tag in texts.flat_map(str::split_whitespace).filter(|word| word.starts_with("tag")) {
            tagged.entry(tag).or_default().insert(text(&item["id"]).into());
        }
    }
    for (tag, ids) in &tagged {
        assert_eq!(listed(hub, tag), *ids, "{tag}");
    }
    tagged.len()
}

/// Each attachment has its bytes, and the disk has no others. Gives their number.
fn check_files(scratch: &Scratch, hub: &Hub, items: &[Value]) -> usize {
    let mut files = 0;
    for item in items {
        for file in list(&item["attachments"]) {
            let mark =
                if file["name"] == "screenshot.png" { mark_of_item(item) } else { text(&file["name"]) };
            assert!(hub.get(text(&file["url"])).bytes == content_of(mark), "{file}");
            files += 1;
        }
    }
    // The next hub to start clears away what the last one left.
    let _next = scratch.hub();
    eventually("only attachments' files are kept", || {
        (scratch.kept_files("blobs").len() == files).then_some(())
    });
    files
}

fn listed(hub: &Hub, search: &str) -> BTreeSet<String> {
    let (mut ids, mut offset) = (BTreeSet::new(), Some(0));
    while let Some(start) = offset {
        let page = hub.get(&format!("/feedback?view=pins&limit=1000&offset={start}&q={search}")).expect(200);
        ids.extend(each(&page["items"], "id").into_iter().map(str::to_owned));
        offset = page["next_offset"].as_u64();
    }
    ids
}

fn mark_of_item(item: &Value) -> &str {
    text(&item["title"]).split(' ').next().unwrap()
}

fn mark_of_entry(entry: &Value) -> &str {
    let words = text(&entry["body"]);
    if words.starts_with("Released") { words.lines().last().unwrap() } else { text(&entry["author"]) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
