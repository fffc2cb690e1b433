//! Lists the committed web build for `src/assets.rs` to embed.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    let mut entries = Vec::new();
    for file in fs::read_dir("assets")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        entries.push(format!(
            r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", {name:?})))"#
        ));
    }
    entries.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("assets.rs"), format!("&[{}]", entries.join(",\n")))?)
}
