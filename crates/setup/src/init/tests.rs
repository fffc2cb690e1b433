//! `init` and then `--remove` gives back the user's own files, byte for byte.

use std::{collections::BTreeMap, fs, path::Path};

use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed},
};

use super::*;

fn run(root: &Path, direction: Direction) {
    let scope = Scope::Repo { root: root.into(), project: "shop".parse().unwrap() };
    for change in plan(&Request {
        scope,
        clients: Client::ALL.into(),
        command: "loopback".into(),
        direction,
        checkpoint: direction == Direction::Add,
    }) {
        assert_eq!(change.fault, None, "{}", change.name.display());
        change.apply().unwrap();
    }
}

fn snapshot(folder: &Path) -> BTreeMap<PathBuf, String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                snapshot(&path)
            } else {
                [(path.clone(), fs::read_to_string(path).unwrap())].into()
            }
        })
        .collect()
}

/// As some editor saved it, or no file at all.
fn saved(text: impl Strategy<Value = String>) -> impl Strategy<Value = Option<String>> {
    let form = (text, select(&["", "\n", "\n\n"][..]), any::<bool>(), select(&["", "\u{feff}"][..]));
    proptest::option::of(form.prop_map(|(text, end, is_windows, mark)| {
        let text = format!("{mark}{text}{end}");
        if is_windows { text.replace('\n', "\r\n") } else { text }
    }))
}

fn markdown() -> impl Strategy<Value = String> {
    let lines = [
        "# Règles",
        "",
        "  indented  ",
        "@AGENTS.md",
        "`@AGENTS.md`",
        "```",
        "<!-- a note -->",
        "- 日本語\t",
    ];
    proptest::collection::vec(select(lines.to_vec()), 0..6)
        .prop_map(|lines| [vec!["Ours."], lines].concat().join("\n"))
}

fn json_with(members: &'static [&'static str]) -> impl Strategy<Value = String> {
    let layout =
        (select(&["  ", "    ", "\t", ""][..]), select(&["", " // why", " /* why */"][..]), any::<bool>());
    (subsequence(members, 1..=members.len()), layout).prop_map(
        |(members, (indent, comment, has_last_comma))| {
            if indent.is_empty() {
                return format!("{{ {} }}", members.join(", ").replace('\n', " ").replace('~', ""));
            }
            let comma = |index: usize| if has_last_comma || index + 1 < members.len() { "," } else { "" };
            let lines = members
                .iter()
                .enumerate()
                .map(|(index, member)| format!("~{member}{}{comment}\n", comma(index)));
            format!("// mine\n{{\n{}}}", lines.collect::<String>()).replace('~', indent)
        },
    )
}

const SERVERS: &str = "\"mcpServers\": {\n~~\"other\": {\"command\": \"x\", \"args\": [\"é\"]}\n~}";

fn codex() -> impl Strategy<Value = String> {
    let tables = [
        "[mcp_servers.other]\ncommand   = 'x'   # aligned",
        "# [mcp_servers.loopback]\n# command = \"old\"",
        "[profiles.fast]\nlist = [\n  1,\n]",
    ];
    subsequence(tables.to_vec(), 0..=3)
        .prop_map(|tables| [vec!["model = \"m\""], tables].concat().join("\n\n"))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn removal_gives_back_the_users_own_files(
        agents in saved(markdown()),
        claude in saved(markdown()),
        servers in saved(json_with(&["\"$schema\": \"s\"", SERVERS])),
        approvals in saved(json_with(&["\"model\": \"m\"", "\"permissions\": {\n~~\"allow\": [\"Bash(ls)\"]\n~}"])),
        gemini in saved(json_with(&[SERVERS, "\"context\": {\"fileName\": [\"RULES.md\"]}", "\"theme\": \"dark\""])),
        codex in saved(codex()),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let names = ["AGENTS.md", "CLAUDE.md", ".mcp.json", ".claude/settings.json", ".gemini/settings.json", ".codex/config.toml"];
        for (name, text) in names.iter().zip([agents, claude, servers, approvals, gemini, codex]) {
            text.iter().for_each(|text| file::write(&folder.path().join(name), text.as_bytes(), Readers::Anyone).unwrap());
        }
        let own = snapshot(folder.path());

        run(folder.path(), Direction::Add);
        let set_up = snapshot(folder.path());
        for client in Client::ALL {
            let registration = Registration::in_file(client, &client.config_in(folder.path())).unwrap().unwrap();
            prop_assert_eq!(registration.command(), Some("loopback"));
        }
        run(folder.path(), Direction::Add);
        prop_assert_eq!(&snapshot(folder.path()), &set_up);
        run(folder.path(), Direction::Remove);
        prop_assert_eq!(snapshot(folder.path()), own);
    }
}
