//! Has the linker put the functions in `function-order.txt` side by side.
//!
//! Linux maps the neighbours of each page that a program runs. The 2 MB of code that a stdio server needs would
//! otherwise be spread over the binary, and most of that would count as its memory. `cargo xtask order` makes the list,
//! and one that is out of date costs only memory.

use std::{env, fs, io, path::Path};

const LIST: &str = "function-order.txt";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LIST}");
    let variable = |name| env::var(name).unwrap_or_default();
    // Not every linker reads such a script, so one that the user chose is given none.
    let has_own_linker =
        env::var_os("RUSTC_LINKER").is_some() || variable("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if variable("CARGO_CFG_TARGET_OS") != "linux" || variable("PROFILE") != "release" || has_own_linker {
        return Ok(());
    }
    let list = fs::read_to_string(LIST)?;
    let sections: String =
        list.lines().map(|name| format!("*(.text.{name}* .text.unlikely.{name}*)\n")).collect();
    let script = Path::new(&variable("OUT_DIR")).join("order.ld");
    fs::write(&script, format!("SECTIONS {{ .text.used : {{\n{sections}}} }} INSERT BEFORE .text;\n"))?;
    println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    Ok(())
}
