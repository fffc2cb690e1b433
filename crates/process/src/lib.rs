//! Runs a command so that it can be ended together with all that it started.

#[cfg(unix)]
#[path = "unix.rs"]
mod platform;
#[cfg(windows)]
#[path = "windows.rs"]
mod platform;
mod tail;

use std::{
    io,
    process::{ExitStatus, Stdio},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt},
    process::Command,
};

pub use crate::{platform::shell, tail::Tail};

/// A variable that every member of a tree inherits, by which those that left its process group are found.
const MARKER: &str = "LOOPBACK_TREE";

/// A child that lingers may hold the pipes open for ever.
const DRAIN_PATIENCE: Duration = Duration::from_millis(200);
const CHUNK_BYTES: usize = 64 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// What becomes of the children that a command leaves behind when it exits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leftovers {
    /// Except for daemons, which have left its process group.
    End,
    Keep,
}

/// A command and its descendants. Dropped while the command runs, it ends them all, and blocks for up to two seconds
/// while they clean up.
pub struct Tree {
    child: Box<dyn ChildWrapper>,
    id: u32,
    mark: String,
    has_exited: bool,
}

impl Tree {
    /// Starts it away from the terminal, with all three streams piped.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}.", std::process::id(), SPAWNED.fetch_add(1, Ordering::Relaxed));
        command.env(MARKER, &mark).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = CommandWrap::from(command).wrap(platform::CONTAINER).spawn()?;
        Ok(Self { id: id_of(&*child)?, child, mark, has_exited: false })
    }

    /// For a server, which may take the end of its input for a request to stop.
    pub async fn serve(
        mut self,
        on_output: impl FnMut(Stream, &[u8]) -> io::Result<()>,
    ) -> io::Result<ExitStatus> {
        let _kept_open = self.child.stdin().take();
        self.finish(b"", Leftovers::End, on_output).await
    }

    /// Gives it the input, and passes its output on until it exits.
    pub async fn finish(
        mut self,
        input: &[u8],
        leftovers: Leftovers,
        mut on_output: impl FnMut(Stream, &[u8]) -> io::Result<()>,
    ) -> io::Result<ExitStatus> {
        let (stdin, stdout, stderr) =
            (self.child.stdin().take(), self.child.stdout().take(), self.child.stderr().take());
        let feed = async {
            if let Some(mut stdin) = stdin {
                // A command need not read its input.
                let _ = stdin.write_all(input).await;
            }
            std::future::pending::<()>().await;
        };
        let pump = async {
            let (mut out, mut err) = (Pipe::new(stdout), Pipe::new(stderr));
            loop {
                tokio::select! {
                    chunk = out.next(), if out.source.is_some() => on_output(Stream::Out, chunk?)?,
                    chunk = err.next(), if err.source.is_some() => on_output(Stream::Err, chunk?)?,
                    else => return io::Result::Ok(()),
                }
            }
        };
        tokio::pin!(feed, pump);
        let mut is_drained = false;
        let status = loop {
            tokio::select! {
                // The wrapper would wait for the whole tree.
                status = self.child.inner_mut().wait() => break status?,
                drained = &mut pump, if !is_drained => is_drained = drained.map(|()| true)?,
                () = &mut feed => {}
            }
        };
        self.has_exited = true;
        if leftovers == Leftovers::End {
            // It fails when nothing is left.
            let _ = self.child.start_kill();
        }
        if !is_drained {
            tokio::time::timeout(DRAIN_PATIENCE, pump).await.unwrap_or(Ok(()))?;
        }
        Ok(status)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if !self.has_exited {
            platform::end(&mut *self.child, self.id, &format!("{MARKER}={}", self.mark));
        }
    }
}

struct Pipe<R> {
    source: Option<R>,
    buffer: Vec<u8>,
}

impl<R: AsyncRead + Unpin> Pipe<R> {
    fn new(source: Option<R>) -> Self {
        Self { source, buffer: Vec::with_capacity(CHUNK_BYTES) }
    }

    /// Empty at the end.
    async fn next(&mut self) -> io::Result<&[u8]> {
        self.buffer.clear();
        if let Some(source) = &mut self.source
            && source.read_buf(&mut self.buffer).await? == 0
        {
            self.source = None;
        }
        Ok(&self.buffer)
    }
}

/// Starts a command that is meant to outlive its caller, with no input or output, and gives its id.
///
/// The caller's own pipes may be an MCP connection, whose client waits for them to close and may end its whole group.
pub fn detach(mut command: Command) -> io::Result<u32> {
    command.env_remove(MARKER).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = platform::detached(command).spawn()?;
    let id = id_of(&*child)?;
    tokio::spawn(async move { child.inner_mut().wait().await });
    Ok(id)
}

fn id_of(child: &dyn ChildWrapper) -> io::Result<u32> {
    child.id().ok_or_else(|| io::Error::other("the process has no id"))
}

/// "exit code 2", or the signal that ended it.
pub fn describe(status: ExitStatus) -> String {
    status.code().map_or_else(|| status.to_string(), |code| format!("exit code {code}"))
}
