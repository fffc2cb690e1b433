//! Takes secrets out of captured context. The widget has done so already; other producers may not have.
//!
//! A value is masked for its name or for its shape. Error messages name secrets all the time
//! (`{"password": "is required"}`), so a value that reads as words is left alone.

#[cfg(test)]
mod fuzz;

use std::{
    borrow::Cow,
    sync::{LazyLock, OnceLock},
};

use regex::{Captures, Regex, RegexSet};
use serde_json::{Map, Value};

use crate::report::Report;

pub const MASK: &str = "[masked]";

/// How the name of a secret ends.
const SECRET_NAME: &str = "(?:password|password[_-]?confirmation|passwd|passphrase|pwd|secret|token|csrf|xsrf|jwt|\
    (?:api|access|secret|private)[_-]?key|authorization|cookie|session[_-]?id|card[_-]?number|cvv|cvc)";

/// What a secret's name is given in place of one, by validation or by a bug.
const NOT_SECRETS: &[&str] = &[
    "undefined",
    "null",
    "none",
    "true",
    "false",
    "required",
    "missing",
    "invalid",
    "expired",
    "incorrect",
    "string",
    "number",
];

struct Rules {
    /// Tells in one pass which rules apply. Most text needs none.
    any: RegexSet,
    /// Each is compiled once it applies, because together they hold a megabyte.
    compiled: Vec<OnceLock<Regex>>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    // In each rule, the group `secret` is what goes.
    let rules = [
        r"(?i-u:bearer) (?<secret>[0-9A-Za-z_.~+/=-]{16,})".to_owned(),
        r#"(?i-u:authorization)\\?["']?: ?\\?["']?(?i-u:basic|token) (?<secret>[0-9A-Za-z_+/=-]{8,})"#.to_owned(),
        r#"://[^ \r\n/:@"']*:(?<secret>[^ \r\n/@"']+)@"#.to_owned(),
        format!(r#"(?i-u:{SECRET_NAME})(?:\]|%5D)?=(?<secret>[^ \t\r\n&#;"'<>\\]+)"#),
        // These names are also used for harmless things, which are short.
        r#"[?&#;](?i-u:code|key|auth|session|sig|(?:x-amz-|x-goog-)?signature)=(?<secret>[0-9A-Za-z_.~%+/=-]{16,})"#.to_owned(),
        format!(r#"(?i-u:{SECRET_NAME})["']? ?[:=] ?"(?<secret>(?:[^"\\]|\\.)+)"#),
        format!(r#"(?i-u:{SECRET_NAME})["']? ?[:=] ?'(?<secret>[^']+)"#),
        format!(r#"(?i-u:{SECRET_NAME})\\": ?\\"(?<secret>[^"\\]+)"#),
        r"(?i-u:x-[a-z-]*(?:key|token)): (?<secret>[0-9A-Za-z_.~+/=-]{16,})".to_owned(),
        r"(?<secret>eyJ[0-9A-Za-z_-]{8,}\.eyJ[0-9A-Za-z_.-]+)".to_owned(),
        r"(?-u:\b)(?<secret>(?:sk-(?:proj-|ant-)[0-9A-Za-z_-]{20,}|(?:sk-|[sr]k_live_|[sr]k_test_|gh[pousr]_|github_pat_)[0-9A-Za-z_]{20,}|xox[abprs]-[0-9A-Za-z-]{10,}|AKIA[0-9A-Z]{16}))".to_owned(),
        // Last, because a list of cookies may end in the name by which another rule finds its secret.
        r#"(?i-u:cookie)\\?["']?: ?\\?["']?(?<secret>[0-9A-Za-z_.-]+=[^ ;\r\n"'\\]*(?:; ?[^ ;=\r\n"'\\]+=[^ ;\r\n"'\\]*)*)"#.to_owned(),
    ];
    Rules {
        any: RegexSet::new(&rules).expect("the patterns are fixed, and tested"),
        compiled: vec![OnceLock::new(); rules.len()],
    }
});

static ENDS_AS_SECRET: LazyLock<Regex> = LazyLock::new(|| compile(&format!("(?i-u:{SECRET_NAME})$")));
static FIELD: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"<(?i-u:input|meta) (?:"[^"]*"|'[^']*'|[^"'<>])*>"#));
static SECRET_FIELD: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r#"(?i-u)type=\\?["']?(?:password|hidden)|autocomplete=\\?["']?(?:cc-|one-time)|data-loopback-mask|[cx]srf"#,
    )
});
static FIELD_VALUE: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"( (?i-u:value|content)=)(?:\\"[^"]+"|"[^"]+"|'[^']+'|[^ "'>\\]+)"#));

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are fixed, and tested")
}

impl Report {
    /// Masks everything that was captured. The title and body are a person's own choice of words, and stay.
    pub fn mask_secrets(&mut self) {
        let urls = self.network.iter_mut().map(|request| &mut request.url);
        let texts = self.console.iter_mut().chain(&mut self.repro_steps).chain(urls);
        texts.chain(&mut self.url).chain(&mut self.route).for_each(mask_text);
        mask_fields(&mut self.extra);
    }
}

/// Whether a header or a variable of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    ENDS_AS_SECRET.is_match(name)
}

fn mask_fields(fields: &mut Map<String, Value>) {
    for (name, value) in fields {
        match value {
            Value::String(text) if ENDS_AS_SECRET.is_match(name) && could_be_secret(text) => {
                *text = MASK.into()
            }
            other => mask_value(other),
        }
    }
}

fn mask_value(value: &mut Value) {
    match value {
        Value::String(text) => mask_text(text),
        Value::Array(values) => values.iter_mut().for_each(mask_value),
        Value::Object(fields) => mask_fields(fields),
        _ => {}
    }
}

pub fn mask_text(text: &mut String) {
    if text.contains('<') {
        mask_inputs(text);
    }
    if !RULES.any.is_match(text) {
        return;
    }
    for rule in RULES.any.matches(text) {
        mask_by_rule(text, RULES.compiled[rule].get_or_init(|| compile(&RULES.any.patterns()[rule])));
    }
}

fn mask_inputs(text: &mut String) {
    let rewritten = FIELD.replace_all(text, |tag: &Captures| {
        let value = format!(r#"$1"{MASK}""#);
        let is_secret = SECRET_FIELD.is_match(&tag[0]);
        if is_secret { FIELD_VALUE.replace_all(&tag[0], value).into_owned() } else { tag[0].to_owned() }
    });
    if let Cow::Owned(rewritten) = rewritten {
        *text = rewritten;
    }
}

fn mask_by_rule(text: &mut String, rule: &Regex) {
    let (mut masked, mut copied, mut searched) = (String::new(), 0, 0);
    while let Some(found) = rule.captures_at(text, searched) {
        let (whole, secret) = (found.get_match(), found.name("secret").expect("every rule has the group"));
        if could_be_secret(secret.as_str()) {
            masked.extend([&text[copied..secret.start()], MASK]);
            (copied, searched) = (secret.end(), whole.end());
        } else {
            // Words that were cut short run on to the next quote, over the name of another secret.
            searched = secret.start().max(whole.start() + 1);
        }
    }
    text.replace_range(..copied, &masked);
}

/// False for a message: several words, or one of the usual ones.
fn could_be_secret(value: &str) -> bool {
    let is_card_number = value.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    // Flags and dates may follow the first cookie, and one that is masked says nothing of the others.
    let is_cookie_list = value.split(' ').next().is_some_and(|first| first.contains('='));
    let is_several_words = value.contains(' ') && !is_card_number && !is_cookie_list;
    let word = value.trim_end_matches(['.', ',', ')']);
    !(!word.contains(char::is_alphanumeric)
        || (value.contains(MASK) && !is_cookie_list)
        || is_several_words
        || NOT_SECRETS.iter().any(|usual| word.eq_ignore_ascii_case(usual)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(text: &str) -> String {
        let mut text = text.to_owned();
        mask_text(&mut text);
        text
    }

    #[test]
    fn a_secret_goes_and_its_surroundings_stay() {
        let (long, key) = ("0123456789abcdefXYZ", format!("ghp_{}", "a1".repeat(18)));
        for (template, secret) in [
            ("GET /reset?user=7&access_token=§&next=/", "abc123"),
            ("/callback?code=§#done", long),
            ("user%5Bpassword%5D=§&remember=1", "hunter2"),
            ("Authorization: Bearer § was refused", long),
            (r#"{"authorization":"Basic §"}"#, "dXNlcjpwYXNz"),
            ("Cookie: §\nAccept: */*", "sid=abc; theme=dark"),
            ("Cookie: § was refused", "sid=abc"),
            ("Cookie: §", "token=[masked]; sid=abc"),
            ("Set-Cookie: §; HttpOnly", "sid=abc; Path=/"),
            (r#"{"set-cookie":"§"}"#, "sid=abc; Expires=Wed, 21 Oct 2026"),
            ("X-Api-Key: § sent", long),
            ("could not reach postgres://app:§@db/shop", "s3cret!"),
            (r#"{"error":"bad login","password": "§","n":1}"#, r#"p\"w"#),
            (r#"{"body":"{\"csrfToken\":\"§\"}"}"#, "abc123"),
            ("{ apiKey: '§', retries: 3 }", "k-1"),
            (r#"{"card_number":"§"}"#, "4242 4242 4242 4242"),
            (r#"cut short: {"refresh_token":"§"#, "abc"),
            ("password: 'cut sho… then token: '§'", "abc123"),
            (r#"{"password":"cut sho… then token="§""#, "abc123"),
            ("session is §, now", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"),
            ("push with § failed", &key),
            (r#"<p><input value="§" type="hidden" name="a>b"><input value="kept"></p>"#, "any words"),
            (r#"<meta name="csrf-token" content="§">"#, "abc"),
        ] {
            assert_eq!(masked(&template.replace('§', secret)), template.replace('§', MASK));
        }
    }

    #[test]
    fn a_name_inside_a_spared_value_is_found_in_the_first_pass() {
        let once = masked("x-api-key: 0123456789abcdefCookie: 'Bearer token:'token");
        assert_eq!(once, "x-api-key: [masked]: 'Bearer token:'[masked]");
        assert_eq!(masked(&once), once);
    }

    #[test]
    fn ordinary_error_text_is_left_alone() {
        for text in [
            "SyntaxError: Unexpected token '<', \"<!doctype \"... is not valid JSON",
            "Unexpected token: '}'",
            "password authentication failed for user \"app\"",
            r#"{"errors":{"password":"must be at least 8 characters","token":"expired"}}"#,
            r#"{"error":"invalid_token","max_tokens":"4096","token_type":"bearer"}"#,
            "GET /api/me?token=undefined&code=404&key=title",
            "Bearer authentication is required",
            "Missing authorization: Basic auth is not enabled",
            "at pay (http://localhost:5173/@fs/src/Pay.tsx:12:5) commit 3f2a9c1d4e5b6a7f8091a2b3c4d5e6f708192a3b",
            "order 4111111111 of task-management-dashboard-settings-page failed",
            r#"<input type="text" value="Ada"><input type="password" value="">"#,
        ] {
            assert_eq!(masked(text), text);
        }
    }
}
