//! Holds the engine's layers apart: imports point one way, and each big library has one importer.

use std::fs;
use std::path::{Path, PathBuf};

/// A folder may import only those before it.
const LAYERS: [&str; 16] = [
    "source", "scalar", "syntax", "ir", "front", "passes", "shader", "compile", "array", "device", "gpu", "sim",
    "runtime", "host", "session", "cli",
];

/// Imports that point the right way and are still wrong: (importer, imported).
const FORBIDDEN: [(&str, &str); 8] = [
    ("runtime", "gpu"),
    ("runtime", "sim"),
    ("runtime", "syntax"),
    ("runtime", "front"),
    ("sim", "gpu"),
    ("host", "gpu"),
    ("host", "sim"),
    ("gpu", "front"),
];

/// (library, the only folder that may name it)
const SOLE_IMPORTERS: [(&str, &str); 6] = [
    ("ruff_python_parser", "syntax"),
    ("ruff_python_ast", "syntax"),
    ("naga", "shader"),
    ("wgpu", "gpu"),
    ("annotate_snippets", "source"),
    ("clap", "cli"),
];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The Rust files under a folder, less those that hold only tests.
fn product_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "differential") {
            continue;
        }
        if path.is_dir() {
            files.extend(product_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// A file's code without its comments and its closing module of tests.
fn product_code(text: &str) -> String {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first names of the paths that start with `root::`, those in `root::{...}` included.
fn names_under<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let word = |text: &'a str| text.trim_start().split(|c| !is_word(c)).next().unwrap();
    let mut names = Vec::new();
    for (at, prefix) in code.match_indices(&format!("{root}::")) {
        let rest = &code[at + prefix.len()..];
        if code[..at].ends_with(is_word) {
            continue;
        }
        if !rest.starts_with('{') {
            names.push(word(rest));
            continue;
        }
        let mut depth = 0;
        for (at, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (character, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => names.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// What the code of a file in `layer` imports against the rules.
fn breaches<'a>(layer: &str, code: &'a str) -> Vec<&'a str> {
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let own = rank(layer).unwrap_or_else(|| panic!("give `{layer}` its place among the layers"));
    let mut breaches = names_under(code, "crate");
    breaches.retain(|name| rank(name).is_some_and(|rank| rank > own) || FORBIDDEN.contains(&(layer, name)));
    for (library, importer) in SOLE_IMPORTERS {
        if importer != layer && !names_under(code, library).is_empty() {
            breaches.push(library);
        }
    }
    breaches
}

#[test]
fn the_engine_keeps_its_layers() {
    let engine = repository().join("engine/src");
    let mut found = Vec::new();
    for file in product_files(&engine).iter().filter(|file| file.parent() != Some(&engine)) {
        let name = file.strip_prefix(&engine).unwrap();
        let layer = name.iter().next().unwrap().to_str().unwrap();
        let code = product_code(&fs::read_to_string(file).unwrap());
        found.extend(breaches(layer, &code).iter().map(|breach| format!("{} imports {breach}", name.display())));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_command_and_the_page_speak_only_to_the_session() {
    for folder in ["engine/src/cli", "app/src"] {
        let mut uses = 0;
        for file in product_files(&repository().join(folder)) {
            let code = product_code(&fs::read_to_string(&file).unwrap());
            for name in names_under(&code, "ndlab") {
                assert_eq!(name, "session", "in {}", file.display());
                uses += 1;
            }
        }
        assert!(uses > 0, "{folder} does not use the engine");
    }
}

#[test]
fn each_kind_of_breach_is_seen() {
    assert_eq!(breaches("front", "use crate::{ir::{Kernel, host}, host::Value};"), ["host"]);
    assert_eq!(breaches("runtime", "let executor = crate::sim::open();"), ["sim"]);
    assert_eq!(breaches("passes", "use naga::Module;"), ["naga"]);
    assert!(breaches("shader", "use naga::Module;\nuse crate::ir::Kernel;").is_empty());
}
