use crate::*;

#[test]
fn a_glob_matches_paths_in_order() {
    let device = Device::new();
    for path in ["b.log", "a/z.log", "a/deep/y.log", "a/.x.txt"] {
        device.put(path, "");
    }
    let glob = |pattern: &str| device.ok::<Glob>(json!({ "pattern": pattern })).paths;
    assert_eq!(glob("**/*.log"), ["a/deep/y.log", "a/z.log", "b.log"]);
    assert_eq!(glob("*.log"), ["b.log"]);
    assert_eq!(glob("./a/*.{log,txt}"), ["a/.x.txt", "a/z.log"]);
    assert_eq!(glob("*/"), ["a/"]);
    assert_eq!(glob("a/z.log"), ["a/z.log"]);
    assert_eq!(glob(device.path("*/*.log").to_str().unwrap()), ["a/z.log"]);
    assert_eq!(glob("none/*"), [""; 0]);
    assert_eq!(device.ok::<Glob>(json!({ "pattern": "*.log", "path": "a" })).paths, ["a/z.log"]);
    assert_eq!(device.code::<Glob>(json!({ "pattern": "[" })), "EINVAL");
}

#[test]
fn long_results_come_in_pages_that_miss_nothing() {
    let device = Device::new();
    let names: Vec<_> = (0..300).map(|number| format!("{number:0100}")).collect();
    names.iter().for_each(|name| device.put(name, "hit"));
    let gather = |page: &dyn Fn(u64) -> (Vec<String>, Option<u64>)| {
        let (mut all, mut next) = page(0);
        assert!(next.is_some());
        while let Some((more, after)) = next.map(page) {
            all.extend(more);
            next = after;
        }
        assert_eq!(all, names);
    };
    gather(&|offset| {
        let page = device.ok::<ListDir>(json!({ "offset": offset }));
        (page.entries.into_iter().map(|entry| entry.name).collect(), page.next_offset)
    });
    gather(&|offset| {
        let page = device.ok::<Glob>(json!({ "pattern": "*", "offset": offset, "limit": 100 }));
        (page.paths, page.next_offset)
    });
    gather(&|offset| {
        let page = device.ok::<Grep>(json!({ "pattern": "hit", "offset": offset }));
        (page.matches.into_iter().map(|found| found.path).collect(), page.next_offset)
    });
}

#[test]
fn grep_gives_the_same_for_every_saved_form() {
    let device = Device::new();
    device.put("logs/blob.log", b"\0Error: \xc3\xa9\n");
    device.put("other.txt", "Error: é\n");
    let found = |line, text: &str, before: &str, after: &[&str]| Match {
        path: "logs/app.log".into(),
        line,
        text: text.into(),
        before: vec![before.into()],
        after: after.iter().map(|&line| line.into()).collect(),
    };
    let expected = [
        found(2, "Error: é", "a", &["ERROR: É"]),
        found(3, "ERROR: É", "Error: é", &["b"]),
        found(7, "error: é", "d", &[]),
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        for saved in encodings(&"a\nError: é\nERROR: É\nb\nc\nd\nerror: é".replace('\n', line_end)) {
            device.put("logs/app.log", saved);
            let arguments =
                json!({ "pattern": "^error: é$", "ignore_case": true, "context": 1, "glob": "*.log" });
            let result = device.ok::<Grep>(arguments);
            assert_eq!((result.matches.as_slice(), result.skipped), (&expected[..], 1));
            assert_eq!(device.ok::<Grep>(json!({ "pattern": "^a$" })).matches.len(), 1);
        }
    }
}

#[test]
fn grep_shows_the_part_of_a_long_line_that_matches() {
    let device = Device::new();
    device.put("app.js", [&b"\xff".repeat(50_000)[..], b"needle\xff!", &b"\x01".repeat(50_000)].concat());
    let result = device.ok::<Grep>(json!({ "pattern": "needle.!", "path": "app.js" }));
    let text = &result.matches[0].text;
    assert!(text.starts_with('…') && text.contains("needle") && text.ends_with('…') && result.note.is_some());
}

#[test]
fn a_stopped_call_says_so() {
    let (device, stop) = (Device::new(), AtomicBool::new(true));
    device.put("a/file", "one\ntwo");
    let grep = |path: &str| Grep { pattern: "one".into(), path: Some(path.into()), ..Grep::default() };
    let errors = [
        grep("a").run(&device.root, &stop).unwrap_err(),
        grep("a/file").run(&device.root, &stop).unwrap_err(),
        Glob { pattern: "**".into(), ..Glob::default() }.run(&device.root, &stop).unwrap_err(),
        Remove { path: "a".into(), recursive: true }.run(&device.root, &stop).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.code), ["ECANCELED"; 4]);
}
