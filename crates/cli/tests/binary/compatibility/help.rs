//! Every command's `--help` as one text, and what it has lost since an older one.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::*;

const PROMPT: &str = "$ ";

/// What a script may rely on. Wording is no part of it.
#[derive(Default)]
struct Command {
    subcommands: Vec<String>,
    /// Flags with their values' names, arguments with their places, and variables.
    offers: BTreeSet<String>,
    /// For each flag or argument that takes only some values, those.
    choices: BTreeMap<String, Vec<String>>,
    /// Of each of these, one must be given.
    demands: Vec<BTreeSet<String>>,
}

pub fn of_every_command() -> String {
    fn of(scratch: &Scratch, words: &[&str]) -> String {
        let help = scratch.output(&[&words[1..], &["--help"]].concat());
        let below = read(&help).subcommands.into_iter().filter(|name| name != "help");
        below.fold(format!("{PROMPT}{}\n{help}\n", words.join(" ")), |all, name| {
            all + &of(scratch, &[words, &[&name]].concat())
        })
    }
    of(&Scratch::on_file(), &["loopback"])
}

pub fn breaks(old: &str, new: &str) -> Vec<String> {
    let (mut breaks, current) = (Vec::new(), commands(new));
    for (name, old) in commands(old) {
        let Some(new) = current.get(&name) else {
            breaks.push(format!("{name} is gone"));
            continue;
        };
        breaks.extend(old.offers.difference(&new.offers).map(|offer| format!("{name} has lost {offer}")));
        for (subject, kept) in new.choices.iter().filter(|(subject, _)| old.offers.contains(*subject)) {
            if old.choices.get(subject).is_none_or(|values| values.iter().any(|value| !kept.contains(value)))
            {
                breaks.push(format!("{name} takes fewer values for {subject}"));
            }
        }
        let unmet = new.demands.iter().filter(|demand| !old.demands.iter().any(|met| met.is_subset(demand)));
        breaks.extend(unmet.map(|demand| format!("{name} now requires {demand:?}")));
    }
    breaks
}

fn commands(all: &str) -> BTreeMap<String, Command> {
    let (all, start) = (format!("\n{all}"), format!("\n{PROMPT}"));
    let parts = all.split(&start).filter_map(|part| part.split_once('\n'));
    parts.map(|(name, help)| (name.into(), read(help))).collect()
}

fn read(help: &str) -> Command {
    let (mut command, mut heading, mut subject, mut place) = (Command::default(), "", String::new(), 0);
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let entry = line.trim_start();
        let (indent, name) = (line.len() - entry.len(), entry.split("  ").next().unwrap());
        match (indent, heading) {
            (0, _) => {
                heading = line;
                command.demands.extend(line.strip_prefix("Usage: ").into_iter().flat_map(demands));
            }
            (2, "Commands:") => command.subcommands.push(name.into()),
            (2, "Environment:") => {
                let words = entry.split([' ', ',']).filter(|word| !word.is_empty());
                let is_name = |word: &&str| word.len() > 2 && !word.contains(char::is_lowercase);
                command.offers.extend(words.take_while(is_name).map(String::from));
            }
            (2, "Arguments:") => {
                place += 1;
                subject = format!("argument {place}, {}", name.trim_matches(['<', '>', '[', ']', '.']));
                command.offers.insert(subject.clone());
                command.offers.extend(name.ends_with("...").then(|| format!("{subject}, repeated")));
            }
            (2 | 6, _) if name.starts_with('-') => {
                let (flags, value) = name.split_at(name.find(" <").or(name.find(" [")).unwrap_or(name.len()));
                for flag in flags.split(", ").chain(listed(entry, "aliases")).chain(listed(entry, "alias")) {
                    let single = format!("{flag}{}", value.trim_end_matches('.'));
                    command.offers.extend([single, format!("{flag}{value}")]);
                }
                subject = format!("{}{value}", flags.rsplit(", ").next().unwrap());
            }
            _ => {}
        }
        let values: Vec<String> = listed(entry, "possible values").map(String::from).collect();
        command.choices.extend((!values.is_empty()).then(|| (subject.clone(), values)));
    }
    command
}

/// The words of a note such as `[aliases: a, b]`.
fn listed<'a>(entry: &'a str, label: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let note = entry.split_once(&format!("[{label}: ")).and_then(|(_, rest)| rest.split_once(']'));
    note.into_iter().flat_map(|(words, _)| words.split(", "))
}

/// The parts of a usage line that stand outside square brackets.
fn demands(usage: &str) -> Vec<BTreeSet<String>> {
    let mut depth = 0;
    let parts = usage.split(|letter| {
        depth += i32::from(matches!(letter, '<' | '[')) - i32::from(matches!(letter, '>' | ']'));
        letter == ' ' && depth == 0
    });
    let alternatives =
        |part: &str| part.split('|').map(|one| one.trim_matches(['<', '>', '.']).to_owned()).collect();
    parts.filter(|part| part.starts_with(['<', '-'])).map(alternatives).collect()
}

#[test]
fn each_loss_in_the_real_help_is_found_and_additions_pass() {
    let old = std::fs::read_to_string(super::folder_of_releases().join("0.10.0/help.txt")).unwrap();
    for (from, to, expected) in [
        ("Print the result as JSON", "Other words", ""),
        ("      --json ", "      --later <N>  New\n      --json ", ""),
        ("      --json ", "  -j, --json ", ""),
        ("values: on, off]", "values: on, off, auto]", ""),
        ("show [OPTIONS] <ID>", "show [OPTIONS] [ID]", ""),
        ("|--login <URL>>", "|--login <URL>|--all>", ""),
        ("$ loopback token revoke", "$ loopback token end", "loopback token revoke is gone"),
        ("--export-test ", "--export ", "loopback verify has lost --export-test"),
        ("-q, --search", "    --search", "loopback list has lost -q <WORDS>"),
        ("--no]", "--nay]", "loopback ask answer has lost --no"),
        ("--max-time <TIME>", "--max-time <N>", "loopback run has lost --max-time <TIME>"),
        ("--watch ", "--watch <N> ", "loopback work has lost --watch"),
        ("--agents <LIST>...", "--agents <LIST>", "loopback init has lost --agents <LIST>..."),
        ("  <INTO> ", "  <BY>  New\n  <INTO> ", "loopback merge has lost argument 2, INTO"),
        ("  [PROMPT]... ", "  [PROMPT] ", "loopback run has lost argument 1, PROMPT, repeated"),
        ("values: on, off]", "values: on]", "loopback ask checkpoint takes fewer values"),
        ("Only this project", "[possible values: a]", "loopback list takes fewer values for --project"),
        ("list [OPTIONS]", "list [OPTIONS] --project <SLUG>", "loopback list now requires {\"--project\"}"),
        ("<ID|--project", "<--project", "loopback verify now requires"),
        ("HITL_PORT", "LOOPBACK_ASK_PORT", "loopback has lost HITL_PORT"),
    ] {
        assert_has(&old, from);
        let found = breaks(&old, &old.replace(from, to)).join("\n");
        assert!(found.contains(expected) && found.is_empty() == expected.is_empty(), "{from}: {found}");
    }
}
