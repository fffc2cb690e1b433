//! Whether a reply keeps the completion promise.

const OPENING: &str = "<promise>";
const CLOSING: &str = "</promise>";

/// The promise as a user gave it, without the tags that they may have put around it.
pub fn bare(typed: &str) -> Option<String> {
    let typed = typed.trim();
    let text =
        typed.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix(CLOSING)).unwrap_or(typed).trim();
    (!text.is_empty()).then(|| text.to_owned())
}

pub fn tagged(promise: &str) -> String {
    format!("{OPENING}{promise}{CLOSING}")
}

/// What the reply repeats of the prompt does not count, since the prompt names the tag.
pub fn is_kept(promise: &str, reply: &str, prompt: &str) -> bool {
    let wanted = normal(&tagged(promise));
    let mut reply = normal(reply).replace(&normal(prompt), "");
    for line in prompt.lines().map(normal).filter(|line| line.contains(&wanted) && *line != wanted) {
        reply = reply.replace(&line, "");
    }
    reply.contains(&wanted)
}

/// In lower case, with single spaces, and none beside what makes a tag.
fn normal(text: &str) -> String {
    let mut normal = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        let marks = ['<', '>', '/'];
        if !normal.is_empty() && !normal.ends_with(marks) && !word.starts_with(marks) {
            normal.push(' ');
        }
        normal.extend(word.chars().flat_map(char::to_lowercase));
    }
    normal
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROMPT: &str = "Fix it.\nWhen done, say <promise>All done</promise> and stop.";

    #[test]
    fn case_and_spaces_do_not_matter() {
        for reply in [
            "<promise>All done</promise>",
            "So:\n<PROMISE>\n all   DONE </Promise>.",
            "< promise >all done</ promise >",
        ] {
            assert!(is_kept("All done", reply, PROMPT), "{reply}");
        }
        assert!(is_kept("完成 (a.*)", "<promise>完成 (A.*)</promise>", PROMPT));
    }

    #[test]
    fn near_misses_and_echoes_do_not_count() {
        let quoted = "> Fix it.\n> When done, say <promise>All done</promise> and stop.";
        for reply in
            ["All done", "<promise>not all done</promise>", "<promise>Alldone</promise>", PROMPT, quoted]
        {
            assert!(!is_kept("All done", reply, PROMPT), "{reply}");
        }
        assert!(is_kept("All done", &format!("{PROMPT}\n<promise>All done</promise>"), PROMPT));
    }
}
