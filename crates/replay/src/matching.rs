//! Whether something in a replay is the same thing that the report has, made anew.

use loopback_core::{mask::MASK, trust::Origin};
use url::Url;

use crate::pattern;

/// See [`pattern!`].
pub struct Pattern(pub &'static regex::bytes::Regex);

impl Pattern {
    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text.as_bytes())
    }

    pub fn replace(&self, text: &str, with: &str) -> String {
        String::from_utf8_lossy(&self.0.replace_all(text.as_bytes(), with.as_bytes())).into_owned()
    }

    pub fn first_group(&self, text: &str) -> Option<String> {
        Some(String::from_utf8_lossy(self.0.captures(text.as_bytes())?.get(1)?.as_bytes()).into_owned())
    }
}

/// Whether the paths and queries ask for the same thing. `is_fresh` says of an id that the replay itself made it.
///
/// A fix may add a parameter or mend an `undefined`. One that drops or changes a parameter asks for something else.
pub fn is_same_request(then: &Url, now: &Url, is_fresh: &dyn Fn(&str) -> bool) -> bool {
    let is_same = |then: &str, now: &str| {
        is_same_text(then, now) || is_blunder(then) || (is_id(then) && is_id(now) && is_fresh(now))
    };
    let is_kept = |name: &str, then: &str| {
        let mut values = now.query_pairs().filter(|(other, _)| other == name);
        is_blunder(then)
            || then.is_empty()
            || values.any(|(_, now)| is_same(then, &now) || (is_stamp(name, then) && is_stamp(name, &now)))
    };
    are_same_paths(then.path(), now.path(), &is_same)
        && then.query_pairs().all(|(name, value)| is_kept(&name, &value))
}

/// Whether both are the same screen of the app, whichever record it shows.
pub fn is_same_page(then: &Url, now: &Url) -> bool {
    let route = |url: &Url| {
        let hash =
            url.fragment().map(|hash| hash.trim_start_matches('!')).filter(|hash| hash.starts_with('/'));
        format!("{}{}", url.path(), hash.and_then(|hash| hash.split('?').next()).unwrap_or_default())
    };
    let is_same = |then: &str, now: &str| is_same_text(then, now) || (is_id(then) && is_id(now));
    then.origin() == now.origin() && are_same_paths(&route(then), &route(now), &is_same)
}

fn are_same_paths(then: &str, now: &str, is_same: &dyn Fn(&str, &str) -> bool) -> bool {
    let [then, now] =
        [then, now].map(|path| path.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
    then.len() == now.len() && then.iter().zip(now).all(|(then, now)| is_same(then, now))
}

fn is_same_text(then: &str, now: &str) -> bool {
    then == now || then.contains(MASK)
}

fn is_blunder(value: &str) -> bool {
    pattern!(r"^(undefined|null|NaN|\[object.*)$").is_in(value)
}

pub fn is_id(value: &str) -> bool {
    pattern!(r"^(\d+|[\w-]*[_-]\d+)$").is_in(value)
        || (value.len() >= 8 && pattern!(r"^[\w-]*\d[\w-]*$").is_in(value))
}

pub fn is_uuid(value: &str) -> bool {
    pattern!(r"^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$").is_in(value)
}

/// A value that is new at every request: a time, or something to defeat a cache.
fn is_stamp(name: &str, value: &str) -> bool {
    pattern!(r"^(1\d{9}|1\d{12}|0\.\d{6,}|\d{4}-\d\d-\d\dT.*)$").is_in(value)
        || pattern!(r"(?i)^(_|_rsc|t|ts|v|cb|nonce|rand(om)?|cache.?bust(er)?|request.?id)$").is_in(name)
}

/// Whether the text tells of the reported error, in whatever wrapping.
pub fn tells_of(reported: &str, text: &str) -> bool {
    let (reported, text) = (essence(reported), essence(text));
    let mut rest = text.as_str();
    let mut is_next = |piece: &str| rest.split_once(piece).map(|(_, after)| rest = after).is_some();
    if reported.is_empty() { text.is_empty() } else { reported.split(MASK).all(&mut is_next) }
}

/// An error's first line, without what differs from one occurrence to the next.
pub fn essence(error: &str) -> String {
    let line = first_line(error).trim_end_matches('…');
    let line = pattern!(r"^(\[error\] )?(Uncaught |Unhandled rejection: )?").replace(line, "");
    let line = pattern!(r"\w+://[^/\s]+").replace(&line, "");
    pattern!(r"\b[[:xdigit:]-]*\d[[:xdigit:]-]*\b|\b\w*\d\w{7,}\b|\d+").replace(line.trim(), "#")
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

pub fn is_on(url: &Url, origin: &Origin) -> bool {
    url.origin().ascii_serialization() == origin.as_str()
}

pub fn is_local(url: &Url) -> bool {
    url.as_str().parse::<Origin>().is_ok_and(|origin| origin.is_local())
}

pub fn is_sign_in(url: &Url) -> bool {
    let place = format!(
        "{}{}#{}",
        url.host_str().unwrap_or_default(),
        url.path(),
        url.fragment().unwrap_or_default()
    );
    pattern!(
        r"(?i)\b((log|sign)[-_]?(in|on)|o?auth[02]?|authorize|authenticate|sso|sessions?/new|accounts\.)\b"
    )
    .is_in(&place)
}

/// Whether the text reads as an app's apology.
pub fn is_apology(text: &str) -> bool {
    pattern!(r"(?i)\b(error|failed|went wrong|sorry|oops|could not|couldn.{1,3}t|unable to)\b").is_in(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(path: &str) -> Url {
        format!("http://localhost{path}").parse().unwrap()
    }

    #[test]
    fn a_request_is_the_same_only_if_it_asks_for_the_same() {
        for (then, now, is_same) in [
            ("/a?x=1&y=2", "/a/?y=2&x=1&z=3", true),
            ("/a?id=undefined", "/a?id=5", true),
            ("/a/undefined", "/a/5", true),
            ("/a?since=1798200000000", "/a?since=1798200099999", true),
            ("/a?token=[masked]", "/a?token=abc", true),
            ("/orders/17/pay", "/orders/18/pay", true),
            ("/orders/17/pay", "/orders/3/pay", false),
            ("/a?page=2", "/a?page=1", false),
            ("/a?coupon=X", "/a", false),
            ("/pay", "/pay/mock", false),
            ("/v1/pay", "/v2/pay", false),
        ] {
            assert_eq!(is_same_request(&at(then), &at(now), &|id| id == "18"), is_same, "{then} {now}");
        }
    }

    #[test]
    fn a_page_is_its_route() {
        for (then, now, is_same) in [
            ("/orders/17?tab=1", "/orders/18#top", true),
            ("/#/cart", "/#/settings", false),
            ("/", "/#/", true),
            ("/cart", "/login", false),
        ] {
            assert_eq!(is_same_page(&at(then), &at(now)), is_same, "{then} {now}");
        }
    }

    #[test]
    fn an_error_is_known_in_another_wrapping() {
        let reported = "[error] Uncaught TypeError: order 17 of [masked] is no function\n  at a.js:1";
        assert!(tells_of(reported, "Render failed: TypeError: order 204 of ada is no function"));
        assert!(!tells_of(reported, "Uncaught TypeError: cart is undefined"));
        assert!(!tells_of("", "anything"));
        assert!(tells_of("Error: http://localhost:1/a is lo…", "Error: https://staging.test/a is long"));
    }

    #[test]
    fn sign_in_pages_are_known_by_whole_words() {
        for (path, is_one) in [
            ("/users/sign_in", true),
            ("/#/login", true),
            ("/oauth2/x", true),
            ("/blog-index", false),
            ("/authors", false),
        ] {
            assert_eq!(is_sign_in(&at(path)), is_one, "{path}");
        }
    }
}
