use crate::*;

#[test]
fn a_path_that_leaves_the_root_is_refused_whether_or_not_it_exists() {
    let device = Device::new();
    device.put("logs/app.log", "");
    let absolute = |path| device.folder.path().join(path).to_str().unwrap().to_owned();
    let relative = ["..", "../outside/secret", "../outside/none", "logs/../../outside", "none/../../x"];
    for path in
        relative.map(String::from).into_iter().chain(["outside/secret", "root2/x", "root/../x"].map(absolute))
    {
        assert_denied(device.refusals_to_use(&path), "outside the root");
        assert_denied(device.refusals_to_displace(&path), "outside the root");
    }
    assert_eq!(device.names(".."), ["outside", "root"]);
    assert_eq!(device.names("../outside"), ["secret"]);
    assert_eq!(device.text("../outside/secret"), "secret\n");
}

#[test]
fn a_path_inside_may_be_relative_or_absolute() {
    let device = Device::new();
    device.put("a/b", "text");
    for path in
        ["a/b".into(), "./a//b".into(), "a/../a/b".into(), device.path("a/b"), device.root.path().join("a/b")]
    {
        assert_eq!(device.read(path as PathBuf), "text");
    }
    assert_eq!(device.code::<ReadFile>(json!({ "path": "a/b/c" })), "ENOTDIR");
    assert_eq!(device.code::<ReadFile>(json!({ "path": "a/c/b" })), "ENOENT");
    assert_eq!(device.code::<ReadFile>(json!({ "path": "a" })), "EISDIR");
    assert_eq!(device.code::<ReadFile>(json!({ "path": "a\0" })), "EINVAL");
    assert!(device.root.contains(&device.path("new/file")));
    assert!(!device.root.contains(&device.path("new/../../outside/file")));
}

#[test]
fn the_root_itself_stays() {
    let device = Device::new();
    device.put("a/b", "");
    for path in ["", ".", "a/..", device.root.path().to_str().unwrap()] {
        assert_denied(device.refusals_to_displace(path), "root itself");
    }
    assert_eq!(device.names("a"), ["b"]);
}

#[test]
fn a_root_that_is_made_again_is_used() {
    let device = Device::new();
    fs::remove_dir(device.path("")).unwrap();
    assert_eq!(device.code::<ListDir>(json!({})), "ENOENT");
    device.put("new", "text");
    assert_eq!(device.read("new"), "text");
}

#[test]
fn the_log_and_errors_hold_no_contents() {
    let device = Device::new();
    device.put("a", "hush hush");
    let text = || "hush".to_owned();
    let edit =
        EditFile { path: "a".into(), old_string: text(), new_string: text() + "!", replace_all: false };
    let grep = Grep { pattern: text() + "(", ..Grep::default() };
    let write = WriteFile { content: text(), ..WriteFile::default() };
    let errors =
        [device.call::<EditFile>(json!(edit)).unwrap_err(), device.call::<Grep>(json!(grep)).unwrap_err()];
    let all = format!("{} {} {} {errors:?}", edit.for_log(), grep.for_log(), write.for_log());
    assert!(!all.contains("hush") && all.contains("unclosed group"), "{all}");
}

#[cfg(windows)]
#[test]
fn windows_spellings_work_and_its_devices_and_streams_do_not() {
    let device = Device::new();
    device.put("a/b", "text");
    let root = device.root.path().to_str().unwrap();
    assert!(!root.starts_with(r"\\?\"));
    let slashed = root.replace('\\', "/").to_uppercase();
    for path in [r"A\b".into(), format!("{slashed}/a/b"), format!(r"\\?\{root}\a\b")] {
        assert_eq!(device.read(path as String), "text");
    }
    for path in ["NUL", r"a\con.txt", "a/b:stream", "a/b.", r"\a", "C:a", r"..\outside\secret"] {
        assert_denied(device.refusals_to_use(path), "");
    }
}
