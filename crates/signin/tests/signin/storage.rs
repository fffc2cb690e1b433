use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
    thread,
    time::{Duration, SystemTime},
};

use loopback_signin::{Credentials, Keychain};
use serde_json::json;

use crate::support::{Server, User, assert_refused};

fn user_with_keychain() -> User {
    let User { home, .. } = User::new();
    let program = home.path().join("secret-tool");
    symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/signin/secret-tool"), &program).unwrap();
    User {
        credentials: Credentials::with_keychain(home.path().join("loopback"), Keychain::SecretTool(program)),
        home,
    }
}

#[test]
fn the_file_is_private_and_looking_makes_nothing() {
    let (server, user) = (Server::start(), User::new());
    assert!(user.credentials.access(None).unwrap().is_none() && !user.credentials.logout().unwrap());
    assert_eq!(fs::read_dir(user.home.path()).unwrap().count(), 0);
    user.login(&server.issuer()).unwrap();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&user.file()), mode(user.file().parent().unwrap())), (0o600, 0o700));
}

#[test]
fn signing_in_or_out_mends_a_damaged_file() {
    let (server, user) = (Server::start(), user_with_keychain());
    user.login(&server.issuer()).unwrap();
    for damage in ["", "{\"plain\": {\"acc", "{\"plain\": \"refresh-1\"}", "{\"encrypted\": \"AAAA\"}"] {
        fs::write(user.file(), damage).unwrap();
        assert_refused(user.access(), "EAUTH", "credentials.json is damaged");
        user.login(&server.issuer()).unwrap();
        user.access().unwrap();
    }
    fs::write(user.file(), "?").unwrap();
    assert!(user.credentials.logout().unwrap() && !user.file().exists());
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let (server, user) = (Server::start(), User::new());
    fs::write(user.home.path().join("loopback"), "").unwrap();
    assert_refused(user.login(&server.issuer()), "EIO", "credentials.json");
}

#[test]
fn with_a_keychain_no_token_is_on_disk_and_large_ones_fit() {
    let (server, user) = (Server::start(), user_with_keychain());
    let read = |name: &str| fs::read_to_string(user.home.path().join(name)).unwrap();
    let large = server.token(json!({ "groups": "g".repeat(20_000) }));
    server.answer("/token", 200, server.grant(json!({ "expires_in": 1 })));
    server.then("/token", 200, server.grant(json!({ "access_token": large })));
    let first = user.login(&server.issuer()).unwrap();
    while SystemTime::now() < first.refresh_at {
        thread::sleep(Duration::from_millis(10));
    }
    for access in [user.access().unwrap(), user.access().unwrap()] {
        assert_eq!((&access.token, &*access.kept_in), (&large, "the keychain"));
    }
    let file = read("loopback/credentials.json");
    assert!(!file.contains("refresh-1") && !file.contains(&large) && !file.contains(&read("secret")));
    // Windows keeps 2,560 bytes of UTF-16.
    assert!(read("secret").len() <= 1280 && !read("calls").contains(&read("secret")));

    assert!(user.credentials.logout().unwrap());
    assert_eq!(server.requests("/revoke").len(), 1);
    assert!(!user.home.path().join("secret").exists() && !user.file().exists());
}

#[test]
fn a_locked_keychain_is_named_and_loses_nothing() {
    let (server, user) = (Server::start(), user_with_keychain());
    let locked = user.home.path().join("locked");
    user.login(&server.issuer()).unwrap();
    fs::write(&locked, "").unwrap();
    assert_refused(user.access(), "EAUTH", "Unlock the keychain");
    fs::remove_file(&locked).unwrap();
    user.access().unwrap();
}

#[test]
fn a_keychain_that_is_silent_or_missing_gives_way_to_the_file() {
    let (server, user) = (Server::start(), user_with_keychain());
    fs::write(user.home.path().join("locked"), "").unwrap();
    assert!(user.login(&server.issuer()).unwrap().kept_in.ends_with("credentials.json"));
    fs::remove_file(user.home.path().join("secret-tool")).unwrap();
    assert!(user.login(&server.issuer()).unwrap().kept_in.ends_with("credentials.json"));
    user.access().unwrap();
}
