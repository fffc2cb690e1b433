//! `remote_run`.

use serde_json::json;

use crate::support::*;

fn site() -> (Site, Server, Bridge) {
    let site = Site::with(&["--heartbeat", "1s"]);
    let (device, bridge) = (site.device("kiosk", &["--allow", "files,run"]), site.bridge());
    (site, device, bridge)
}

fn pid_in(site: &Site, name: &str) -> String {
    eventually("it runs", || Some(site.read(&format!("root/{name}")).strip_suffix('\n')?.to_owned()))
}

#[test]
fn a_failing_command_is_a_result() {
    let (site, _device, mut bridge) = site();
    let (ran, words) =
        bridge.both("run", json!({ "command": "cat; echo é; echo no >&2; [[ a == a ]] && exit 3" }));
    assert_eq!(ran, json!({ "exitCode": 3, "stdout": "é\n", "stderr": "no\n" }));
    assert_eq!(words, "kiosk: exit code 3.\nstdout:\n```data\né\n```\nstderr:\n```data\nno\n```");
    assert_eq!(bridge.run("kill -9 $$")["exitCode"], 137);
    assert!(!text(&bridge.run("env")["stdout"]).contains("TOKEN"));

    bridge.call("mkdir", json!({ "path": "a b" }));
    let ran = bridge.call("run", json!({ "command": "pwd", "shell": "sh", "cwd": "a b" }));
    assert!(text(&ran["stdout"]).ends_with("/root/a b\n"));
    assert_has(&bridge.fails("ENOENT", "run", json!({ "command": "pwd", "cwd": "gone" })), "is not a folder");
    assert_has(
        &bridge.fails("ENOENT", "run", json!({ "command": "dir", "shell": "cmd" })),
        "which has: bash, sh",
    );
    assert_eq!(site.audit("kiosk")[2]["exit_code"], 3);
}

#[test]
fn a_flood_keeps_its_start_and_its_end() {
    let (_site, _device, mut bridge) = site();
    let ran = bridge.run("seq 2000000");
    let printed = text(&ran["stdout"]);
    assert!(printed.len() < 13_000 && printed.starts_with("1\n2\n") && printed.ends_with("\n2000000\n"));
    assert_has(printed, "bytes left out");
    assert_eq!(ran["truncated"], true);
    assert_eq!(
        bridge.run("printf a; printf 'é%.0s' $(seq 3000)")["stdout"],
        format!("a{}", "é".repeat(3000))
    );
}

#[test]
fn a_timeout_ends_the_whole_tree_and_gives_what_was_printed() {
    let (site, _device, mut bridge) = site();
    let command =
        "trap '' TERM; setsid sleep 600 & echo $! > daemon; echo $$ > shell; echo so far; sleep 600";
    assert_has(
        &bridge.fails("ETIMEDOUT", "run", json!({ "command": command, "timeout_ms": 2000 })),
        "data\nso far\n",
    );
    assert!(!is_running(&pid_in(&site, "daemon")) && !is_running(&pid_in(&site, "shell")));
    assert_eq!(site.audit("kiosk").pop().unwrap()["error"], "ETIMEDOUT");
}

#[test]
fn a_lingering_child_does_not_hang_the_call_and_a_background_one_outlives_the_agent() {
    let (site, mut device, mut bridge) = site();
    let lingering = text(&bridge.run("sleep 600 & echo $!")["stdout"]).trim().to_owned();
    let detached =
        bridge.call("run", json!({ "command": "exec sleep 600", "background": true }))["pid"].to_string();
    let call = bridge.begin("run", json!({ "command": "echo $$ > pid; sleep 600" }));
    let running = pid_in(&site, "pid");

    device.process.signal("TERM");
    assert_has(&bridge.failed("ECANCELED", call), "the device agent is stopping");
    assert!(device.process.exits_cleanly());
    let alive = [&lingering, &detached, &running].map(|pid| is_running(pid));
    std::process::Command::new("sh").args(["-c", &format!("kill {lingering} {detached}")]).status().unwrap();
    assert_eq!(alive, [true, true, false]);
}

#[test]
fn a_long_command_lets_others_through_and_ends_when_cancelled() {
    let (site, _device, mut bridge) = site();
    let call = bridge.begin("run", json!({ "command": "echo $$ > pid; sleep 600" }));
    let pid = pid_in(&site, "pid");
    // Longer than a silent device is waited for.
    assert_eq!(bridge.run("sleep 4; echo late")["stdout"], "late\n");
    bridge.0.write(
        json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": call } }),
    );
    eventually("the command is ended", || (!is_running(&pid)).then_some(()));
}
