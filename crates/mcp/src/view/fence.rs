//! Marks text as data.

/// The text in a code fence that nothing in it can close, and without characters that a terminal would obey.
pub fn fence(text: &str) -> String {
    let longest_run = |mark: char| text.split(|letter| letter != mark).map(str::len).max().unwrap_or(0);
    let (run, mark) = (longest_run('`').max(2), "`").min((longest_run('~').max(2), "~"));
    let fence = mark.repeat(run + 1);
    let text =
        text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\r' | '\t'), "\u{fffd}");
    format!("{fence}data\n{text}\n{fence}")
}
