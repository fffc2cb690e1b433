//! `loopback doctor`, against real hubs, servers and a browser.

use std::{env, net::TcpListener};

use serde_json::{Value, json};

use crate::{init::Repo, support::*};

/// Each check as "state: detail mend", by its name. No browser is in reach unless `variables` give one.
fn diagnose(repo: &Repo, port: &str, variables: &[(&str, String)]) -> Value {
    let mut command = repo.command();
    let output =
        command.envs(variables.iter().cloned()).args(["doctor", "--json", "--port", port]).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["ok"], output.status.success());
    let line = |check: &Value| {
        assert_eq!(check["state"] == "failed", check["mend"].is_string());
        let mend = check["mend"].as_str().unwrap_or_default();
        (
            text(&check["name"]).to_owned(),
            format!("{}: {} {mend}", text(&check["state"]), text(&check["detail"])),
        )
    };
    result["checks"].as_array().unwrap().iter().map(line).collect()
}

fn port_of(hub: &Hub) -> &str {
    hub.address().rsplit(':').next().unwrap()
}

#[test]
fn each_mend_leads_to_a_sound_set_up() {
    let repo = Repo::with(&[]);
    let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let found = diagnose(&repo, &free, &[]);
    assert_has(text(&found["Hub"]), "loopback serve");
    assert_has(text(&found["Codex"]), "loopback init --write");
    assert_has(text(&found["Browser"]), "Install one");
    assert!(!repo.scratch.db().exists());

    repo.init(&["--write"]);
    let hub = repo.scratch.hub();
    hub.send("GET", "/feedback?project=shpo", &[("Origin", "http://localhost:5173")], "");
    assert_has(text(&diagnose(&repo, port_of(&hub), &[])["Widget"]), "called in as \"shpo\"");

    hub.send("GET", "/feedback?view=pins&project=shop", &[("Origin", "http://localhost:5173")], "");
    // Doctor starts what the registrations name, and never a client.
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_loopback")).parent().unwrap();
    let names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    let browser = env::var("LOOPBACK_BROWSER")
        .ok()
        .or_else(|| names.iter().find_map(|name| Some(which::which(name).ok()?.display().to_string())));
    let variables =
        [("PATH", format!("{}:/usr/bin:/bin", folder.display())), ("LOOPBACK_BROWSER", browser.unwrap())];
    let found = diagnose(&repo, port_of(&hub), &variables);
    assert!(found.as_object().unwrap().values().all(|line| text(line).starts_with("ok: ")), "{found:#}");
}

#[test]
fn a_registration_is_judged_by_starting_it() {
    let repo = Repo::with(&[]);
    let hub = repo.scratch.hub();
    for (entry, sign) in [
        (json!({ "command": "/no/loopback" }), "cannot be found"),
        (
            json!({ "command": "/bin/sh", "args": ["-c", "echo no licence >&2"] }),
            "does not speak MCP. It said: no licence",
        ),
        (json!({ "command": "loopback", "args": ["mcp", "--bad"] }), "unexpected argument"),
        (json!({ "command": "npx", "args": ["-y", "loopback-mcp-server"] }), "which this replaces"),
        (json!({ "command": "loopback", "args": ["--db", "other.db"], "timeout": 1 }), "another store"),
        (json!({ "command": "loopback" }), "no timeout"),
        (
            json!({ "url": format!("http://{}/mcp", hub.address()), "timeout": 1 }),
            "ok: .mcp.json names the hub",
        ),
    ] {
        repo.write(".mcp.json", &json!({ "mcpServers": { "loopback": entry } }).to_string());
        let found = diagnose(&repo, port_of(&hub), &[]);
        assert_has(text(&found["Claude Code"]), sign);
        assert_has(text(&found["Codex"]), "skipped");
    }
    repo.write(".claude/settings.local.json", r#"{"disabledMcpjsonServers": ["loopback"]}"#);
    repo.write(".gemini/settings.json", r#"{"mcp": {"allowed": ["other"]}, "mcpServers": {"loopback": {}}}"#);
    let found = diagnose(&repo, port_of(&hub), &[]);
    assert_has(text(&found["Claude Code"]), "disabledMcpjsonServers in .claude/settings.local.json");
    assert_has(text(&found["Gemini CLI"]), "mcp.allowed");
}

#[test]
fn a_hub_on_another_store_and_a_broken_store_are_found() {
    let (repo, other) = (
        Repo::with(&[("../loopback.db", "This is no database, but a note of some length.")]),
        Scratch::on_file(),
    );
    let hub = other.hub();
    let found = diagnose(&repo, port_of(&hub), &[]);
    assert_has(text(&found["Store"]), "failed: Cannot open the store");
    assert_has(text(&found["Hub"]), "not the store above");
}

#[test]
fn codex_hands_on_a_database_password_that_is_not_in_the_url() {
    let (repo, database) = (Repo::with(&[]), Scratch::on_postgres());
    repo.init(&["--write", "--agents", "codex"]);
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_loopback")).parent().unwrap();
    let variables = [
        ("PATH", folder.display().to_string()),
        ("LOOPBACK_DB", database.url().unwrap().replace(":p%40ss-hunter2", "")),
        ("PGPASSWORD", cluster::PASSWORD.into()),
    ];
    let found = diagnose(&repo, port_of(&database.hub()), &variables);
    assert_has(text(&found["Codex"]), "ok: ");
}

#[test]
fn a_store_that_is_joined_to_its_flag_is_seen_and_keeps_its_password() {
    let repo = Repo::with(&[]);
    let (hub, database) = (repo.scratch.hub(), Scratch::on_postgres());
    let flag = format!("--db={}", database.url().unwrap());
    for (command, said) in [(env!("CARGO_BIN_EXE_loopback"), "another store"), ("./gone", "cannot be found")]
    {
        let entry = json!({ "command": command, "args": ["mcp", flag], "timeout": 1 });
        repo.write(".mcp.json", &json!({ "mcpServers": { "loopback": entry } }).to_string());
        let found = diagnose(&repo, port_of(&hub), &[]);
        assert_has(text(&found["Claude Code"]), said);
        assert!(!found.to_string().contains("hunter2"), "{found:#}");
    }
}

#[test]
fn a_hub_that_wants_a_token_may_be_given_a_named_one() {
    let repo = Repo::with(&[]);
    let hub =
        Hub::start(repo.scratch.command().env("LOOPBACK_TOKEN", "a-token-of-the-hubs-own").arg("serve"));
    assert_has(text(&diagnose(&repo, port_of(&hub), &[])["Hub"]), "loopback token create");
    let named = repo.scratch.output(&["token", "create", "ann", "--role", "read"]);
    let found = diagnose(&repo, port_of(&hub), &[("LOOPBACK_TOKEN", named.trim().into())]);
    assert_has(text(&found["Hub"]), "ok: ");
}
