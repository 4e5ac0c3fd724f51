//! Finds the programs under a folder of `tests/`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each `.py` file at any depth, in order, with its name: its path from `folder`, less the extension.
pub fn programs(folder: &str) -> Vec<(String, PathBuf)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut unread = vec![root.clone()];
    let mut found = Vec::new();
    while let Some(folder) = unread.pop() {
        for entry in fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
            let path = entry.unwrap().path();
            if path.is_dir() {
                unread.push(path);
            } else if path.extension().is_some_and(|extension| extension == "py") {
                let name = path.strip_prefix(&root).unwrap().with_extension("");
                found.push((name.to_string_lossy().replace('\\', "/"), path));
            }
        }
    }
    found.sort();
    found
}
