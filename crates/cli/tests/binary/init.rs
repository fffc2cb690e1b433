//! `loopback init`, on repos as people have them.

use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::support::*;

const FILES: &[&str] = &[
    ".agents/skills/cancel-loop/SKILL.md",
    ".agents/skills/loopback/SKILL.md",
    ".claude/settings.json",
    ".claude/skills/cancel-loop/SKILL.md",
    ".claude/skills/loopback/SKILL.md",
    ".codex/config.toml",
    ".gemini/commands/cancel-loop.toml",
    ".gemini/commands/loopback.toml",
    ".gemini/settings.json",
    ".mcp.json",
    "AGENTS.md",
    "CLAUDE.md",
    "GEMINI.md",
];

/// A Git repo called `shop`, in a home folder of its own.
pub struct Repo {
    pub scratch: Scratch,
    pub root: PathBuf,
}

impl Repo {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Scratch::new();
        let repo = Self { root: scratch.folder().join("shop"), scratch };
        fs::create_dir_all(repo.root.join(".git")).unwrap();
        files.iter().for_each(|(name, text)| repo.write(name, text));
        repo
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    /// With the binary, and nothing else, on the PATH.
    pub fn command(&self) -> std::process::Command {
        let mut command = self.scratch.command();
        command
            .current_dir(&self.root)
            .env("PATH", Path::new(env!("CARGO_BIN_EXE_loopback")).parent().unwrap());
        command
    }

    fn try_init(&self, flags: &[&str]) -> Ran {
        self.command().arg("init").args(flags).output().unwrap().into()
    }

    pub fn init(&self, flags: &[&str]) -> String {
        let ran = self.try_init(flags);
        assert!(ran.ok && ran.stderr.is_empty(), "{}", ran.stderr);
        ran.stdout
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let name = |path: &Path| path.strip_prefix(&self.root).unwrap().to_str().unwrap().to_owned();
        files_under(&self.root).iter().map(|path| (name(path), fs::read(path).unwrap())).collect()
    }
}

#[test]
fn a_preview_writes_nothing_and_a_second_run_changes_nothing() {
    let repo = Repo::with(&[("src/main.js", "")]);
    let own = repo.files();
    let preview = repo.init(&[]);
    assert_has(&preview, "+++ b/.mcp.json\n");
    assert_has(&preview, "--write");
    assert_eq!(repo.files(), own);

    let output: Ran =
        repo.command().current_dir(repo.root.join("src")).args(["init", "--write"]).output().unwrap().into();
    assert_has(&output.stdout, r#"<script src="http://127.0.0.1:7077/widget.js" data-project="shop">"#);
    let written = repo.files();
    assert_eq!(written.keys().filter(|name| !own.contains_key(*name)).collect::<Vec<_>>(), FILES);
    for text in written.values().map(|bytes| String::from_utf8_lossy(bytes)) {
        assert!(
            !text.contains(repo.scratch.folder().to_str().unwrap()) && !text.contains("target/"),
            "{text}"
        );
    }
    assert_eq!(repo.json(".mcp.json")["mcpServers"]["loopback"]["timeout"], 3_600_000);
    assert_eq!(repo.json(".gemini/settings.json")["context"]["fileName"], json!(["GEMINI.md", "AGENTS.md"]));

    assert!(!repo.init(&["--write"]).contains("created"));
    assert_eq!(repo.files(), written);
    repo.init(&["--remove"]);
    assert_eq!(repo.files(), written);
    repo.init(&["--remove", "--write"]);
    assert_eq!((repo.files(), fs::read_dir(&repo.root).unwrap().count()), (own, 2));
}

#[test]
fn one_playbook_reaches_every_place() {
    let repo = Repo::with(&[]);
    repo.init(&["--project", "Café 2", "--write"]);
    // A later run keeps the name.
    repo.init(&["--write"]);
    let mut agent = Agent::start_without_handshake(&mut repo.scratch.command());
    let greeting = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "t", "version": "1" } });
    let instructions = agent.request("initialize", greeting)["instructions"].take();
    agent.write(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
    assert_eq!(each(&agent.request("prompts/list", json!({}))["prompts"], "name"), ["work_queue"]);
    let prompt =
        agent.request("prompts/get", json!({ "name": "work_queue", "arguments": { "project": "Café 2" } }));
    let playbook = text(&prompt["messages"][0]["content"]["text"]).trim_end_matches("\nBegin now.");

    assert_has(playbook, "project `Café 2`");
    for name in ["AGENTS.md", FILES[1], FILES[4], FILES[7]] {
        assert_has(&repo.read(name), playbook);
    }
    assert_has(text(&instructions), playbook.split_once("\n2. ").unwrap().1);
    let tools = agent.request("tools/list", json!({}));
    for named in playbook.split('`').filter(|word| word.starts_with("loopback_")) {
        assert!(each(&tools["tools"], "name").contains(&named), "{named}");
    }
    assert_has(&repo.try_init(&["--project", "!{rm -rf}"]).stderr, "cannot be in the name");
}

#[test]
fn json_keeps_its_comments_layout_and_line_ends() {
    let own = "\u{feff}// ours\r\n{\r\n\t\"mcpServers\": {\r\n\t\t\"db\": { \"command\": \"x\" }, /* why */\r\n\t},\r\n}\r\n";
    let repo = Repo::with(&[
        (".gemini/settings.json", own),
        (".mcp.json", ""),
        ("AGENTS.md", "Mixed\nends\r\nhere\r\n"),
    ]);
    fs::set_permissions(repo.root.join(".gemini/settings.json"), PermissionsExt::from_mode(0o640)).unwrap();
    repo.init(&["--write"]);

    let settings = repo.read(".gemini/settings.json");
    assert!(settings.starts_with(&own[..own.find("\t},").unwrap()]), "{settings}");
    assert_has(&settings, "\r\n\t\t\"loopback\": {\r\n\t\t\t\"command\": \"loopback\",\r\n");
    assert_eq!(settings.matches('\n').count(), settings.matches("\r\n").count());
    assert_eq!(
        fs::metadata(repo.root.join(".gemini/settings.json")).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert_eq!(repo.json(".mcp.json")["mcpServers"]["loopback"]["args"], json!(["mcp"]));
    assert!(
        repo.read("AGENTS.md").starts_with("Mixed\nends\r\nhere\r\n\r\n<!-- loopback:queue:begin -->\r\n")
    );
}

#[test]
fn toml_has_one_live_entry_however_it_was_spelled() {
    let old = r#"command = "npx", args = ["-y", "loopback-mcp-server"]"#;
    for own in [
        "[mcp_servers.\"loopback\"] # ours\ncommand = \"npx\" # why\nargs = ['-y', 'loopback-mcp-server']\n"
            .into(),
        format!("[mcp_servers]\nloopback = {{ {old} }} # ours\n"),
        format!("mcp_servers = {{ 'loopback' = {{ {old} }} }} # ours\n"),
        "mcp_servers = { db = { command = \"x\" } } # ours\n".into(),
        "mcp_servers.db.command = \"x\" # ours\n".into(),
        "mcp_servers.loopback.command = \"loopback-mcp-server\" # ours\n".into(),
        "[mcp_servers.loopback.env] # ours\nA = \"1\"\n".into(),
        "# [mcp_servers.loopback] # ours\n# command = \"npx\"\n".into(),
    ] {
        let repo = Repo::with(&[(".codex/config.toml", &own)]);
        let parsed = || repo.read(".codex/config.toml").parse::<toml_edit::DocumentMut>().unwrap();
        repo.init(&["--agents", "codex", "--write"]);
        let (document, written) = (parsed(), repo.read(".codex/config.toml"));
        let entry = &document["mcp_servers"]["loopback"];
        assert_eq!(
            (entry["command"].as_str(), entry["required"].as_bool()),
            (Some("loopback"), Some(true)),
            "{written}"
        );
        assert_eq!(written.matches('#').count(), own.matches('#').count(), "{written}");
        assert!(!repo.root.join(".mcp.json").exists());

        repo.init(&["--remove", "--write"]);
        let is_registered = fs::exists(repo.root.join(".codex/config.toml")).unwrap()
            && parsed().get("mcp_servers").and_then(|servers| servers.get("loopback")).is_some();
        assert_eq!(is_registered, own.contains(".env"), "{own}");
        assert_eq!(repo.read(".codex/config.toml").matches('#').count(), own.matches('#').count(), "{own}");
    }
}

#[test]
fn a_linked_instructions_file_gets_one_playbook_and_no_import_of_itself() {
    for (link, target) in [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")] {
        for files in [&[(target, "Ours.\n")][..], &[]] {
            let repo = Repo::with(files);
            symlink(target, repo.root.join(link)).unwrap();
            repo.init(&["--write"]);
            let text = repo.read(link);
            assert_eq!(
                (text.matches("loopback:queue:begin").count(), text.contains("@AGENTS.md")),
                (1, false)
            );
            assert!(repo.root.join(link).is_symlink());
        }
    }
}

#[test]
fn a_file_that_cannot_be_understood_is_untouched() {
    for (name, own, reason) in [
        ("AGENTS.md", "Ours.\n<!-- loopback:queue:begin -->\nMore of ours.\n", "line 2 has the begin marker"),
        ("AGENTS.md", "<!-- loopback:queue:end -->\n<!-- loopback:queue:begin -->\n", "on lines 1, 2"),
        (".mcp.json", "{\n\"a\": 1\n\"b\": 2}", "does not parse as JSON"),
        (".mcp.json", r#"{"mcpServers": []}"#, "mcpServers is not a JSON object"),
        (".mcp.json", r#"{"mcpServers": {}, "mcpServers": {}}"#, "twice"),
        (".codex/config.toml", "a = 1\n[broken\n", "on line 2"),
    ] {
        let repo = Repo::with(&[(name, own)]);
        let ran = repo.try_init(&["--write"]);
        assert!(!ran.ok);
        assert_has(&ran.stderr, &format!("{name} is untouched"));
        assert_has(&ran.stderr, reason);
        assert_eq!(repo.read(name), own);
        assert!(repo.root.join("GEMINI.md").exists());
    }
    let repo = Repo::with(&[("../elsewhere.json", "{}")]);
    symlink("../elsewhere.json", repo.root.join(".mcp.json")).unwrap();
    assert_has(&repo.try_init(&["--write"]).stderr, "leads out of the repo");
    assert_eq!(repo.read(".mcp.json"), "{}");
}

#[test]
fn what_0_9_4_wrote_is_upgraded_and_what_lost_its_mark_is_left() {
    let servers = json!({ "mcpServers": { "loopback": {
        "command": "npx", "args": ["-y", "loopback-mcp-server@0.9.4", "--db", "q.db"], "env": { "A": "1" },
    } } });
    let repo = Repo::with(&[
        (
            "AGENTS.md",
            "Above.\n<!-- loopback:queue:begin -->\nOld words, for project `till`.\n<!-- loopback:queue:end -->\nBelow.\n",
        ),
        ("CLAUDE.md", "@AGENTS.md\n"),
        (".mcp.json", &format!("{servers:#}")),
        (FILES[4], "<!-- generated by `loopback-mcp-server init` -->\nOld words."),
        (FILES[1], "My own skill."),
    ]);
    assert_has(&repo.init(&["--write"]), "so it is yours");
    let playbook = repo.read("AGENTS.md");
    assert!(
        playbook.starts_with("Above.\n<!--")
            && playbook.ends_with("-->\nBelow.\n")
            && !playbook.contains("Old words")
    );
    assert_has(&repo.read(FILES[4]), "project `till`");
    let entry = &repo.json(".mcp.json")["mcpServers"]["loopback"];
    assert_eq!(
        [&entry["command"], &entry["args"], &entry["env"]],
        [&json!("loopback"), &json!(["mcp", "--db", "q.db"]), &json!({ "A": "1" })]
    );

    assert_has(&repo.init(&["--remove", "--write"]), "has settings of yours");
    assert_eq!(
        [FILES[1], "CLAUDE.md", "AGENTS.md"].map(|name| repo.read(name)),
        ["My own skill.", "@AGENTS.md\n", "Above.\nBelow.\n"]
    );
}

#[test]
fn a_project_is_renamed_only_when_asked_and_then_everywhere() {
    let repo = Repo::with(&[]);
    repo.init(&["--project", "till", "--write"]);
    let own: Vec<String> = repo
        .read("AGENTS.md")
        .lines()
        .filter(|line| !line.starts_with(['<', '#']))
        .map(str::to_owned)
        .collect();
    repo.write("AGENTS.md", &own.join("\n"));
    let taken_over = repo.files();
    repo.init(&["--write"]);
    assert_eq!(repo.files(), taken_over);

    assert_has(
        &repo.try_init(&["--project", "cart", "--agents", "claude", "--write"]).stderr,
        "cart takes the place of till",
    );
    assert_has(&repo.read(FILES[7]), "project `cart`");
}

#[test]
fn removing_one_client_leaves_the_playbook_to_the_others() {
    let repo = Repo::with(&[]);
    repo.init(&["--write"]);
    repo.init(&["--agents", "claude,gemini", "--remove", "--write"]);
    assert_eq!(repo.files().keys().collect::<Vec<_>>(), [FILES[0], FILES[1], FILES[5], "AGENTS.md"]);
}

#[test]
fn global_registers_in_the_home_folder_alone() {
    let own = "{\n  \"numStartups\": 3\n}";
    let repo = Repo::with(&[("../.claude.json", own)]);
    repo.init(&["--global", "--write"]);
    assert_eq!(repo.json("../.claude.json")["mcpServers"]["loopback"]["command"], "loopback");
    assert_has(&repo.read("../.codex/config.toml"), "[mcp_servers.loopback]");
    assert_eq!(repo.json("../.gemini/settings.json").get("context"), None);
    assert!(repo.files().is_empty());

    repo.init(&["--global", "--remove", "--write"]);
    assert_eq!(repo.read("../.claude.json"), own);
    assert_eq!(files_under(repo.scratch.folder()).len(), 1);
}

#[test]
fn a_command_that_is_not_on_the_path_is_named_with_its_mend() {
    let repo = Repo::with(&[]);
    let ran: Ran = repo.command().env("PATH", "").args(["init", "--write"]).output().unwrap().into();
    assert!(ran.ok);
    assert_has(&ran.stderr, "`loopback` is not on the PATH");
    assert_has(&ran.stderr, "cargo install");
    assert_eq!(repo.json(".mcp.json")["mcpServers"]["loopback"]["command"], "loopback");
}

#[test]
fn the_tag_suits_the_framework() {
    for (packages, sign) in [
        (json!({ "vite": "8" }), r#"apply: "serve""#),
        (json!({ "vite": "8", "@sveltejs/kit": "2" }), "<svelte:head>"),
        (json!({ "vite": "8", "@react-router/dev": "7" }), "import.meta.env.DEV &&"),
        (json!({ "next": "16" }), "process.env.NODE_ENV"),
        (json!({ "nuxt": "4" }), "$development"),
        (json!({}), "location.hostname"),
    ] {
        let repo =
            Repo::with(&[("package.json", &format!("\u{feff}{}", json!({ "devDependencies": packages })))]);
        assert_has(&repo.init(&[]), sign);
    }
}

#[test]
fn this_repo_is_set_up_as_init_would() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let repo = Repo::with(&[]);
    for name in FILES {
        repo.write(name, &fs::read_to_string(root.join(name)).unwrap());
    }
    let committed = repo.files();
    repo.init(&["--remove", "--write"]);
    repo.init(&["--project", "loopback", "--write"]);
    assert!(
        repo.files() == committed,
        "run `loopback init --remove --write`, and then `loopback init --project loopback --write`"
    );
}

#[test]
fn adding_the_checkpoint_does_not_repeat_the_steps_of_setting_up() {
    let (repo, step) = (Repo::with(&[]), "Load the widget");
    assert_has(&repo.init(&["--checkpoint"]), step);
    repo.init(&["--write"]);
    let said = repo.init(&["--checkpoint", "--write"]);
    assert_has(&said, "Each finished turn now waits");
    assert!(!said.contains(step), "{said}");
}
