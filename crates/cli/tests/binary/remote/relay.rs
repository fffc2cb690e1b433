//! The relay's pages, its start, and TLS.

use std::{fs, process::Command};

use serde_json::json;

use crate::support::*;

fn get(site: &Site, path: &str, headers: &[(&str, &str)]) -> Reply {
    request("GET", &format!("{}{path}", site.url.replacen("ws", "http", 1)), headers, b"").unwrap()
}

#[test]
fn it_does_not_start_on_unsound_settings() {
    let scratch = Scratch::new();
    for (secret, flags, cause) in [
        (" ", &[][..], "LOOPBACK_RELAY_SECRET is not set"),
        ("short", &[], "at least 16 characters"),
        (SECRET, &["--deny", "gone.txt"], "cannot read the deny list gone.txt"),
        (SECRET, &["--downloads", "gone"], "gone"),
        (SECRET, &["--tls-cert", "/dev/null", "--tls-key", "/dev/null"], "holds no certificate"),
    ] {
        let mut command = scratch.command();
        command.env("LOOPBACK_RELAY_SECRET", secret).args(["remote", "relay", "--port", "0"]).args(flags);
        assert_has(&Server::start(&mut command).failure(), cause);
    }
    assert_has(
        &scratch.failure(&["remote", "enroll", "--fingerprint", "kiosk"]),
        "LOOPBACK_RELAY_SECRET is not set",
    );
    assert_has(&scratch.failure(&["remote", "enroll", "--fingerprint", "../up"]), "is not a device's name");
    assert!(files_under(scratch.folder()).is_empty());
}

#[test]
fn its_first_page_gives_its_own_url() {
    let site = Site::new();
    assert_eq!(get(&site, "/healthz", &[]).expect(200)["ok"], true);
    let page = get(&site, "/", &[]);
    assert_has(page.header("content-type"), "text/plain");
    assert_has(&page.text(), &format!("loopback remote agent --relay {} --fingerprint", site.url));
    let proxied = get(&site, "/", &[("Host", "relay.example.com"), ("X-Forwarded-Proto", "https")]);
    assert_has(&proxied.text(), "LOOPBACK_RELAY_URL=wss://relay.example.com\n");
    assert_eq!(get(&site, "/", &[("X-Forwarded-Host", "x;reboot")]).status, 400);
    assert_has(&get(&site, "/download", &[]).text(), "--downloads");
    assert_eq!(files_under(site.scratch.folder()), [site.path("deny.txt")]);
}

#[test]
fn it_serves_the_plain_files_of_one_folder_with_their_checksums() {
    let site = Site::with(&["--downloads", "root"]);
    site.write("root/loopback-linux", "abc");
    site.write("root/.env", "hidden");
    std::os::unix::fs::symlink("../deny.txt", site.path("root/link")).unwrap();
    let sums = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  loopback-linux\n";
    assert_eq!(
        [get(&site, "/download", &[]).text(), get(&site, "/download/SHA256SUMS", &[]).text()],
        [sums, sums]
    );
    assert_eq!(get(&site, "/download/loopback-linux", &[]).text(), "abc");
    for hidden in [".env", "link", "..%2Fdeny.txt", "../deny.txt"] {
        assert_eq!(get(&site, &format!("/download/{hidden}"), &[]).status, 404, "{hidden}");
    }
    site.write("root/loopback (1).exe", "two");
    assert_eq!(get(&site, "/download/loopback%20(1).exe", &[]).text(), "two");
    fs::remove_file(site.path("root/loopback (1).exe")).unwrap();
    site.write("root/loopback-linux", "");
    assert!(get(&site, "/download", &[]).text().starts_with("e3b0c442"));
}

#[test]
fn plain_text_to_another_machine_is_refused_unless_asked_for() {
    let site = Site::new();
    // It reaches this machine, and is not a loopback address.
    let exposed = site.url.replace("127.0.0.1", "0.0.0.0");
    assert_has(
        &Server::start(site.enrolled("kiosk").args(["--root", "root", "--relay", &exposed])).failure(),
        "--insecure",
    );
    let _device = site.device("kiosk", &["--relay", &exposed, "--insecure"]);
    let mut command = site.bridge_command(&site.enroll(&["--operator", "ops"]));
    Bridge::start(command.env("LOOPBACK_RELAY_URL", &exposed)).fails("EINSECURE", "info", json!({}));
    Bridge::start(command.env("LOOPBACK_INSECURE", "1")).call("info", json!({}));
}

#[test]
#[cfg(target_os = "linux")]
fn tls_is_served_and_checked() {
    let scratch = Scratch::new();
    for (name, subject) in [("relay", "IP:127.0.0.1"), ("other", "DNS:other.test")] {
        let line = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key -out {name}.pem \
             -addext subjectAltName={subject} -addext basicConstraints=CA:FALSE"
        );
        let made = Command::new("openssl")
            .args(line.split_whitespace())
            .current_dir(scratch.folder())
            .output()
            .unwrap();
        assert!(made.status.success(), "{made:?}");
    }
    let site = Site::on(scratch, &["--tls-cert", "relay.pem", "--tls-key", "relay.key"]);
    assert!(site.url.starts_with("wss://"));
    let _device =
        site.connect(site.enrolled("kiosk").args(["--root", "root"]).env("SSL_CERT_FILE", "relay.pem"));
    site.write("root/big", "x".repeat(1_000_000));

    let mut command = site.bridge_command(&site.enroll(&["--operator", "ops"]));
    let saved =
        Bridge::start(command.env("SSL_CERT_FILE", "relay.pem")).call("download", json!({ "path": "big" }));
    assert_eq!(fs::metadata(text(&saved["path"])).unwrap().len(), 1_000_000);
    let refusal = Bridge::start(command.env("SSL_CERT_FILE", "other.pem")).fails("ERELAY", "info", json!({}));
    assert_has(&refusal, "invalid peer certificate");
    assert_has(&refusal, "SSL_CERT_FILE");
}
