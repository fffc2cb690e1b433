//! Making, using and revoking named tokens.

use std::io::{BufRead, BufReader, Read};

use super::*;

#[test]
fn a_token_is_shown_once_and_mistakes_are_named() {
    let scratch = Scratch::new();
    let made = scratch.run(&["token", "create", " CI ", "--role", "Write", "--project", "shop, blog"]);
    let token = made.stdout.strip_suffix('\n').unwrap();
    assert!(
        token.starts_with("lbk_") && token.len() == 52 && !made.stderr.contains(token),
        "{}",
        made.stderr
    );
    let other = scratch.json(&["token", "create", "ann", "--role", "admin"]);
    assert_has(text(&other["token"]), "lbk_");
    let listed = scratch.json(&["token", "list"])["tokens"].take();
    assert_eq!(
        (each(&listed, "name"), &listed[1]["projects"]),
        (vec!["ann", "ci"], &json!(["blog", "shop"]))
    );
    assert_has(&scratch.output(&["token", "list"]), "ci    write");
    let files = files_under(scratch.folder()).into_iter().map(|file| std::fs::read(file).unwrap());
    assert!(
        !files
            .chain([listed.to_string().into()])
            .any(|bytes| String::from_utf8_lossy(&bytes).contains(&token[4..]))
    );

    for (arguments, cause) in [
        (&["create", "ci", "--role", "read"][..], "already a token \"ci\""),
        (&["create", "a b", "--role", "read"], "a-z, 0-9"),
        (&["create", "bob", "--role", "owner"], "read, write or admin"),
        (&["create", "bob", "--role", "read", "--project", ""], "1 to 100 characters"),
        (&["revoke", "bob"], "there is no token \"bob\""),
        (&["revoke", token], "not the token"),
    ] {
        assert_has(&scratch.failure(&[&["token"], arguments].concat()), cause);
    }
}

#[test]
fn on_a_laptop_a_token_is_held_to_its_limits_and_locks_nobody_out() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let guest = Member::new(&scratch, &hub, "guest", "read", &[]);
    hub.file(json!({}));
    guest.post("/ingest", report(json!({}))).error(403);

    let signed_in = hub.get(&format!("/queue?token={}&project=shop", guest.token));
    assert_eq!(signed_in.header("location"), "/queue?project=shop");
    let cookie = [("Cookie", signed_in.header("set-cookie").split(';').next().unwrap())];
    assert!(!cookie[0].1.contains(&guest.token[4..]));
    assert_eq!(
        hub.send("GET", "/access", &cookie, "").expect(200),
        json!({ "token": "guest", "role": "read" })
    );
    assert_has(hub.send("DELETE", "/access", &cookie, "").header("set-cookie"), "Max-Age=0");

    scratch.output(&["token", "revoke", "guest"]);
    assert_has(&guest.get("/stats").error(401), "revoked");
    let stale = hub.send("GET", "/stats", &cookie, "");
    assert!(stale.status == 401 && stale.header("set-cookie").contains("Max-Age=0"));
    assert_eq!(hub.get("/stats").expect(200)["total"], 1);
}

#[test]
fn revoking_ends_sockets_and_waits_on_every_hub_though_the_name_is_used_again() {
    let scratch = Scratch::new();
    let hubs = [public_hub(&scratch, &[]), public_hub(&scratch, &[])];
    let here = Member::new(&scratch, &hubs[0], "ci", "write", &[]);
    let there = Member { hub: &hubs[1], token: here.token.clone() };
    let bystander = Member::new(&scratch, &hubs[0], "ann", "write", &[]);
    let (mut sockets, mut spared) =
        ([here.listen("/live").0, there.listen("/api/asks/live").0], bystander.listen("/live").0);
    let arguments = json!({ "project": "shop", "agent": "codex", "wait_seconds": 200 });
    let params =
        json!({ "name": "loopback_next_feedback", "arguments": arguments, "_meta": { "progressToken": 1 } });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }).to_string();
    let mut waiting = BufReader::new(hubs[1].raw(&format!(
        "POST /mcp HTTP/1.1\r\nHost: hub.example\r\nConnection: close\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{call}",
        here.token,
        call.len()
    )));
    assert!(waiting.by_ref().lines().any(|line| line.unwrap().contains("notifications/progress")));

    scratch.output(&["token", "revoke", "ci"]);
    Member::new(&scratch, &hubs[0], "ci", "write", &[]).get("/stats").expect(200);
    assert_eq!([here.get("/stats").status, there.get("/stats").status], [401, 401]);
    assert_eq!(sockets.each_mut().map(Socket::next), [None, None]);
    assert_has(&std::io::read_to_string(waiting).unwrap(), "the token was revoked");
    let id = bystander.file(json!({}));
    assert_eq!(each(&spared.next().unwrap()["pins"], "id"), [id]);
}

#[test]
fn the_trail_names_the_token_whatever_the_caller_calls_itself() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let ci = Member::new(&scratch, &hub, "ci", "write", &[]);
    let id = ci.file(json!({}));
    ci.tool("loopback_claim_feedback", json!({ "id": id, "agent": "ann" }));
    hub.post(
        &format!("/queue/{id}/comment"),
        json!({ "author": "ci", "token": "ci", "body": "Not by a token" }),
    );
    let trail = hub.item(&id)["comments"].take();
    let signatures: Vec<_> = trail
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| (text(&entry["author"]), entry["token"].as_str()))
        .collect();
    assert_eq!(signatures, [("human", Some("ci")), ("ann", Some("ci")), ("ci", None)]);
    assert_has(&scratch.output(&["show", &id]), "ago, with the token ci\n    Claimed by ann.");
    assert_has(&hub.get(&format!("/feedback/{id}/markdown")).text(), ", with the token \"ci\", by \"ann\"");
}
