use std::time::{SystemTime, UNIX_EPOCH};

use base64::{Engine, engine::general_purpose::STANDARD};
use ring::hmac;

use super::*;

const KEY: &str = "a signing secret";

fn hub(scratch: &Scratch) -> Hub {
    let standard = format!("whsec_{}", STANDARD.encode(KEY));
    Hub::start(
        scratch
            .command()
            .arg("serve")
            .env("LOOPBACK_SENTRY_SECRET", KEY)
            .env("LOOPBACK_POSTHOG_SECRET", standard),
    )
}

fn sign(message: &str) -> hmac::Tag {
    hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, KEY.as_bytes()), message.as_bytes())
}

#[test]
fn a_webhook_with_no_secret_names_the_variable() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    assert_has(&hub.post("/webhooks/sentry/shop", json!({})).error(403), "LOOPBACK_SENTRY_SECRET");
    assert_has(&hub.post("/webhooks/posthog/shop", json!({})).error(403), "LOOPBACK_POSTHOG_SECRET");
}

#[test]
fn a_signed_sentry_alert_arrives_untrusted_and_once() {
    let scratch = Scratch::new();
    let hub = hub(&scratch);
    let alert = |message| {
        let fields = json!({ "issue_id": "77", "web_url": "https://sentry.test/issues/77", "tags": [["browser", "Firefox"]] });
        json!({ "action": "triggered", "data": { "event": event(message, fields) } }).to_string()
    };
    let post = |body: &str, signed: &str| {
        hub.send(
            "POST",
            "/webhooks/sentry/shop",
            &[("Sentry-Hook-Signature", &hex::encode(sign(signed)))],
            body,
        )
    };
    let (first, second, installed) = (alert("declined"), alert("in other words"), r#"{"action":"created"}"#);
    assert_has(&post(&second, &first).error(401), "Sentry-Hook-Signature");
    hub.send("POST", "/webhooks/sentry/shop", &[], &first).error(401);
    for body in [&first, &first, &second, installed] {
        post(body, body).expect(200);
    }
    let item = found(&hub, "TypeError");
    assert_eq!((&item["trusted"], &item["occurrences"]), (&json!(false), &json!(2)));
    assert_eq!(
        [&item["extra"]["sentry_url"], &item["extra"]["tags"]["browser"]],
        ["https://sentry.test/issues/77", "Firefox"]
    );
}

#[test]
fn a_signed_posthog_event_arrives_untrusted_with_its_replay() {
    let scratch = Scratch::new();
    let hub = hub(&scratch);
    let post = |uuid: &str, name: &str, mut properties: Value, age: u64, suffix: &str| {
        properties["$session_id"] = "0193-ab".into();
        properties["$current_url"] = "https://shop.test/cart".into();
        let url = format!("https://posthog.test/project/7/events/{uuid}/2026");
        let body = json!({ "event": { "uuid": uuid, "event": name, "url": url, "properties": properties } })
            .to_string();
        let time = (SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() - age).to_string();
        let signatures = format!("v1,b2xk v1,{}", STANDARD.encode(sign(&format!("msg.{time}.{body}"))));
        let headers =
            [("webhook-id", "msg"), ("webhook-timestamp", &time), ("webhook-signature", &signatures)];
        hub.send("POST", "/webhooks/posthog/shop", &headers, body + suffix)
    };
    assert_has(&post("a", "$rageclick", json!({}), 600, "").error(401), "5 minutes");
    assert_has(&post("a", "$rageclick", json!({}), 0, " ").error(401), "webhook-signature");
    for uuid in ["a", "a", "b"] {
        post(uuid, "$rageclick", json!({ "$el_text": "Pay" }), 0, "").expect(200);
    }
    let frames = json!([{ "source": "src/cart.ts", "line": 4, "resolved_name": "total", "in_app": true }]);
    let thrown = json!([{ "type": "RangeError", "value": "bad total", "stacktrace": { "frames": frames } }]);
    post("c", "$exception", json!({ "$exception_list": thrown }), 0, "").expect(200);
    post("d", "survey sent", json!({ "$survey_response": "Too slow" }), 0, "").expect(200);

    let click = found(&hub, "Rage");
    assert_eq!([&click["title"], &click["source"]], ["Rage click on \"Pay\" at /cart", "posthog"]);
    assert_eq!(click["replay_url"], "https://posthog.test/project/7/replay/0193-ab");
    assert_eq!((&click["trusted"], &click["occurrences"]), (&json!(false), &json!(2)));
    assert_eq!(found(&hub, "RangeError")["exception"]["chain"][0]["frames"][0]["function"], "total");
    assert_eq!(found(&hub, "slow")["type"], "ux");
}
