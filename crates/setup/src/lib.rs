//! Sets a repo and a machine up for Loopback.

mod client;
mod file;
pub mod init;
pub mod playbook;
mod project;
pub mod registration;
pub mod service;
pub mod variables;
pub mod widget_tag;

pub use crate::{
    client::{Client, Homes},
    project::{Project, repo_root},
};
