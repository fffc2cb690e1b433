//! Printing a command's result. Nothing that a terminal would obey gets out of a report's text.

use std::{
    io::{ErrorKind, Write, stdout},
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use loopback_core::text::printable;
use serde::Serialize;

pub const SPINNER_TICK: Duration = Duration::from_millis(100);

pub fn print_result(text: &str) -> Result<()> {
    print_styled(&printable(text))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_result(&serde_json::to_string(value)?)
}

/// For text that has colours of its own, and whose other parts are printable already.
///
/// A reader that has gone, as `head` does, must neither cut the work short nor turn its status into a success.
pub fn print_styled(text: &str) -> Result<()> {
    match writeln!(stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Shows on a terminal's standard error until it is dropped.
pub fn spinner(message: String) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear).with_message(message);
    spinner.enable_steady_tick(SPINNER_TICK);
    spinner
}
