//! Remote machines.

mod access;
mod bridge;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod files;
mod links;
mod relay;
#[cfg(target_os = "linux")]
#[path = "../../../desktop/tests/x11/stage.rs"]
#[allow(dead_code, reason = "The desktop's own tests use the rest.")]
mod stage;
#[cfg(target_os = "linux")]
mod wine;
