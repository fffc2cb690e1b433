use crate::*;

const OWN: &str = "agent's own";

#[test]
fn no_spelling_or_hard_link_reaches_a_protected_file() {
    let device = Device::protecting(&["home/state", "notes.md", "../outside"]);
    device.put("home/state/keys/token", "secret");
    device.put("notes.md", "secret");
    device.put("home/open", "no secret");
    for (file, link) in
        [("home/state/keys/token", "one"), ("notes.md", "two"), ("../outside/secret", "three")]
    {
        fs::hard_link(device.path(file), device.path(link)).unwrap();
    }
    let spellings = ["home/state", "home/STATE/keys/token", "home/state/new", "home/../Notes.MD"];
    for path in spellings.into_iter().chain(["one", "two", "three"]) {
        assert_denied(device.refusals_to_use(path), OWN);
        assert_denied(device.refusals_to_displace(path), OWN);
    }
    assert_denied(device.refusals_to_displace("home"), OWN);
    assert_eq!(device.ok::<Glob>(json!({ "pattern": "**" })).paths, ["home/", "home/open", "spare"]);
    assert_eq!(device.ok::<Grep>(json!({ "pattern": "secret" })).matches.len(), 1);
    assert_eq!(device.ok::<ListDir>(json!({ "path": "home" })).entries.len(), 1);
    device.ok::<Move>(json!({ "from": "home/open", "to": "home/state2" }));
    assert_eq!([device.text("home/state/keys/token"), device.text("notes.md")], ["secret"; 2]);
}

#[test]
fn a_protected_file_is_kept_before_it_exists_and_after_it_is_replaced() {
    let device = Device::protecting(&["a/b/tokén"]);
    for path in ["a/b/tokén", "A/B/TOKE\u{301}N", "a/b/tokén/x"] {
        assert_denied(device.refusals_to_use(path), OWN);
    }
    device.put("planted/b/tokén", "false");
    assert_eq!(device.code::<Move>(json!({ "from": "planted", "to": "a" })), "EACCES");
    assert_eq!(device.code::<WriteFile>(json!({ "path": "a/b", "content": "" })), "EACCES");
    device.ok::<WriteFile>(json!({ "path": "a/b/other", "content": "" }));
    for _ in 0..2 {
        device.put("fresh", "secret");
        fs::rename(device.path("fresh"), device.path("a/b/tokén")).unwrap();
        assert_denied(device.refusals_to_use("a/b/tokén"), OWN);
    }
}

#[test]
fn a_root_within_a_protected_folder_gives_nothing() {
    assert_denied(Device::protecting(&[".."]).refusals_to_use("file"), OWN);
}
