//! Files, from end to end. `loopback-files` tests each operation's edges.

use std::{fs, os::unix::fs::symlink, process::Command};

use serde_json::json;

use crate::support::*;

#[test]
fn each_tool_works_and_is_logged_without_contents() {
    let site = Site::new();
    let (device, mut bridge) = (site.device("kiosk", &[]), site.bridge());
    site.write("root/app.ini", "\u{feff}[hunter2]\r\nport=1\r\n");
    let calls = [
        ("mkdir", json!({ "path": "logs" }), "made the folder \"logs\""),
        ("write_file", json!({ "path": "logs/a.log", "content": "one\n" }), "wrote 4 bytes to the new file"),
        (
            "write_file",
            json!({ "path": "logs/a.log", "content": "hunter2\n", "append": true }),
            "wrote 8 bytes",
        ),
        (
            "edit_file",
            json!({ "path": "app.ini", "old_string": "hunter2]\nport=1", "new_string": "hunter2]\nport=2" }),
            "1 replacement",
        ),
        (
            "move",
            json!({ "from": "logs/a.log", "to": "logs/b.log" }),
            "moved \"logs/a.log\" to \"logs/b.log\"",
        ),
        ("read_file", json!({ "path": site.path("root/logs/b.log"), "tail": 1 }), "```data\nhunter2\n```"),
        ("stat", json!({ "path": "logs/b.log" }), "is a file of 12 bytes"),
        ("list_dir", json!({}), "\nlogs/"),
        ("glob", json!({ "pattern": "**/*.log" }), "1 path:\n```data\nlogs/b.log\n```"),
        ("grep", json!({ "pattern": "^hunter2", "context": 1 }), "logs/b.log-1-one\nlogs/b.log:2:hunter2"),
        ("remove", json!({ "path": "logs", "recursive": true }), "removed \"logs\", and 1 name under it"),
    ];
    for (tool, arguments, said) in calls.clone() {
        let (structured, words) = bridge.both(tool, arguments);
        assert!(structured.is_object());
        assert_has(&words, said);
        let logged = site.audit("kiosk").pop().unwrap();
        assert_eq!([&logged["operator"], &logged["action"]], ["ops", tool]);
    }
    assert_eq!(site.read("root/app.ini"), "\u{feff}[hunter2]\r\nport=2\r\n");
    bridge.fails("ENOENT", "read_file", json!({ "path": "logs/b.log" }));
    assert!(!json!(site.audit("kiosk")).to_string().contains("hunter2") && !device.log().contains("hunter2"));

    let large = "é".repeat(1_500_000);
    bridge.call("write_file", json!({ "path": "large", "content": large }));
    assert!(site.read("root/large") == large);
}

#[test]
fn info_names_the_real_account_whatever_the_environment_says() {
    let site = Site::new();
    let _device = site.connect(site.enrolled("kiosk").args(["--root", "root"]).env("USER", "somebody-else"));
    let account = String::from_utf8(Command::new("id").arg("-un").output().unwrap().stdout).unwrap();
    assert_eq!(site.bridge().call("info", json!({}))["user"], account.trim());
}

#[test]
fn the_owner_s_terminal_shows_that_a_call_failed() {
    let site = Site::new();
    let (device, mut bridge) = (site.device("kiosk", &[]), site.bridge());
    bridge.fails("EACCES", "read_file", json!({ "path": "../outside" }));
    assert_has(&device.log(), "ops: read_file failed with EACCES");
}

#[test]
fn a_name_of_the_wrong_kind_is_told_for_what_it_is() {
    let site = Site::new();
    let (_device, mut bridge) = (site.device("kiosk", &[]), site.bridge());
    site.write("root/plain", "");
    symlink("gone", site.path("root/broken")).unwrap();
    assert_has(&bridge.both("stat", json!({ "path": "broken" })).1, "is a broken link, to \"gone\"");
    for (code, tool, arguments, said) in [
        ("ENOENT", "read_file", json!({ "path": "broken" }), "leads by a link to gone, which does not exist"),
        ("ENOENT", "list_dir", json!({ "path": "broken" }), "leads by a link to gone, which does not exist"),
        ("ENOTDIR", "list_dir", json!({ "path": "plain" }), "plain is a file, or has one where"),
        ("EISDIR", "write_file", json!({ "path": "new/", "content": "" }), "new/ names a folder"),
    ] {
        assert_has(&bridge.fails(code, tool, arguments), said);
    }
}

#[test]
fn nothing_is_written_through_a_link_that_leaves_the_root() {
    let site = Site::new();
    let (_device, mut bridge) = (site.device("kiosk", &[]), site.bridge());
    fs::create_dir(site.path("outside")).unwrap();
    symlink(site.path("outside"), site.path("root/folder")).unwrap();
    symlink("../outside/new", site.path("root/dangling")).unwrap();
    for path in [
        "folder/new",
        "folder/deeper/new",
        "dangling",
        "../outside/new",
        site.path("outside/new").to_str().unwrap(),
    ] {
        bridge.fails("EACCES", "write_file", json!({ "path": path, "content": "x" }));
    }
    assert_has(
        &bridge.fails("EINVAL", "write_file", json!({ "path": "~/app.conf", "content": "x" })),
        "home folder",
    );
    assert_eq!(fs::read_dir(site.path("outside")).unwrap().count(), 0);
    bridge.fails("EACCES", "download", json!({ "path": "../deny.txt" }));
}

#[test]
fn the_agents_own_files_are_out_of_reach_under_any_root() {
    let site = Site::new();
    site.write("notes.md", "The runbook");
    let device = site.connect(site.enrolled("kiosk").args(["--root", "/", "--notes", "notes.md"]));
    let (mut bridge, own) = (site.bridge(), site.path(".config/loopback/devices/kiosk"));
    let environment = format!("/proc/{}/environ", device.process.0.id());
    for path in [
        own.join("token"),
        own.join("audit.log"),
        site.path("notes.md"),
        env!("CARGO_BIN_EXE_loopback").into(),
        environment.into(),
    ] {
        bridge.fails("EACCES", "read_file", json!({ "path": path }));
        bridge.fails("EACCES", "download", json!({ "path": path }));
    }
    bridge.fails("EACCES", "write_file", json!({ "path": own.join("audit.log"), "content": "" }));
    bridge.fails("EACCES", "move", json!({ "from": site.path(".config"), "to": site.path("moved") }));
    assert_eq!(
        bridge.call("grep", json!({ "pattern": "^eyJ|The runbook", "path": site.path("") }))["matches"],
        json!([])
    );

    let inside = Server::start(site.enrolled("lab").args(["--root", "root", "--log", "root/audit.log"]));
    assert_has(&inside.failure(), "must lie outside the root");
}

#[test]
fn what_cannot_be_logged_is_not_done() {
    let site = Site::new();
    let (_device, mut bridge) = (site.device("kiosk", &["--log", "audit.log"]), site.bridge());
    fs::remove_file(site.path("audit.log")).unwrap();
    fs::create_dir(site.path("audit.log")).unwrap();
    assert_has(
        &bridge.fails("EIO", "write_file", json!({ "path": "a", "content": "" })),
        "does nothing unlogged",
    );
    assert!(files_under(&site.path("root")).is_empty());
}

#[test]
fn a_download_is_checked_saved_and_attached() {
    let site = Site::new();
    let (_device, mut bridge) = (site.device("kiosk", &[]), site.bridge());
    let id = site.scratch.agent().submit(json!({}));
    let large: Vec<u8> = (0..11_000_000_u32).map(|index| (index % 251) as u8).collect();
    site.write("root/core.tar.gz", &large);
    site.write("root/$(x).log", "abc");

    let saved = bridge.call("download", json!({ "path": "$(x).log", "feedback_id": id }));
    assert_eq!(saved["path"], json!(site.path("Downloads/loopback/kiosk/___x_.log")));
    assert_eq!(saved["sha256"], "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    for name in ["core.tar.gz", "core-2.tar.gz"] {
        let saved = bridge.call("download", json!({ "path": "core.tar.gz", "feedback_id": id }));
        assert!(text(&saved["path"]).ends_with(name) && fs::read(text(&saved["path"])).unwrap() == large);
        assert_has(text(&saved["not_attached"]), "at most 10 MB");
    }
    let item = site.scratch.json(&["show", &id]);
    assert_eq!(each(&item["attachments"], "id"), [&saved["attachment_id"]]);
    assert_has(&item.to_string(), "Downloaded 11000000 bytes from kiosk to ");

    bridge.fails("ENOENT", "download", json!({ "path": "core.tar.gz", "feedback_id": "fb_none" }));
    bridge.fails("ENOENT", "download", json!({ "path": "gone" }));
    bridge.fails("EISDIR", "download", json!({ "path": "." }));
    assert_eq!(files_under(&site.path("Downloads")).len(), 3);
}

#[test]
fn a_download_that_breaks_off_leaves_no_file() {
    let site = Site::new();
    let (_device, tap) = (site.device("kiosk", &[]), WireTap::before(&site.url));
    site.write("root/big", "x".repeat(1_000_000) + &"END".repeat(100));
    let token = site.enroll(&["--operator", "ops"]);
    let mut bridge = Bridge::start(site.bridge_command(&token).env("LOOPBACK_RELAY_URL", &tap.url));
    tap.cut_before("END");
    bridge.fails("ECONNRESET", "download", json!({ "path": "big" }));
    assert!(files_under(&site.path("Downloads")).is_empty());
}
