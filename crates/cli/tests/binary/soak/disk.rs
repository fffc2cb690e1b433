//! A disk that can be made full: a tmpfs in a user and mount namespace, which needs no privileges and ends with the test.

use std::{env, path::PathBuf, process::Command};

use crate::support::Ran;

/// Tells the test that it is the one inside the namespace, and where the disk is.
const INSIDE: &str = "LOOPBACK_SOAK_DISK";

/// Only what is used takes memory.
const ROOMY: &str = "2g";

/// What is left free, so that the disk fills in the middle of a write.
const LAST_BYTES: u64 = 64 * 1024;

pub struct Disk(PathBuf);

pub enum Arrangement {
    /// Temporary folders are on it.
    Mounted(Disk),
    /// The test has run again in a namespace, and passed.
    PassedInside,
    /// The disk is the server's affair.
    OnPostgres,
    Impossible(String),
}

pub fn arrange(test: &str) -> Arrangement {
    if let Some(folder) = env::var_os(INSIDE) {
        return Arrangement::Mounted(Disk(folder.into()));
    }
    if env::var_os("LOOPBACK_TEST_ENGINE").is_some() {
        return Arrangement::OnPostgres;
    }
    let folder = tempfile::tempdir().unwrap();
    let inside = || {
        let script = format!(r#"mount -t tmpfs -o size={ROOMY} soak "$TMPDIR" && exec "$@""#);
        let mut unshare = Command::new("unshare");
        unshare.args(["--user", "--map-root-user", "--mount", "sh", "-c", &script, "sh"]);
        unshare.env("TMPDIR", folder.path()).env(INSIDE, folder.path());
        unshare
    };
    match inside().arg("true").output().map(Ran::from) {
        Ok(ran) if ran.ok => {}
        Ok(ran) => return Arrangement::Impossible(ran.stderr),
        Err(error) => return Arrangement::Impossible(format!("cannot start unshare: {error}")),
    }
    let again = inside().arg(env::current_exe().unwrap()).args(["--exact", test, "--nocapture"]).output();
    let Ran { ok, stdout, stderr } = again.unwrap().into();
    assert!(ok && stdout.contains(" 1 passed"), "{stdout}{stderr}");
    print!("{stdout}");
    Arrangement::PassedInside
}

impl Disk {
    pub fn shrink(&self) {
        let space = rustix::fs::statvfs(&self.0).unwrap();
        self.resize(&((space.f_blocks - space.f_bfree) * space.f_frsize + LAST_BYTES).to_string());
    }

    pub fn grow(&self) {
        self.resize(ROOMY);
    }

    fn resize(&self, size: &str) {
        // Not the options that the system lists for it: they name the owner as seen from outside the namespace.
        let options = ["--options-mode", "ignore", "-o", &format!("remount,size={size}")];
        let ran = Ran::from(Command::new("mount").args(options).arg(&self.0).output().unwrap());
        assert!(ran.ok, "{}", ran.stderr);
    }
}
