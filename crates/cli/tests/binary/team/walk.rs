//! Every route and every tool, against every kind of caller. One that the table does not list fails.

mod table;

use self::table::{
    Door, HIDDEN, NO_ROUTE,
    Reach::{Everything, Narrowed, Nothing, One, Project},
    Things,
};
use super::*;

const ROLES: [&str; 3] = ["read", "write", "admin"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Setting {
    /// It needs no token.
    Laptop,
    OwnToken,
    Public,
}

fn start(scratch: &Scratch, setting: Setting) -> Hub {
    let mut command = scratch.command();
    command.arg("serve").env("LOOPBACK_WAIT_SECONDS", "0");
    command.env("LOOPBACK_SENTRY_SECRET", "signing").env("LOOPBACK_POSTHOG_SECRET", "signing");
    Hub::start(match setting {
        Setting::Laptop => &mut command,
        Setting::OwnToken => command.env("LOOPBACK_TOKEN", "s3cret"),
        Setting::Public => command.args(["--public-url", PUBLIC_URL]),
    })
}

/// A token of each role, the weakest first.
fn members<'a>(scratch: &Scratch, hub: &'a Hub, projects: &[&str]) -> [Member<'a>; 3] {
    ROLES.map(|role| Member::new(scratch, hub, &format!("{role}{}", projects.len()), role, projects))
}

fn rank(role: &str) -> usize {
    ROLES.iter().position(|known| *known == role).unwrap()
}

/// The guard that refused a request, by its status and its words.
fn refuser(reply: &Reply) -> Option<&'static str> {
    let guards = [
        ("host", 403, "is not one of this hub's host names"),
        ("origin", 403, "a page on another origin may not"),
        ("replay", 403, "a replay may not"),
        ("secret", 403, "the report's own secret"),
        ("token", 401, "this hub needs its token"),
        ("revoked", 401, "has been revoked"),
        ("signature", 401, "ignature header is missing or wrong"),
    ];
    let guard =
        guards.iter().find(|(_, status, words)| reply.status == *status && reply.text().contains(words));
    assert!(guard.is_some() || ![401, 403, 405, 429, 500].contains(&reply.status), "{}", reply.text());
    guard.map(|(name, ..)| *name)
}

#[test]
fn every_route_answers_a_foreign_host_a_foreign_origin_no_token_and_a_narrow_token() {
    let scratch = Scratch::new();
    let hubs = [Setting::Public, Setting::OwnToken, Setting::Laptop]
        .map(|setting| (setting, start(&scratch, setting)));
    let hub = &hubs[0].1;
    let (unlimited, limited) = (members(&scratch, hub, &[]), members(&scratch, hub, &["shop"]));
    let owner = &unlimited[2];
    let (hidden, shared) = (Things::new(owner, HIDDEN), Things::new(owner, "shop"));
    let mut paths = owner.get("/openapi.json").expect(200)["paths"].take();
    paths[NO_ROUTE] = json!({ "get": { "x-role": "read" } });
    for (path, operations) in paths.as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let (method, before) = (method.to_uppercase(), hidden.state(owner));
            let (name, (_, role, reach, _)) = (format!("{method} {path}"), hidden.route(&method, path));
            for (setting, hub) in &hubs {
                try_strangers(hub, *setting, &owner.token, (&method, path), &hidden);
            }

            let call = |member: &Member, things: &Things| {
                let secret = [("Loopback-Secret", things.secret.as_str())];
                member.send(&method, &things.url(path), &secret, &things.route(&method, path).3)
            };
            assert_eq!(operation["x-role"], role, "{name}");
            for weaker in &unlimited[..rank(role)] {
                assert_has(&call(weaker, &hidden).error(403), &format!("needs a token with the role {role}"));
            }
            let outside = call(&limited[2], &hidden);
            match reach {
                One => assert_eq!(outside.status, 404, "{name}"),
                Project | Everything => assert_has(&outside.error(403), "is limited to \"shop\""),
                Nothing | Narrowed => hidden.assert_hidden_in(&outside.text(), &name),
            }
            assert_eq!(hidden.state(owner), before, "{name}");

            // These need more than this walk sets up. `scope` tests the sockets, and `errors` the joins and webhooks.
            let needs_more = ["/live", "{picture}", "{join}", "/webhooks/", NO_ROUTE]
                .iter()
                .any(|part| path.contains(part));
            if reach != Everything && !needs_more {
                let fresh = (reach == One && method != "GET").then(|| Things::new(owner, "shop"));
                let inside = call(&limited[rank(role)], fresh.as_ref().unwrap_or(&shared));
                assert!(inside.status < 400, "{name}: {}", inside.text());
            }
        }
    }
}

/// A call that must be refused has a sound body, so that letting it in would show. The others must change nothing.
fn try_strangers(hub: &Hub, setting: Setting, token: &str, (method, path): (&str, &str), things: &Things) {
    let (door, _, _, body) = things.route(method, path);
    let (url, bearer) = (things.url(path), format!("Bearer {token}"));
    let (bearer, secret) = (("Authorization", bearer.as_str()), ("Loopback-Secret", things.secret.as_str()));
    let expect = |headers: &[(&str, &str)], guard: Option<&str>| {
        let guard = guard.or((door == Door::Signed).then_some("signature"));
        let reply = match guard {
            Some(_) => hub.send(method, &url, headers, body.to_string()),
            None if method == "GET" || door != Door::Trusted => hub.send(method, &url, headers, ""),
            // A bare method may itself make a change. This one passes the same guard, and has no handler.
            None => {
                assert_eq!(hub.send("OPTIONS", &url, headers, "").status, 405, "{path} {headers:?}");
                return None;
            }
        };
        assert_eq!(refuser(&reply), guard, "{method} {path} on {setting:?} with {headers:?}");
        Some(reply)
    };

    expect(&[bearer, secret, ("Host", "rebound.example")], Some("host"));
    expect(
        &[bearer, secret, ("User-Agent", "Chrome/1 LoopbackReplay")],
        (door != Door::Files).then_some("replay"),
    );
    expect(&[bearer, secret, ("Origin", &hub.url)], None);

    let is_shut = matches!(door, Door::Probe | Door::Signed | Door::Trusted);
    for origin in [FOREIGN, ("Origin", "http://localhost:5173"), ("Origin", "null")] {
        let reply = expect(&[bearer, secret, origin], is_shut.then_some("origin")).unwrap();
        let preflight = hub.send("OPTIONS", &url, &[origin], "");
        assert_eq!(preflight.status, if is_shut { 403 } else { 204 }, "{path}");
        for reply in [reply, preflight] {
            assert_eq!(
                ["access-control-allow-origin", "cross-origin-resource-policy"]
                    .map(|name| reply.header(name)),
                if is_shut { ["", "same-origin"] } else { ["*", "cross-origin"] },
                "{path}"
            );
            assert_eq!(reply.header("x-content-type-options"), "nosniff", "{path}");
        }
    }

    let needs_token = matches!(door, Door::Pins | Door::Trusted) && setting != Setting::Laptop;
    expect(&[secret], needs_token.then_some("token"));
    expect(&[secret, ("Authorization", "Bearer s3cre")], needs_token.then_some("token"));
    let is_for_all = matches!(door, Door::Files | Door::Probe);
    expect(&[secret, ("Authorization", "Bearer lbk_gone")], (!is_for_all).then_some("revoked"));
    if door == Door::Reporter {
        expect(&[bearer], Some("secret"));
    }
}

#[test]
fn every_tool_holds_a_token_to_its_role_and_its_projects() {
    let scratch = Scratch::new();
    let hub = start(&scratch, Setting::Public);
    let (unlimited, limited) = (members(&scratch, &hub, &[]), members(&scratch, &hub, &["shop"]));
    let (reader, owner) = (&unlimited[0], &unlimited[2]);
    let hidden = Things::new(owner, HIDDEN);
    let [all, readable] = [owner, reader].map(|member| member.rpc("tools/list", json!({}))["tools"].take());
    for name in each(&all, "name") {
        let (before, (role, reach, arguments)) = (hidden.state(owner), hidden.tool(name));
        assert_eq!(each(&readable, "name").contains(&name), role == "read", "{name}");
        if role != "read" {
            assert_has(refusal(&reader.tool(name, arguments.clone())), "needs a token with the role write");
        }
        let outside = limited[2].tool(name, arguments);
        match reach {
            One => assert_has(refusal(&outside), "there is no "),
            Project | Everything => assert_has(refusal(&outside), "is limited to \"shop\""),
            Nothing | Narrowed => hidden.assert_hidden_in(&outside.to_string(), name),
        }
        assert_eq!(hidden.state(owner), before, "{name}");
        let inside = limited[rank(role)].tool(name, Things::new(owner, "shop").tool(name).2);
        assert_ne!(inside["isError"], true, "{name}: {inside}");
    }
}
