//! Clients that are slow, greedy or too many.

use std::{
    io::{Read, Write, read_to_string},
    process::Command,
};

use crate::support::*;

const INGEST: &str = "POST /ingest HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";

#[test]
fn a_body_past_the_limit_is_refused_whether_declared_streamed_or_packed() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    assert_has(
        &read_to_string(hub.raw(&format!("{INGEST}Content-Length: 99999999999\r\n\r\n"))).unwrap(),
        "413",
    );

    let mut streamed = hub.raw(&format!("{INGEST}Transfer-Encoding: chunked\r\n\r\n"));
    streamed.write_all(format!("300000\r\n{}\r\n", " ".repeat(0x30_0000)).as_bytes()).unwrap();
    assert_has(&read_to_string(streamed).unwrap(), "413");

    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(&vec![b' '; 3_000_000][..], flate2::Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    hub.send("POST", "/ingest", &[("Content-Encoding", "gzip")], packed).error(413);
    assert_has(
        &read_to_string(hub.raw(&format!("{INGEST}Cookie: {}\r\n\r\n", "x".repeat(200_000)))).unwrap(),
        "431",
    );
}

#[test]
fn a_client_that_goes_silent_is_dropped_while_others_are_served() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let (mute, in_head, in_body) =
        (hub.raw(""), hub.raw(INGEST), hub.raw(&format!("{INGEST}Content-Length: 100\r\n\r\n{{")));
    hub.get("/health").expect(200);
    assert_has(&read_to_string(in_body).unwrap(), "the body came too slowly");
    for stream in [mute, in_head] {
        assert_eq!(read_to_string(stream).unwrap(), "");
    }
}

#[test]
fn a_connection_past_the_limit_is_turned_away_and_the_hub_recovers() {
    let scratch = Scratch::new();
    // The limit follows the process's own on open files: half of these.
    let mut shell = scratch.isolate(Command::new("/bin/sh"));
    let hub = Hub::start(shell.args([
        "-c",
        r#"ulimit -n 100; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_loopback"),
        "serve",
    ]));
    let held: Vec<_> = (0..50).map(|_| hub.raw("")).collect();
    assert_has(&read_to_string(hub.raw("")).unwrap(), "too many open connections");
    drop(held);
    let health = format!("{}/health", hub.url);
    eventually("the hub serves again", || {
        request("GET", &health, &[], b"").ok().filter(|reply| reply.status == 200)
    });
}
