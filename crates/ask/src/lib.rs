//! Asking a person. Tools, routes, hooks and the terminal all ask through an [`Asker`], and answer through
//! [`answer`].

mod answering;
mod asker;
mod completions;
mod labels;
mod reply;
mod screen;
mod seal;

pub use crate::{
    answering::{answer, upload},
    asker::{Asker, LONGEST_WAIT, Request, Settings, Wait},
    completions::{Completer, CompletionKind, Completions},
    labels::{agent_name, labels_in, shows_results_to_a_model},
    reply::{Reply, ReplyFile},
    screen::{Launch, Page, PageAddress, has_display, open_in_browser},
};
