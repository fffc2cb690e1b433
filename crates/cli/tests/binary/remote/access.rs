//! Who gets in. Sign-in at an issuer is tested against a real one, with the browser tests.

use jsonwebtoken::{EncodingKey, Header};
use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;

use crate::support::*;

const DEVICE_TOKEN: &str = ".config/loopback/devices/kiosk/token";

fn signed(secret: &str, kind: &str, name: &str, changes: Value) -> String {
    let mut claims =
        json!({ "kind": kind, "sub": name, "jti": "1", "aud": "loopback-relay", "exp": 99_999_999_999_u64 });
    claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    jsonwebtoken::encode(&Header::default(), &claims, &EncodingKey::from_secret(secret.as_bytes())).unwrap()
}

/// The status with which the relay answers a WebSocket's handshake.
fn status(site: &Site, path: &str, token: Option<&str>) -> u16 {
    let mut request = format!("{}/{path}", site.url).into_client_request().unwrap();
    request.headers_mut().extend(
        token.map(|token| (ureq::http::header::AUTHORIZATION, format!("Bearer {token}").parse().unwrap())),
    );
    match tungstenite::connect(request) {
        Ok((_, answer)) => answer.status().as_u16(),
        Err(tungstenite::Error::Http(answer)) => answer.status().as_u16(),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn each_path_takes_only_a_sound_token_of_its_own_kind() {
    let site = Site::new();
    let _device = site.device("kiosk", &[]);
    for (path, kind, name, admitted) in [
        ("enroll/lab", "provisioning", "lab", 101),
        ("device/lab", "device", "lab", 101),
        ("session/kiosk/1", "device", "kiosk", 404),
        ("hosts", "operator", "ops", 101),
        ("connect/kiosk", "operator", "ops", 101),
    ] {
        let sound = signed(SECRET, kind, name, json!({}));
        assert_eq!(status(&site, path, Some(&sound)), admitted, "{path}");
        assert_eq!(status(&site, path, None), 401, "{path}");
        let unsigned = format!("eyJhbGciOiJub25lIn0.{}.", sound.split('.').nth(1).unwrap());
        for unsound in [
            signed(SECRET, kind, name, json!({ "exp": 1 })),
            signed("the secret of somebody else", kind, name, json!({})),
            signed(SECRET, kind, name, json!({ "aud": "another-service" })),
            unsigned,
        ] {
            assert_eq!(status(&site, path, Some(&unsound)), 401, "{path}");
        }
        for other in ["provisioning", "device", "operator"].into_iter().filter(|other| *other != kind) {
            assert_eq!(
                status(&site, path, Some(&signed(SECRET, other, name, json!({})))),
                403,
                "{path} as {other}"
            );
        }
        if kind != "operator" {
            assert_eq!(status(&site, path, Some(&signed(SECRET, kind, "till", json!({})))), 403, "{path}");
        }
    }
}

#[test]
fn a_device_that_is_turned_down_says_why_and_exits() {
    let site = Site::new();
    site.write("deny.txt", "stol*\nann left in May\n");
    site.relay.says("the deny list takes \"ann left in may\" as one name");
    for (name, token, cause) in [
        ("kiosk", String::new(), "kiosk is not enrolled yet"),
        ("kiosk", site.enroll(&["--fingerprint", "lab"]), "the token is for the device lab, not for kiosk"),
        ("kiosk", signed(SECRET, "provisioning", "kiosk", json!({ "exp": 1 })), "has expired"),
        ("kiosk", site.enroll(&["--fingerprint", "kiosk"]) + "x", "not signed by this relay"),
        ("kiosk", site.enroll(&["--operator", "kiosk"]), "this is an operator's token"),
        ("stolen", site.enroll(&["--fingerprint", "stolen"]), "stolen is revoked"),
    ] {
        let device = Server::start(site.agent(name).args(["--root", "root", "--provisioning-token", &token]));
        assert_has(&device.failure(), cause);
    }
    assert_eq!(site.bridge().call("list_hosts", json!({}))["hosts"], json!([]));
}

#[test]
fn an_operator_who_is_turned_down_is_told_why() {
    let site = Site::new();
    let _device = site.device("kiosk", &[]);
    for (token, code, cause) in [
        (String::new(), "EAUTH", "nobody is signed in"),
        (signed(SECRET, "operator", "ops", json!({ "exp": 1 })), "EAUTH", "has expired"),
        ("TOKEN".into(), "EAUTH", "is not a token"),
        (site.read(DEVICE_TOKEN), "EACCES", "this is a device's token"),
    ] {
        assert_has(&site.bridge_with(&token).fails(code, "info", json!({})), cause);
    }
    assert_has(&site.bridge_with("").fails("EAUTH", "login", json!({})), "set LOOPBACK_ISSUER");
    assert_eq!(site.audit("kiosk").len(), 1);
}

#[test]
fn a_token_for_some_hosts_neither_lists_nor_reaches_the_others() {
    let site = Site::new();
    let _devices = [site.device("kiosk-1", &[]), site.device("lab", &[])];
    let token = site.enroll(&["--operator", "ops", "--hosts", "till, kiosk-*"]);
    let mut bridge = site.bridge_with(&token);
    assert_eq!(each(&bridge.call("list_hosts", json!({}))["hosts"], "host"), ["kiosk-1"]);
    assert_eq!(bridge.call("info", json!({}))["host"], "kiosk-1");
    bridge.fails("ENOCLIENT", "use", json!({ "host": "lab" }));
    Bridge::start(site.bridge_command(&token).env("LOOPBACK_CLIENT", "lab")).fails(
        "EACCES",
        "info",
        json!({}),
    );
}

#[test]
fn a_device_keeps_its_token_and_renews_it() {
    let site = Site::with(&["--device-expires", "4s", "--heartbeat", "500ms"]);
    let device = site.device("kiosk", &[]);
    let first = site.read(DEVICE_TOKEN);
    eventually("the first token has expired", || {
        (status(&site, "session/kiosk/1", Some(&first)) == 401).then_some(())
    });
    assert!(!device.log().contains("expired"), "{}", device.log());
    drop(device);

    let stale = signed(SECRET, "provisioning", "kiosk", json!({ "exp": 1 }));
    let device = site.connect(site.agent("kiosk").args(["--root", "root", "--provisioning-token", &stale]));
    let mode = std::os::unix::fs::MetadataExt::mode(&site.path(DEVICE_TOKEN).metadata().unwrap());
    assert_eq!(mode & 0o777, 0o600);

    device.process.signal("STOP");
    assert_has(&site.relay.says("kiosk was disconnected"), "has expired");
}

#[test]
fn revoking_a_device_ends_its_link_and_it_returns_when_let_in() {
    let site = Site::new();
    let provisioning = site.enroll(&["--fingerprint", "kiosk"]);
    let device =
        site.connect(site.agent("kiosk").args(["--root", "root", "--provisioning-token", &provisioning]));
    let mut bridge = site.bridge();
    bridge.call("info", json!({}));

    // The whole token, as Windows' PowerShell saves it.
    site.write(
        "deny.txt",
        format!("\u{feff}# Lost\r\n{provisioning}\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    device.says("kiosk is revoked");
    bridge.until_host_is("offline");
    std::fs::remove_file(site.path("deny.txt")).unwrap();
    site.relay.says("The last list stays in force");
    assert_eq!(status(&site, "device/kiosk", Some(&site.read(DEVICE_TOKEN))), 403);

    site.write("deny.txt", "operator:kiosk\n");
    bridge.until_host_is("online");
    bridge.call("info", json!({}));
}

#[test]
fn revoking_an_operator_ends_the_call_and_its_command() {
    let site = Site::new();
    let _device = site.device("kiosk", &["--allow", "run"]);
    let (mut bridge, mut other) =
        (site.bridge(), site.bridge_with(&site.enroll(&["--operator", "night shift"])));
    let call = bridge.begin("run", json!({ "command": "echo $$ > pid; sleep 600" }));
    let pid = eventually("it runs", || Some(site.read("root/pid")).filter(|pid| pid.ends_with('\n')));

    site.write("deny.txt", " OPS  # left in May");
    assert_has(&bridge.failed("EACCES", call), "ops is revoked");
    eventually("the command is ended", || (!is_running(pid.trim())).then_some(()));
    bridge.fails("EACCES", "info", json!({}));
    other.call("info", json!({}));
}

/// An operator's session on the kiosk, with no bridge to mind its manners.
fn session(site: &Site) -> tungstenite::WebSocket<std::net::TcpStream> {
    let mut request = format!("{}/connect/kiosk", site.url).into_client_request().unwrap();
    let bearer = format!("Bearer {}", signed(SECRET, "operator", "ops", json!({})));
    request.headers_mut().insert("Authorization", bearer.parse().unwrap());
    let stream = std::net::TcpStream::connect(site.url.trim_start_matches("ws://")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    tungstenite::client(request, stream).unwrap().0
}

#[test]
fn a_session_goes_on_only_with_a_fresh_token_of_the_same_operator_for_the_same_host() {
    let site = Site::new();
    let _device = site.device("kiosk", &[]);
    for (name, hosts, said) in
        [("ops", "kiosk", "hostname"), ("ann", "kiosk", "somebody else"), ("ops", "lab", "somebody else")]
    {
        let mut session = session(&site);
        session.send(signed(SECRET, "operator", name, json!({ "hosts": [hosts] })).into()).unwrap();
        session.send(b"\x02{\"action\":\"info\"}".to_vec().into()).unwrap();
        assert_has(&String::from_utf8_lossy(&session.read().unwrap().into_data()), said);
    }
}

#[test]
fn revoking_a_device_ends_its_sessions() {
    let site = Site::new();
    let device = site.device("kiosk", &[]);
    let mut session = session(&site);
    // A stolen device would not hang up by itself.
    device.process.signal("STOP");
    site.write("deny.txt", "kiosk");
    assert_has(session.read().unwrap().to_text().unwrap(), "kiosk is revoked");
}

#[test]
fn expiry_ends_a_call_in_flight() {
    let site = Site::new();
    let _device = site.device("kiosk", &["--allow", "run"]);
    let mut bridge = site.bridge_with(&site.enroll(&["--operator", "ops", "--expires", "2s"]));
    assert_has(&bridge.fails("EAUTH", "run", json!({ "command": "sleep 600" })), "has expired");
}

#[test]
fn what_is_not_allowed_is_refused_by_the_flag_that_would_allow_it() {
    let site = Site::new();
    let _devices = [site.device("kiosk", &[]), site.device("lab", &["--allow", "Screen"])];
    let mut bridge = site.bridge();
    for (host, tool, arguments, flag) in [
        ("kiosk", "run", json!({ "command": "touch ran" }), "--allow files,run"),
        ("kiosk", "run", json!({ "command": "touch ran", "background": true }), "--allow files,run"),
        ("kiosk", "screenshot", json!({}), "--allow files,screen"),
        ("kiosk", "click", json!({ "x": 1, "y": 1 }), "--allow files,input"),
        ("kiosk", "type", json!({ "text": "a" }), "--allow files,input"),
        ("lab", "key", json!({ "key": "Enter" }), "--allow screen,input"),
        ("lab", "list_dir", json!({}), "--allow screen,files"),
        ("lab", "download", json!({ "path": "a" }), "--allow screen,files"),
    ] {
        bridge.call("use", json!({ "host": host }));
        assert_has(&bridge.fails("EACCES", tool, arguments), flag);
        let logged = site.audit(host).pop().unwrap();
        assert_eq!([&logged["operator"], &logged["action"], &logged["error"]], ["ops", tool, "EACCES"]);
    }
    assert!(files_under(&site.path("root")).is_empty());
    assert_has(&bridge.fails("ENODISPLAY", "screenshot", json!({})), "display");
}

#[test]
fn whoami_fails_for_a_token_that_cannot_work() {
    let site = Site::new();
    for (token, is_signed_in, said) in [
        (site.enroll(&["--operator", "ops"]), true, "Only the relay can tell"),
        (site.enroll(&["--fingerprint", "lab"]), false, "is not an operator's token"),
        (signed(SECRET, "operator", "ops", json!({ "exp": 1 })), false, "has expired"),
        ("Bearer a.b.c".into(), false, "is not a token"),
    ] {
        let mut whoami = site.scratch.command();
        let ran: Ran =
            whoami.env("LOOPBACK_OPERATOR_TOKEN", token).args(["remote", "whoami"]).output().unwrap().into();
        assert_eq!(ran.ok, is_signed_in);
        assert_has(&(ran.stdout + &ran.stderr), said);
    }
}
