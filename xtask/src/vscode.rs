//! Installs the extension in code-server, and drives it in a browser.

use anyhow::Result;

use crate::{
    dist::vsix,
    prerequisites,
    shell::{binary, npm, step},
    test::linted_cargo,
};

pub fn run() -> Result<()> {
    prerequisites::browser()?;
    let code_server = prerequisites::code_server()?;
    vsix::pack()?;

    // The targets of the default run, so that this finds them built.
    step("build the binary", &mut linted_cargo("build"))?;
    step(
        "the extension in code-server",
        npm("test --silent --workspace vscode")
            .env("LOOPBACK_BIN", binary("debug"))
            .env("LOOPBACK_CODE_SERVER", code_server)
            .env("LOOPBACK_VSIX", vsix::file()),
    )
}
