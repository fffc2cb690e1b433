//! An arranged item as text. Everything that came from outside is inside a fence.

use loopback_core::{
    failures::request_line,
    json::{plain, push_plain},
    text::{fence, quoted},
};
use serde_json::Value;

pub fn render(item: &Value) -> String {
    let word = |name: &str| item[name].as_str().unwrap_or_default();
    let mut text =
        format!("# {} · {} · {} · {}\n", word("id"), word("severity"), word("type"), word("status"));
    for sentence in
        [word("warning"), word("notice"), word("advice")].into_iter().filter(|sentence| !sentence.is_empty())
    {
        text += &format!("{sentence}\n");
    }
    let sections = [
        ("Title", word("title").to_owned()),
        ("The reporter's latest follow-up", word("follow_up").to_owned()),
        ("Source (captured, from the element outward)", lines(&item["source_locations"], push_plain)),
        ("What failed (captured, newest first)", what_failed(item)),
        ("The exception behind it (captured, innermost frame first)", joined_exceptions(item)),
        ("Exception (captured, innermost frame first)", word("exception").to_owned()),
        ("The element (captured)", element(&item["extra"])),
        ("Where", labelled(item, &["url", "route", "dom_selector", "project"])),
        ("The reporter's words", word("body").to_owned()),
        ("Steps", lines(&item["repro_steps"], push_plain)),
        ("Attachments (copy an asset from path to target_path; a reference never ships)", attachments(item)),
        ("Other context (captured)", extra(item)),
        ("Console (captured)", lines(&item["console"], push_plain)),
        ("Network (captured)", lines(&item["network"], |text, request| *text += &request_line(request))),
        ("Linked change", labelled(&item["links"], &["repo", "branch", "commit", "pr_url", "diff_summary"])),
        ("The latest replay", labelled(&item["proofs"][0], &["outcome", "created_at", "commit", "reasons"])),
        ("Record", labelled(item, RECORD)),
    ];
    text.reserve(sections.iter().map(|(heading, content)| heading.len() + content.len() + 20).sum());
    for (heading, content) in sections.iter().filter(|(_, content)| !content.is_empty()) {
        text.extend(["\n## ", heading, "\n", &fence(content), "\n"]);
    }
    if !entries(&item["comments"]).is_empty() {
        text += "\n## Trail (oldest first)\n";
    }
    for comment in entries(&item["comments"]) {
        let (at, author) = (plain(&comment["created_at"]), quoted(&plain(&comment["author"])));
        // Before the author, whose name could otherwise end as if a token followed.
        let token = comment["token"]
            .as_str()
            .map(|name| format!(", with the token {}", quoted(name)))
            .unwrap_or_default();
        text += &format!("{at}{token}, by {author}\n{}\n", fence(&plain(&comment["body"])));
    }
    if let Some(truncated) = item.get("truncated") {
        let parts: Vec<String> = entries(&truncated["parts"]).iter().map(plain).collect();
        text += &format!("\nTruncated: {}. {}\n", parts.join(", "), plain(&truncated["hint"]));
    }
    text.truncate(text.trim_end().len());
    text
}

/// The keys of `extra` that describe what was pinned.
pub const ELEMENT_KEYS: &[&str] = &["element", "element_html", "selection", "area", "elements"];

const RECORD: &[&str] = &[
    "source",
    "reporter",
    "origin",
    "created_at",
    "updated_at",
    "occurrences",
    "last_seen_at",
    "duplicates",
    "assignee_agent",
    "lease_expires_at",
    "awaits_reply",
    "held_messages",
    "resolution",
    "verified_by",
    "screenshot_path",
    "replay_url",
];

fn what_failed(item: &Value) -> String {
    let requests = entries(&item["failures"]).iter().map(|failure| {
        let others = failure.as_object().into_iter().flatten();
        let others =
            others.filter(|(name, _)| !["method", "url", "status", "ms", "body"].contains(&name.as_str()));
        let mut lines = vec![request_line(failure)];
        lines.extend(others.map(|(name, value)| format!("{name}: {}", plain(value))));
        lines.extend(failure.get("body").map(plain).filter(|body| !body.is_empty()));
        lines.join("\n")
    });
    requests.chain(entries(&item["errors"]).iter().map(plain)).collect::<Vec<_>>().join("\n\n")
}

fn joined_exceptions(item: &Value) -> String {
    entries(&item["joined_exceptions"]).iter().map(plain).collect::<Vec<_>>().join("\n\n")
}

fn element(extra: &Value) -> String {
    let Some(facts) = extra["element"].as_object() else { return labelled(extra, ELEMENT_KEYS) };
    let facts = facts.iter().map(|(name, value)| match value.as_object() {
        Some(parts) => {
            let parts: Vec<String> =
                parts.iter().map(|(part, value)| format!("{part}: {}", plain(value))).collect();
            format!("{name}: {{ {} }}", parts.join("; "))
        }
        None => format!("{name}: {}", plain(value)),
    });
    facts.chain([labelled(extra, &ELEMENT_KEYS[1..])]).collect::<Vec<_>>().join("\n").trim_end().into()
}

fn attachments(item: &Value) -> String {
    let described = entries(&item["attachments"]).iter();
    let described =
        described.map(|file| labelled(file, &["name", "intent", "target_path", "path", "mime", "size"]));
    described.collect::<Vec<_>>().join("\n\n")
}

fn extra(item: &Value) -> String {
    let is_shown_above = |response: &Value| {
        let holds_all_of = |failure: &Value| {
            response
                .as_object()
                .is_some_and(|fields| fields.iter().all(|(name, value)| failure[name] == *value))
        };
        entries(&item["failures"]).iter().any(holds_all_of)
    };
    let fields =
        item["extra"].as_object().into_iter().flatten().filter(|(name, value)| match name.as_str() {
            "failed_responses" => {
                !value.as_array().is_some_and(|responses| responses.iter().all(is_shown_above))
            }
            "source" => {
                value.as_array().is_none_or(|places| places.len() != entries(&item["source_locations"]).len())
            }
            name => !ELEMENT_KEYS.contains(&name),
        });
    fields.map(|(name, value)| format!("{name}: {}", plain(value))).collect::<Vec<_>>().join("\n")
}

fn labelled(fields: &Value, names: &[&str]) -> String {
    let mut text = String::new();
    for (name, value) in names.iter().filter_map(|name| Some((name, fields.get(name)?))) {
        text.reserve(128);
        text.extend([name, ": "]);
        push_plain(&mut text, value);
        text.push('\n');
    }
    text.pop();
    text
}

fn lines(list: &Value, push_line: fn(&mut String, &Value)) -> String {
    let mut text = String::with_capacity(100 * entries(list).len());
    for entry in entries(list) {
        push_line(&mut text, entry);
        text.push('\n');
    }
    text.pop();
    text
}

fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
