//! Links that break, and machines that sleep or move.

use std::{fs, process::Command};

use serde_json::json;

use crate::support::*;

const COUNT: &str = "echo once >> count";

fn behind_a_tap() -> (Site, WireTap, Server, Bridge) {
    let site = Site::new();
    let tap = WireTap::before(&site.url);
    let device = site.device("kiosk", &["--allow", "files,run", "--relay", &tap.url]);
    let bridge = site.bridge();
    (site, tap, device, bridge)
}

#[test]
fn a_suspended_device_shows_as_unresponsive_fails_calls_and_recovers() {
    let site = Site::with(&["--heartbeat", "1s"]);
    let (device, mut bridge) = (site.device("kiosk", &["--allow", "run"]), site.bridge());
    bridge.run("true");

    device.process.signal("STOP");
    assert_has(&bridge.fails("ETIMEDOUT", "run", json!({ "command": COUNT })), "The outcome is unknown");
    bridge.until_host_is("unresponsive");
    assert_has(&bridge.fails("ETIMEDOUT", "run", json!({ "command": COUNT })), "Nothing was sent");

    device.process.signal("CONT");
    bridge.until_host_is("online");
    // Nor does a call that was given up run late.
    assert_eq!(bridge.run("ls")["stdout"], "");
}

#[test]
fn a_call_that_hangs_on_the_disk_leaves_its_device_online() {
    let site = Site::with(&["--heartbeat", "1s"]);
    let (_device, mut bridge) = (site.device("kiosk", &["--log", "audit.log"]), site.bridge());
    // Opening a pipe that nobody reads hangs, as a file does on a server that is away.
    let log = site.path("audit.log");
    fs::remove_file(&log).unwrap();
    assert!(Command::new("mkfifo").arg(&log).status().unwrap().success());

    for (tool, arguments) in [("info", json!({})), ("stat", json!({ "path": "." }))] {
        assert_has(&bridge.fails("ETIMEDOUT", tool, arguments), "Nothing was changed");
        bridge.until_host_is("online");
    }

    let _reader = fs::File::open(&log).unwrap();
    fs::remove_file(&log).unwrap();
    assert_eq!(bridge.call("stat", json!({ "path": "." }))["kind"], "directory");
}

#[test]
fn a_command_that_is_cut_off_before_it_arrives_is_not_sent_again() {
    let (site, tap, _device, mut bridge) = behind_a_tap();
    tap.cut_before(COUNT);
    assert_has(&bridge.fails("ECONNRESET", "run", json!({ "command": COUNT })), "The outcome is unknown");
    bridge.until_host_is("online");
    assert_eq!(bridge.run("ls")["stdout"], "");
    assert!(!json!(site.audit("kiosk")).to_string().contains(COUNT));
}

#[test]
fn a_command_that_is_cut_off_after_it_arrives_runs_once_and_to_its_end() {
    let (site, tap, _device, mut bridge) = behind_a_tap();
    let command = format!("{COUNT}; until test -e go; do sleep 0.05; done; echo done >> count");
    let call = bridge.begin("run", json!({ "command": command }));
    eventually("it runs", || (!site.read("root/count").is_empty()).then_some(()));
    tap.cut();
    assert_has(&bridge.failed("ECONNRESET", call), "The outcome is unknown");

    bridge.until_host_is("online");
    bridge.run("touch go");
    eventually("its end is logged", || {
        site.audit("kiosk").into_iter().find(|line| line["call"] == 1 && line["exit_code"] == 0)
    });
    assert_eq!(site.read("root/count"), "once\ndone\n");
}

#[test]
fn a_read_that_is_cut_off_is_simply_made_again() {
    let (site, tap, _device, mut bridge) = behind_a_tap();
    site.write("root/app.log", "whole");
    tap.cut_before("app.log");
    assert_eq!(bridge.call("read_file", json!({ "path": "app.log" }))["content"], "whole");
}

#[test]
fn devices_and_bridges_return_to_a_relay_that_restarts() {
    let mut site = Site::new();
    let (_device, mut bridge) = (site.device("kiosk", &["--allow", "run"]), site.bridge());
    bridge.run(COUNT);
    site.restart_relay();
    bridge.until_host_is("online");
    bridge.run(COUNT);
    assert_eq!(site.read("root/count"), "once\nonce\n");
}

#[test]
fn a_device_that_comes_from_elsewhere_under_another_host_name_is_the_same_host() {
    let site = Site::new();
    let (device, mut bridge) = (site.device("kiosk", &[]), site.bridge());
    let before = bridge.call("info", json!({}))["hostname"].take();
    drop(device);

    // No test may rename the machine, so the device's end of the link is played here.
    let mut request =
        tungstenite::client::IntoClientRequest::into_client_request(format!("{}/device/kiosk", site.url))
            .unwrap();
    let token = site.read(".config/loopback/devices/kiosk/token");
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    let (mut link, _) = tungstenite::connect(request).unwrap();
    let machine = json!({ "hostname": "renamed", "system": "linux", "version": "1", "allow": [] });
    link.send(json!({ "type": "hello", "instance": "2", "machine": machine }).to_string().into()).unwrap();
    link.read().unwrap();
    let hosts = bridge.call("list_hosts", json!({}))["hosts"].take();
    assert_eq!((each(&hosts, "host"), each(&hosts, "hostname")), (vec!["kiosk"], vec!["renamed"]));

    // The old link is still open, as it is when an address changes.
    let tap = WireTap::before(&site.url);
    let _moved = site.connect(site.agent("kiosk").args(["--root", "root", "--relay", &tap.url]));
    assert_eq!(bridge.call("info", json!({}))["hostname"], before);
    assert_eq!(bridge.call("list_hosts", json!({}))["total"], 1);
}

#[test]
fn an_agent_whose_name_is_taken_over_says_so_and_exits() {
    let site = Site::new();
    let (first, _second) = (site.device("kiosk", &[]), site.device("kiosk", &["--allow", "screen"]));
    assert_has(&first.failure(), "another agent has connected as kiosk");
    assert_eq!(site.bridge().call("info", json!({}))["allow"], json!(["screen"]));
}
