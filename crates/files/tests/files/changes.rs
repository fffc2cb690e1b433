use crate::*;

#[test]
fn a_write_makes_its_folders_and_an_append_reaches_an_open_log() {
    let device = Device::new();
    assert!(device.ok::<WriteFile>(json!({ "path": "a/b/log", "content": "old" })).created);
    assert!(!device.ok::<WriteFile>(json!({ "path": "a/b/log", "content": "one" })).created);
    let held = device.root.open_to_read("a/b/log").unwrap();
    device.ok::<WriteFile>(json!({ "path": "a/b/log", "content": " two", "append": true }));
    assert_eq!(std::io::read_to_string(held).unwrap(), "one two");
    assert_eq!(device.names("a/b"), ["log"]);
}

#[test]
fn an_append_is_in_the_encoding_of_the_file() {
    let device = Device::new();
    for (before, after) in encodings("a\n").into_iter().zip(encodings("a\né\n")) {
        device.put("log", before);
        device.ok::<WriteFile>(json!({ "path": "log", "content": "é\n", "append": true }));
        assert_eq!(fs::read(device.path("log")).unwrap(), after);
    }
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let device = Device::new();
    let too_long = format!("a/b/{}", "n".repeat(300));
    device.code::<WriteFile>(json!({ "path": too_long, "content": "x" }));
    assert_eq!(device.code::<WriteFile>(json!({ "path": "a/", "content": "x" })), "EISDIR");
    assert_eq!(
        device.code::<WriteFile>(json!({ "path": "a/b", "content": "?", "encoding": "base64" })),
        "EINVAL"
    );
    assert_eq!(device.names(""), [""; 0]);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let device = Device::new();
    device.put("kept", "old");
    device.put("other", "new");
    let mut permissions = fs::metadata(device.path("kept")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(device.path("kept"), permissions).unwrap();
    let errors = vec![
        device.call::<WriteFile>(json!({ "path": "kept", "content": "new" })).unwrap_err(),
        device
            .call::<EditFile>(json!({ "path": "kept", "old_string": "old", "new_string": "" }))
            .unwrap_err(),
        device.call::<Move>(json!({ "from": "other", "to": "kept", "overwrite": true })).unwrap_err(),
    ];
    assert_denied(errors, "read-only");
    assert_eq!(device.text("kept"), "old");
}

#[test]
fn folders_are_made_and_removed() {
    let device = Device::new();
    assert!(device.ok::<Mkdir>(json!({ "path": "a/b" })).created);
    assert!(!device.ok::<Mkdir>(json!({ "path": "a/b" })).created);
    device.put("a/b/file", "");
    assert_eq!(device.code::<Mkdir>(json!({ "path": "a/b/file" })), "EEXIST");
    assert_eq!(device.code::<Remove>(json!({ "path": "a" })), "ENOTEMPTY");
    assert_eq!(device.ok::<Remove>(json!({ "path": "a", "recursive": true })).removed, 3);
    assert_eq!(device.code::<Remove>(json!({ "path": "a" })), "ENOENT");
}

#[test]
fn a_move_replaces_only_a_file_and_only_when_told_to() {
    let device = Device::new();
    device.put("a/one", "1");
    device.put("two", "2");
    assert_eq!(device.code::<Move>(json!({ "from": "two", "to": "a/one" })), "EEXIST");
    assert_eq!(device.code::<Move>(json!({ "from": "two", "to": "a", "overwrite": true })), "EEXIST");
    assert_eq!(device.code::<Move>(json!({ "from": "a", "to": "a/b/c" })), "EINVAL");
    assert_eq!(device.code::<Move>(json!({ "from": "two", "to": "./two", "overwrite": true })), "EINVAL");
    device.ok::<Move>(json!({ "from": "two", "to": "a/one", "overwrite": true }));
    device.ok::<Move>(json!({ "from": "a", "to": "b/c" }));
    device.ok::<Move>(json!({ "from": "b/c/one", "to": "b/c/One" }));
    assert_eq!([device.names(""), device.names("b/c")], [["b"], ["One"]]);
    assert_eq!(device.text("b/c/One"), "2");
}
