//! Links, pipes and permissions, as Unix has them.

use std::{
    os::unix::fs::{MetadataExt, PermissionsExt},
    process::Command,
};

use crate::*;

#[test]
fn a_link_that_leaves_the_root_is_refused_and_nothing_outside_changes() {
    let device = Device::new();
    device.link("file", "../outside/secret");
    device.link("dangling", "../outside/new");
    device.link("folder", device.folder.path().join("outside"));
    device.link("chain", "dangling");
    for path in ["file", "dangling", "chain", "folder", "folder/secret", "folder/new/file", "folder/../x"] {
        assert_denied(device.refusals_to_use(path), "outside the root");
    }
    assert_denied(device.refusals_to_displace("folder/secret"), "outside the root");
    assert!(!device.root.contains(&device.path("dangling")));
    assert_eq!(device.ok::<Grep>(json!({ "pattern": "secret" })).matches, []);
    device.ok::<Remove>(json!({ "path": "folder", "recursive": true }));
    device.link("nested", ".");
    device.ok::<Mkdir>(json!({ "path": "nested/tree" }));
    device.link("tree/out", "../../outside");
    assert_eq!(device.ok::<Remove>(json!({ "path": "tree", "recursive": true })).removed, 2);
    assert_eq!(device.names("../outside"), ["secret"]);
    assert_eq!(device.text("../outside/secret"), "secret\n");
}

#[test]
fn a_link_that_stays_inside_is_written_through() {
    let device = Device::new();
    device.put("a/b/file", "old");
    device.link("../alias", "root");
    device.link("relative", "a/b/file");
    device.link("a/absolute", device.path("a/b/file"));
    device.link("aliased", device.folder.path().join("alias/a/b/file"));
    device.link("deep", "a/b");
    for path in ["relative", "a/absolute", "aliased", "deep/../b/file"] {
        assert_eq!(device.ok::<WriteFile>(json!({ "path": path, "content": path })).path, "a/b/file");
        assert_eq!([device.read(path), device.text("a/b/file")], [path, path]);
    }
    let status = device.ok::<Stat>(json!({ "path": "deep" }));
    assert_eq!((status.kind, status.link_target.as_deref()), (Kind::Directory, Some("a/b")));
    device.link("dangling", "new/file");
    assert_eq!(device.ok::<Stat>(json!({ "path": "dangling" })).kind, Kind::Symlink);
    device.ok::<WriteFile>(json!({ "path": "dangling", "content": "new" }));
    assert_eq!(device.text("new/file"), "new");

    let typed = device.folder.path().join("alias");
    let device = Device { root: Root::open(&typed, vec![]).unwrap(), ..device };
    assert_eq!(
        [device.read(typed.join("dangling")), device.read(device.root.path().join("dangling"))],
        ["new"; 2]
    );
}

#[test]
fn loops_and_pipes_do_not_hang_a_call() {
    let device = Device::new();
    device.link("loop", "loop");
    device.link("self", ".");
    assert!(Command::new("mkfifo").arg(device.path("pipe")).status().unwrap().success());
    assert_eq!(device.code::<ReadFile>(json!({ "path": "loop" })), "ELOOP");
    assert_eq!(device.code::<ReadFile>(json!({ "path": "pipe" })), "EINVAL");
    assert_eq!(device.code::<ListDir>(json!({ "path": "pipe" })), "ENOTDIR");
    assert_eq!(device.code::<WriteFile>(json!({ "path": "pipe", "content": "", "append": true })), "EINVAL");
    assert_eq!(device.ok::<Glob>(json!({ "pattern": "**" })).paths, ["loop", "pipe", "self"]);
    assert_eq!(device.ok::<Grep>(json!({ "pattern": "x" })).skipped, 3);
}

#[test]
fn links_lead_to_no_protected_file_and_those_on_its_way_stay() {
    let device = Device::protecting(&["state/token", "state/later"]);
    device.put("disk/state/token", "secret");
    device.link("hop", "disk/state");
    device.link("state", "hop");
    device.link("shortcut", device.path("disk/state/token"));
    device.link("early", "state/later");
    for path in ["state/token", "disk/state/token", "shortcut", "early"] {
        assert_denied(device.refusals_to_use(path), "agent's own");
    }
    for path in ["state", "hop", "disk"] {
        assert_denied(device.refusals_to_displace(path), "agent's own");
    }
}

#[test]
fn a_write_keeps_the_mode_and_the_owner() {
    let device = Device::new();
    device.put("run.sh", "old");
    // Only the superuser can give a file away. Anyone else checks that it stays their own.
    let _ = std::os::unix::fs::chown(device.path("run.sh"), Some(1234), Some(1234));
    fs::set_permissions(device.path("run.sh"), fs::Permissions::from_mode(0o750)).unwrap();
    let before = fs::metadata(device.path("run.sh")).unwrap();
    device.ok::<WriteFile>(json!({ "path": "run.sh", "content": "new" }));
    let after = fs::metadata(device.path("run.sh")).unwrap();
    assert_eq!((after.mode(), after.uid(), after.gid()), (before.mode(), before.uid(), before.gid()));
    assert_ne!(after.ino(), before.ino());
    assert_eq!(device.ok::<Stat>(json!({ "path": "run.sh" })).mode.unwrap(), "0750");
}

#[test]
fn the_tail_of_a_huge_log_reads_only_its_end() {
    use std::os::unix::fs::FileExt;

    let device = Device::new();
    fs::File::create(device.path("log")).unwrap().write_all_at(b"\none\ntwo\n", 100 << 30).unwrap();
    assert_eq!(device.ok::<ReadFile>(json!({ "path": "log", "tail": 2 })).content, "one\ntwo\n");
    assert_eq!(
        device.code::<EditFile>(json!({ "path": "log", "old_string": "a", "new_string": "b" })),
        "EFBIG"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_protected_process_is_not_reached_through_its_threads() {
    let process = format!("/proc/{}", std::process::id());
    let device =
        Device { root: Root::open(Path::new("/proc"), vec![(&process).into()]).unwrap(), ..Device::new() };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let thread = fs::read_link("/proc/thread-self").unwrap();
            for folder in [&process, "self", "thread-self", thread.file_name().unwrap().to_str().unwrap()] {
                assert_denied(
                    vec![device.root.open_to_read(&format!("{folder}/status")).unwrap_err()],
                    "agent's own",
                );
            }
        });
    });
    assert!(device.ok::<ReadFile>(json!({ "path": "version", "tail": 1 })).content.starts_with("Linux"));
}
