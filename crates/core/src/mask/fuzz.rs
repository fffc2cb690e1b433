use loopback_fuzzing::{config, damaged, joined};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use super::*;

/// In the middle of every planted secret, and nowhere else.
const PLANTED: &str = "Zq9Xw7";

/// Where programs leave a secret, which is `§`. `¤` is a secret's name.
const LEAKS: &[&str] = &[
    "GET /reset?user=7&¤=§&next=/",
    "/callback?code=§#done",
    "user%5B¤%5D=§&remember=1",
    "¤=§",
    "Authorization: Bearer §",
    r#"{"authorization":"Basic §"}"#,
    "Cookie: sid=§",
    "cookie: theme=dark; sid=§",
    "Cookie: token=[masked]; sid=§",
    "Set-Cookie: sid=§; Path=/; HttpOnly",
    r#"{"set-cookie":"sid=§; Expires=Wed, 21 Oct 2026 07:28:00 GMT"}"#,
    "X-Api-Key: §",
    "postgres://app:§@db/shop",
    r#"{"error":"bad login","¤": "§","n":1}"#,
    r#"{"body":"{\"¤\":\"§\"}"}"#,
    "{ ¤: '§', retries: 3 }",
    "eyJhbGciOiJIUzI1NiJ9.eyJ§.c2ln",
    "ghp_§",
    r#"<input value="§" type="hidden" name="a>b">"#,
    "<input type=password value='§'>",
    r#"<meta name="csrf-token" content="§">"#,
];

const NAMES: &[&str] =
    &["password", "PASSWORD", "access_token", "csrfToken", "api-key", "client_secret", "sessionId"];

const HARMLESS: &[&str] = &[
    "was refused",
    "SyntaxError: Unexpected token '<'",
    r#"{"password":"must be at least 8 characters","token":"expired"}"#,
    "GET /api/me?token=undefined&code=404",
    "Bearer authentication is required",
    "at pay (http://localhost:5173/src/Pay.tsx:12:5)",
    r#"<input type="text" value="Ada">"#,
    "支払いが失敗 😀",
];

/// The words of the rules, from which text that half matches several of them is made.
const FRAGMENTS: &[&str] = &[
    "token",
    "password",
    "cookie",
    "Cookie: ",
    "authorization",
    "Bearer ",
    "Basic ",
    "x-api-key: ",
    "?code=",
    "=",
    ":",
    ": ",
    "\"",
    "'",
    "\\",
    " ",
    "; ",
    "&",
    "\n",
    "é",
    "abc",
    "null",
    "0123456789abcdef",
    "://",
    "@",
    "eyJ0123456789.",
    "ghp_",
    MASK,
    "<input ",
    "type=hidden",
    " value=",
    ">",
    "token=",
    "token:\"",
    "token:'",
];

fn masked(text: &str) -> String {
    let mut text = text.to_owned();
    mask_text(&mut text);
    text
}

fn leak() -> impl Strategy<Value = String> {
    let side = || joined(&["a", "K", "7", "_", "x0"], 6);
    (select(LEAKS), select(NAMES), side(), side()).prop_map(|(leak, name, before, after)| {
        leak.replace('¤', name).replace('§', &format!("0123456{before}{PLANTED}{after}abcdefg"))
    })
}

fn log_of(entry: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    vec((entry, select(&[" ", "\n", ", ", "\r\n", " | ", "; "][..])), 1..5)
        .prop_map(|entries| entries.into_iter().map(|(entry, gap)| entry + gap).collect())
}

fn harmless() -> impl Strategy<Value = String> {
    select(HARMLESS).prop_map(String::from)
}

fn leaky_log() -> impl Strategy<Value = String> {
    log_of(prop_oneof![leak(), harmless()])
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_planted_secret_is_gone_whatever_stands_beside_it(log in leaky_log()) {
        let masked = masked(&log);
        prop_assert!(!masked.contains(PLANTED), "{masked}");
        prop_assert_eq!(masked.lines().count(), log.lines().count());
    }

    #[test]
    fn text_with_no_secret_stays(log in log_of(harmless())) {
        prop_assert_eq!(masked(&log), log);
    }

    /// The widget masks first, and a pin's route must come back as the page spelled it.
    #[test]
    fn masking_twice_changes_nothing_more(
        text in prop_oneof![
            joined(FRAGMENTS, 16),
            damaged(leaky_log()).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        ]
    ) {
        let once = masked(&text);
        prop_assert_eq!(masked(&once), once);
    }

    #[test]
    fn no_captured_part_of_a_report_keeps_a_secret(leak in leak(), name in select(NAMES)) {
        let extra = json!({ "a": [{ "b": [leak] }], "headers": { name: PLANTED } });
        let mut report: Report = serde_json::from_value(json!({
            "project": "shop", "type": "ui", "title": "Broken", "url": leak, "route": leak, "console": [leak],
            "repro_steps": [leak], "network": [{ "url": leak }], "extra": extra,
        }))
        .unwrap();
        report.mask_secrets();
        prop_assert!(!json!(report).to_string().contains(PLANTED), "{report:?}");
    }
}
