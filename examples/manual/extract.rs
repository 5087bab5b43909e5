//! Turns the manual's examples into functions, for `main.rs`.
//!
//! A block marked `rust` is whole, and is run. One marked `rust d2` or `rust d3` is a piece of a game
//! in that dimension, and is compiled after the variables of `game.txt`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const GAME: &str = include_str!("game.txt");

/// It is compiled with the plugin.
const ELSEWHERE: &str = "bevy.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs\ncargo::rerun-if-changed=../README.md");
    let mut pages = vec![PathBuf::from("../README.md")];
    for entry in fs::read_dir("../docs")? {
        let path = entry?.path();
        if path.extension().is_some_and(|own| own == "md") && !path.ends_with(ELSEWHERE) {
            pages.push(path);
        }
    }
    let mut code = String::new();
    for page in pages {
        let stem =
            page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        for (index, block) in fs::read_to_string(&page)?.split("```rust").skip(1).enumerate() {
            let block = block.split("```").next().unwrap_or_default();
            let (mark, body) = block.split_once('\n').unwrap_or_default();
            let call = if body.contains("fn main") { "main()?;" } else { "" };
            code += &match mark.trim() {
                "" => {
                    format!("#[test] fn {stem}_{index}() -> Outcome {{\n{body}{call} Ok(()) }}\n")
                }
                own @ ("d2" | "d3") => {
                    let uses = format!("use carom::{own}::*;");
                    format!(
                        "fn {stem}_{index}() -> Outcome {{ {uses} {GAME} {{\n{body}}} Ok(()) }}\n"
                    )
                }
                _ => continue,
            };
        }
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("manual.rs"), code)
}
