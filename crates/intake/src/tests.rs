use std::io::Write;

use loopback_core::event::Event;
use serde_json::{Value, json};

use crate::{Error, envelope, unpack};

fn event(sent: &Value) -> Event {
    envelope::read("shop", format!("{{}}\n{{\"type\":\"event\"}}\n{sent}").as_bytes())
        .unwrap()
        .events
        .remove(0)
}

fn thrown(message: &str, file: &str, function: &str, line: u32) -> Value {
    let frames = [json!({ "filename": file, "function": function, "lineno": line })];
    json!({ "exception": { "values": [{ "type": "Error", "value": message, "stacktrace": { "frames": frames } }] } })
}

fn fingerprint(sent: &Value) -> String {
    event(sent).report.fingerprint.unwrap()
}

#[test]
fn a_fingerprint_survives_ids_lines_and_builds() {
    let first = thrown(
        "order 17 of a@b.test (3f2a-9c1d) took 1.5s",
        "https://a.test/index-BxKqLmNo.js?v=1",
        "pay",
        4,
    );
    let later =
        thrown("order 9042 of c.d@e.test (dead-00) took 20s", "https://a.test/index-Zz9_aaaa.js", "pay", 90);
    assert_eq!(fingerprint(&first), fingerprint(&later));
    let base = fingerprint(&thrown("no 'id'", "/app/a.js", "pay", 1));
    assert_eq!(base, fingerprint(&thrown("no 'id'", "/releases/7/a.js", "pay", 2)));
    for other in [("no 'name'", "a.js", "pay"), ("no 'id'", "b.js", "pay"), ("no 'id'", "a.js", "ship")] {
        assert_ne!(base, fingerprint(&thrown(other.0, other.1, other.2, 1)));
    }
    let logged =
        |name| json!({ "logentry": { "message": "no user %s", "formatted": format!("no user {name}") } });
    assert_eq!(fingerprint(&logged("ada")), fingerprint(&logged("bob")));
}

#[test]
fn a_status_code_or_a_cause_at_the_end_tells_errors_apart_and_colour_does_not() {
    let of = |message| fingerprint(&thrown(message, "a.js", "pay", 1));
    assert_ne!(of("failed with status code 404"), of("failed with status code 500"));
    assert_ne!(of("Invalid call:\n\nNot unique"), of("Invalid call:\n\nNo database"));
    assert_eq!(of("Not unique\nThe key is ada"), of("Not unique\nThe key is bob"));
    assert_eq!(
        event(&thrown("\x1b[31mrefused\x1b[0m", "a.js", "pay", 1)).report.title,
        event(&thrown("refused", "a.js", "pay", 1)).report.title
    );
}

#[test]
fn an_sdks_own_fingerprint_decides() {
    let with = |message, parts: Value| {
        let mut sent = thrown(message, "a.js", "pay", 1);
        sent["fingerprint"] = parts;
        fingerprint(&sent)
    };
    assert_eq!(with("one", json!(["db"])), with("two", json!(["db"])));
    assert_eq!(with("one", json!(["{{default}}"])), with("one", Value::Null));
    assert_ne!(with("one", json!(["{{ default }}", "eu"])), with("one", json!(["{{ default }}", "us"])));
    assert_ne!(with("one", json!(["{{ default }}", "eu"])), with("two", json!(["{{ default }}", "eu"])));
}

#[test]
fn secrets_go_from_every_part() {
    let frame = json!({
        "filename": "a.py", "lineno": 2, "context_line": "api_key = \"SECRET1\"",
        "vars": { "password": "'SECRET2 of two words'", "settings": { "token": "SECRET3" }, "amount": "12" },
    });
    let sent = json!({
        "exception": [{ "type": "E", "value": "postgres://app:SECRET4@db", "stacktrace": { "frames": [frame] } }],
        "breadcrumbs": [{ "data": { "url": "/a?token=SECRET5" } }],
        "tags": [["/a?token=SECRET0", "a name"]],
        "request": {
            "url": "http://a.test/?password=SECRET6", "query_string": [["token", "SECRET7"]], "cookies": { "a": "SECRET8" },
            "headers": [["Authorization", "Basic SECRET9"], ["Cookie", "a=SECRET"]], "data": { "cvv": "SECRET" },
        },
    });
    let kept = format!("{:?}", event(&sent));
    assert!(!kept.contains("SECRET") && kept.contains(r#""amount": "12""#), "{kept}");
}

#[test]
fn lengths_count_bytes_and_a_cut_is_refused() {
    let whole = "{\"event_id\":\"a\"}\n{\"type\":\"later\"}\n?\n{\"type\":\"attachment\",\"length\":4}\né\n!"
        .as_bytes();
    assert_eq!(envelope::read("shop", whole).unwrap().files[0].bytes, "é\n!".as_bytes());
    let refusal = envelope::read("shop", &whole[..whole.len() - 1]).unwrap_err();
    assert_eq!(refusal.to_string(), "item 2 of the envelope is cut short: it has 3 of 4 bytes");
}

#[test]
fn each_encoding_unpacks_up_to_the_limit_and_refuses_a_cut() {
    let text = vec![b'a'; 100];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut deflate = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&text).and(deflate.write_all(&text)).unwrap();
    for (encoding, packed) in [
        ("GZIP", gzip.finish().unwrap()),
        ("deflate", deflate.finish().unwrap()),
        ("zstd", ruzstd::encoding::compress_to_vec(&text[..], ruzstd::encoding::CompressionLevel::Fastest)),
        ("br", hex::decode("1b6300f825c202b140a003").unwrap()),
    ] {
        assert_eq!(unpack(encoding, packed.clone(), 100).as_ref(), Ok(&text), "{encoding}");
        assert!(matches!(unpack(encoding, packed.clone(), 99), Err(Error::TooLarge(_))), "{encoding}");
        assert!(
            matches!(unpack(encoding, packed[..packed.len() / 2].into(), 100), Err(Error::Malformed(_))),
            "{encoding}"
        );
    }
}
