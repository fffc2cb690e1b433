//! The tools that ask a person. Their names, arguments and results are those of `human-loop-mcp` and
//! `feedback-loop-mcp`, for which prompts have been written.

mod about;
mod questions;
mod waiting;

use crate::tool::Tool;

pub const TOOLS: &[Tool] = &[
    Tool::of::<questions::Input>(),
    Tool::of::<questions::Choice>(),
    Tool::of::<questions::Multiline>(),
    Tool::of::<questions::Confirmation>(),
    Tool::of::<questions::Info>(),
    Tool::of::<about::Guidance>(),
    Tool::of::<about::Health>(),
];

pub const CHECKPOINT: Tool = Tool::of::<questions::Checkpoint>();

/// Comes with either set.
pub const WAIT: Tool = Tool::of::<waiting::WaitForAnswer>();

pub const INSTRUCTIONS: &str = "To ask the person you work for, use get_user_input, get_user_choice, get_multiline_input or \
    show_confirmation_dialog. A result with action \"pending\" is no answer and no approval: call loopback_wait_for_answer \
    with its ticket until the answer comes.";

pub const CHECKPOINT_INSTRUCTIONS: &str = "If you are the top-level agent, call interactive_feedback with your whole intended \
    reply before every reply, and act on what it returns. Stop only when the person's whole answer is done, end, 结束, 停止 \
    or 拜拜, or they cancel. A subagent never calls it.";
