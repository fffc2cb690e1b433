use process_wrap::tokio::{ChildWrapper, CommandWrap, JobObject};
use tokio::process::Command;

pub const CONTAINER: JobObject = JobObject;

pub fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    // `cmd` has quoting rules of its own. With /s it strips the outer quotes, and leaves the rest as typed.
    command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{line}\""));
    command
}

/// With a hidden console of its own, so that neither Ctrl-C nor the end of its caller's console reaches it.
pub fn detached(mut command: Command) -> CommandWrap {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
    command.into()
}

/// Nothing leaves a job, so no marker is needed.
pub fn end(child: &mut dyn ChildWrapper, _group: u32, _marker: &str) {
    let _ = child.start_kill();
}
