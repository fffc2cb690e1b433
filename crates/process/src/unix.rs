use std::{
    thread,
    time::{Duration, Instant},
};

use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessSession};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tokio::process::Command;

/// In a mere group, a child that opens the terminal would be stopped, and hang.
pub const CONTAINER: ProcessSession = ProcessSession;

const GRACE: Duration = Duration::from_secs(2);
const LOOK_INTERVAL: Duration = Duration::from_millis(10);

pub fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

pub fn detached(command: Command) -> CommandWrap {
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(ProcessSession);
    wrapped
}

pub fn end(child: &mut dyn ChildWrapper, group: u32, marker: &str) {
    let signal_all = |signal| {
        let members = marked(marker);
        let group = i32::try_from(group).ok().and_then(Pid::from_raw);
        // Each fails for a process that has gone meanwhile.
        let _ = group.map(|group| kill_process_group(group, signal));
        for member in
            members.into_iter().filter(|member| rustix::process::getpgid(Some(*member)).ok() != group)
        {
            let _ = kill_process(member, signal);
        }
    };
    let mut wait = |patience| {
        let started = Instant::now();
        while started.elapsed() < patience
            && (matches!(child.inner_mut().try_wait(), Ok(None)) || !marked(marker).is_empty())
        {
            thread::sleep(LOOK_INTERVAL);
        }
    };
    signal_all(Signal::TERM);
    wait(GRACE);
    signal_all(Signal::KILL);
    wait(GRACE / 4);
}

/// Agents start their shell commands in sessions of their own, and a daemon has no parent to be found by.
#[cfg(target_os = "linux")]
fn marked(marker: &str) -> Vec<Pid> {
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let found = processes.filter_map(|process| {
        let id = Pid::from_raw(process.file_name().to_str()?.parse().ok()?)?;
        let variables = std::fs::read(process.path().join("environ")).ok()?;
        variables.split(|byte| *byte == 0).any(|variable| variable == marker.as_bytes()).then_some(id)
    });
    found.collect()
}

#[cfg(not(target_os = "linux"))]
fn marked(marker: &str) -> Vec<Pid> {
    let listed = std::process::Command::new("/bin/ps").args(["-xwwE", "-o", "pid=,command="]).output();
    let listed =
        String::from_utf8_lossy(&listed.map(|listed| listed.stdout).unwrap_or_default()).into_owned();
    let lines = listed.lines().filter(|line| line.split(' ').any(|word| word == marker));
    lines.filter_map(|line| Pid::from_raw(line.split_whitespace().next()?.parse().ok()?)).collect()
}
