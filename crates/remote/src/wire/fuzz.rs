use loopback_core::text::printable;
use loopback_fuzzing::{altered, config, damaged, joined, text, value};
use proptest::{prelude::*, sample::select};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::*;
use crate::token::{Claims, Secret};

fn requests() -> Vec<Value> {
    let calls = json!({
        "read_file": { "path": "a", "offset": 1, "limit": 2, "tail": 3, "byte_offset": 4, "encoding": "utf-8" },
        "write_file": { "path": "a", "content": "b", "append": true, "encoding": "base64" },
        "edit_file": { "path": "a", "old_string": "b", "new_string": "c", "replace_all": true },
        "list_dir": { "path": "a", "limit": 2 }, "stat": { "path": "a" }, "mkdir": { "path": "a" },
        "remove": { "path": "a", "recursive": true }, "move": { "from": "a", "to": "b", "overwrite": true },
        "glob": { "pattern": "*" }, "grep": { "pattern": "a", "ignore_case": true, "context": 2 }, "download": { "path": "a" },
        "run": { "command": "ls", "shell": "sh", "cwd": "a", "timeoutMs": 5, "background": true },
        "screenshot": { "format": "png" }, "click": { "x": 1, "y": 2, "button": "right", "count": 2 },
        "type": { "text": "a" }, "key": { "key": "Enter" }, "info": null,
    });
    calls
        .as_object()
        .unwrap()
        .iter()
        .map(|(action, with)| json!({ "action": action, "with": with }))
        .collect()
}

fn others() -> Vec<Value> {
    let machine =
        json!({ "hostname": "till", "system": "linux x86_64", "version": "1.0.0", "allow": ["files"] });
    let mut host = json!({ "host": "kiosk", "status": "online", "last_seen": "2026-01-02T03:04:05.678Z" });
    host.as_object_mut().unwrap().extend(machine.as_object().cloned().unwrap());
    vec![
        json!({ "type": "hello", "instance": "1", "machine": machine }),
        json!({ "type": "renew" }),
        json!({ "type": "token", "token": "a.b.c", "renew_in_ms": 5 }),
        json!({ "type": "open", "session": "1", "operator": "ops" }),
        json!({ "type": "end", "code": "EACCES", "message": "Revoked" }),
        json!({ "ok": { "pid": 7 } }),
        json!({ "error": { "code": "ENOENT", "message": "No such file" } }),
        host,
    ]
}

/// The message as it would be sent on, for each kind as which it can be read.
fn readings(message: &[u8]) -> Vec<Value> {
    fn reading<T: Serialize + DeserializeOwned>(message: &[u8]) -> Option<Value> {
        serde_json::from_slice::<T>(message).ok().map(|read| json!(read))
    }
    let kinds =
        [reading::<Request>, reading::<FromDevice>, reading::<ToDevice>, reading::<Reply>, reading::<Host>];
    kinds.into_iter().filter_map(|read| read(message)).collect()
}

fn written(samples: Vec<Value>) -> impl Strategy<Value = Vec<u8>> {
    let sound = altered(samples).prop_map(|message| message.to_string().into_bytes());
    prop_oneof![3 => sound.clone(), 1 => damaged(sound)]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn what_is_read_means_the_same_when_it_is_sent_on(message in written([requests(), others()].concat())) {
        for read in readings(&message) {
            prop_assert!(readings(read.to_string().as_bytes()).contains(&read), "{read}");
        }
    }

    /// A reply is one field, whose name is its kind.
    #[test]
    fn a_later_version_s_fields_are_ignored(mut message in select([requests(), others()].concat()), later in value()) {
        let known = readings(message.to_string().as_bytes());
        prop_assert_eq!(known.len(), 1);
        let places: &[&str] = match (message.get("ok"), message.get("error")) {
            (Some(_), _) => &[],
            (_, Some(_)) => &["/error"],
            _ => &["", "/with", "/machine"],
        };
        for place in places {
            if let Some(Value::Object(fields)) = message.pointer_mut(place) {
                fields.insert("later".into(), later.clone());
            }
        }
        prop_assert_eq!(readings(message.to_string().as_bytes()), known);
    }

    #[test]
    fn a_request_needs_what_its_action_needs_and_has_a_bounded_time(message in written(requests())) {
        let Ok(request) = serde_json::from_slice::<Request>(&message) else { return Ok(()) };
        let needed = match json!(request)["action"].as_str().unwrap() {
            "info" => None,
            "run" => Some(Capability::Run),
            "screenshot" => Some(Capability::Screen),
            "click" | "type" | "key" => Some(Capability::Input),
            _ => Some(Capability::Files),
        };
        prop_assert_eq!(request.needs(), needed);
        if let Request::Run(run) = &request {
            prop_assert!(run.timeout() <= MAX_RUN_TIMEOUT && !request.is_read_only());
        }
    }

    #[test]
    fn a_peer_s_fault_has_a_code_and_nothing_that_a_terminal_obeys(code in text(), message in text()) {
        let Fault { code, message } = Fault { code, message }.harmless();
        prop_assert!((1..=20).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_uppercase()), "{code:?}");
        prop_assert_eq!(printable(&message), message);
    }

    #[test]
    fn a_device_s_name_is_one_plain_part_of_a_path(typed in joined(&["a", "K", "7", ".", "-", "/", "\\", " ", "%", "é", "\0"], 4)) {
        let Ok(name) = serde_json::from_value::<Fingerprint>(json!(typed)) else { return Ok(()) };
        let url = url::Url::parse(&format!("wss://relay.test/device/{name}")).unwrap();
        prop_assert_eq!(Vec::from_iter(url.path_segments().unwrap()), ["device", typed.trim()]);
    }

    #[test]
    fn a_damaged_token_is_refused((sound, sent) in Just(token()).prop_flat_map(|token| (Just(token.clone()), damaged(Just(token))))) {
        let sent = String::from_utf8_lossy(&sent);
        prop_assert_eq!(secret().read(&sent).is_ok(), sent == sound);
    }
}

fn secret() -> Secret {
    Secret::new("a secret that is long enough").unwrap()
}

fn token() -> String {
    let claims = json!({ "kind": "operator", "sub": "ops", "jti": "1", "hosts": ["lab"], "aud": "loopback-relay", "exp": 1 });
    secret().sign(&serde_json::from_value::<Claims>(claims).unwrap()).unwrap()
}
