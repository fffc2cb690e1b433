//! What the agent is told about an item.

use super::Work;

pub fn prompt(
    work: &Work,
    report: &str,
    position: &str,
    is_replayed: bool,
    feedback: Option<&str>,
) -> String {
    let checks = work.checks.iter().map(|command| format!("runs `{command}`"));
    let judges: Vec<String> =
        checks.chain(is_replayed.then(|| "replays the report in a browser".into())).collect();
    let judging = if judges.is_empty() {
        "Nothing will check your fix, so make sure of it yourself.".into()
    } else {
        format!("When you stop, the driver {}, and comes back to you with any failure.", judges.join(", "))
    };
    let looks = if work.is_in_place && !is_replayed {
        "- For a visual or wording bug, call `loopback_verify_feedback` with `expect` before and after your change.\n"
    } else {
        ""
    };
    let feedback = feedback.filter(|feedback| !feedback.is_empty());
    let feedback =
        feedback.map(|feedback| format!("\n---\n# How it stands\n{feedback}\n")).unwrap_or_default();
    format!(
        "Fix the problem in the report below, by changing the code in this folder. This is {position} of an \
         unattended run of `loopback work`, and your earlier work is in the files.\n\n\
         - Find the cause and mend it. Do not hide the symptom, or weaken a test.\n\
         - {judging}\n\
         - The driver holds the item, commits and sets its status. Whatever other instructions say, do none of that, \
         take no other item, and do not push or switch branches.\n\
         - Copy each attachment whose intent is `asset` from its `path` to its `target_path`.\n\
         {looks}\
         - End with a sentence or two on the cause and the change, or on what keeps you from fixing it.\n\n\
         {report}\n{feedback}"
    )
}
