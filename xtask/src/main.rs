//! The project's chores: `cargo xtask <chore>`.

mod bench;
mod clients;
mod codegen;
mod dist;
mod fuzz;
mod install_check;
mod manifests;
mod platforms;
mod plugin;
mod prerequisites;
mod shell;
mod soak;
mod test;
mod vscode;

use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo xtask <chore>

  test           format, lints, types, generated files, Rust tests and browser tests
  test --all     those, and the slow suites
  clients        one slow suite: the real Claude Code, Codex and Gemini CLI
  vscode         one slow suite: the extension, installed in code-server
  platforms      one slow suite: lint the macOS code, and run the Windows build under Wine
  platforms NAME lint and build only that package for the two
  installs       one slow suite: install in each of four ways, and run the demo
  soak           a thousand kills and a full disk, under mixed writes
  fuzz           the parsers, on generated input, for some minutes
  bench          the benchmarks, on a release build
  bench PART     only hub, postgres, remote or web
  bench --against COMMAND
                 the hub's rows, on another server that has its contract
  codegen        make the committed generated files anew
  order          list anew the functions that a release keeps side by side
  dist           the next three, into target/dist
  dist archive   this platform's release archive
  dist npm       the npm package, from all the archives there
  dist vsix      the VS Code extension
  dist check     install the archive and the npm package, and speak MCP to them";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["test"] => test::run(),
        ["test", "--all"] => test::run_all(),
        ["clients"] => clients::run(),
        ["vscode"] => vscode::run(),
        ["platforms"] => platforms::run(platforms::PRODUCT),
        ["platforms", package] => platforms::run(package),
        ["installs"] => install_check::run(),
        ["soak"] => soak::run(),
        ["fuzz"] => fuzz::run(),
        ["bench"] => bench::run(),
        ["bench", "--against", other] => bench::run_native(&["hub", "--against", other]),
        ["bench", "web", only @ ..] => bench::run_web(only),
        ["bench", part @ ..] => bench::run_native(part),
        ["order"] => bench::order_functions(),
        ["codegen"] => codegen::write(),
        ["dist"] => dist::run(),
        ["dist", "archive"] => dist::archive::build(),
        ["dist", "npm"] => dist::npm::pack(),
        ["dist", "vsix"] => dist::vsix::pack(),
        ["dist", "check"] => dist::check::run(),
        _ => bail!(USAGE),
    }
}
