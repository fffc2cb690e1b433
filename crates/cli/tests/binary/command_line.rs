use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use crate::support::*;

#[test]
fn version_and_help_print_and_make_no_file() {
    let scratch = Scratch::on_file();
    for flag in ["--version", "-v"] {
        assert_eq!(scratch.run(&[flag]).stdout, format!("loopback {}\n", env!("CARGO_PKG_VERSION")));
    }
    for flag in ["--help", "-h"] {
        assert_has(&scratch.run(&[flag]).stdout, "--http");
    }
    assert_eq!(files_under(scratch.folder()).len(), 0);
}

#[test]
fn a_bad_argument_or_variable_fails_by_name_before_any_file_is_made() {
    let scratch = Scratch::on_file();
    for (arguments, named) in [
        (&["--prot", "1"][..], "--prot"),
        (&["frobnicate"], "frobnicate"),
        (&["--http", "--port", "99999"], "--port"),
        (&["mcp", "--tools", "nope"], "nope"),
        (&["--port", "1", "serve"], "after the command"),
        (&["allow", "origin", "example.com"], "give a scheme"),
        (&["accept", "fb_1"], "there is no store"),
        (&["--db", "mysql://user:secret@127.0.0.1/queue"], "postgres://"),
        (&["--db", "."], "it is a folder"),
    ] {
        let ran = scratch.run(arguments);
        assert!(!ran.ok && ran.stdout.is_empty(), "{arguments:?}");
        assert_has(&ran.stderr, named);
    }
    for name in ["LOOPBACK_HTTP_PORT", "LOOPBACK_LEASE_SECONDS"] {
        let mut command = scratch.command();
        let ran: Ran =
            command.arg("--http").env("LOOPBACK_HTTP_PORT", "0").env(name, "soon").output().unwrap().into();
        assert_has(&ran.stderr, &format!("{name} must be"));
    }
    assert_eq!(files_under(scratch.folder()).len(), 0);
}

#[test]
fn the_hubs_flags_without_the_hub_draw_a_warning() {
    let ran = Scratch::on_file().run(&["--port", "7099"]);
    assert!(ran.ok && ran.stdout.is_empty());
    assert_has(&ran.stderr, "loopback serve");
}

#[test]
fn a_taken_port_is_named() {
    let (first, second) = (Scratch::on_file(), Scratch::on_file());
    let hub = Hub::start(first.command().arg("--http"));
    let port = hub.url.rsplit(':').next().unwrap();
    let ran: Ran = second.command().arg("--http").env("LOOPBACK_HTTP_PORT", port).output().unwrap().into();
    assert!(!ran.ok && !second.db().exists());
    assert_has(&ran.stderr, &format!("port {port} is already in use by a Loopback hub"));
}

#[test]
fn db_is_in_the_help_of_only_those_commands_that_use_it() {
    let scratch = Scratch::on_file();
    assert_has(&scratch.output(&["list", "--help"]), "--db");
    for command in ["demo", "run", "cancel", "remote relay", "remote enroll", "remote agent"] {
        let words: Vec<&str> = command.split(' ').chain(["--db", "x.db", "--help"]).collect();
        assert!(!scratch.output(&words).contains("--db"), "{command}");
    }
    for words in [["demo", "--db", "x.db"], ["--db", "x.db", "demo"]] {
        assert_has(&scratch.failure(&words), "takes no --db");
    }
}

#[test]
fn the_default_store_is_in_the_home_folder_and_private() {
    let scratch = Scratch::on_file();
    let hub = Hub::start(scratch.command().env("LOOPBACK_DB", "").arg("--http"));
    let id = hub.file(json!({}));
    hub.send("POST", &format!("/feedback/{id}/attachments?name=a.txt"), &[], "secret").expect(201);

    let home = scratch.folder().join(".loopback");
    let files = files_under(&home);
    assert!(files.contains(&home.join("loopback.db-wal")) && files.len() == 6, "{files:?}");
    for path in files.iter().flat_map(|file| [file.as_path(), file.parent().unwrap()]) {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn the_flag_wins_over_the_variable_and_a_tilde_is_home() {
    let scratch = Scratch::on_file();
    Agent::start(scratch.command().args(["mcp", "--tools", "queue", "--db", "~/new folder/é.db"]))
        .submit(json!({}));
    assert!(scratch.folder().join("new folder/é.db").exists() && !scratch.db().exists());
}

#[test]
fn completions_and_the_manual_cover_every_command() {
    let scratch = Scratch::on_file();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&scratch.run(&["completions", shell]).stdout, "export-test");
    }
    let page = scratch.run(&["man"]).stdout;
    assert_has(&page, ".TH loopback 1");
    assert_has(&page, ".SS loopback service install");
    assert!(!page.contains("openapi"));
}
