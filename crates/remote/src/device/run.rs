//! Commands. They run as the agent's user, and the root does not confine them.

use std::{io, path::Path, process::ExitStatus};

use loopback_core::text::{fence, quoted};
use loopback_process::{Leftovers, Stream, Tail, Tree};
use tokio::{process::Command, runtime::Handle};
use tokio_util::sync::CancellationToken;

use crate::{
    Fault, Result,
    wire::{Detached, Ran, Run, Shell},
};

/// Of each stream. Together they fit what clients show of one answer.
const HEAD_BYTES: usize = 4_000;
const TAIL_BYTES: usize = 8_000;

const SECRET_VARIABLES: &[&str] =
    &["LOOPBACK_PROVISIONING_TOKEN", "LOOPBACK_RELAY_SECRET", "LOOPBACK_OPERATOR_TOKEN", "LOOPBACK_TOKEN"];

/// The default first.
pub fn installed_shells() -> impl Iterator<Item = Shell> {
    use Shell::{Bash, Cmd, Powershell, Pwsh, Sh, Zsh};
    let order = if cfg!(windows) {
        [Cmd, Powershell, Pwsh, Bash, Sh, Zsh]
    } else {
        [Bash, Sh, Zsh, Pwsh, Powershell, Cmd]
    };
    order.into_iter().filter(|shell| program(*shell).is_some())
}

pub fn detach(run: &Run, root: &Path) -> Result<Detached> {
    Ok(Detached { pid: loopback_process::detach(command(run, root)?).map_err(|error| not_started(&error))? })
}

/// Blocks, as ending a tree does.
pub fn to_end(run: &Run, root: &Path, stop: &CancellationToken) -> Result<Ran> {
    let tree = Tree::spawn(command(run, root)?).map_err(|error| not_started(&error))?;
    let (mut stdout, mut stderr) = (Output::new(), Output::new());
    let finish = tree.finish(b"", Leftovers::Keep, |stream, bytes| {
        (if stream == Stream::Out { &mut stdout } else { &mut stderr }).push(bytes);
        Ok(())
    });
    let ended =
        Handle::current().block_on(stop.run_until_cancelled(tokio::time::timeout(run.timeout(), finish)));
    let (code, cause) = match ended {
        Some(Ok(status)) => {
            return Ok(Ran {
                exit_code: exit_code(status.map_err(|error| Fault::io(&error, "the command's output"))?),
                truncated: stdout.tail.dropped() + stderr.tail.dropped() > 0,
                stdout: stdout.text(),
                stderr: stderr.text(),
            });
        }
        Some(Err(_)) => ("ETIMEDOUT", format!("the command ran for {} ms", run.timeout().as_millis())),
        None => (
            "ECANCELED",
            "the call was cancelled or the device agent is stopping, while the command ran".into(),
        ),
    };
    let printed = [("stdout", stdout.text()), ("stderr", stderr.text())]
        .into_iter()
        .filter(|(_, text)| !text.is_empty());
    let printed: String =
        printed.map(|(name, text)| format!("\nIts {name} so far:\n{}", fence(text.trim_end()))).collect();
    Err(Fault::new(code, format!("{cause}. It was ended, with all that it started.{printed}")))
}

fn command(run: &Run, root: &Path) -> Result<Command> {
    let shell = run.shell.or_else(|| installed_shells().next()).unwrap_or(Shell::Sh);
    let program = program(shell).ok_or_else(|| {
        let others: Vec<String> = installed_shells().map(|shell| shell.to_string()).collect();
        Fault::new(
            "ENOENT",
            format!("{shell} is not installed on the device, which has: {}", others.join(", ")),
        )
    })?;
    let mut command = Command::new(program);
    match shell {
        Shell::Bash | Shell::Sh | Shell::Zsh => drop(command.args(["-c", "--", &run.command])),
        Shell::Cmd if run.command.trim().contains('\n') => {
            let mend = "cmd would run only the first line. Join the lines with &&, or use powershell";
            return Err(Fault::new("EINVAL", mend));
        }
        Shell::Cmd => command = loopback_process::shell(run.command.trim()),
        Shell::Powershell | Shell::Pwsh => {
            // It would otherwise write in the console's code page.
            let script = format!("[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); {}", run.command);
            command.args(["-NoLogo", "-NoProfile", "-NonInteractive", "-Command", &script]);
        }
    }
    let folder = root.join(run.cwd.as_deref().unwrap_or_default());
    if !folder.is_dir() {
        return Err(Fault::new(
            "ENOENT",
            format!("cwd {} is not a folder", quoted(&folder.to_string_lossy())),
        ));
    }
    command.current_dir(folder);
    for name in SECRET_VARIABLES {
        command.env_remove(name);
    }
    Ok(command)
}

fn program(shell: Shell) -> Option<std::path::PathBuf> {
    // A service may have next to no PATH.
    let at_hand = || which::which(Path::new("/bin").join(shell.to_string())).ok().filter(|_| cfg!(unix));
    which::which(shell.to_string()).ok().or_else(at_hand).filter(|_| shell != Shell::Cmd || cfg!(windows))
}

fn not_started(error: &io::Error) -> Fault {
    Fault::new("EIO", format!("the command could not be started: {error}"))
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(-1)
}

/// The start and the end of a stream.
struct Output {
    head: Vec<u8>,
    tail: Tail,
}

impl Output {
    fn new() -> Self {
        Self { head: Vec::new(), tail: Tail::new(TAIL_BYTES) }
    }

    fn push(&mut self, bytes: &[u8]) {
        let (early, late) = bytes.split_at(bytes.len().min(HEAD_BYTES - self.head.len()));
        self.head.extend(early);
        self.tail.push(late);
    }

    fn text(&self) -> String {
        let gap = match self.tail.dropped() {
            0 => String::new(),
            dropped => format!("\n… [{dropped} bytes left out] …\n"),
        };
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), &self.tail.bytes()].concat()).into_owned()
    }
}
