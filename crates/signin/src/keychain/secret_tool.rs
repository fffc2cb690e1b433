//! The Secret Service, through libsecret's program, so that the binary needs no D-Bus library.

use std::{
    io::{Read, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::{SERVICE, Secrets};

/// Time for a person to unlock the keyring. Its prompt may also be on a screen that nobody is watching.
const PATIENCE: Duration = Duration::from_secs(30);
const EXIT_CHECK: Duration = Duration::from_millis(5);
const MAX_SECRET_BYTES: u64 = 1024;

pub(super) struct SecretTool(pub PathBuf);

impl Secrets for SecretTool {
    fn get(&self, account: &str) -> Option<String> {
        self.run(&["lookup"], account, "")
    }

    fn set(&self, account: &str, secret: &str) -> Option<()> {
        self.run(&["store", "--label=Loopback sign-in"], account, secret).map(drop)
    }

    fn delete(&self, account: &str) -> Option<()> {
        self.run(&["clear"], account, "").map(drop)
    }
}

impl SecretTool {
    /// A secret goes through the pipes, because every user can read a process's arguments.
    fn run(&self, action: &[&str], account: &str, input: &str) -> Option<String> {
        let mut child = Command::new(&self.0)
            .args(action)
            .args(["service", SERVICE, "account", account])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let output = converse(&mut child, input);
        let _ = child.kill();
        let _ = child.wait();
        output
    }
}

fn converse(child: &mut Child, input: &str) -> Option<String> {
    let deadline = Instant::now() + PATIENCE;
    child.stdin.take()?.write_all(input.as_bytes()).ok()?;
    let mut stdout = child.stdout.take()?.take(MAX_SECRET_BYTES);
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut text = String::new();
        sender.send(stdout.read_to_string(&mut text).map(|_| text))
    });
    while Instant::now() < deadline {
        match child.try_wait().ok()? {
            Some(status) if status.success() => {
                return receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()?.ok();
            }
            Some(_) => return None,
            None => thread::sleep(EXIT_CHECK),
        }
    }
    None
}
