//! Joins the Rust examples of the manual into one program, so that they are compiled.

use std::path::Path;
use std::{env, fs, io};

const MANUAL: &str = "../../docs/bevy.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={MANUAL}");
    let manual = fs::read_to_string(MANUAL)?;
    let code: String = manual.split("```").filter_map(|block| block.strip_prefix("rust")).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("manual.rs"), code)
}
