//! The merges, in memory. `tests` has the whole of `init` on real files.

mod files;

use std::collections::BTreeSet;

use loopback_fuzzing::{config, damaged};
use proptest::{prelude::*, sample::select};
use serde_json::Value;

use self::files::{NOTE, codex, markdown, settings};
use super::{json, parts::Part};
use crate::{Client, file, playbook};

const COMMAND: &str = "loopback";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Agents,
    Import,
    Servers,
    Approvals,
    Gemini,
    Codex,
}

impl Kind {
    fn part(self) -> Part {
        let registration = |client| Part::Registration { client, is_in_repo: true };
        let with_hook = |part, client| Part::Both(Box::new(part), Box::new(Part::Hook(client)));
        match self {
            Self::Agents => Part::Playbook(playbook::section(&"shop".parse().unwrap())),
            Self::Import => Part::Import,
            Self::Servers => registration(Client::Claude),
            Self::Approvals => with_hook(Part::ClaudeApproval { is_in_repo: true }, Client::Claude),
            Self::Gemini => with_hook(registration(Client::Gemini), Client::Gemini),
            Self::Codex => registration(Client::Codex),
        }
    }

    fn add(self, stored: &str) -> Result<String, String> {
        Ok(file::in_form_of(stored, &self.part().add(Some(&file::plain(stored)), COMMAND)?.text))
    }

    fn remove(self, stored: &str) -> Result<String, String> {
        Ok(file::in_form_of(stored, &self.part().remove(&file::plain(stored), COMMAND)?.text))
    }

    /// Each plain value with the names that lead to it, and each comment. The file must parse.
    fn facts(self, stored: &str) -> BTreeSet<String> {
        let (text, mut facts) = (file::plain(stored), BTreeSet::new());
        if self == Self::Codex {
            let document: toml_edit::DocumentMut =
                text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
            toml_facts("", document.as_item(), &mut facts);
        } else {
            for name in files::SETTINGS {
                let value = json::get(&text, &[name]).unwrap_or_else(|error| panic!("{error}\n{text}"));
                value.inspect(|value| json_facts(name, value, &mut facts));
            }
        }
        facts.extend(text.split_whitespace().filter(|word| word.starts_with(NOTE)).map(String::from));
        facts
    }
}

fn json_facts(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| json_facts(&format!("{path}.{name}"), value, facts))
        }
        Value::Array(values) => values.iter().for_each(|value| json_facts(path, value, facts)),
        plain => drop(facts.insert(format!("{path} = {plain}"))),
    }
}

fn toml_facts(path: &str, item: &toml_edit::Item, facts: &mut BTreeSet<String>) {
    match (item.as_table_like(), item.as_value()) {
        (Some(table), _) => {
            table.iter().for_each(|(name, item)| toml_facts(&format!("{path}.{name}"), item, facts))
        }
        (_, Some(value)) => drop(facts.insert(format!("{path} = {}", value.clone().decorated("", "")))),
        _ => {}
    }
}

/// As some editor saved it.
fn saved(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let form = (
        text,
        select(&["", "\n", "\n\n"][..]),
        select(&["\n", "\n", "\r\n"][..]),
        select(&["", "", "\u{feff}"][..]),
    );
    form.prop_map(|(text, end, line_end, mark)| format!("{mark}{text}{end}").replace('\n', line_end))
}

fn prose() -> impl Strategy<Value = (Kind, String)> {
    (select(&[Kind::Agents, Kind::Import][..]), saved(markdown()))
}

fn configuration() -> impl Strategy<Value = (Kind, String)> {
    let json = (select(&[Kind::Servers, Kind::Approvals, Kind::Gemini][..]), saved(settings()));
    prop_oneof![json, (Just(Kind::Codex), saved(codex()))]
}

/// A file that was set up, and then edited by a careless hand or a merge.
fn spoilt() -> impl Strategy<Value = (Kind, String)> {
    prop_oneof![prose(), configuration()].prop_flat_map(|(kind, own)| {
        let text = damaged(select(vec![kind.add(&own).unwrap(), own]));
        (Just(kind), text.prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn prose_is_only_added_to_and_comes_back_exactly((kind, own) in prose()) {
        prop_assert_eq!(&kind.remove(&own).unwrap(), &own);
        let added = kind.add(&own).unwrap();
        prop_assert!(added.starts_with(&own) && added != own, "{added}");
        prop_assert_eq!(&kind.add(&added).unwrap(), &added);
        prop_assert_eq!(kind.remove(&added).unwrap(), own);
    }

    #[test]
    fn a_section_is_rewritten_in_its_place(before in markdown(), after in markdown()) {
        let with = |part: Part| format!("{before}\n{}{after}", part.add(None, COMMAND).unwrap().text);
        let stale = with(Part::Playbook("An older playbook".into()));
        prop_assert_eq!(Kind::Agents.add(&stale).unwrap(), with(Kind::Agents.part()));
    }

    #[test]
    fn a_configuration_keeps_its_values_and_comments((kind, own) in configuration()) {
        let added = kind.add(&own).unwrap();
        let removed = kind.remove(&added).unwrap();
        prop_assert_eq!(&kind.add(&added).unwrap(), &added);
        prop_assert!(kind.facts(&added).is_superset(&kind.facts(&own)) && kind.facts(&added) != kind.facts(&own), "{added}");
        // An entry that was the user's own stays, with the command that it was given.
        let is_start = |fact: &String| fact.contains(".loopback.command") || fact.contains(".loopback.args");
        let [before, after] = [&own, &removed].map(|text| kind.facts(text));
        prop_assert!(before.is_subset(&after) && after.difference(&before).all(is_start), "{removed}");
    }

    #[test]
    fn a_spoilt_file_is_refused_or_merged_once((kind, text) in spoilt()) {
        if let Ok(added) = kind.add(&text) {
            prop_assert_eq!(kind.add(&added), Ok(added));
        }
        if let Ok(removed) = kind.remove(&text) {
            prop_assert!(kind.remove(&removed).is_ok(), "{removed}");
        }
    }
}
