use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn a_file_is_stored_byte_for_byte_under_its_name_and_can_be_removed() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({}));
    let binary: Vec<u8> = (0..=255).collect();
    for (encoded, name, sent_type, mime, bytes) in [
        (
            "data.json",
            "data.json",
            Some("application/json"),
            "application/json",
            &b"\xef\xbb\xbf{ not json"[..],
        ),
        ("raw", "raw", None, "application/octet-stream", &binary),
        (
            "r%C3%A9sum%C3%A9.pdf",
            "résumé.pdf",
            Some("application/x-www-form-urlencoded"),
            "application/pdf",
            &binary,
        ),
        ("%E3%82%B9%E3%82%AF.png", "スク.png", Some("image/png"), "image/png", &binary),
        ("..%2F..%2Fa%22%0D%0Ab.txt", "a\"  b.txt", Some("text/plain; charset=utf-8"), "text/plain", b"text"),
    ] {
        let headers: Vec<_> = sent_type.map(|sent| ("Content-Type", sent)).into_iter().collect();
        let attached = hub
            .send("POST", &format!("/feedback/{id}/attachments?name={encoded}&author=ann"), &headers, bytes)
            .expect(201);
        let file = &attached["item"]["attachments"][0];
        assert_eq!(
            [&file["id"], &file["name"], &file["mime"], &file["intent"]].map(text),
            [text(&attached["id"]), name, mime, "reference"]
        );
        assert_eq!(file["size"], bytes.len());
        assert_eq!(each(&attached["item"]["comments"], "author").last(), Some(&"ann"));
        assert_eq!(scratch.kept_files("blobs"), [bytes.len() as u64]);
        assert_has(text(&file["path"]), &format!("/blobs/{id}/att_"));
        assert_eq!(fs::read(text(&file["path"])).unwrap(), bytes);
        let served = hub.get(text(&file["url"]));
        assert_eq!((&served.bytes[..], served.header("content-type")), (bytes, mime));

        let removal = format!("/feedback/{id}/attachments/{}", text(&file["id"]));
        assert_eq!(hub.send("DELETE", &removal, &[], "").expect(200), json!({ "ok": true }));
        hub.send("DELETE", &removal, &[], "").error(404);
        hub.get(text(&file["url"])).error(404);
        assert!(!fs::exists(text(&file["path"])).unwrap());
    }
    assert_eq!(hub.item(&id)["comments"].as_array().unwrap().len(), 10);
}

#[test]
fn an_agent_is_told_where_an_asset_is_and_where_it_goes() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let (id, other) = (hub.file(json!({})), hub.file(json!({})));
    let path = format!("/feedback/{id}/attachments?name=logo.svg&intent=asset&target=public/logo.svg");
    let attached = hub.send("POST", &path, &[], "<svg onload='alert(1)'/>").expect(201);
    let file = &attached["item"]["attachments"][0];
    let shown = scratch.agent().both("get_feedback", json!({ "id": id })).1;
    assert_has(
        &shown,
        &format!("intent: asset\ntarget_path: public/logo.svg\npath: {}", text(&file["path"])),
    );

    let served = hub.get(text(&file["url"]));
    assert_eq!(served.header("content-disposition"), "attachment; filename*=UTF-8''logo.svg");
    assert!(
        served.header("content-security-policy").starts_with("sandbox;")
            && served.header("x-content-type-options") == "nosniff"
    );
    hub.get(&format!("/blob/{other}/{}", text(&file["id"]))).error(404);
}

#[test]
fn a_refused_upload_writes_nothing() {
    let scratch = Scratch::new();
    let hub = scratch.hub();
    let id = hub.file(json!({}));
    let before = files_under(scratch.folder());
    let too_large = vec![0; 10 * 1024 * 1024 + 1];
    for (item, query, body, status, cause) in [
        ("fb_none", "", &b"x"[..], 404, "no item"),
        ("..%2F..%2Fescape", "", b"x", 404, "no item"),
        ("%FF", "", b"x", 404, "no item"),
        (&id, "", b"", 400, "empty"),
        (&id, "intent=asset&target=../x", b"x", 400, "leaves the repo"),
        (&id, "intent=asset&target=/etc/x", b"x", 400, "outside the repo"),
        (&id, "intent=gift", b"x", 400, "one of reference, asset"),
        (&id, "", &too_large, 413, "10 MB"),
    ] {
        assert_has(
            &hub.send("POST", &format!("/feedback/{item}/attachments?{query}"), &[], body).error(status),
            cause,
        );
    }
    let path = format!("/feedback/{id}/attachments");
    assert_has(
        &hub.send("POST", &path, &[("Content-Type", "multipart/form-data; boundary=x")], "--x").error(400),
        "--data-binary",
    );
    assert_eq!(files_under(scratch.folder()), before);
    hub.send("POST", &path, &[], &too_large[1..]).expect(201);
}
