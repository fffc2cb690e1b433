//! `loopback service`. A test has no user session of systemd, so a script in its place runs the unit's own command.

use std::{fs, net::TcpListener, os::unix::fs::PermissionsExt};

use crate::support::*;

const SYSTEMCTL: &str = r#"#!/bin/sh
unit="$HOME/.config/systemd/user/loopback.service"
stop() { [ -f "$HOME/pid" ] && kill -9 "$(cat "$HOME/pid")"; rm -f "$HOME/pid"; }
case "$2" in
  restart) stop; sh -c "exec $(sed -n 's/^ExecStart=//p' "$unit")" >/dev/null 2>&1 & echo $! > "$HOME/pid" ;;
  disable) stop ;;
  is-active) test -f "$HOME/pid" ;;
esac
"#;

fn with_systemctl(script: &str) -> (Scratch, impl Fn(&Scratch, &[&str]) -> Ran) {
    let scratch = Scratch::on_file();
    let program = scratch.folder().join("systemctl");
    fs::write(&program, script).unwrap();
    fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    (scratch, |scratch: &Scratch, arguments: &[&str]| {
        let path = format!("{}:/usr/bin:/bin", scratch.folder().display());
        scratch.command().env("PATH", path).arg("service").args(arguments).output().unwrap().into()
    })
}

fn free_port() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string()
}

#[test]
#[cfg(target_os = "linux")]
fn a_service_is_installed_reported_and_removed() {
    let (scratch, service) = with_systemctl(SYSTEMCTL);
    let port = free_port();
    let (before, installed) =
        (service(&scratch, &["status"]), service(&scratch, &["install", "--port", &port]));
    let (running, preview) = (service(&scratch, &["status"]), scratch.run(&["init", "--project", "shop"]));
    let (removed, after) = (service(&scratch, &["uninstall"]), service(&scratch, &["status"]));

    assert_eq!([before.ok, installed.ok, running.ok, removed.ok, after.ok], [false, true, true, true, false]);
    assert_has(&running.stdout, &format!("at http://127.0.0.1:{port}"));
    assert_has(&preview.stdout, &format!("http://127.0.0.1:{port}/widget.js"));
    assert!(scratch.db().exists() && files_under(&scratch.folder().join(".config")).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_service_that_cannot_be_installed_leaves_nothing() {
    let (scratch, service) = with_systemctl("#!/bin/sh\necho 'Failed to connect to bus' >&2; exit 1\n");
    let refusal = |arguments: &[&str]| service(&scratch, &[&["install"], arguments].concat()).stderr;
    assert_has(&refusal(&["--port", &free_port()]), "Failed to connect to bus\nNothing was installed");
    assert_has(&refusal(&["--host", "0.0.0.0"]), "set LOOPBACK_TOKEN first");
    let hub = scratch.hub();
    assert_has(&refusal(&["--port", hub.address().rsplit(':').next().unwrap()]), "already running");
    assert!(files_under(&scratch.folder().join(".config")).is_empty());

    let unit = scratch.folder().join(".config/systemd/user/loopback.service");
    fs::write(&unit, "[Unit]\n").unwrap();
    assert_has(&service(&scratch, &["uninstall"]).stderr, "is left alone");
    assert!(unit.exists());
}

#[test]
fn each_unit_quotes_its_paths_and_hides_the_token() {
    let scratch = Scratch::on_file();
    for (manager, path) in [
        ("systemd", r#""/a b/100%% $$x & <y>.db""#),
        ("launchd", "<string>/a b/100% $x &amp; &lt;y&gt;.db</string>"),
        ("schtasks", "&quot;/a b/100% $x &amp; &lt;y&gt;.db&quot;"),
    ] {
        let arguments =
            ["service", "install", "--print", "--manager", manager, "--db", "/a b/100% $x & <y>.db"];
        let ran: Ran =
            scratch.command().env("LOOPBACK_TOKEN", "s3cret").args(arguments).output().unwrap().into();
        assert_has(&ran.stdout, path);
        assert!(!ran.stdout.contains("s3cret"));
    }
    assert!(files_under(scratch.folder()).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_device_is_enrolled_and_kept_running_under_its_own_name() {
    let script = SYSTEMCTL.replace("loopback.service", "loopback-device-kiosk.service");
    let (scratch, service) = with_systemctl(&script);
    let site = Site::on(scratch, &[]);
    let install = |token: &str| {
        let flags =
            ["--relay", &site.url, "--fingerprint", "kiosk", "--root", "root", "--provisioning-token", token];
        service(&site.scratch, &[&["install", "--device"], flags.as_slice()].concat())
    };
    assert_has(&install("forged").stderr, "is not a token");
    assert!(!service(&site.scratch, &["status", "--device"]).ok);

    let installed = install(&site.enroll(&["--fingerprint", "kiosk"]));
    let unit = site.read(".config/systemd/user/loopback-device-kiosk.service");
    let mut bridge = site.bridge();
    bridge.until_host_is("online");
    let (status, of_hub) =
        (service(&site.scratch, &["status", "--device"]), service(&site.scratch, &["status"]));
    let removed = service(&site.scratch, &["uninstall", "--device"]);
    bridge.until_host_is("offline");

    assert_eq!([installed.ok, status.ok, of_hub.ok, removed.ok], [true, true, false, true]);
    assert_has(&installed.stdout, "files: read and change everything under /");
    assert_has(&unit, "Description=Loopback remote access to this machine, as kiosk");
    assert!(!unit.contains("eyJ"), "{unit}");
}

#[test]
fn each_system_has_a_unit_for_a_device() {
    let scratch = Scratch::on_file();
    for (manager, name) in [
        ("systemd", "loopback-device-kiosk.service"),
        ("launchd", "local.loopback.device.kiosk.plist"),
        ("schtasks", "task-device-kiosk.xml"),
    ] {
        let line = "service install --device --print --relay relay.example.com --fingerprint kiosk --root /srv \
            --allow files,run --provisioning-token s3cret --manager";
        let printed = scratch.json(&line.split(' ').chain([manager]).collect::<Vec<_>>());
        assert!(text(&printed["path"]).ends_with(name) && !text(&printed["unit"]).contains("s3cret"));
        assert_has(text(&printed["unit"]), "wss://relay.example.com");
        assert_has(text(&printed["unit"]), "files,run");
    }
    assert_has(&scratch.failure(&["service", "install", "--root", "/srv"]), "go with --device");
    assert!(files_under(scratch.folder()).is_empty());
}
