//! A browser has no files, so a build for wasm carries the corpus inside it.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

#[path = "src/folder.rs"]
mod folder;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ARCH").unwrap() != "wasm32" {
        return;
    }
    println!("cargo::rerun-if-changed=cases");
    let mut table = String::from("[\n");
    for (name, program) in folder::programs("cases") {
        let expected = program.with_extension("json");
        writeln!(table, "({name:?}, include_str!({program:?}), include_str!({expected:?})),").unwrap();
    }
    table.push(']');
    fs::write(PathBuf::from(env::var("OUT_DIR").unwrap()).join("cases.rs"), table).unwrap();
}
